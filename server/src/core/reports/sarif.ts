import { version } from '../../../../package.json';
import type { Uri } from '../../base/uri';
import { count, formatNumber } from '../../base/words';
import type { Problem } from '../check/problem';
import type { CheckResult } from '../check/result';
import { RULES } from '../rules';
import type { Severity } from '../settings/settings';
import { Tally } from '../text/tally';
import { lineAndColumn } from './reported-problem';
import { joined, type Reporter } from './reporter';
import { bySeverity } from './totals';

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

/** GitHub refuses a run with more results than this. */
const MAX_RESULTS = 25_000;

/** Past the limit, it keeps the gravest problems. */
export function sarifReport(): Reporter {
  const kept: { readonly severity: Severity; readonly json: string }[] = [];
  const seen = new Tally<Severity>();
  let total = 0;
  return {
    add(result, name) {
      total += result.problems.length;
      for (const problem of result.problems) {
        const { severity } = problem;
        seen.add(severity);
        if (seen.count(severity) <= MAX_RESULTS) kept.push({ severity, json: resultOf(problem, result, name) });
      }
      return [];
    },
    *finish() {
      const omitted = Math.max(total - MAX_RESULTS, 0);
      yield '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",';
      yield `"runs":[${JSON.stringify(runOf(omitted)).slice(0, -1)},"results":[`;
      yield* joined(omitted > 0 ? kept.sort(bySeverity).slice(0, MAX_RESULTS) : kept, ({ json }) => `\n${json}`, ',');
      yield ']}]}\n';
    },
  };
}

function runOf(omitted: number): object {
  const rules = RULES.map(({ id, severity, about }) => ({
    id,
    shortDescription: { text: literal(about.finds) },
    fullDescription: { text: literal(about.why) },
    help: { text: literal([about.why, about.fixes].join(' ').trim()) },
    helpUri: about.source,
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const text = `Left out ${count(omitted, 'problem')}, as code scanning takes at most ${formatNumber(MAX_RESULTS)}.`;
  const notice = { executionSuccessful: true, toolExecutionNotifications: [{ level: 'warning', message: { text } }] };
  return {
    tool: { driver: { name: 'sitemap-tools', version, rules } },
    columnKind: 'utf16CodeUnits',
    invocations: omitted > 0 ? [notice] : undefined,
  };
}

function resultOf({ rule, severity, message, start, end }: Problem, { document }: CheckResult, name: string): string {
  const [startLine, startColumn] = lineAndColumn(document.text, start);
  const [endLine, endColumn] = lineAndColumn(document.text, end);
  const physicalLocation = {
    artifactLocation: { uri: locationOf(document.uri, name) },
    region: { startLine, startColumn, endLine, endColumn },
  };
  const text = literal(message);
  return JSON.stringify({
    ruleId: rule.id,
    level: LEVELS[severity],
    message: { text },
    locations: [{ physicalLocation }],
  });
}

/** In a SARIF message, braces mark placeholders and square brackets mark links. */
function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&').replace(/[[\]\\]/g, '\\$&');
}

/** GitHub refuses a location on the web, so an address loses its scheme and reads as a path: `shop.test/sitemap.xml`. */
function locationOf(uri: Uri, name: string): string {
  if (uri.startsWith('file:') && /^(?:[a-z]:)?\//i.test(name)) return uri.replace(/[[\]^|]/g, encodeURIComponent);
  return name
    .replace(/^https?:\/\//, '')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}
