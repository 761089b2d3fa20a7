/** Tells a site's own origin where URLs on several lead to its files, as those of a partner or of an old domain may. */
import { parseUrl } from '../../sitemap/url';
import { isSameSite } from '../paths';
import type { SiteCache } from '../site-cache';
import { addressByCanonicalLinks, addressByProjectFiles } from './by-declaration';
import { narrowed, spellingOfOneSite, withoutInsecureTwins } from './listed-urls';
import { withOwnFile, type Mapping } from './mapping';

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
