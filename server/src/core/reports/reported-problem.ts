import type { CheckResult, Problem, ProblemDetails } from '../check/result';
import type { Severity } from '../settings/settings';
import { lastAtMost } from '../text/span';
import { BYTE_ORDER_MARK } from '../text/strings';
import type { TextBuffer } from '../text/text-buffer';
import { withoutPasswords } from '../text/words';

/** A problem as `--format json` gives it: lines and UTF-16 columns count from 1. */
export interface ReportedProblem extends ProblemDetails {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly fixable: boolean;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** Of the entry that the problem is in, as it is written there. */
  readonly url: string | undefined;
}

export function reportedProblem(problem: Problem, result: CheckResult): ReportedProblem {
  const { rule, severity, message, start, end, details } = problem;
  const [line, column] = lineAndColumn(result.document.text, start);
  const [endLine, endColumn] = lineAndColumn(result.document.text, end);
  const fixable = result.hasSafeFix(problem);
  const { status, target, urls } = details;
  const url = entryUrlAt(start, result);
  return { rule: rule.id, severity, message, fixable, line, column, endLine, endColumn, url, status, target, urls };
}

/** Editors hide a byte order mark, so it takes no column. */
export function lineAndColumn(text: TextBuffer, offset: number): [number, number] {
  const { line, character } = text.positionAt(offset);
  const hidden = line === 0 && character > 0 && text.slice(0, 1) === BYTE_ORDER_MARK ? 1 : 0;
  return [line + 1, character + 1 - hidden];
}

export function entryUrlAt(offset: number, { document: { entries } }: CheckResult): string | undefined {
  const entry = entries[lastAtMost(entries, offset, ({ block }) => block.start)];
  return entry?.loc && offset < entry.block.end ? withoutPasswords(entry.loc) : undefined;
}
