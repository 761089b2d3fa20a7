import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, read } from '../support/files';
import { cliInProcess } from '../support/in-process';
import { locsIn, page, SITE } from '../support/sitemaps';
import { isProbe, type Handler, type Route } from '../support/web';
import { listing, site } from '../online/support';

export const links = (...hrefs: string[]) => hrefs.map((href) => `<a href="${href}">a link</a>`).join('');
export const linking = (...hrefs: string[]) => page('', links(...hrefs));
export const canonical = (href: string, ...hrefs: string[]) =>
  page(`<link rel="canonical" href="${href}">`, links(...hrefs));
export const leaves = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, page('', path)]));

/** Neither robots.txt nor a name under which a sitemap is looked for. */
export const isPagePath = (path: string) => !/robots\.txt|sitemap.*\.xml/.test(path);

/** A program that makes a page from a request's path and query, or answers 404. */
export const program =
  (pageAt: (target: string) => string | undefined | false): Handler =>
  (response, { url = '' }) => {
    const html = isPagePath(url) && !isProbe(url) && pageAt(url);
    response.writeHead(html ? 200 : 404).end(html || '');
  };

/** The sorted paths in a folder's sitemap, if it has one. */
export function listedIn(cwd: string) {
  const locs = existsSync(join(cwd, 'sitemap.xml')) ? locsIn(read(cwd, 'sitemap.xml')) : undefined;
  return locs?.map((loc) => loc.replace(SITE, '').replaceAll('&amp;', '&')).sort();
}

/** Generates from a server with these routes, over a sitemap of the `existing` paths if there are any. */
export async function crawl(routes: Record<string, Route>, { existing = [] as string[], flags = [] as string[] } = {}) {
  const server = await site(routes);
  const cwd = folderWith(existing.length > 0 ? { 'sitemap.xml': listing(SITE, ...existing) } : {});
  const result = await cliInProcess(cwd, 'generate', server.origin, '--base-url', SITE, ...flags);
  return { ...result, ...server, cwd, listed: listedIn(cwd) };
}
