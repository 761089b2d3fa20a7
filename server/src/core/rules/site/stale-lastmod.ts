import { DAY } from '../../../base/calendar';
import { remember } from '../../../base/memo';
import type { Span } from '../../../base/span';
import { basename } from '../../../base/uri';
import { today, w3cInstant } from '../../../base/w3c-date';
import { quote } from '../../../base/words';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import { change } from '../fixes';
import type { CheckedFile, Fix, Rule } from '../rule';
import { pageSearch } from './page-checks';

const DAY_LENGTH = 'YYYY-MM-DD'.length;

const staleEntries = pageSearch(({ entry: { lastmod }, found }) => {
  if (lastmod === undefined || found.kind !== 'page') return undefined;
  const { file, route, url, signals, changed } = found.page;
  const date = signals.modified ?? changed;
  if (date === undefined || !isOnLaterDay(date, lastmod)) return undefined;
  const name = quote(file ?? (route ? basename(route.uri) : url.href));
  const source = signals.modified ? `${name} says that it changed` : `${name} was last committed`;
  return outdated(lastmod, date, source);
});

function outdated(lastmod: string, date: string, source: string): { newer: string; message: string } {
  const newer = lastmod.length > DAY_LENGTH ? date : date.slice(0, DAY_LENGTH);
  return {
    newer,
    message: `${quote(lastmod)} is out of date: ${source} on ${date.slice(0, DAY_LENGTH)}. Write ${newer}.`,
  };
}

function staleParts(file: CheckedFile): { entry: EntryFacts; newer: string; message: string }[] {
  const { site, now } = file;
  return (site?.children ? file.entries : []).flatMap((entry) => {
    const { loc = '', lastmod } = entry;
    const { uri, newest } = site?.children?.get(loc) ?? {};
    if (!uri || !newest || !lastmod || !isOnLaterDay(newest, lastmod) || w3cInstant(newest) > now + DAY) return [];
    return { entry, ...outdated(lastmod, newest, `a page in ${quote(basename(uri))} changed`) };
  });
}

export const staleLastmod: Rule = {
  id: 'stale-lastmod',
  severity: 'info',
  about: {
    finds:
      'A `lastmod` on an earlier day than the page’s own `article:modified_time` or `dateModified`, or, where the page ' +
      'has neither, than its last change in git. In an index, a `lastmod` that is older than one in the sitemap itself.',
    why: 'Search engines go by `lastmod` to decide what to crawl again, so they may miss the change.',
    fixes: 'Unsafe: write the page’s date.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap',
  },
  examples: {
    bad: '<!-- ferns.html has the dateModified 2025-06-01 -->\n<url><loc>https://shop.test/ferns.html</loc><lastmod>2024-03-05</lastmod></url>',
    good: '<url><loc>https://shop.test/ferns.html</loc><lastmod>2025-06-01</lastmod></url>',
  },
  file(file, report) {
    if (file.root.kind === 'feed' || file.facts.datedCount === 0) return;
    for (const { entry, newer, message } of [...staleEntries(file), ...staleParts(file)]) {
      report({ at: lastmodSpan(file, entry), message, cause: 'old dates', fixes: () => update(file, entry, newer) });
    }
  },
};

/** One moment falls on two days in two zones, so the day must be later both as written and in UTC. */
function isOnLaterDay(date: string, lastmod: string): boolean {
  // `2024-05` stands for any day of that month.
  const length = Math.min(lastmod.length, DAY_LENGTH);
  if (date.slice(0, length) <= lastmod.slice(0, length)) return false;
  const listed = w3cInstant(lastmod);
  return !Number.isNaN(listed) && today(w3cInstant(date)) > today(listed);
}

/** Where each entry's `lastmod` is, counted from the start of its block, which moves as the text above changes. */
const lastmodPlaces = new WeakMap<EntryFacts, Span>();

function lastmodSpan(file: CheckedFile, entry: EntryFacts): Span {
  const origin = entry.block.start;
  const place = remember(lastmodPlaces, entry, () => {
    const { start, end } = file.parsedBlockAt(origin).entry?.lastmod ?? locSpan(entry);
    return { start: start - origin, end: end - origin };
  });
  return { start: origin + place.start, end: origin + place.end };
}

function update(file: CheckedFile, entry: EntryFacts, date: string): Fix[] {
  const lastmod = file.parsedBlockAt(entry.block.start).entry?.lastmod;
  return lastmod ? [change(lastmod, date, 'preferred', 'Use the newer date')] : [];
}
