import { composeEdits, editedPieces, inOrder, type Edit } from '../../base/edits';
import { lastAtMost } from '../../base/span';
import { SitemapDocument } from './document';
import { kindOf, type Problem } from './problem';
import { CheckResult } from './result';

/** One fix may uncover another fault, but not for ever. */
const MAX_PASSES = 10;

/** Gives the edits of the fix to apply to a problem, if any. */
export type FixChoice = (problem: Problem, result: CheckResult) => readonly Edit[] | undefined;

export const SAFE_FIXES: FixChoice = (problem, result) => result.safeEditsOf(problem);

export const SAFE_OR_PREFERRED_FIXES: FixChoice = (problem, result) =>
  result.fixesOf(problem).find((fix) => fix.safe || fix.preferred)?.edits;

export function fixesLike(ruleId: string, kind: string): FixChoice {
  return (problem, result) =>
    problem.rule.id === ruleId ? result.fixesOf(problem).find((fix) => kindOf(fix) === kind)?.edits : undefined;
}

export interface FixResult {
  /** Against the original text, in order. */
  readonly edits: readonly Edit[];
  /** How many problems were fixed. */
  readonly count: number;
  /** On the fixed text. */
  readonly result: CheckResult;
}

/** Applies the chosen fixes to a copy of the document, pass after pass, until none is left. */
export function fixAll(original: CheckResult, choose: FixChoice): FixResult {
  let result = original;
  let edits: Edit[] = [];
  let count = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const step = compatibleFixes(result, choose);
    if (step.count === 0) break;
    const { uri, text, checker, languageId } = result.document;
    edits = pass === 0 ? step.edits : composeEdits(edits, step.edits, text);
    count += step.count;
    const pieces = editedPieces(text, { start: 0, end: text.length }, step.edits);
    const { settings, recognisedBy, hasLostCharacters, site, live } = result.file;
    // Text that had lost characters has only the one fix, which converts it.
    const encodingFault = hasLostCharacters ? undefined : result.file.encodingFault;
    result = new CheckResult(new SitemapDocument(uri, pieces, checker, languageId), {
      settings,
      recognisedBy,
      encodingFault,
      site,
      live,
    });
  }
  return { edits, count, result };
}

/** The fixes that can be applied together. One that overlaps another waits for the next pass, whole. */
function compatibleFixes(result: CheckResult, choose: FixChoice): { edits: Edit[]; count: number } {
  const chosen: (readonly Edit[])[] = [];
  for (const problem of result.problems) {
    const fix = choose(problem, result);
    if (fix?.length) chosen.push(fix.length > 1 ? fix.toSorted(inOrder) : fix);
  }

  const edits: Edit[] = [];
  let count = 0;
  // In the order of their edits, nearly every fix is added at the end of the list.
  for (const fix of chosen.sort((a, b) => (a[0] as Edit).start - (b[0] as Edit).start)) {
    const isLast = (edits[edits.length - 1]?.end ?? -1) < (fix[0] as Edit).start;
    if (!isLast && fix.some((edit) => clashes(edits, edit))) continue;
    for (const edit of fix) {
      if (isLast) edits.push(edit);
      else edits.splice(lastAtMost(edits, edit.start, ({ start }) => start) + 1, 0, edit);
    }
    count++;
  }
  return { edits, count };
}

function clashes(edits: readonly Edit[], edit: Edit): boolean {
  const index = lastAtMost(edits, edit.start, ({ start }) => start);
  const [before, after] = [edits[index], edits[index + 1]];
  const hitsBefore = before !== undefined && (before.end > edit.start || before.start === edit.start);
  return hitsBefore || (after !== undefined && after.start < edit.end);
}
