/** A workspace can hold several sites but one `baseUrl`. Decides which of them it applies to. */
import { UserError } from '../../../base/errors';
import { ancestorsOf, join, nameUnder, type Uri } from '../../../base/uri';
import { CONFIG_NAME, isSitemapName } from '../../../protocol/file-kinds';
import type { Url } from '../../sitemap/url';
import type { Address, ConfiguredSite, Placement, SiteSettings } from '../address';
import { fileUrl, isSameSite } from '../paths';
import type { SiteCache } from '../site-cache';
import { placeBySitemap } from './by-sitemap';

const NO_SETTINGS: SiteSettings = { root: undefined, baseUrl: undefined };
/** Another site of a workspace is looked for as deep as `apps/shop/dist`. */
const MAX_SITE_DEPTH = 3;

/**
 * `found` is the address that the files in `root` give. Where `baseUrl` differs, an only site has moved there. Among
 * several sites, it belongs to the one that is there already.
 */
export async function ownerOfBaseUrl(
  cache: SiteCache,
  { root: setRoot, address: configured }: ConfiguredSite,
  root: Uri,
  found: Address | undefined,
): Promise<'this site' | 'another site' | 'unknown'> {
  if (setRoot || !configured || !found || isSameFolder(found.url, configured.url)) return 'this site';
  let isAlone = true;
  for (const uris of await sitemapsOutside(cache, root)) {
    const other = await placeByAny(cache, uris);
    if (!other || other.root === root || !(await cache.tree.hasFile(other.root, 'index.html'))) continue;
    // The folder above is the same site, if it leads to this one's address.
    const below = nameUnder(other.root, root);
    if (below && isSameFolder(fileUrl(`${below}/`, other.address.url), found.url)) continue;
    if (isSameFolder(other.address.url, configured.url)) return 'another site';
    isAlone &&= isSameSite(other.address.url.origin, found.url.origin);
  }
  return isAlone ? 'this site' : 'unknown';
}

async function placeByAny(cache: SiteCache, sitemaps: readonly Uri[]): Promise<Placement | undefined> {
  for (const uri of sitemaps) {
    const file = await cache.sitemapAt(uri);
    const place = file instanceof UserError ? undefined : await placeBySitemap(cache, file, undefined, NO_SETTINGS);
    if (place?.found) return { root: place.root, address: place.found };
  }
  return undefined;
}

function isSameFolder(a: Url, b: Url): boolean {
  return a.path === b.path && isSameSite(a.origin, b.origin);
}

/** The sitemaps of each folder in the repository around `root`, outside it. A site's own folders are not searched. */
async function sitemapsOutside({ tree }: SiteCache, root: Uri): Promise<Uri[][]> {
  const search = async (folder: Uri, depth: number): Promise<Uri[][]> => {
    if (folder === root) return [];
    const own = await tree.filesIn(folder, (name) => isSitemapName(name) && /\.xml$/i.test(name));
    const found = own.length > 0 ? [own] : [];
    if (depth === MAX_SITE_DEPTH || (depth > 0 && found.length > 0)) return found;
    for (const [name, kind] of await tree.entriesOf(folder)) {
      if (kind === 'folder' && !/^\.|^node_modules$/.test(name))
        found.push(...(await search(join(folder, name), depth + 1)));
    }
    return found;
  };
  for (const folder of ancestorsOf(root).slice(0, MAX_SITE_DEPTH + 1)) {
    const entries = await tree.entriesOf(folder);
    if (entries.has(CONFIG_NAME) || entries.has('.git')) return search(folder, 0);
  }
  return [];
}
