import { replace, type Edit } from '../../../base/edits';
import type { Source, Span } from '../../../base/span';
import type { ParsedBlock } from '../../sitemap/parsed-block';

interface Sortable {
  readonly loc?: string | undefined;
}

/** An entry with its comments. The white space between two entries stays where it is. */
export interface SortableEntry extends Span, Sortable {}

export function sortableEntriesIn(blocks: Iterable<ParsedBlock>): SortableEntry[] {
  const entries: SortableEntry[] = [];
  for (const { block, entry } of blocks) {
    if (!entry) continue;
    const { start, end } =
      block.role === 'line' ? entry : { start: block.start + block.text.indexOf('<'), end: block.end };
    entries.push({ start, end, loc: entry.loc?.text });
  }
  return entries;
}

export function isSorted(entries: readonly Sortable[]): boolean {
  return entries.every((entry, index) => byUrl(entries[index - 1] ?? entry, entry) <= 0);
}

/** In order. */
export function sortingEdits(text: Source, entries: readonly SortableEntry[]): Edit[] {
  const sorted = entries.toSorted(byUrl);
  return entries.flatMap((place, index) => {
    const entry = sorted[index] ?? place;
    return entry === place ? [] : replace(place, text.slice(entry.start, entry.end));
  });
}

/** By code unit, so that the order is the same on every machine. Entries without a URL go last. */
export function byUrl({ loc: a }: Sortable, { loc: b }: Sortable): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return a < b ? -1 : Number(a > b);
}
