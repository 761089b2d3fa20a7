import { compacted } from '../../../base/strings';
import { count, formatNumber, list, quote } from '../../../base/words';
import type { TableAnswers } from '../../settings/settings';
import { CHANGE_FREQUENCIES, type ChangeFrequency } from '../../sitemap/protocol';
import type { Url } from '../../sitemap/url';
import { Tally } from '../../text/tally';
import { columnsOf, findDateColumn, findUrlColumn, isHalf, type Column } from './columns';
import { notAPageTest } from './crawl-columns';
import { endsInDate, readDate, type DateReadings } from './date-cells';
import { DateColumn, type CellDate } from './date-column';
import { isChangeName, isSameName } from './headers';
import { rowLabel, TableError, type Row } from './rows';
import { isNull, UrlColumn } from './url-cells';

export interface TableOptions extends TableAnswers {
  /** What a question about the table gives as its subject, so that the reply is used for this table alone. */
  readonly subject?: string;
  /** The table's file, if it has one. */
  readonly uri?: string | undefined;
  /** The site's address, ending in a slash. Without it, a table of paths is refused. */
  readonly base?: Url | undefined;
  readonly now: number;
  /** A value that is ambiguous or invalid is given as it is written, and neither asked about nor ignored. */
  readonly keepsDoubtfulValues?: boolean;
}

export interface TableEntry {
  readonly url: Url;
  /** A W3C date. */
  readonly lastmod: string | undefined;
  readonly changefreq: ChangeFrequency | undefined;
  readonly priority: number | undefined;
  /** With `keepsDoubtfulValues`, the cells that are no valid value. */
  readonly invalid?: { readonly changefreq?: string; readonly priority?: string } | undefined;
}

const FREQUENCIES = Object.keys(CHANGE_FREQUENCIES) as ChangeFrequency[];
const DECIMAL = /^\d(?:\.\d+)?$/;
const MAX_NAMED = 5;

/** What can be wrong with a row, worded to follow "2 rows". */
const FAULTS = {
  url: 'with no usable URL',
  width: 'with more cells than the header, where a separator may need quotes',
  notAPage: 'that it marks as no page to index',
  date: 'with a date that cannot be read',
  changefreq: 'with an unknown changefreq',
  priority: 'with a priority that is not from 0 to 1',
} as const;
type RowFault = keyof typeof FAULTS;

/** Makes entries of a table's rows, once its first rows have shown what each column is. */
export class RowReader {
  private readonly urlAt: number;
  readonly urls: UrlColumn;
  private readonly dates: DateColumn;
  private readonly width: number;
  /** The dates are not named as those of a change, and may be those of creation. */
  mayHaveCreationDates = false;
  private whyNotAPage = notAPageTest([]);
  private dateAt = -1;
  private changefreqAt = -1;
  private priorityAt = -1;
  private hasEntry = false;
  /** Entries wait for a later row to show whether the day or the month comes first. */
  private waiting: TableEntry[] = [];
  /** The dates that depend on that, each with its entry's place. */
  private readonly openDates = new Map<number, DateReadings>();
  private readonly faults = new Tally<RowFault>();
  private readonly examples = new Map<RowFault, string[]>();

  /** `isKeyed` if the headers are the keys of records, and so not a row that the others should match. */
  constructor(
    private readonly table: string,
    private headers: readonly string[],
    sample: readonly Row[],
    isKeyed: boolean,
    private readonly options: TableOptions,
  ) {
    const columns = columnsOf(headers, sample);
    const { index, values } = findUrlColumn(table, columns, options);
    this.urlAt = index;
    this.urls = new UrlColumn(table, options.base, values);
    this.dates = new DateColumn(table, options.dateOrder === 'auto' ? undefined : options.dateOrder, options.now);
    this.findOptional(columns);

    const widths = Tally.of(sample.map(({ cells }) => cells.length));
    this.width = isKeyed || headers.length < 2 ? Infinity : Math.max(headers.length, widths.commonest() ?? 0);
  }

  /** How many rows could not be read. */
  get skippedCount(): number {
    return this.faults.count('url') + this.faults.count('width');
  }

  get warnings(): string[] {
    return [...this.examples].map(([fault, examples]) => {
      const total = this.faults.count(fault);
      const more = total > examples.length ? [`${formatNumber(total - examples.length)} more`] : [];
      const outcome = fault === 'url' || fault === 'width' || fault === 'notAPage' ? 'Skipped' : 'Ignored the value in';
      return `${outcome} ${count(total, 'row')} of ${this.table} ${FAULTS[fault]}: ${list([...examples, ...more], 'and')}.`;
    });
  }

  /** A key such as `lastmod` may first turn up in a late record. */
  addKeys(keys: readonly string[], rows: readonly Row[]): void {
    if (keys.length === this.headers.length) return;
    this.headers = keys;
    this.findOptional(columnsOf(keys, rows));
  }

  read(rows: readonly Row[]): TableEntry[] {
    for (const row of rows) this.readRow(row);
    const { order } = this.dates;
    if (!order) return [];
    const ready = this.waiting;
    this.waiting = [];
    for (const [place, { [order]: date }] of this.openDates)
      ready[place] = { ...(ready[place] as TableEntry), lastmod: date && compacted(date) };
    this.openDates.clear();
    return ready;
  }

