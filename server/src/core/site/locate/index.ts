/**
 * Decides which folder is a site, and at which address it is served. There is one function for each starting point:
 *
 * - `siteOfSitemap` for a sitemap that is checked or changed, and `siteAt` for a robots.txt or an index;
 * - `siteInFolder` for a folder whose pages are to be listed;
 * - `siteWithoutPages` for pages that come from a table or a crawl.
 *
 * The settings come first, and then a project's source, and then the site's own files, which the `by-` modules read.
 * An address that none of these settles is only a `suggestion`, on which nothing is written.
 */
export { siteInFolder } from './in-folder';
export { projectToList } from './of-project';
export { cluesForSitemap, siteAt, siteOfSitemap } from './of-sitemap';
export { siteWithoutPages } from './without-pages';
