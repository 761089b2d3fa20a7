/** Tells a site's own address where URLs under several lead to its files, as those of a partner or of an old domain may. */
import type { Uri } from '../../../base/uri';
import { parseUrl } from '../../sitemap/url';
import { withRival, type Placement } from '../address';
import { isSameSite, pageCandidates } from '../paths';
import type { SiteCache } from '../site-cache';
import { addressByCanonicalLinks, addressByProjectFiles, placeByRobots } from './by-declaration';
import { narrowed, outlineOf, spellingOfOneSite, withoutInsecureTwins, type Locs } from './listed-urls';
import { hasAny, withOwnFile, type Mapping } from './mapping';

/**
 * The site's origin is the one that its robots.txt or its canonical links name. Or else
 * it lists its home page, and a file that no other site does. Weaker signs then decide among those that remain: https,
 * a file that its twin with or without `www.` lacks, and a CNAME or package.json. If none does, several are left.
 */
export async function likeliestOf(
  cache: SiteCache,
  all: readonly Mapping[],
  arePages: boolean,
): Promise<readonly Mapping[]> {
  const { root } = all[0] as Mapping;
  const named = await originsInRobots(cache, root);
  const canonical = arePages && cache.hasPages ? addressByCanonicalLinks(await cache.pagesIn(root).files()) : undefined;
  const inRobots = narrowed(all, ({ folder }) => named.includes(folder.origin));
  const declared = narrowed(inRobots, ({ folder }) => folder.origin === canonical?.url.origin);
  if (declared.length === 1) return declared;

  const ofSite = await withOwnFile(cache, declared, (a, b) => isSameSite(a.origin, b.origin));
  const withHome = narrowed(declared, ({ folder }) => folder.isListed);
  const withBoth = withHome.filter((each) => ofSite.has(each));
  const likely = withBoth.length > 0 ? withBoth : [...withHome, ...ofSite];
  const secure = new Set(withoutInsecureTwins(likely.map(({ folder }) => folder.origin)));
  const left = likely.filter(({ folder }) => secure.has(folder.origin));
  if (left.length === 1) return left;

  const areTwins = spellingOfOneSite([...secure]) !== undefined;
  const ofOrigin = areTwins ? await withOwnFile(cache, left) : undefined;
  const hinted = (await addressByProjectFiles(cache, root))?.url.origin;
  const fuller = narrowed(left, (each) => ofOrigin?.has(each) === true);
  return narrowed(fuller, ({ folder }) => folder.origin === hinted);
}

/**
 * Weighs a `placement` by the pages of the sitemap at `uri` against the address that the site's own files name.
 *
 * Any site's home page leads to the root's. So a placement by that alone gives way to a named one that is listed too, and
 * is in doubt beside any other site. One by other pages is in doubt only beside a home page that is both named and listed,
 * as either may be the stale one. Canonical links then decide.
 */
export async function againstNamedAddress(
  cache: SiteCache,
  placement: Placement,
  uri: Uri,
  entries: Locs,
): Promise<Placement> {
  const { root, address, isByHomePage } = placement;
  const outline = outlineOf(entries);
  const isOtherSite = (origin: string): boolean => !isSameSite(origin, address.url.origin);
  const otherHomePages = outline.origins
    .filter((origin) => outline.hasHomePage(origin) && (isOtherSite(origin) || address.url.path !== '/'))
    .map((origin) => `${origin}/`);
  if (!isByHomePage && (otherHomePages.length === 0 || !(await hasAny(cache, root, pageCandidates('')))))
    return placement;

  const canonical = addressByCanonicalLinks(await cache.pagesIn(root).files())?.url;
  const hinted = (await addressByProjectFiles(cache, root))?.url;
  const url = (await placeByRobots(cache, uri, [root], entries))?.address.url ?? canonical ?? hinted;
  if (url && otherHomePages.includes(url.href))
    return isByHomePage || canonical?.href === url.href ? { root, address: { ...address, url } } : withRival(placement);
  if (!isByHomePage) return placement;
  const named = [canonical?.origin, hinted?.origin, ...(await originsInRobots(cache, root))].filter(
    (each) => each !== undefined,
  );
  const hasRival = named.length > 0 ? named.some(isOtherSite) : otherHomePages.length > 0;
  return hasRival ? withRival(placement) : placement;
}

async function originsInRobots(cache: SiteCache, root: Uri): Promise<(string | undefined)[]> {
  return (await cache.robotsIn(root))?.rules.sitemaps.map(({ value }) => parseUrl(value)?.origin) ?? [];
}
