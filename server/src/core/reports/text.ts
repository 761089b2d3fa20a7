import { withoutByteOrderMark } from '../../base/strings';
import { count, formatNumber, printable } from '../../base/words';
import type { Problem } from '../check/problem';
import type { CheckResult } from '../check/result';
import { groupByCause, type ProblemGroup } from './groups';
import { lineAndColumn } from './reported-problem';
import { joined, type Display, type Reporter, type Style } from './reporter';
import type { RuleTotal } from './totals';
import type { Related } from '../rules/rule';
import type { Severity } from '../settings/settings';
import type { TextBuffer } from '../text/text-buffer';

const COLOURS: Readonly<Record<Severity, Style>> = { error: 'red', warning: 'yellow', info: 'cyan', hint: 'gray' };
/** A one-line sitemap is shown through a window around the problem. */
const CONTEXT_BEFORE = 60;
const EXCERPT_LENGTH = 140;
const MAX_LISTED_LINES = 8;

export function textReport(display: Display): Reporter {
  const { paint } = display;
  let fixable = 0;
  return {
    add(result, name) {
      const { uri, text } = result.document;
      if (uri.startsWith('file:'))
        fixable = result.problems.reduce((sum, problem) => sum + Number(result.hasSafeFix(problem)), fixable);
      return joined(groupByCause(result.problems, MAX_LISTED_LINES), (group) => {
        const problem = group.first;
        const [line, column] = lineAndColumn(text, problem.start);
        const place = paint('bold', `${printable(name)}:${line}:${column}:`);
        const label = paint(COLOURS[problem.severity], `${problem.severity}[${problem.rule.id}]`);
        const notes = seeAlso(problem.related, result, display) + otherPlaces(group, text);
        return `${place} ${label} ${printable(problem.message)}\n${excerpt(text, problem, line, display)}${notes}\n`;
      });
    },
    finish: (totals) => [
      totalsByRule(totals.byRule, display),
      `${totals.summary}${fixable > 0 ? ` ${formatNumber(fixable)} can be fixed with --fix.` : ''}\n`,
    ],
  };
}

function otherPlaces({ examples, size }: ProblemGroup, text: TextBuffer): string {
  if (size === 1) return '';
  const lines = new Set(examples.map(({ start }) => lineAndColumn(text, start)[0]));
  const rest = size > examples.length + 1 && lines.size > 1 ? ', …' : '.';
  return `  The same in ${count(size - 1, 'more place')}: ${lines.size > 1 ? 'lines' : 'line'} ${[...lines].join(', ')}${rest}\n`;
}

/** The table of counts by rule, which a lone problem does not need. */
function totalsByRule(byRule: readonly RuleTotal[], { paint }: Display): string {
  if (byRule.length < 2 && (byRule[0]?.count ?? 0) < 2) return '';
  const width = Math.max(...byRule.map((total) => formatNumber(total.count).length));
  const rows = byRule.map(({ rule, severity, count: amount }) => {
    return `  ${formatNumber(amount).padStart(width)}  ${paint(COLOURS[severity], severity.padEnd(7))}  ${rule.id}\n`;
  });
  return `${rows.join('')}\n`;
}

function excerpt(text: TextBuffer, { start, end, severity }: Problem, line: number, { paint }: Display): string {
  const [lineStart, lineEnd] = [text.lineStart(line - 1), text.lineContentEnd(line - 1)];
  const from = lineEnd - lineStart > EXCERPT_LENGTH ? Math.max(lineStart, start - CONTEXT_BEFORE) : lineStart;
  const to = Math.min(lineEnd, from + EXCERPT_LENGTH);
  const lead = from > lineStart ? '…' : '';
  const source = printable(lead + withoutByteOrderMark(text.slice(from, to))) + (to < lineEnd ? '…' : '');
  const indent = ' '.repeat(widthOf(lead + text.slice(from, Math.min(start, to))));
  const carets = '^'.repeat(Math.max(widthOf(text.slice(start, Math.min(end, to))), 1));
  const gutter = (label: string): string => paint('dim', `${label.padStart(String(line).length + 2)} |`);
  return `${gutter(String(line))} ${source}\n${gutter('')} ${indent}${paint(COLOURS[severity], carets)}\n`;
}

/** In terminal cells, roughly: East Asian characters and emoji take two, and marks none. */
function widthOf(text: string): number {
  return text.replace(/[\p{M}\uFEFF]/gu, '').replace(/[\u3000-\u9FFF\uAC00-\uD7A3\uFF01-\uFF60]/g, '--').length;
}

function seeAlso(related: Related | undefined, { document }: CheckResult, { nameOf }: Display): string {
  if (!related) return '';
  const [path, place] =
    'at' in related
      ? [document.uri, lineAndColumn(document.text, related.at.start)]
      : [related.uri, [related.line + 1, related.character + 1]];
  return `  ${printable(`${nameOf(path)}:${place.join(':')}: ${related.message}`)}\n`;
}
