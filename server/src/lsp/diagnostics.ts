import {
  DiagnosticSeverity,
  DiagnosticTag,
  Range,
  type Diagnostic,
  type DiagnosticRelatedInformation,
} from 'vscode-languageserver';
import type { PositionedText } from '../base/lines';
import type { CheckedText } from '../core';
import { toRange } from './convert';

type ShownProblem = CheckedText['problems'][number];

const SEVERITIES: Readonly<Record<ShownProblem['severity'], DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(problem: ShownProblem, uri: string, text: PositionedText): Diagnostic {
  const { rule, severity, message, related, strikesThrough } = problem;
  return {
    range: toRange(text, problem),
    severity: SEVERITIES[severity],
    code: rule,
    source: 'sitemap',
    message,
    tags: strikesThrough ? [DiagnosticTag.Deprecated] : undefined,
    relatedInformation: related.length > 0 ? related.map((each) => toRelated(each, uri, text)) : undefined,
  };
}

/** The error on a file, or a folder, that could not be checked. */
export function failureDiagnostic(message: string): Diagnostic {
  return { range: Range.create(0, 0, 0, 0), message, severity: DiagnosticSeverity.Error, source: 'sitemap' };
}

function toRelated(
  related: ShownProblem['related'][number],
  uri: string,
  text: PositionedText,
): DiagnosticRelatedInformation {
  const { message } = related;
  if ('at' in related) return { message, location: { uri, range: toRange(text, related.at) } };
  const start = { line: related.line, character: related.character };
  return { message, location: { uri: related.uri, range: { start, end: start } } };
}
