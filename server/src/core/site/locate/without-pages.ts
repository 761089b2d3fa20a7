/** The site whose pages come from a table or a crawl. Its root holds only the sitemaps and the robots.txt. */
import type { Uri } from '../../../base/uri';
import type { Settings } from '../../settings/settings';
import type { SitemapFile } from '../../sitemap/sitemap-file';
import type { Url } from '../../sitemap/url';
import { addressFrom, type Address } from '../address';
import { cluesInParts } from '../indexes';
import { LocatedSite } from '../located-site';
import { isSameSite } from '../paths';
import type { SiteCache } from '../site-cache';
import { existingSitemaps } from '../sitemaps';
import { addressByProjectFiles } from './by-declaration';
import { placeBySitemap, type OwnAddress } from './by-sitemap';
import { hasUrlAmong, outlineOf, ownFolder } from './listed-urls';

/** `sitemap` is the file to update, if that is known. */
export async function siteWithoutPages(
  cache: SiteCache,
  root: Uri,
  settings: Settings,
  sitemap?: Uri,
): Promise<LocatedSite> {
  const configured = { root, address: addressFrom(settings.baseUrl, 'the settings') };
  let own: OwnAddress | undefined;
  for (const file of await existingSitemaps({ cache, root, settings }, sitemap))
    own ??= await addressInSitemap(cache, file, root, configured.address?.url);
  own ??= { suggestion: await addressByProjectFiles(cache, root) };
  return new LocatedSite(cache, settings, { ...own, root, configured });
}

/** Gives `undefined` for a sitemap that shows nothing. With a `baseUrl`, an address is found only if the site has moved from it. */
async function addressInSitemap(
  cache: SiteCache,
  file: SitemapFile,
  root: Uri,
  baseUrl: Url | undefined,
): Promise<OwnAddress | undefined> {
  const rootAlone = { root, baseUrl: undefined };
  const entries = file.kind === 'index' ? await cluesInParts(cache, file.uri, [], rootAlone) : file.entries;
  const common = ownFolder(entries);
  if (!common) return baseUrl || !hasUrlAmong(file.entries) ? undefined : placeBySitemap(cache, file, root, rootAlone);
  const at = (path: string): Address | undefined => addressFrom(common.origin + path, 'the existing sitemap');
  if (baseUrl?.origin === common.origin) return {};
  if (baseUrl) return { found: at(common.path.startsWith(baseUrl.path) ? baseUrl.path : '/') };

  const placed = (await placeBySitemap(cache, file, root, rootAlone)).found?.url;
  if (placed && isSameSite(placed.origin, common.origin) && common.path.startsWith(placed.path))
    return { found: at(placed.path) };
  if (common.path === '/') return { found: at('/') };
  // The folder that holds every URL may be the site or a section of it. Unless it is listed, paths start at the top.
  const isListed = outlineOf(entries).listsFolderOn(common.origin);
  return { found: isListed ? undefined : at('/'), suggestion: at(common.path) };
}
