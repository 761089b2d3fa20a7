import { withoutPasswords } from '../../base/words';
import type { Problem, ProblemDetails } from '../check/problem';
import type { CheckResult } from '../check/result';
import type { Severity } from '../settings/settings';
import { entryIndexAt } from '../sitemap/facts';
import { asShown } from '../text/shown-text';
import type { TextBuffer } from '../text/text-buffer';

/** A problem as `--format json` gives it: lines and UTF-16 columns count from 1. */
export interface ReportedProblem extends Omit<ProblemDetails, 'isSummary'> {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly fixable: boolean;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** The URL of the entry that the problem is in, as it is written there. */
  readonly url: string | undefined;
}

export function reportedProblem(problem: Problem, result: CheckResult): ReportedProblem {
  const { rule, severity, message, start, end, details } = problem;
  const [line, column] = lineAndColumn(result.document.text, start);
  const [endLine, endColumn] = lineAndColumn(result.document.text, end);
  const fixable = result.hasSafeFix(problem);
  const { status, target } = details;
  const [url, urls] = [entryUrlAt(start, result), urlsOf(problem, result)];
  return { rule: rule.id, severity, message, fixable, line, column, endLine, endColumn, url, status, target, urls };
}

/** The line and the column both count from 1. */
export function lineAndColumn(text: TextBuffer, offset: number): [number, number] {
  const { line, character } = asShown(text).positionAt(offset);
  return [line + 1, character + 1];
}

export function entryUrlAt(offset: number, { document: { entries } }: CheckResult): string | undefined {
  const loc = entries[entryIndexAt(entries, offset)]?.loc;
  return loc ? withoutPasswords(loc) : undefined;
}

/** Every affected URL, when one problem covers many entries. */
function urlsOf(problem: Problem, result: CheckResult): readonly string[] | undefined {
  const { details, repeats } = problem;
  if (!repeats?.length) return details.urls?.map(withoutPasswords);
  const urls = new Set([problem, ...repeats].flatMap(({ start }) => entryUrlAt(start, result) ?? []));
  return urls.size > 1 ? [...urls] : undefined;
}
