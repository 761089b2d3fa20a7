/** Whether a sitemap is a *copy*, which is meant to repeat other sitemaps. That goes by what it holds, whatever it is called. */
import { isGzipName } from '../../base/uri';
import type { SitemapFile } from '../sitemap/sitemap-file';
import type { Site } from './site';

/** Pages, each by its URL's key or by its path in the site. */
interface Listed extends Iterable<string | undefined> {
  has(page: string): boolean;
}

/**
 * `held` are the pages of `files`, and `listed` those of the other sitemaps. A copy may be ahead of those or behind them:
 *
 * - It holds all that they list.
 * - Or they list all that it holds, and that is more than one section of the site.
 * - Or it repeats a page in each of its sections, and also the `home` page, or is text, is packed, or adds to every entry.
 *
 * Any sitemap may list the home page, so that alone shows nothing. Nor does a section of which the `site` has no page left.
 */
export function isCopy(
  files: readonly SitemapFile[],
  held: readonly (string | undefined)[],
  listed: Listed,
  home = '',
  site?: Site,
): boolean {
  const pages = new Set(held.filter((page) => page !== undefined));
  const sectionOf = (page: string): string | undefined =>
    SECTION.exec(page.startsWith(home) ? page.slice(home.length) : page)?.[1];
  const [repeated, own] = [new Set<string | undefined>(), [] as string[]];
  for (const page of pages) {
    if (!listed.has(page)) own.push(page);
    else if (page !== home) repeated.add(sectionOf(page));
  }
  if (own.length === 0 && repeated.size > 1) return true;
  const isOfWholeSite = (pages.has(home) && listed.has(home)) || files.every(isOtherForm);
  const isGone = (key: string): boolean => {
    const url = site?.urlOf(key);
    return url !== undefined && repeated.size > 0 && site?.resolve(url).kind === 'missing';
  };
  if (isOfWholeSite && own.every((page) => repeated.has(sectionOf(page)) || isGone(page))) return true;
  for (const page of listed) if (page !== undefined && !pages.has(page)) return false;
  return repeated.size > 0;
}

/** The first folder of a path. `/blog/` itself is a page at the top, which a sitemap of the top may well list. */
const SECTION = /^(?:https?:\/\/[^/]+|(?!https?:))\/?([^/?]+)\/(?!index\.html?$)[^?]/;

function isOtherForm({ uri, kind, hasExtrasThroughout }: SitemapFile): boolean {
  return kind === 'text' || isGzipName(uri) || hasExtrasThroughout;
}
