import type { SitemapDocument } from '../check/document';
import { nodeFiles } from '../host/files';
import { nodeFolders } from '../host/folders';
import { nodeGit } from '../host/git';
import { nodePages } from '../host/pages';
import { SiteLoader } from '../site/audit/loader';
import type { Settings } from '../site/settings';
import type { SiteSnapshot } from '../site/snapshot';

/** One for the whole run, so that the sitemaps of a site share what is read. */
const loader = new SiteLoader({ files: nodeFiles, folders: nodeFolders, pages: nodePages, git: nodeGit });

export function siteFor(document: SitemapDocument, settings: Settings): Promise<SiteSnapshot | undefined> {
  return loader.load(document, settings);
}

/** A fix has changed the file, which the site's other sitemaps are compared with. */
export function forgetFile(path: string): void {
  loader.forgetText(path);
}
