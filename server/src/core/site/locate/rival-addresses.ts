/** Tells a site's own address where URLs under several lead to its files, as those of a partner or of an old domain may. */
import type { Uri } from '../../../base/uri';
import { parseUrl } from '../../sitemap/url';
import type { Placement } from '../address';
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
  const named = (await cache.robotsIn(root))?.rules.sitemaps.map(({ value }) => parseUrl(value)?.origin) ?? [];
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
 * The top of any host leads to the root's home page, so by itself that is no rival to a `placement` by other pages.
 * It is one if the sitemap at `uri` lists it and the site's own files name it. It then wins where no other page speaks for
 * the placement, or where the canonical links agree. Otherwise either may be the stale one, and the address is in doubt.
 */
export async function againstOtherHomePages(
  cache: SiteCache,
  placement: Placement,
  uri: Uri,
  entries: Locs,
): Promise<Placement> {
  const { root, address, isByHomePage } = placement;
  const outline = outlineOf(entries);
  const isOwn = (origin: string): boolean => address.url.path === '/' && isSameSite(origin, address.url.origin);
  const others = outline.origins.flatMap((origin) =>
    outline.hasHomePage(origin) && !isOwn(origin) ? `${origin}/` : [],
  );
  if (others.length === 0 || !(await hasAny(cache, root, pageCandidates('')))) return placement;

  const canonical = addressByCanonicalLinks(await cache.pagesIn(root).files());
  const byRobots = (await placeByRobots(cache, uri, [root], entries))?.address;
  const url = (byRobots ?? canonical ?? (await addressByProjectFiles(cache, root)))?.url;
  const inDoubt = { ...placement, isInDoubt: true };
  if (!url) return isByHomePage ? inDoubt : placement;
  if (!others.includes(url.href)) return placement;
  return isByHomePage || canonical?.url.href === url.href ? { root, address: { ...address, url } } : inDoubt;
}
