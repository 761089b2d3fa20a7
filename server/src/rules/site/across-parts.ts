/** The halves of `duplicate-url` and `hreflang-missing-return` that look into the other parts of an index. */

import { dirname, relative } from 'node:path';
import type { ListedUrl, Parts } from '../../site/audit/listing';
import { incrementalMap } from '../../site/audit/memo';
import { alternateSpan, locSpan, type EntryFacts } from '../../sitemap/facts';
import { formatNumber, quote } from '../../text/words';
import type { CheckedFile, Related, Report } from '../rule';
import { removeEntry } from '../values/fixes';

const firstListings = incrementalMap(({ key }: EntryFacts, { firstByKey }: Parts) =>
  key === undefined ? undefined : firstByKey.get(key),
);

const unreturnedLinks = incrementalMap(({ key, alternates }: EntryFacts, { firstByKey }: Parts) =>
  alternates?.flatMap((alternate) => {
    const target = firstByKey.get(alternate.key);
    return key !== undefined && target && !target.alternates?.includes(key) ? [{ alternate, target }] : [];
  }),
);

/** Reports the entries that an earlier part lists too, but not those that repeat one of this file. */
export function reportDuplicatesAcrossParts(file: CheckedFile, report: Report): void {
  const { facts, site } = file;
  const position = site?.parts?.listings.findIndex(({ path }) => path === file.path) ?? -1;
  if (!site?.parts || position < 1 || site.parts.listings[position]?.isRecentOnly) return;
  const earlier = new Set(site.parts.listings.slice(0, position).map(({ path }) => path));
  const reported = new Set<ListedUrl>();
  const { entries } = file;
  firstListings(facts, entries, site.parts).forEach((first, index) => {
    const entry = entries[index];
    if (!entry || !first || !earlier.has(first.path) || reported.has(first)) return;
    reported.add(first);
    report({
      at: locSpan(entry),
      message: `${quote(entry.loc ?? '')} is already listed ${placeOf(file, first)}. Remove one of the two.`,
      related: relatedTo(first, 'First listed here'),
      fixes: () => removeEntry(file, entry),
    });
  });
}

/** Reports the links to entries of other parts that do not link back. A fix would have to edit that part. */
export function reportUnreturnedAcrossParts(file: CheckedFile, report: Report): void {
  const { facts, site } = file;
  if (!site?.parts || facts.alternateCount === 0) return;
  const { entries } = file;
  unreturnedLinks(facts, entries, site.parts).forEach((links, index) => {
    const entry = entries[index];
    for (const { alternate, target } of links ?? []) {
      if (!entry || target.path === file.path || facts.has(alternate.key)) continue;
      report({
        at: alternateSpan(entry, alternate),
        message: `${quote(alternate.key)}, listed ${placeOf(file, target)}, does not link back to this page, so Google ignores the pair. Add the link there.`,
        related: relatedTo(target, 'The entry that does not link back'),
      });
    }
  });
}

function placeOf(file: CheckedFile, { path, line }: ListedUrl): string {
  return `on line ${formatNumber(line + 1)} of ${quote(relative(dirname(file.path), path))}`;
}

function relatedTo({ path, line, character }: ListedUrl, message: string): Related {
  return { message, path, line, character };
}
