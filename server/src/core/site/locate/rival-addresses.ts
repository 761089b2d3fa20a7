/** Tells a site's own address where URLs under several lead to its files, as those of a partner or of an old domain may. */
import type { Uri } from '../../../base/uri';
import { parseUrl, type Url } from '../../sitemap/url';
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
 * A sitemap may also list a home page at another address, and the site's own files may name that one. One of the two is
 * then stale. Canonical links tell which, or else the address is in doubt.
 */
export async function weighOtherHomePage(cache: SiteCache, placement: Placement, file: Listing): Promise<Placement> {
  const { root, address } = placement;
  const others = otherHomePages(placement, file);
  if (others.length === 0 || !(await hasAny(cache, root, pageCandidates('')))) return placement;
  const { named, canonical } = await declaredAddresses(cache, root, file);
  if (!named || !others.includes(named.href) || canonical?.href === address.url.href) return placement;
  return canonical?.href === named.href ? { root, address: { ...address, url: named } } : withRival(placement);
}

/**
 * For a sitemap in which only a home page leads to a file. Every site has one, so that is weak evidence. It gives way to
 * a listed home page that the site's own files name, and has a rival wherever they, or the URLs, show another site.
 */
export async function weighLoneHomePage(cache: SiteCache, placement: Placement, file: Listing): Promise<Placement> {
  const { root, address } = placement;
  const others = otherHomePages(placement, file);
  const { named, canonical, hinted } = await declaredAddresses(cache, root, file);
  if (named && others.includes(named.href)) return { root, address: { ...address, url: named } };
  const origins = [canonical?.origin, hinted?.origin, ...(await originsInRobots(cache, root))].filter(
    (each) => each !== undefined,
  );
  const hasRival =
    origins.length > 0 ? origins.some((each) => !isSameSite(each, address.url.origin)) : others.length > 0;
  // The address is still good enough to add pages by, though not to drop any.
  return { ...placement, address: { ...address, hasRival } };
}

/** A sitemap, and the URLs in it. */
interface Listing {
  readonly uri: Uri;
  readonly entries: Locs;
}

/** The listed tops of hosts, but for the placement's own address. */
function otherHomePages({ address: { url } }: Placement, { entries }: Listing): string[] {
  const outline = outlineOf(entries);
  const isOwn = (origin: string): boolean => url.path === '/' && isSameSite(origin, url.origin);
  return outline.origins.flatMap((origin) => (outline.hasHomePage(origin) && !isOwn(origin) ? `${origin}/` : []));
}

/** `hinted` is by CNAME or package.json. `named` is the surest: by robots.txt, or else one of the other two. */
async function declaredAddresses(
  cache: SiteCache,
  root: Uri,
  { uri, entries }: Listing,
): Promise<Record<'named' | 'canonical' | 'hinted', Url | undefined>> {
  const canonical = addressByCanonicalLinks(await cache.pagesIn(root).files())?.url;
  const hinted = (await addressByProjectFiles(cache, root))?.url;
  const named = (await placeByRobots(cache, uri, [root], entries))?.address.url ?? canonical ?? hinted;
  return { named, canonical, hinted };
}

async function originsInRobots(cache: SiteCache, root: Uri): Promise<(string | undefined)[]> {
  return (await cache.robotsIn(root))?.rules.sitemaps.map(({ value }) => parseUrl(value)?.origin) ?? [];
}
