/** Reads a table of pages: CSV, TSV, a plain list, JSON or JSON Lines. Import it on demand: it loads Papa Parse. */

import { ErrorInFile, keepUserError, UserError } from '../../../base/errors';
import type { Bytes } from '../../../base/gzip';
import { UNWATCHED, type Task } from '../../../base/task';
import { count, formatNumber } from '../../../base/words';
import { findHeader } from './columns';
import { delimitedRows } from './delimited';
import { jsonRows } from './json';
import { RowReader, type TableEntry, type TableOptions } from './row-reader';
import { TableError, type Row, type RowBatch } from './rows';
import { tableText } from './text';

/** How much is read before the format, and then the columns, are settled. */
const SAMPLE_LENGTH = 2 ** 16;
const SAMPLE_ROWS = 2000;
const MAX_ROWS = 5_000_000;

export class Table {
  private reader: RowReader | undefined;

  /** `name` is for messages: a file's name, or such as "standard input". */
  constructor(
    readonly name: string,
    private readonly bytes: Bytes,
    private readonly options: TableOptions,
  ) {}

  /** The rows that were skipped or read in part. Whole once the entries have been read. */
  get warnings(): string[] {
    return this.reader?.warnings ?? [];
  }

  get skippedCount(): number {
    return this.reader?.skippedCount ?? 0;
  }

  get hasPaths(): boolean {
    return this.reader?.urls.hasPaths ?? false;
  }

  get mayHaveCreationDates(): boolean {
    return this.reader?.mayHaveCreationDates ?? false;
  }

  /** In the table's order, with repeats. It may throw after some entries, so write nothing before its end. */
  async *entries(task = UNWATCHED): AsyncGenerator<TableEntry[]> {
    try {
      yield* this.read(task);
    } catch (error) {
      const { message, remedy, choices } = keepUserError(error);
      const { subject, uri } = this.options;
      if (uri && error instanceof TableError) throw new ErrorInFile(message, { uri, line: error.line });
      throw choices ? new UserError(message, remedy, subject, choices) : error;
    }
  }

  private async *read(task: Task): AsyncGenerator<TableEntry[]> {
    let sample: Row[] = [];
    let keys: readonly string[] | undefined;
    let rowCount = 0;
    for await (const batch of await this.rows()) {
      if ((rowCount += batch.rows.length) > MAX_ROWS + 1) {
        throw new UserError(`${this.name} has over ${formatNumber(MAX_ROWS)} rows. Make a sitemap of each part of it.`);
      }
      task.signal.throwIfAborted();
      task.report(`Read ${count(rowCount, 'row')}`);
      keys = batch.keys;
      if (this.reader) {
        if (keys) this.reader.addKeys(keys, batch.rows);
        yield this.reader.read(batch.rows);
      } else if ((sample = sample.concat(batch.rows)).length >= SAMPLE_ROWS) yield this.begin(sample.splice(0), keys);
    }
    if (!this.reader) yield this.begin(sample, keys);
    this.reader?.end();
  }

  private begin(sample: readonly Row[], keys: readonly string[] | undefined): TableEntry[] {
    const header = keys ? -1 : findHeader(sample, this.options);
    const rows = sample.slice(header + 1);
    if (rows.length === 0) throw new TableError(`${this.name} has no rows with a URL. The export may have failed.`);
    this.reader = new RowReader(this.name, keys ?? sample[header]?.cells ?? [], rows, keys !== undefined, this.options);
    return this.reader.read(rows);
  }

  private async rows(): Promise<AsyncIterable<RowBatch>> {
    const { name } = this;
    if (/\.(?:xls[xmb]?|ods|numbers)$/i.test(name)) {
      throw new UserError(`${name} is a workbook, which is not read. Save its sheet as "CSV UTF-8".`);
    }
    const pieces = tableText(name, this.bytes);
    let start = '';
    for (let next = await pieces.next(); !next.done; next = await pieces.next()) {
      if ((start += next.value).length >= SAMPLE_LENGTH) break;
    }
    async function* whole(): AsyncGenerator<string> {
      yield start;
      yield* pieces;
    }
    if (/^\s*<(?!https?:)[?!a-z]/i.test(start))
      throw new UserError(`${name} holds XML or HTML. Name a table of URLs, or the folder that holds the pages.`);
    const isJson = /\.(?:jsonl?|ndjson)(?:\.gz)?$/i.test(name) || /^\s*(?:\{\s*["}]|\[\s*["{[\]])/.test(start);
    return isJson ? jsonRows(name, start, whole()) : delimitedRows(name, start, whole(), this.options.now);
  }
}
