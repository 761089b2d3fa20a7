/** Whether a sitemap is a *copy*, which is meant to repeat other sitemaps. That goes by what it holds, whatever it is called. */
import type { SitemapFile } from '../sitemap/sitemap-file';
import { isGzipName } from '../workspace/uri';

/** Pages, each by its URL's key or by its path in the site. */
interface Listed extends Iterable<string | undefined> {
  has(page: string): boolean;
}

/**
 * `held` are the pages of `files`, and `listed` those of the other sitemaps. A copy may be ahead of those or behind them:
 *
 * - Ahead, it holds all that they list.
 * - Otherwise it repeats a page in each section that it has, and is not just one corner of the site: it repeats the `home`
 *   page too, or is text, is packed, or gives its pages' images or videos.
 *
 * Any sitemap may list the home page, so that alone shows nothing.
 */
export function isCopy(
  files: readonly SitemapFile[],
  held: readonly (string | undefined)[],
  listed: Listed,
  home = '',
): boolean {
  const pages = new Set(held.filter((page) => page !== undefined));
  const sectionOf = (page: string): string | undefined =>
    SECTION.exec(page.startsWith(home) ? page.slice(home.length) : page)?.[1];
  const [repeated, own] = [new Set<string | undefined>(), new Set<string | undefined>()];
  for (const page of pages) {
    if (!listed.has(page)) own.add(sectionOf(page));
    else if (page !== home) repeated.add(sectionOf(page));
  }
  const isOfWholeSite = (pages.has(home) && listed.has(home)) || files.every(isOtherForm);
  if (isOfWholeSite && [...own].every((section) => repeated.has(section))) return true;
  for (const page of listed) if (page !== undefined && !pages.has(page)) return false;
  return repeated.size > 0;
}

/** The first folder of a path. `/blog/` itself is a page at the top, which a sitemap of the top may well list. */
const SECTION = /^(?:https?:\/\/[^/]+|(?!https?:))\/?([^/?]+)\/(?!index\.html?$)[^?]/;

function isOtherForm({ uri, kind, hasMediaThroughout }: SitemapFile): boolean {
  return kind === 'text' || isGzipName(uri) || hasMediaThroughout;
}
