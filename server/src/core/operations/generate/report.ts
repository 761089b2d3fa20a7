/** What Generate tells of its plan, in words that the command line and the editor share. */

import { remember } from '../../../base/memo';
import type { Uri } from '../../../base/uri';
import { count, formatNumber, list } from '../../../base/words';
import type { Explained } from '../../sources/page-source';

/** A URL that comes or goes. */
export interface Change extends Explained {
  /** The glob to save if the user declines the change: in `exclude` for an addition, and in `routes` for a drop. */
  readonly glob: string;
}

export interface GenerateSummary {
  /** The file whose address search engines are given. */
  readonly main: Uri;
  readonly baseUrl: string;
  /** Whether there was a file to update or replace. */
  readonly existed: boolean;
  readonly urlCount: number;
  /** The new pages, up to as many as one sitemap holds. */
  readonly added: readonly Change[];
  readonly addedCount: number;
  readonly dropped: readonly Change[];
  readonly movedCount: number;
  readonly redatedCount: number;
  /** Entries that may be stale, and stay for want of consent. */
  readonly doubtful: readonly Change[];
  /** How many entries stay without having been compared with the site, and why, in sentences. */
  readonly unchecked: readonly string[];
  /** Pages and folders that get no entry. */
  readonly leftOut: readonly Explained[];
  /** The set of URLs, or a date that a page states, differs from the file's. */
  readonly isStale: boolean;
  /** A failure or a limit kept some pages from being read. */
  readonly isCutShort: boolean;
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
  /** Where the sitemap is not named, and should be. */
  readonly robots?: { readonly uri: Uri; readonly exists: boolean; readonly address: string } | undefined;
}

/** "12 URLs (2 added and 1 dropped)". */
export function describeChanges({
  existed,
  urlCount,
  addedCount,
  dropped,
  movedCount,
  redatedCount,
}: GenerateSummary): string {
  const amounts = { added: addedCount, dropped: dropped.length, moved: movedCount, redated: redatedCount };
  const changes = Object.entries(amounts).flatMap(([verb, amount]) =>
    amount ? `${formatNumber(amount)} ${verb}` : [],
  );
  return count(urlCount, 'URL') + (existed && changes.length > 0 ? ` (${list(changes, 'and')})` : '');
}

/** What was dropped, kept in doubt or unchecked, and left out, and why. Under each heading, a reason gets up to `limit` lines. */
export function explanationLines(
  { dropped, doubtful, unchecked, leftOut }: GenerateSummary,
  limit = Infinity,
): string[] {
  const linesOf = (items: readonly Explained[]): string[] =>
    byReason(items).flatMap((group) => [
      ...group.slice(0, limit).map(({ subject, reason }) => `${subject} ${reason}`),
      ...(group.length > limit ? [`and ${formatNumber(group.length - limit)} more for that reason`] : []),
    ]);
  const sections = {
    Dropped: linesOf(dropped),
    'Kept, though in doubt': linesOf(doubtful),
    'Kept without a check': unchecked,
    'Left out': linesOf(leftOut),
  };
  return Object.entries(sections).flatMap(([heading, lines]) =>
    lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `  ${line}`)] : [],
  );
}

/** The commonest reason comes first. Two are the same if they differ only in the URLs and lines that they name. */
function byReason(items: readonly Explained[]): Explained[][] {
  const groups = new Map<string, Explained[]>();
  for (const item of items)
    remember(groups, item.reason.replace(/https?:\S+|(?<=line )[\d,]+/g, ''), () => []).push(item);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
