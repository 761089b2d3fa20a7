/** The problems that an editor shows: one for each cause, and no more of a rule than anyone would read. */

import { remember } from '../../base/memo';
import type { Span } from '../../base/span';
import { formatNumber } from '../../base/words';
import type { Problem } from '../check/problem';
import type { CheckResult } from '../check/result';
import { groupByCause, type ProblemGroup } from '../reports/groups';
import type { Related, Rule } from '../rules/rule';
import type { Severity } from '../settings/settings';

export interface ShownProblem extends Span {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly strikesThrough: boolean;
  readonly related: readonly Related[];
}

interface RuleTally {
  groups: number;
  total: number;
  firstHidden?: Problem;
}

const MAX_PER_RULE = 100;
/** A hover lists every related place, above the link to the fixes. */
const MAX_RELATED = 5;

export function shownProblem({ start, end, rule, severity, message, related }: Problem): ShownProblem {
  const strikesThrough = rule.strikesThrough === true;
  return { start, end, rule: rule.id, severity, message, strikesThrough, related: related ? [related] : [] };
}

/** Past the limit of a rule, one last problem gives its full count. */
export function problemsToShow({ problems }: CheckResult): ShownProblem[] {
  const shown: ShownProblem[] = [];
  const tallies = new Map<Rule, RuleTally>();
  for (const group of groupByCause(problems, MAX_RELATED)) {
    const tally: RuleTally = remember(tallies, group.first.rule, () => ({ groups: 0, total: 0 }));
    tally.total += group.size;
    if (++tally.groups <= MAX_PER_RULE) shown.push(shownGroup(group));
    else tally.firstHidden ??= group.first;
  }
  for (const [{ id }, { total, firstHidden }] of tallies) {
    const message = `This file has ${formatNumber(total)} ${id} problems. The first ${MAX_PER_RULE} are shown; a fix for all covers the rest too.`;
    if (firstHidden) shown.push({ ...shownProblem(firstHidden), message, related: [] });
  }
  return shown;
}

function shownGroup(group: ProblemGroup): ShownProblem {
  const first = shownProblem(group.first);
  if (group.size === 1) return first;
  return {
    ...first,
    // The count comes first, as the Problems panel cuts a long message short.
    message: `${formatNumber(group.size)} times, such as: ${first.message}`,
    related: [...first.related, ...group.examples.map((at) => ({ at, message: at.message }))],
  };
}
