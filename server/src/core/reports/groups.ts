/** One mistake in a template is repeated in every entry. People are shown it once, with its number. */

import { inOrder } from '../../base/edits';
import { remember } from '../../base/memo';
import type { Rule } from '../rules/rule';
import type { Problem, ProblemType } from '../check/problem';

/** Problems of one rule that have one cause. */
export interface ProblemGroup {
  readonly first: Problem;
  /** The next few, in document order. */
  readonly examples: Problem[];
  size: number;
}

/** Fewer than this may well be separate slips of a hand, and are shown one by one, unless they are mere hints. */
const MIN_GROUP_SIZE = 4;

/**
 * Each problem is in exactly one group, most often alone. The groups are in the order of their first problems.
 * `maxExamples` is at least 2, so that a small group is whole.
 */
export function groupByCause(problems: readonly Problem[], maxExamples: number): ProblemGroup[] {
  const byRule = new Map<Rule, Map<string, ProblemGroup>>();
  // This runs on every keystroke, and a type stands for a rule and a cause without comparing any text.
  const byType = new Map<ProblemType, ProblemGroup>();
  const groupOf = (first: Problem): ProblemGroup => {
    const byCause = remember(byRule, first.rule, () => new Map<string, ProblemGroup>());
    const group = remember(byCause, first.cause, () => ({ first, examples: [], size: 0 }));
    byType.set(first.type, group);
    return group;
  };
  for (let index = 0; index < problems.length; index++) {
    const problem = problems[index] as Problem;
    const group = byType.get(problem.type) ?? groupOf(problem);
    if (group.size > 0 && group.size <= maxExamples) group.examples.push(problem);
    group.size++;
  }
  return [...new Set(byType.values())].flatMap(asShown).sort((a, b) => inOrder(a.first, b.first));
}

function asShown(group: ProblemGroup): ProblemGroup[] {
  const { first, examples, size } = group;
  if (size >= MIN_GROUP_SIZE || first.severity === 'hint') return [group];
  return [first, ...examples].map((problem) => ({ first: problem, examples: [], size: 1 }));
}
