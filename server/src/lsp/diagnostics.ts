import {
  DiagnosticSeverity,
  DiagnosticTag,
  type Diagnostic,
  type DiagnosticRelatedInformation,
} from 'vscode-languageserver';
import type { CheckResult, Problem } from '../core/check/result';
import { groupByCause, type ProblemGroup } from '../core/reports/groups';
import type { Related, Rule } from '../core/rules/rule';
import type { Severity } from '../core/settings/settings';
import { remember } from '../core/text/memo';
import type { PositionedText } from '../core/text/shown-text';
import { formatNumber } from '../core/text/words';
import { toRange } from './convert';

interface ShownFile {
  readonly uri: string;
  readonly text: PositionedText;
}

interface RuleTally {
  groups: number;
  total: number;
  firstHidden?: Problem;
}

const MAX_PER_RULE = 100;
/** A hover lists them all, above the link to the fixes. */
const MAX_RELATED = 5;

const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(problem: Problem, subject: ShownFile): Diagnostic {
  const { rule, severity, message, related } = problem;
  return {
    range: toRange(subject.text, problem),
    severity: SEVERITIES[severity],
    code: rule.id,
    source: 'sitemap',
    message,
    tags: rule.strikesThrough ? [DiagnosticTag.Deprecated] : undefined,
    relatedInformation: related && [toRelated(related, subject)],
  };
}

/** One for each cause: the first of each rule, and then one line with its full count. */
export function toDiagnostics({ problems }: CheckResult, subject: ShownFile): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const tallies = new Map<Rule, RuleTally>();
  for (const group of groupByCause(problems)) {
    const tally: RuleTally = remember(tallies, group[0].rule, () => ({ groups: 0, total: 0 }));
    tally.total += group.length;
    if (++tally.groups <= MAX_PER_RULE) diagnostics.push(ofGroup(group, subject));
    else tally.firstHidden ??= group[0];
  }
  for (const [{ id }, { total, firstHidden }] of tallies) {
    const message = `This file has ${formatNumber(total)} ${id} problems. The first ${MAX_PER_RULE} are shown; a fix for all covers the rest too.`;
    if (firstHidden) diagnostics.push(toDiagnostic({ ...firstHidden, message, related: undefined }, subject));
  }
  return diagnostics;
}

function ofGroup(group: ProblemGroup, subject: ShownFile): Diagnostic {
  const diagnostic = toDiagnostic(group[0], subject);
  if (group.length === 1) return diagnostic;
  const others = group.slice(1, MAX_RELATED + 1).map((at) => toRelated({ at, message: at.message }, subject));
  return {
    ...diagnostic,
    // The count comes first, as the Problems panel cuts a long message short.
    message: `${formatNumber(group.length)} times, such as: ${group[0].message}`,
    relatedInformation: [...(diagnostic.relatedInformation ?? []), ...others],
  };
}

function toRelated(related: Related, { uri, text }: ShownFile): DiagnosticRelatedInformation {
  const { message } = related;
  if ('at' in related) return { message, location: { uri, range: toRange(text, related.at) } };
  const start = { line: related.line, character: related.character };
  return { message, location: { uri: related.uri, range: { start, end: start } } };
}
