import type { LazyList } from '../../text/lazy-list';
import type { Comparison } from './comparison';
import type { ChangeKind, Removal } from './model';
import { groupBySection, type SectionChanges } from './sections';

export interface Diff {
  readonly comparison: Comparison;
  readonly removed: LazyList<Removal>;
  /** The removed URLs are the lost and the moved ones. */
  readonly changes: Readonly<Record<ChangeKind, LazyList<Change>>>;
  /** Of the removed URLs whose outcome is unknown. */
  readonly unknownCount: number;
  /** What was not looked at, and what looks like a slip. */
  readonly notes: readonly string[];
  /** Some removed URLs have a scheme or a host that the new side lacks. */
  readonly hasOtherOrigin: boolean;
}

/** A removed URL has its outcome, and a redated one its dates. */
export type Change = { readonly url: string; readonly from?: string; readonly to?: string } & Partial<Removal>;

/** The most urgent first. */
export const CHANGE_KINDS: readonly ChangeKind[] = ['lost', 'moved', 'added', 'redated'];

export function sectionsOf(diff: Diff, kind: ChangeKind): SectionChanges<Change>[] {
  return groupBySection(diff.changes[kind], diff.comparison, kind === 'lost' || kind === 'moved' ? 'old' : 'new');
}

/** What there is to say beyond the kind of change, if anything. `show` formats the user's text. */
export function describeChange(change: Change, show: (text: string) => string): string {
  const { outcome, status, target, suggestion, from, to } = change;
  if (from !== undefined || to !== undefined)
    return [from, to].map((date) => (date ? show(date) : 'no date')).join(' → ');
  const code = status === undefined ? '' : ` (${status})`;
  const words = {
    moved: `moved${code} to ${show(target ?? '')}`,
    redirected: `redirects${code}${target ? ` to ${show(target)}` : ''}`,
    gone: `gone${code}`,
    live: 'still served',
    unknown: status === undefined ? '' : `answers ${status}`,
  };
  const guess = suggestion && outcome !== 'moved' && suggestion !== target ? `probably now ${show(suggestion)}` : '';
  return [outcome && words[outcome], guess].filter(Boolean).join('; ');
}
