/**
 * Places a site by one of its sitemaps. The first of these counts: the index that lists it, the pages that its URLs lead
 * to, the robots.txt that names it, and its URLs alone.
 */
import { UserError } from '../../../base/errors';
import { dirname, join, nameUnder, type Uri } from '../../../base/uri';
import { isSitemapName } from '../../../protocol/file-kinds';
import { encodeName } from '../../sitemap/encode-url';
import type { Kind } from '../../sitemap/parsed-block';
import { parseUrl } from '../../sitemap/url';
import { addressFrom, withRival, type Placement, type SiteSettings } from '../address';
import { indexAt, indexesAround, indexesListing, placeIndex } from '../indexes';
import type { Location } from '../located-site';
import { isSameSite, isUnder, pageCandidates } from '../paths';
import type { SiteCache } from '../site-cache';
import { addressByCanonicalLinks, placeByRobots } from './by-declaration';
import { placeByPages } from './by-files';
import { originOf, outlineOf, ownFolder, possibleOrigins, type Locs } from './listed-urls';
import { hasAny } from './mapping';
import { weighLoneHomePage, weighOtherHomePage } from './rival-addresses';
import { isBuildFolder, possibleRoots, rootsForPages } from './roots';
import { cluesInFiles } from './url-clues';

/** What a file lists: pages, or for an index its sitemaps. */
export interface SitemapUrls {
  readonly uri: Uri;
  readonly kind: Kind;
  readonly entries: Locs;
  /** For an index whose parts the caller has read already: the URLs in them, or the clues among those. */
  readonly pages?: Locs | undefined;
}

/** What a site's own files say of its address, whatever the settings have. */
export type OwnAddress = Pick<Location, 'found' | 'suggestion'>;
type OwnLocation = OwnAddress & Pick<Location, 'root'>;

/** `setRoot` is the root, where the user has named it. */
export async function placeBySitemap(
  cache: SiteCache,
  file: SitemapUrls,
  setRoot: Uri | undefined,
  settings: SiteSettings,
): Promise<OwnLocation> {
  const { uri, kind, entries } = file;
  if (kind === 'index') return byIndex(cache, file, await placeIndex(cache, uri, entries, settings), setRoot, settings);
  const [index] = await indexesListing(cache, uri, settings);
  if (index) return byIndex(cache, index.file, index.placement, setRoot, settings);

  const roots = setRoot ? [setRoot] : await possibleRoots(cache, dirname(uri));
  const byPages = cache.hasPages ? await placeByPages(cache, roots, entries) : undefined;
  if (byPages && (await isClaimedByOtherSite(cache, byPages, uri, settings))) return locationFrom(withRival(byPages));
  const weigh = byPages?.isByHomePage ? weighLoneHomePage : weighOtherHomePage;
  const placement = await (byPages
    ? weigh(cache, await wholeSiteOf(cache, byPages, roots), file)
    : placeByRobots(cache, uri, roots, entries));
  return placement ? locationFrom(placement) : byUrls(cache, dirname(uri), roots, entries);
}

/**
 * Whether another sitemap gives the same folder to another site. An index may have parts of two sites here, and a
 * subdomain's sitemap may lie beside the folder's own, which lists the pages that are here.
 */
async function isClaimedByOtherSite(
  cache: SiteCache,
  { root, address, isByHomePage }: Placement,
  sitemap: Uri,
  settings: SiteSettings,
): Promise<boolean> {
  const indexes = await indexesAround(cache, dirname(sitemap), settings);
  if (indexes.some(({ placement }) => placement?.root === root && placement.address.hasRival)) return true;
  if (!isByHomePage) return false;
  const main = join(root, 'sitemap.xml');
  const file = main !== sitemap && (await cache.tree.hasFile(root, 'sitemap.xml')) && (await cache.sitemapAt(main));
  const own = file && !(file instanceof UserError) && (await placeByPages(cache, [root], file.entries, false));
  return !!own && !isSameSite(own.address.url.origin, address.url.origin);
}

/** The folder `blog` at `/blog/` is only a section, if the folder above it has a home page and a sitemap. */
async function wholeSiteOf(cache: SiteCache, section: Placement, roots: readonly Uri[]): Promise<Placement> {
  const { href } = section.address.url;
  for (const root of roots.toReversed()) {
    const name = nameUnder(root, section.root);
    const ending = `${encodeName(name ?? '')}/`;
    const url = name && href.endsWith(`/${ending}`) ? parseUrl(href.slice(0, -ending.length)) : undefined;
    if (!url || !(await hasAny(cache, root, pageCandidates('')))) continue;
    if ((await cache.tree.filesIn(root, isSitemapName)).length > 0)
      return { ...section, root, address: { ...section.address, url } };
  }
  return section;
}

function locationFrom({ root, address, isInDoubt }: Placement): OwnLocation {
  return isInDoubt ? { root, suggestion: address } : { root, found: address };
}

