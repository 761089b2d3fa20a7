/** The halves of `duplicate-url` and `hreflang-missing-return` that look into the site's other sitemaps. */
import { incrementalSearch, memoised, remember } from '../../../base/memo';
import { dirname, relativePath, type Uri } from '../../../base/uri';
import { formatNumber, quote } from '../../../base/words';
import type { ComparedSitemaps } from '../../site/siblings';
import { alternateSpan, locSpan, type EntryFacts } from '../../sitemap/facts';
import type { ListedEntry } from '../../sitemap/listed-entry';
import { removeEntry } from '../fixes';
import type { CheckedFile, Related, ReportFinding } from '../rule';

/** The sitemaps that are compared with each other, and which of them is being checked. */
interface View {
  readonly parts: ComparedSitemaps;
  readonly own: Uri;
  /** How many entries come before its own. A copy has none before it. */
  readonly start: number;
}

const views = memoised<ComparedSitemaps, Map<Uri, View>>(() => new Map());

/** The same object for as long as the parts stay the same, so that the searches below can keep their finds. */
function viewFrom({ site, uri: own }: CheckedFile): View | undefined {
  const parts = site?.compared;
  return parts && remember(views(parts), own, () => ({ parts, own, start: parts.starts.get(own) ?? 0 }));
}

const repeatedEntries = incrementalSearch((entry: EntryFacts, { parts: { firstByKey }, start }: View, place) => {
  const { key = '' } = entry;
  const first = firstByKey.isFirstAt(start + place, key) ? undefined : firstByKey.get(key, start);
  return first && { entry, first };
});

const unreturnedLinks = incrementalSearch((entry: EntryFacts, { parts, own }: View) => {
  const { key, alternates } = entry;
  const links = (alternates?.all() ?? []).flatMap((alternate) => {
    const target = parts.firstByKey.get(alternate.key);
    const isOneWay = key !== undefined && target && target.uri !== own && !target.alternates?.includes(key);
    return isOneWay ? { entry, alternate, target } : [];
  });
  return links.length > 0 ? links : undefined;
});

/** Reports the entries that an earlier part lists too, but not those that repeat one of this file. */
export function reportDuplicatesAcrossParts(file: CheckedFile, report: ReportFinding): void {
  const view = viewFrom(file);
  if (!view?.start) return;
  const reported = new Set<string | undefined>();
  for (const { entry, first } of repeatedEntries(file.facts, file.entries, view)) {
    if (reported.has(entry.key)) continue;
    reported.add(entry.key);
    report({
      at: locSpan(entry),
      message: `${quote(entry.loc ?? '')} is already listed ${whereIs(first, file)}. Remove one of the two.`,
      cause: first.uri,
      related: relatedTo(first, 'First listed here'),
      fixes: () => removeEntry(file, entry),
    });
  }
}

/** Reports the links to entries of other parts that do not link back. A fix would have to edit that part. */
export function reportUnreturnedAcrossParts(file: CheckedFile, report: ReportFinding): void {
  const view = viewFrom(file);
  if (!view || file.facts.alternateCount === 0) return;
  for (const { entry, alternate, target } of unreturnedLinks(file.facts, file.entries, view).flat()) {
    if (file.facts.has(alternate.key)) continue;
    report({
      at: alternateSpan(entry, alternate),
      message: `${quote(alternate.key)}, listed ${whereIs(target, file)}, does not link back to this page, so Google ignores the pair. Add the link there.`,
      cause: target.uri,
      related: relatedTo(target, 'The entry that does not link back'),
    });
  }
}

function whereIs({ uri, line }: ListedEntry, from: CheckedFile): string {
  return `on line ${formatNumber(line + 1)} of ${quote(relativePath(dirname(from.uri), uri))}`;
}

function relatedTo({ uri, line, character }: ListedEntry, message: string): Related {
  return { message, uri, line, character };
}
