import type { Edit } from '../../base/edits';
import { memoised } from '../../base/memo';
import { lastAtMost, type Span } from '../../base/span';
import { formatNumber } from '../../base/words';
import { fixAll, fixesLike } from '../check/fix-all';
import { kindOf, type Problem } from '../check/problem';
import type { CheckResult } from '../check/result';
import type { Fix, Rule } from '../rules/rule';
import { Tally } from '../text/tally';

/** A selection may cover thousands of problems; a menu has room for the fixes of a few. */
const MAX_PROBLEMS = 5;
/** To work out the fixes of more problems than this, only to count them, would keep the menu waiting. */
const MAX_WORKED_OUT = 100;

export interface QuickFix {
  readonly title: string;
  readonly problem: Problem;
  readonly isPreferred: boolean;
  readonly command: Fix['command'];
  readonly options?: Fix['options'];
  readonly edits: () => readonly Edit[];
}

export function problemsAt({ problems }: CheckResult, { start, end }: Span): Problem[] {
  const startedByThen = problems.slice(0, lastAtMost(problems, end, (problem) => problem.start) + 1);
  return startedByThen.filter((problem) => start <= problem.end).slice(0, MAX_PROBLEMS);
}

/** Each problem's own fixes, and then the same for all problems like it. */
export function quickFixes(result: CheckResult, problems: readonly Problem[]): QuickFix[] {
  const single: QuickFix[] = [];
  const bulk = new Map<string, QuickFix>();
  const kindsOf = memoised((rule: Rule) => countKinds(result, rule));
  for (const problem of problems) {
    for (const fix of result.fixesOf(problem)) {
      const { title, command, options } = fix;
      single.push({
        title,
        problem,
        command,
        options,
        isPreferred: fix.safe || fix.preferred === true,
        edits: () => fix.edits,
      });
      const kind = kindOf(fix);
      const count = command ? 1 : kindsOf(problem.rule)?.count(kind);
      if (count !== undefined && count < 2) continue;
      bulk.set(`${problem.rule.id} ${kind}`, {
        title: `${kind}: apply to all ${count === undefined ? '' : `${formatNumber(count)} `}like this`,
        problem,
        command,
        isPreferred: false,
        edits: () => fixAll(result, fixesLike(problem.rule.id, kind)).edits,
      });
    }
  }
  return [...single, ...bulk.values()];
}

/** How many of the rule's problems have each kind of fix; `undefined` if that would take long. */
function countKinds(result: CheckResult, rule: Rule): Tally<string> | undefined {
  const own: Problem[] = [];
  for (const problem of result.problems) {
    if (problem.rule === rule && own.push(problem) > MAX_WORKED_OUT) return undefined;
  }
  return Tally.of(own.flatMap((problem) => result.fixesOf(problem).map(kindOf)));
}
