import { coverageFrom, coverageLine } from '../../site/coverage';
import { Tally } from '../../text/tally';
import type { Pause } from '../../workspace/turns';
import type { Changes } from './changes';
import { histogramOf } from './histogram';
import type { ComparisonSummary, Filter, Gauge, Part, Summary } from './model';
import { mapSections } from './sections';
import { select } from './selection';
import { mainOrigin, sumByRule, type Sheet } from './sheet';

const MAX_LISTED_PARTS = 500;

/** A file that an index lists. With neither a sheet nor a note, it is still being read. */
export interface IndexPart {
  readonly name: string;
  readonly sheet?: Sheet;
  readonly note?: string;
}

export interface Contents {
  readonly main: Sheet;
  readonly children: readonly IndexPart[];
  /** A comparison that could not be made has no `changes`, and a `problem` that says why. */
  readonly comparison?: (Omit<ComparisonSummary, 'counts'> & { readonly changes?: Changes }) | undefined;
  readonly isReadOnly: boolean;
}

export async function summaryOf(contents: Contents, filter: Filter, pause: Pause): Promise<Summary> {
  const { main, children, comparison } = contents;
  const [folders, days] = [new Tally<string>(), new Tally<string>()];
  let matches = 0;
  for (const sheet of sheetsFor(contents, filter)) {
    const selection = await select(sheet, filter, pause);
    matches += selection.rows.length;
    addAll(folders, selection.folders);
    addAll(days, selection.days);
    await pause();
  }
  const parts = partSheets(contents);
  const unfiltered = sheetsFor(contents, {});
  const lists = main.kind === 'index' && parts.length === 0 ? 'sitemaps' : 'pages';
  return {
    comparison: comparison && {
      against: comparison.against,
      problem: comparison.problem,
      counts: comparison.changes?.counts,
      canAskServer: comparison.canAskServer,
    },
    isEditable:
      !contents.isReadOnly && !comparison && lists === 'pages' && main.kind !== 'feed' && main.kind !== 'template',
    kind: main.kind,
    origin: mainOrigin(unfiltered),
    lists,
    total: unfiltered.reduce((sum, { rows }) => sum + rows.length, 0),
    matches,
    gauges: [...gaugesOf(main), ...fullestGauges(children)],
    sections: mapSections(folders, filter.section),
    histogram: histogramOf(days),
    isChecked: main.isChecked,
    coverage: coverageOver([main, ...parts]),
    rules: sumByRule([main, ...parts].flatMap(({ rules }) => rules)),
    parts: children.slice(0, MAX_LISTED_PARTS).map(toPart),
    partCount: children.length,
    readCount: parts.length,
    pendingCount: children.filter(({ sheet, note }) => !sheet && note === undefined).length,
  };
}

/** An index's own entries are listed when no part is at hand, and when a rule is chosen, as they have problems too. */
export function sheetsFor(contents: Contents, { file, rule }: Filter): Sheet[] {
  const { comparison } = contents;
  if (comparison) return comparison.changes ? [comparison.changes.sheet] : [];
  const parts = partSheets(contents);
  const sheets = parts.length === 0 || rule !== undefined ? [contents.main, ...parts] : parts;
  return file === undefined ? sheets : sheets.filter(({ uri }) => uri === file);
}

export function partSheets({ children }: Contents): Sheet[] {
  return children.flatMap(({ sheet }) => sheet ?? []);
}

function coverageOver(sheets: readonly Sheet[]): string {
  const each = sheets.flatMap(({ coverage }) => coverage ?? []);
  const checked = each.reduce((sum, coverage) => sum + coverage.checked, 0);
  const all = coverageFrom(
    checked,
    each.flatMap(({ gaps }) => gaps),
  );
  return checked + all.unchecked > 0 ? coverageLine(all) : '';
}

function gaugesOf({ uri, kind, rows, maxEntries, bytes, maxBytes }: Sheet, part?: string): Gauge[] {
  return [
    { uri, kind, measure: 'entries', value: rows.length, limit: maxEntries, part },
    { uri, kind, measure: 'bytes', value: bytes, limit: maxBytes, part },
  ];
}

/** The limits hold for each file, so what counts is the part that comes closest to each. */
function fullestGauges(children: readonly IndexPart[]): Gauge[] {
  const fullest = new Map<Gauge['measure'], Gauge>();
  for (const gauge of children.flatMap(({ name, sheet }) => (sheet ? gaugesOf(sheet, name) : []))) {
    const rival = fullest.get(gauge.measure);
    if (!rival || gauge.value / gauge.limit > rival.value / rival.limit) fullest.set(gauge.measure, gauge);
  }
  return [...fullest.values()];
}

function toPart({ name, sheet, note = 'Reading…' }: IndexPart): Part {
  return sheet ? { name, content: { uri: sheet.uri, entries: sheet.rows.length, bytes: sheet.bytes } } : { name, note };
}

function addAll(sum: Tally<string>, tally: Tally<string>): void {
  for (const value of tally.values()) sum.add(value, tally.count(value));
}
