/** The rows of JSON or JSON Lines: a record's keys are its columns. */

import { list, quote } from '../../../base/words';
import { isRecord } from '../../text/untyped';
import { isMediaName, isUrlName } from './headers';
import { jsonValues } from './json-values';
import { TableError, type Row, type RowBatch } from './rows';
import { looksLikeUrl } from './url-cells';

/** As deep as `data.posts.edges`, and as `node.seo.updated.$date`. */
const MAX_DEPTH = 4;
/** Records that are keyed by their data would otherwise each add columns. */
const MAX_COLUMNS = 1000;
const SAMPLE_SIZE = 100;

type Field = [key: string, value: unknown];

export async function* jsonRows(table: string, start: string, pieces: AsyncIterable<string>): AsyncGenerator<RowBatch> {
  const hasLines = /\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(table);
  const isSeveral = hasLines || /^\s*\{.*\}\s*\n\s*\{/.test(start);
  const columns = new Columns();
  for await (const values of jsonValues(table, pieces, hasLines && !/^\s*\[\s*[{[]/.test(start))) {
    const rows = values.flatMap(({ line, value, isItem }): Row[] => {
      const isPage = isItem || !hasList(value) || (isSeveral && hasOwnUrl(value));
      const items = isPage ? undefined : wrappedList(table, value);
      if (!items) return [{ line, cells: columns.cellsOf(value) }];
      return items.map((item, index) => ({ line, item: index + 1, cells: columns.cellsOf(item) }));
    });
    yield { rows: rows.filter(({ cells }) => cells.some(Boolean)), keys: columns.keys };
  }
}

/** Gives each key its place among the cells, in the order in which they turn up. */
class Columns {
  private readonly names: string[] = [];
  private readonly places = new Map<string, number>();

  /** `undefined` where the rows are strings or lists. */
  get keys(): readonly string[] | undefined {
    return this.names.length > 0 ? [...this.names] : undefined;
  }

  cellsOf(value: unknown): string[] {
    if (Array.isArray(value)) return value.map(textOf);
    // Among records, a string is short for one with only a URL.
    if (!isRecord(value)) return this.names.length > 0 ? this.cellsOf({ [this.urlKey]: value }) : [textOf(value)];
    const cells: string[] = this.names.map(() => '');
    for (const [key, field] of fieldsOf(value)) {
      const place = Array.isArray(field) ? undefined : this.placeOf(key);
      if (place !== undefined) cells[place] = textOf(field);
    }
    return cells;
  }

  private get urlKey(): string {
    return this.names.find(isUrlName) ?? 'url';
  }

  private placeOf(key: string): number | undefined {
    const name = key.trim().toLowerCase();
    if (!this.places.has(name) && this.names.length < MAX_COLUMNS) this.places.set(name, this.names.push(key) - 1);
    return this.places.get(name);
  }
}

/** The one list of pages in an object such as `{"total": 2, "items": […]}`. */
function wrappedList(table: string, value: Record<string, unknown>): unknown[] | undefined {
  const lists = fieldsOf(value).filter((field): field is [string, unknown[]] => Array.isArray(field[1]));
  const candidates = lists.filter(([key]) => !isMediaName(key));
  const withUrls = candidates.filter(([, items]) => items.slice(0, SAMPLE_SIZE).some(holdsUrl));
  if (withUrls.length > 1) {
    const keys = withUrls.map(([key]) => quote(key));
    throw new TableError(
      `${table} has URLs under ${list(keys, 'and')}. Give each list of pages as a table of its own.`,
    );
  }
  // With no URL in sight, the list may hold slugs, or be empty.
  return (withUrls[0] ?? (candidates.length === 1 && !hasOwnUrl(value) ? candidates[0] : undefined))?.[1];
}

function hasList(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && fieldsOf(value).some(([, field]) => Array.isArray(field));
}

function holdsUrl(item: unknown): boolean {
  const fields = isRecord(item) ? fieldsOf(item).map(([, field]) => field) : [item].flat();
  return fields.some((field) => looksLikeUrl(textOf(field)));
}

function hasOwnUrl(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).some((key) => typeof value[key] === 'string' && isUrlName(key));
}

/** With the fields of nested records, under keys such as `author.url`. */
function fieldsOf(record: Record<string, unknown>, prefix = '', depth = 1, fields: Field[] = []): Field[] {
  for (const key of Object.keys(record)) {
    const value = record[key];
    if (isRecord(value) && depth < MAX_DEPTH) fieldsOf(value, `${prefix}${key}.`, depth + 1, fields);
    else fields.push([prefix + key, value]);
  }
  return fields;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value.trim() : typeof value === 'number' ? String(value) : '';
}