/** An index and its parts are one site. The pages in those parts may show that it begins above the index. */
function byIndex(
  cache: SiteCache,
  index: SitemapUrls,
  placement: Placement | undefined,
  setRoot: Uri | undefined,
  settings: SiteSettings,
): Promise<OwnLocation> {
  const { uri } = index;
  const key = ['site of index', uri, placement?.address.url.href, setRoot, settings.root, settings.baseUrl];
  return cache.derive(key, async () => {
    const roots = setRoot ? [setRoot] : await possibleRoots(cache, placement?.root ?? dirname(uri));
    const mayHavePages = cache.hasPages && (await rootsForPages(cache, roots)).length > 0;
    const isInSetRoot = !setRoot || placement?.root === setRoot;
    const settled = isInSetRoot && !placement?.isInDoubt ? placement : undefined;
    const byPages = mayHavePages ? await placeByPagesInParts(cache, index, settled, roots, settings) : undefined;
    const best = byPages && !isSectionOfDeclared(byPages, placement) ? byPages : isInSetRoot ? placement : undefined;
    // Only one site's parts were read, so their pages cannot rule out the other.
    if (best && placement?.address.hasRival) return locationFrom(withRival(best));
    return best ? locationFrom(best) : { root: setRoot ?? dirname(uri) };
  });
}

/** `own` is where the URLs of the parts themselves put the site. Pages on its origin count before those on another. */
async function placeByPagesInParts(
  cache: SiteCache,
  { uri, pages }: SitemapUrls,
  own: Placement | undefined,
  roots: readonly Uri[],
  settings: SiteSettings,
): Promise<Placement | undefined> {
  const origin = own?.address.url.origin ?? '';
  const onOwnOrigin = (entries: Locs): Locs => entries.filter(({ key = '' }) => originOf(key) === origin);
  // The home page and a page that is here confirm an index at the top of its host, whatever other URLs there are.
  const confirmedBy = async (entries: Locs): Promise<Placement | undefined> => {
    if (own?.address.url.path !== '/' || !outlineOf(entries).hasHomeAndOtherPage(origin)) return undefined;
    const found = await placeByPages(cache, [own.root], onOwnOrigin(entries), false);
    return found?.address.url.path === '/' ? found : undefined;
  };

  // So the first part mostly spares reading the rest.
  const parts = [...((await indexAt(cache, uri, settings))?.parts ?? [])];
  const early = pages ? undefined : await confirmedBy(await cluesInFiles(cache, parts.slice(0, 1), roots));
  if (early) return early;
  const all = pages ?? (await cluesInFiles(cache, parts, roots));
  const found = (await confirmedBy(all)) ?? (await placeByPages(cache, roots, all));
  return (found?.isInDoubt && (await placeByPages(cache, roots, onOwnOrigin(all)))) || found;
}

/** The sitemap of one language alone may fit a longer address than the one that the settings or robots.txt declare. */
function isSectionOfDeclared({ root, address: { url } }: Placement, declared: Placement | undefined): boolean {
  if (declared?.root !== root || !['the settings', 'robots.txt'].includes(declared.address.evidence)) return false;
  return url.path !== declared.address.url.path && isUnder(url, declared.address.url);
}

/** The last resort, where no URL leads to a file. What the URLs do not settle is only suggested. */
async function byUrls(cache: SiteCache, folder: Uri, roots: readonly Uri[], entries: Locs): Promise<OwnLocation> {
  const [nearest] = roots as [Uri];
  const ofOwn = ownFolder(entries);
  const common = outlineOf(entries).folderOn(possibleOrigins(entries)[0]);
  if (!common) {
    const hasHomePage = cache.hasPages && (await cache.tree.hasFile(nearest, 'index.html'));
    if (hasHomePage) return { root: nearest, found: addressByCanonicalLinks(await cache.pagesIn(nearest).files()) };
  }
  const top = addressFrom(common?.origin, 'the sitemap’s URLs');
  const pathBelow = (root: Uri): string => `/${encodeName(nameUnder(root, folder) ?? '')}/`.replace('//', '/');
  // A robots.txt lies at the top of its host.
  for (const root of roots) {
    const fits = common?.path === '/' || (root !== folder && common?.path.startsWith(pathBelow(root)));
    if (fits && (await cache.robotsIn(root))) return ofOwn ? { root, found: top } : { root, suggestion: top };
  }
  // A sitemap lies at or above all that it lists.
  const root = roots.find(isBuildFolder) ?? nearest;
  if (root === nearest && ofOwn?.path === '/') return { root, found: top };
  // For a sitemap of `/v2/en/` in `dist/en`, `dist` may be served at `/v2/`.
  const end = root === folder ? -1 : (common?.href.lastIndexOf(pathBelow(root)) ?? -1);
  return { root, suggestion: addressFrom(end < 0 ? common?.href : common?.href.slice(0, end), 'the sitemap’s URLs') };
}
