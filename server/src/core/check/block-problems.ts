import { inOrder, type Edit } from '../../base/edits';
import type { Span } from '../../base/span';
import type { Finding, Fix, Rule } from '../rules/rule';
import { causeOf, moved, Problem, type ProblemDetails, type ProblemType } from './problem';
import type { RuleFinding, RuleRunner } from './run-rules';

const NONE: readonly never[] = [];
const NO_DETAILS: ProblemDetails = {};

/** Makes problems of the findings in a document's blocks, and finds each again when it is to be shown or fixed. */
export class BlockProblems {
  /** A rule's findings mostly have the type of its last. */
  private readonly latestTypes = new Map<Rule, ProblemType>();

  constructor(
    private readonly checkAgain: (offset: number) => readonly RuleFinding[],
    private readonly runner: RuleRunner,
    private readonly keepsFixes: boolean,
  ) {}

  /** In document order. */
  of(found: readonly RuleFinding[], block: Span): Problem[] {
    const problems = new Array<Problem>(found.length);
    let isInOrder = true;
    for (let place = 0; place < found.length; place++) {
      const { rule, finding } = found[place] as RuleFinding;
      const { at } = finding;
      const listed = this.listedFixes(rule, finding);
      const edits = this.keepsFixes ? safeEditsIn(block, listed) : undefined;
      const type = this.typeOf(rule, finding, listed);
      problems[place] = new Problem(type, block, at.start - block.start, at.end - block.start, place, edits);
      isInOrder &&= place === 0 || inOrder(problems[place - 1] as Problem, problems[place] as Problem) <= 0;
    }
    return isInOrder ? problems : problems.sort(inOrder);
  }

  /** `undefined` for fixes that are left until they are asked for. */
  private listedFixes(rule: Rule, { fixes = NONE, safeFix, unsafeFixes }: Finding): readonly Fix[] | undefined {
    if (!safeFix) return typeof fixes === 'function' || unsafeFixes ? undefined : fixes;
    const fix = this.keepsFixes ? this.runner.guard(rule, safeFix) : undefined;
    return fix && [fix];
  }

  private typeOf(rule: Rule, finding: Finding, listed: readonly Fix[] | undefined): ProblemType {
    const { severity = rule.severity, once, fixes, safeFix } = finding;
    const cause = causeOf(finding);
    const hasSafeFix = typeof fixes === 'function' ? undefined : safeFix !== undefined || listed?.some(isSafe) === true;
    const latest = this.latestTypes.get(rule);
    if (latest?.cause === cause && latest.once === once && latest.hasSafeFix === hasSafeFix) return latest;
    const { findingOf } = this;
    const type = { rule, severity, cause, once, hasSafeFix, details: NO_DETAILS, findingOf };
    this.latestTypes.set(rule, type);
    return type;
  }

  private readonly findingOf = (problem: Problem): Finding => {
    const found = this.checkAgain(problem.origin.start)[problem.index];
    // Where the text passes a limit, or has been edited since, the cause is all there is to say.
    return found?.rule === problem.rule ? found.finding : { at: problem, message: problem.cause };
  };
}

function isSafe({ safe }: Fix): boolean {
  return safe;
}

/** Counted from the block's start. There are none if one is outside the block, as that would not move with it. */
function safeEditsIn({ start, end }: Span, fixes: readonly Fix[] | undefined): Edit[] | undefined {
  const edits = fixes?.find(isSafe)?.edits;
  return edits?.every((edit) => start <= edit.start && edit.end <= end) ? moved(edits, -start) : undefined;
}
