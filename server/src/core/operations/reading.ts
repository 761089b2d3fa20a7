/** Reads a local sitemap for a command, and fails with a message where the file will not do. */
import { UserError } from '../../base/errors';
import type { Task } from '../../base/task';
import { pathOf, type Uri } from '../../base/uri';
import type { Settings } from '../settings/settings';
import { indexAt } from '../site/indexes';
import { siteOfSitemap } from '../site/locate';
import type { LocatedSite } from '../site/located-site';
import type { SiteCache } from '../site/site-cache';
import { readSitemapBlocks, type SitemapFile } from '../sitemap/sitemap-file';
import type { ParsedBlock } from '../sitemap/parsed-block';
import { EncodingError } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';

export async function siteOfFile(cache: SiteCache, uri: Uri, settings: Settings): Promise<LocatedSite> {
  return siteOfSitemap(cache, await requireSitemap(cache, uri), settings);
}

/**
 * The sitemap and then, for an index, its parts on disk, for work that changes none of them.
 * A syntax error spoils no more than its own entry, but a file that is no UTF-8 sitemap is refused.
 */
export async function readWithParts(cache: SiteCache, uri: Uri, settings: Settings): Promise<SitemapFile[]> {
  const hasUrls = ({ entries }: SitemapFile): boolean => entries.some(({ key }) => key);
  const files: SitemapFile[] = [];
  for (const each of [uri, ...((await indexAt(cache, uri, settings))?.parts ?? [])]) {
    const file = await requireSitemap(cache, each);
    const { readError, kind } = file;
    if (readError && (readError instanceof EncodingError || !hasUrls(file) || kind === 'template')) throw readError;
    if (each === uri && !hasUrls(file)) throw new UserError(`${pathOf(uri)} lists no full http(s) URL.`);
    files.push(file);
  }
  return files;
}

/** Streams the blocks of a file that has to list pages, such as a part of an index. An index is refused. */
export async function* readPageBlocks(workspace: Workspace, uri: Uri, task: Task): AsyncGenerator<ParsedBlock[], void> {
  for await (const blocks of readSitemapBlocks(workspace, uri, task)) {
    if (blocks[0]?.root.kind === 'index') {
      throw new UserError(
        `${pathOf(uri)} is an index within the index, which is not allowed. Merge it first.`,
        'merge',
        pathOf(uri),
      );
    }
    yield blocks;
  }
}

async function requireSitemap(cache: SiteCache, uri: Uri): Promise<SitemapFile> {
  const file = await cache.sitemapAt(uri);
  if (file instanceof UserError) throw file;
  return file;
}
