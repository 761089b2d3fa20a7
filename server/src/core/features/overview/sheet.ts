import { remember } from '../../../base/memo';
import type { Span } from '../../../base/span';
import { detached } from '../../../base/strings';
import type { SitemapDocument } from '../../check/document';
import type { Problem } from '../../check/problem';
import type { CheckResult } from '../../check/result';
import { entryIndexAt } from '../../sitemap/facts';
import { bySeverity, bySeverityAndCount } from '../../reports/totals';
import type { PageCoverage } from '../../site/coverage';
import type { Settings, Severity } from '../../settings/settings';
import { MAX_BYTES, MAX_ENTRIES } from '../../sitemap/protocol';
import type { Kind } from '../../sitemap/parsed-block';
import { asShown } from '../../text/shown-text';
import { Tally } from '../../text/tally';
import type { Pause } from '../../workspace/turns';
import type { Place, RuleCount } from './model';
import { rowsOf, type Row } from './rows';
import { forEachInSlices } from './slices';

/** All that an overview keeps of one file. It does not hold on to the file's text. */
export interface Sheet {
  readonly uri: string;
  readonly kind: Kind;
  /** The origin of most of its URLs, which the table leaves out to save room. It says nothing of the site's address. */
  readonly origin: string;
  readonly bytes: number;
  readonly maxEntries: number;
  readonly maxBytes: number;
  /** In document order. */
  readonly rows: readonly Row[];
  readonly isChecked: boolean;
  readonly rules: readonly RuleCount[];
  readonly coverage: PageCoverage | undefined;
}

export interface SheetSource {
  readonly uri: string;
  readonly document: SitemapDocument;
  /** Absent for a file that is not checked, such as an ignored one. */
  readonly result: CheckResult | undefined;
  readonly settings: Settings;
}

/** Reads a checked document. `pause` has to throw if the document was edited meanwhile. */
export async function sheetOf({ uri, document, result, settings }: SheetSource, pause: Pause): Promise<Sheet> {
  const { kind, text, entries, facts } = document;
  const shown = asShown(text);
  const placeOf = ({ start, end }: Span): Place => ({ uri, ...shown.positionAt(start), length: end - start });
  const rows = await rowsOf(document, placeOf, pause);

  const groups = [...groupByRule(result?.problems ?? []).values()].map((group) => ({
    group,
    sum: sumOf(group, placeOf),
  }));
  groups.sort((a, b) => bySeverityAndCount(a.sum, b.sum));
  for (const { group, sum } of groups) {
    const alone = [sum];
    await forEachInSlices([...group, ...group.flatMap(({ repeats }) => repeats ?? [])], pause, ({ start }) => {
      const row = rows[entryIndexAt(entries, start)];
      if (row && !row.problems.includes(sum)) row.problems = row.problems.length > 0 ? [...row.problems, sum] : alone;
    });
  }

  return {
    uri,
    kind,
    origin: detached(facts.origins.commonest() ?? ''),
    bytes: text.bytes,
    ...limitsOf(kind, settings),
    rows,
    isChecked: result !== undefined,
    coverage: result?.coverage,
    rules: groups.map(({ sum }) => sum),
  };
}

/** The settings lower the limits of a list of pages, and not those of an index. */
export function limitsOf(kind: Kind, { maxUrls, maxBytes }: Settings): Pick<Sheet, 'maxEntries' | 'maxBytes'> {
  return kind === 'index' ? { maxEntries: MAX_ENTRIES, maxBytes: MAX_BYTES } : { maxEntries: maxUrls, maxBytes };
}

/** The origin of most of these files' URLs; empty if there is none. */
export function mainOrigin(sheets: readonly Sheet[]): string {
  const origins = new Tally<string>();
  for (const { origin, rows } of sheets) origins.add(origin || undefined, rows.length);
  return origins.commonest() ?? '';
}

/** One count for each rule, over several files. */
export function sumByRule(counts: readonly RuleCount[]): RuleCount[] {
  const sums = new Map<string, RuleCount>();
  for (const next of counts) {
    const sum = sums.get(next.rule);
    sums.set(next.rule, sum ? { ...graver(sum, next), count: sum.count + next.count } : next);
  }
  return [...sums.values()].sort(bySeverityAndCount);
}

function groupByRule(problems: readonly Problem[]): Map<string, Problem[]> {
  const groups = new Map<string, Problem[]>();
  for (const problem of problems) remember(groups, problem.rule.id, () => []).push(problem);
  return groups;
}

function sumOf(group: readonly Problem[], placeOf: (span: Span) => Place): RuleCount {
  const first = group.reduce(graver);
  const { rule, severity, message } = first;
  return { rule: rule.id, severity, count: group.length, message: detached(message), place: placeOf(first) };
}

function graver<T extends { readonly severity: Severity }>(first: T, second: T): T {
  return bySeverity(second, first) < 0 ? second : first;
}
