import { remember } from '../../base/memo';
import { count, list } from '../../base/words';
import type { ProblemType } from '../check/problem';
import type { CheckResult } from '../check/result';
import type { Rule } from '../rules/rule';
import type { Severity } from '../settings/settings';
import { Tally } from '../text/tally';
import { CheckExtent } from './extent';

/** The gravest first. */
export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info', 'hint'];
export const SEVERITY_NOUNS: Readonly<Record<Severity, string>> = {
  error: 'error',
  warning: 'warning',
  info: 'note',
  hint: 'hint',
};

export interface RuleTotal {
  readonly rule: Rule;
  /** The gravest that its problems have. */
  severity: Severity;
  count: number;
}

/** What an online check did and did not look at. */
export interface Coverage {
  /** "Checked 5 of 102 URLs on shop.test." */
  readonly summary: string;
  readonly warnings: readonly string[];
  /** `none`: no page answered at all. `partial`: all that answered were errors, or a crawl is incomplete. */
  readonly reach: 'none' | 'partial' | 'whole';
  /** robots.txt kept some URLs from being requested, which the option `ignoreRobots` would change. */
  readonly isBlocked?: boolean | undefined;
}

/** What one run of the check comes to. */
export class Totals {
  files = 0;
  entries = 0;
  fixed = 0;
  readonly problems: Record<Severity, number> = { error: 0, warning: 0, info: 0, hint: 0 };
  readonly extent: CheckExtent;
  readonly coverages: Coverage[] = [];
  /** Why files could not be checked. One bad config file fails each sitemap under it, in the same words. */
  readonly failures = new Set<string>();
  private readonly rules = new Map<Rule, RuleTotal>();

  constructor(isOnline = false) {
    this.extent = new CheckExtent(isOnline);
  }

  add(result: CheckResult): void {
    const { document, problems } = result;
    this.extent.add(result);
    this.files++;
    this.entries += document.facts.entryCount;
    const types = new Tally<ProblemType>();
    problems.forEach(({ type }) => types.add(type));
    for (const type of types.values()) {
      const { rule, severity } = type;
      this.problems[severity] += types.count(type);
      const total = remember(this.rules, rule, () => ({ rule, severity, count: 0 }));
      if (bySeverity(type, total) < 0) total.severity = severity;
      total.count += types.count(type);
    }
  }

  get byRule(): Readonly<RuleTotal>[] {
    return [...this.rules.values()].sort(bySeverityAndCount);
  }

  /** `failed` if a part of the job could not be done at all. */
  get outcome(): 'done' | 'problems' | 'failed' {
    const reaches = this.coverages.map(({ reach }) => reach);
    if (this.failures.size > 0 || reaches.includes('none')) return 'failed';
    return this.problems.error > 0 || reaches.includes('partial') ? 'problems' : 'done';
  }

  get summary(): string {
    const { files, entries, fixed, problems } = this;
    const found = SEVERITIES.filter((each) => problems[each] > 0).map((each) =>
      count(problems[each], SEVERITY_NOUNS[each]),
    );
    const checked = `Checked ${count(files, 'file')} with ${count(entries, 'entry', 'entries')}`;
    const isPartial = this.failures.size > 0 || this.coverages.some(({ warnings }) => warnings.length > 0);
    const verdict = list(found, 'and') || (isPartial ? 'not all could be checked' : 'no problems');
    return `${fixed > 0 ? `Fixed ${count(fixed, 'problem')}. ` : ''}${checked}: ${verdict}.`;
  }
}

/** The gravest first, and then the commonest. */
export function bySeverityAndCount(a: Omit<RuleTotal, 'rule'>, b: Omit<RuleTotal, 'rule'>): number {
  return bySeverity(a, b) || b.count - a.count;
}

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
