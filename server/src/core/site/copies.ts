/** Whether a sitemap is a *copy*, which is meant to repeat other sitemaps. That goes by what it holds, whatever it is called. */
import { isGzipName } from '../../base/uri';
import { indexabilityOf } from '../pages/indexability';
import type { SitemapFile } from '../sitemap/sitemap-file';
import type { Site } from './site';

/** Pages, each by its URL's key or by its path in the site. */
interface Listed extends Iterable<string | undefined> {
  has(page: string): boolean;
}

interface Surroundings {
  readonly home?: string | undefined;
  readonly site?: Site | undefined;
  /** robots.txt names other sitemaps, and not this one. */
  readonly isOmittedByRobots?: boolean;
}

/**
 * `held` are the pages of `files`, and `listed` those of the other sitemaps. A copy may be ahead of those or behind them:
 *
 * - It holds all that they list.
 * - Or they list all that it holds, and that is more than one section of the site, or robots.txt omits it.
 * - Or it repeats a page in each of its sections, and also the `home` page, or is text, is packed, or adds to every entry.
 * - Or it repeats the home page and another, and robots.txt omits it.
 * - Or it has news, repeats a page, and has no more pages of its own than news articles.
 *
 * Any sitemap may list the home page, so that alone shows nothing. Nor does a page that the `site` no longer offers.
 */
export function isCopy(
  files: readonly SitemapFile[],
  held: readonly (string | undefined)[],
  listed: Listed,
  { home = '', site, isOmittedByRobots = false }: Surroundings = {},
): boolean {
  const pages = new Set(held.filter((page) => page !== undefined));
  const sectionOf = (page: string): string | undefined =>
    SECTION.exec(page.startsWith(home) ? page.slice(home.length) : page)?.[1];
  const [repeated, own] = [new Set<string | undefined>(), [] as string[]];
  for (const page of pages) {
    if (!listed.has(page)) own.push(page);
    else if (page !== home) repeated.add(sectionOf(page));
  }
  // An article loses its news tags after two days, but may stay in the news sitemap.
  const newsCount = files.reduce((sum, file) => sum + file.newsCount, 0);
  if (newsCount > 0 && repeated.size > 0 && own.length <= newsCount) return true;
  const isGone = (key: string): boolean => repeated.size > 0 && site !== undefined && isWithdrawn(key, site);
  if (repeated.size > (isOmittedByRobots ? 0 : 1) && own.every(isGone)) return true;
  const repeatsHome = pages.has(home) && listed.has(home);
  if (isOmittedByRobots && repeatsHome && repeated.size > 0) return true;
  const isOfWholeSite = repeatsHome || files.every(isOtherForm);
  if (isOfWholeSite && own.every((page) => repeated.has(sectionOf(page)) || isGone(page))) return true;
  for (const page of listed) if (page !== undefined && !pages.has(page)) return false;
  return repeated.size > 0;
}

/** The first folder of a path. `/blog/` itself is a page at the top, which a sitemap of the top may well list. */
const SECTION = /^(?:https?:\/\/[^/]+|(?!https?:))\/?([^/?]+)\/(?!index\.html?$)[^?]/;

/** The page is missing, or has no place in a sitemap any more, as it redirects or says `noindex`. */
function isWithdrawn(key: string, site: Site): boolean {
  const url = site.urlOf(key);
  if (!url) return false;
  const found = site.resolve(url);
  if (found.kind === 'page') return ['noindex', 'redirect'].includes(indexabilityOf(found.page).kind);
  return found.kind === 'missing' || (found.kind === 'redirect' && !found.isRespelling);
}

function isOtherForm({ uri, kind, hasExtrasThroughout }: SitemapFile): boolean {
  return kind === 'text' || isGzipName(uri) || hasExtrasThroughout;
}
