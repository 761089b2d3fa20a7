/** Which listed dates an update replaces. */
import { remember } from '../../../base/memo';
import { precisionOf, w3cInstant } from '../../../base/w3c-date';
import type { Page } from '../../pages/page';
import type { PageDate } from '../../site/new-entries';
import type { SitemapFile } from '../../sitemap/sitemap-file';
import type { Revision } from './context';
import { isTextName } from './target';

export interface NewDates {
  readonly dates: Revision['dates'];
  readonly count: number;
  /** Whether any of the new dates is stated by its page, and not taken from git or the file. */
  readonly hasOwn: boolean;
}

/** `pages` has the page of each entry of the lists in turn. */
export function findNewDates(
  lists: readonly SitemapFile[],
  pages: readonly (Page | undefined)[],
  dateOf: (page: Page) => PageDate | undefined,
): NewDates {
  const dates = new Map<SitemapFile, (string | undefined)[]>();
  let [start, count, hasOwn] = [0, 0, false];
  for (const list of lists) {
    const { uri, lazyEntries: entries } = list;
    const hasDates = !isTextName(uri);
    for (let position = 0; hasDates && position < entries.length; position++) {
      const page = pages[start + position];
      const date = page && dateOf(page);
      if (!date) continue;
      const lastmod = entries.at(position)?.lastmod ?? '';
      if (date.text === lastmod || !replacesDate(lastmod, date)) continue;
      remember(dates, list, () => new Array<string | undefined>(entries.length))[position] = date.text;
      count++;
      hasOwn ||= date.isOwn;
    }
    start += entries.length;
  }
  return { dates, count, hasOwn };
}

/** A day and a time on that day agree. A listed date may know of a change that git or a date of creation does not. */
function replacesDate(written: string, { text, instant, isLatest }: PageDate): boolean {
  const listed = w3cInstant(written);
  if (Number.isNaN(listed)) return true;
  const isDay = precisionOf(written) === 'day' || precisionOf(text) === 'day';
  const isSame = isDay ? written.slice(0, 10) === text.slice(0, 10) : listed === instant;
  return !isSame && (isLatest || instant > listed);
}
