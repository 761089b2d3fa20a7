/** What the entry of a page that is not yet listed says, for Generate and for the fix that adds pages. */
import { DAY } from '../../base/calendar';
import { w3cInstant } from '../../base/w3c-date';
import { resolveLink, type Page } from '../pages/page';
import type { Settings } from '../settings/settings';
import type { NewEntry } from '../sitemap/new-entry';
import { MAX_URL_LENGTH } from '../sitemap/protocol';
import type { Url } from '../sitemap/url';
import { IMAGE } from '../sitemap/vocabulary/extensions';
import { pageMatcher } from './globs';
import type { LocatedSite } from './located-site';

/** Which of a page's `hreflang` links are honoured depends on the other pages, so the caller gives them. */
export type EntryMaker = (page: Page, alternates?: NewEntry['alternates']) => NewEntry;

export function entryMaker(
  site: LocatedSite,
  base: Url,
  dateFor = (page: Page): PageDate | undefined => dateOf(page, site.settings.lastmod, site.cache.workspace.now()),
): EntryMaker {
  const { settings } = site;
  const defaults = settings.pages.map((rule) => ({ ...rule, isMatch: pageMatcher([rule.match], site, base) }));
  return (page, alternates) => {
    const given = defaults.length > 0 ? defaults.findLast(({ isMatch }) => isMatch(page)) : undefined;
    return {
      loc: page.url.href,
      lastmod: dateFor(page)?.text,
      changefreq: page.signals.changefreq ?? given?.changefreq,
      priority: page.signals.priority ?? given?.priority,
      alternates,
      images: imagesOf(page),
    };
  };
}

export interface PageDate {
  readonly text: string;
  /** The date in milliseconds since 1970. */
  readonly instant: number;
  /** It comes from the page itself. Other dates move with each commit or build. */
  readonly isOwn: boolean;
  /** It is that of the last change for sure, and so corrects a listed date that is later. */
  readonly isLatest: boolean;
}

/** A date goes into a sitemap only from a true source. No date is better than a false one. */
export function dateOf(
  { signals, changed, file }: Page,
  source: Settings['lastmod'],
  now: number,
): PageDate | undefined {
  if (source === 'none') return undefined;
  const prefersOwn = source === 'auto' || source === 'content' || (file === undefined && changed === undefined);
  const own = prefersOwn ? plausibleDate(signals.modified, now, true, !signals.mayBeCreationDate) : undefined;
  return own ?? (source === 'content' ? undefined : plausibleDate(changed, now, false, source === 'mtime'));
}

function plausibleDate(text: string | undefined, now: number, isOwn: boolean, isLatest: boolean): PageDate | undefined {
  if (text === undefined) return undefined;
  const instant = w3cInstant(text);
  return instant >= DAY && instant <= now + DAY ? { text, instant, isOwn, isLatest } : undefined;
}

function imagesOf(page: Page): string[] | undefined {
  const { images } = page.signals;
  if (!images?.length) return undefined;
  const hrefs = images.flatMap((source) => resolveLink(page, source)?.href ?? []);
  return [...new Set(hrefs.filter(({ length }) => length <= MAX_URL_LENGTH))].slice(0, IMAGE.max);
}
