import { dirname, type Uri } from '../../../base/uri';
import { indexAt, indexesListing } from '../../site/indexes';
import type { LocatedSite } from '../../site/located-site';
import { SiteCache } from '../../site/site-cache';
import type { SitemapFile } from '../../sitemap/sitemap-file';
import type { Url } from '../../sitemap/url';
import type { CommandContext } from '../context';
import { readWithParts, siteOfFile } from '../reading';
import { settingsFor } from '../settings';

/** A local sitemap, and where its site lives. */
export interface Deployment {
  /** The sitemap and then, for an index, its parts on disk. */
  readonly files: readonly SitemapFile[];
  /** The URL of the first part that is not on disk. */
  readonly absent: string | undefined;
  readonly site: LocatedSite;
  readonly base: Url;
  /** The public address of the sitemap, or of the index that lists it. */
  readonly sitemapUrl: string;
}

export async function deploymentOf(uri: Uri, context: CommandContext): Promise<Deployment> {
  const cache = new SiteCache(context.workspace);
  const settings = await settingsFor(dirname(uri), context);
  const files = await readWithParts(cache, uri, settings);
  const site = await siteOfFile(cache, uri, settings);
  const own = await indexAt(cache, uri, settings);
  const absent = own?.file.entries.find(({ loc, key }) => loc && key && !own.children.get(loc)?.exists)?.loc;
  const [index] = await indexesListing(cache, uri, settings);
  return { files, absent, site, base: site.requireAddress(), sitemapUrl: site.addressOf(index?.file.uri ?? uri).href };
}