  end(): void {
    this.dates.refuseIfOpen();
    if (!this.hasEntry) throw new TableError(`${this.table} has no URL that can be used. ${this.warnings.join(' ')}`);
  }

  private findOptional(columns: readonly Column[]): void {
    const others = columns.filter(({ index }) => index !== this.urlAt);
    // Without a header, a column is known by its values.
    const fits = (values: readonly string[], isValue: (cell: string) => boolean): boolean =>
      this.options.keepsDoubtfulValues ? isHalf(values, isValue) : values.length > 0 && values.every(isValue);
    const placeOf = (names: readonly string[], isValue: (cell: string) => boolean): number =>
      others.find(({ header, values }) =>
        header ? names.some((name) => isSameName(header, name)) : fits(values, isValue),
      )?.index ?? -1;
    if (this.dateAt < 0) {
      const { index = -1, header = '' } = findDateColumn(this.table, others, this.options, this.options.now) ?? {};
      this.dateAt = index;
      this.mayHaveCreationDates = header !== '' && !isChangeName(header);
    }
    this.changefreqAt = placeOf(['changefreq', 'change frequency'], (cell) => readFrequency(cell) !== undefined);
    this.priorityAt = placeOf(['priority'], (cell) => /^(?:0?[.,]\d\d?|1(?:[.,]00?)?)$/.test(cell));
    // A column of nothing but ones is as likely a flag.
    if (!this.headers[this.priorityAt] && columns[this.priorityAt]?.values.every((cell) => cell === '1'))
      this.priorityAt = -1;
    this.whyNotAPage = notAPageTest(this.headers);
  }

  private readRow(row: Row): void {
    const cell = row.cells[this.urlAt] ?? '';
    // Exports that were joined repeat their header.
    if (cell && cell === this.headers[this.urlAt]) return;
    const isTooWide = row.cells.length > this.width && row.cells.slice(this.width).some(Boolean);
    const url = isTooWide || endsInDate(cell, this.options.now) ? undefined : this.urls.read(cell);
    if (!url) {
      this.note(isTooWide ? 'width' : 'url', row, isTooWide ? '' : cell);
      return;
    }
    const verdict = this.whyNotAPage(row);
    if (verdict !== undefined) {
      this.note('notAPage', row, verdict);
      return;
    }
    this.hasEntry = true;
    const date = this.valueAt(this.dateAt, row, 'date', this.dateIn);
    if (typeof date === 'object') this.openDates.set(this.waiting.length, date);
    this.waiting.push({
      url,
      lastmod: typeof date === 'string' ? date : undefined,
      changefreq: this.valueAt(this.changefreqAt, row, 'changefreq', readFrequency),
      priority: this.valueAt(this.priorityAt, row, 'priority', readPriority),
      invalid: this.options.keepsDoubtfulValues ? this.invalidIn(row) : undefined,
    });
  }

  private invalidIn({ cells }: Row): TableEntry['invalid'] {
    const [changefreq = '', priority = ''] = [cells[this.changefreqAt], cells[this.priorityAt]];
    return {
      ...(!isNull(changefreq) && readFrequency(changefreq) === undefined && { changefreq }),
      ...(!isNull(priority) && readPriority(priority) === undefined && { priority }),
    };
  }

  private readonly dateIn = (cell: string, row: Row): CellDate | undefined => {
    if (!this.options.keepsDoubtfulValues || isNull(cell)) return this.dates.read(cell, row);
    const { dmy, mdy } = readDate(cell, this.options.now) ?? {};
    return dmy && mdy && dmy !== mdy ? cell : (dmy ?? mdy ?? cell);
  };

  private valueAt<T>(
    index: number,
    row: Row,
    fault: RowFault,
    read: (cell: string, row: Row) => T | undefined,
  ): T | undefined {
    const cell = index < 0 ? undefined : row.cells[index];
    const value = cell ? read(cell, row) : undefined;
    if (cell && value === undefined && !isNull(cell) && !this.options.keepsDoubtfulValues) this.note(fault, row, cell);
    return value;
  }

  private note(fault: RowFault, row: Row, cell: string): void {
    this.faults.add(fault);
    const examples = this.examples.get(fault) ?? [];
    const shown = quote(cell.replace(/(?<=\/\/)[^/]*@/g, ''));
    if (examples.length < MAX_NAMED) examples.push(rowLabel(row) + (cell ? ` (${shown})` : ''));
    this.examples.set(fault, examples);
  }
}

export function readFrequency(cell: string): ChangeFrequency | undefined {
  const word = cell.toLowerCase();
  return FREQUENCIES.find((frequency) => frequency === word);
}

function looseNumber(cell: string): number {
  const [, digits = '', percent] = /^(.*?) ?(%)?$/.exec(cell.normalize('NFKC').replace(',', '.')) ?? [];
  return digits ? Number(digits) / (percent ? 100 : 1) : NaN;
}

/** With a decimal point or comma, or as a percentage. */
export function readPriority(cell: string): number | undefined {
  const priority = DECIMAL.test(cell) ? Number(cell) : looseNumber(cell);
  return priority >= 0 && priority <= 1 ? priority : undefined;
}
