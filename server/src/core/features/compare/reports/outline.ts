/** A diff in words, for the terminal and for Markdown. `show` formats the user's text. */

import { count, formatNumber } from '../../../../base/words';
import { CHANGE_KINDS, describeChange, sectionsOf, type Change, type Diff } from '../diff';
import type { ChangeKind, Outcome } from '../model';
import type { SectionChanges } from '../sections';
import { itemsOf, sliceLazily, type LazyList } from '../../../text/lazy-list';
import { Tally } from '../../../text/tally';

type Show = (text: string) => string;

export interface Group {
  readonly kind: ChangeKind;
  readonly title: string;
  readonly lines: readonly string[];
}

const TITLES: Readonly<Record<ChangeKind, string>> = {
  lost: 'Lost',
  moved: 'Moved',
  added: 'Added',
  redated: 'Redated',
};
/** How many of a section's changes are named. */
const NAMED: Readonly<Record<ChangeKind, number>> = { lost: 50, moved: 10, added: 10, redated: 10 };
const OUTCOMES: Readonly<Partial<Record<Outcome['outcome'], string>>> = {
  gone: 'gone',
  redirected: 'redirected',
  live: 'still served',
};

/** "3 removed (2 lost, 1 moved), 1 added. 10 URLs before, 8 now." */
export function headline(diff: Diff): string {
  const { comparison, removed } = diff;
  const { counts } = comparison;
  const { added, redated } = diff.changes;
  const tell = (amounts: Record<string, number>): string =>
    Object.entries(amounts)
      .flatMap(([word, amount]) => (amount > 0 ? `${formatNumber(amount)} ${word}` : []))
      .join(', ');
  const moved = diff.changes.moved.length;
  const removal = moved > 0 ? `removed (${tell({ lost: removed.length - moved, moved })})` : 'removed';
  const changes = tell({ [removal]: removed.length, added: added.length, redated: redated.length });
  if (!changes) return `No changes in ${count(counts.new, 'URL')}.`;
  return `${changes}. ${count(counts.old, 'URL')} before, ${formatNumber(counts.new)} now.`;
}

export function groupsOf(diff: Diff, show: Show): Group[] {
  return CHANGE_KINDS.flatMap((kind) => {
    const sections = sectionsOf(diff, kind);
    const total = sections.reduce((sum, { changes }) => sum + changes.length, 0);
    const lines = sections.flatMap((section) => linesOf(section, NAMED[kind], show));
    return total > 0 ? { kind, title: `${TITLES[kind]} (${formatNumber(total)})`, lines } : [];
  });
}

function linesOf({ folder, isWhole, changes }: SectionChanges<Change>, named: number, show: Show): string[] {
  if (isWhole) return [`All of ${show(folder)}: ${count(changes.length, 'URL')}${outcomesOf(changes)}`];
  const lines = [...itemsOf(sliceLazily(changes, 0, named))].map((change) => {
    const description = describeChange(change, show);
    return show(change.url) + (description && `: ${description}`);
  });
  const rest = sliceLazily(changes, named);
  const where = folder && ` in ${show(folder)}`;
  return rest.length > 0 ? [...lines, `${formatNumber(rest.length)} more${where}${outcomesOf(rest)}`] : lines;
}

/** ", all gone", or ", 3 gone, 1 still served". */
function outcomesOf(changes: LazyList<Change>): string {
  const tally = new Tally<string>();
  for (const { outcome, suggestion } of itemsOf(changes)) {
    tally.add(outcome && OUTCOMES[outcome]);
    if (suggestion && outcome !== 'moved') tally.add('with a likely new URL');
  }
  const parts = [...tally.values()].map((words) =>
    tally.count(words) === changes.length ? `all ${words}` : `${formatNumber(tally.count(words))} ${words}`,
  );
  return parts.map((part) => `, ${part}`).join('');
}
