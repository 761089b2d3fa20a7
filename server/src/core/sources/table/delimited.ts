/** The rows of CSV, TSV or a plain list. */

import Papa from 'papaparse';
import { megabytes, quote } from '../../../base/words';
import { cutOffDate, looksLikeDate } from './date-cells';
import { isUrlName } from './headers';
import { rowError, TableError, type Row, type RowBatch } from './rows';
import { looksLikeUrl } from './url-cells';

/** On a tie the earlier wins: `/a;0,8` has a decimal comma. */
const DELIMITERS = ['\t', ';', ',', '|'];
const ANY_DELIMITER = /[\t;,|]/;
const SAMPLE_LINES = 50;
/** Room for a cell that holds a whole article. */
const MAX_ROW_LENGTH = 2 ** 24;
/** The lines that database clients and Markdown draw, and the count that psql puts last. */
const DECORATION = /^(?:[-+=:]{3,}|\(\d+ rows?\))$/;

/** `start` is the beginning of the text that `pieces` gives whole. */
export async function* delimitedRows(
  table: string,
  start: string,
  pieces: AsyncIterable<string>,
  now: number,
): AsyncGenerator<RowBatch> {
  const delimiter = delimiterOf(table, start, now);
  const plainParser = new Papa.Parser({ delimiter: delimiter ?? '\t', fastMode: true });
  let parser = delimiter ? new Papa.Parser({ delimiter, newline: '\n' }) : plainParser;
  let line = 1;
  let rest = '';

  /** Many programs quote nothing between tabs or bars, and there a quote is a character like any other. */
  const mayTakeQuotesAsText = (): boolean => parser !== plainParser && (delimiter === '\t' || delimiter === '|');

  function takeRows(isLast: boolean): RowBatch {
    const { data, errors, meta } = parser.parse(rest, 0, !isLast) as Papa.ParseResult<string[]>;
    // Only a quoted cell can run over several lines.
    const hasQuotes = rest.includes('"');
    const swallowing = hasQuotes
      ? data.findIndex((cells, index) => swallowsRows(cells, data[index - 1], delimiter))
      : -1;
    const misquoted = Math.min(errors[0]?.row ?? Infinity, swallowing < 0 ? Infinity : swallowing);
    if ((misquoted < data.length || rest.length - meta.cursor > MAX_ROW_LENGTH) && mayTakeQuotesAsText()) {
      parser = plainParser;
      return takeRows(isLast);
    }
    const rows: Row[] = [];
    for (let index = 0; index < data.length; index++) {
      if (index === misquoted) {
        throw rowError(
          table,
          { line },
          'a cell starts with a quote and does not end with one, so its end cannot be told.',
        );
      }
      const written = data[index] as string[];
      const lineCount = hasQuotes ? lineCountOf(written) : 1;
      const cells = delimiter && written.length > 1 ? trim(written) : withDateApart(trim(written), now);
      if (cells.some(isContent)) rows.push({ line, cells });
      line += lineCount;
    }
    rest = rest.slice(meta.cursor);
    return { rows };
  }

  let unfinished = 0;
  for await (const piece of pieces) {
    rest += piece;
    // An unfinished row is parsed again from its start, so a long one waits until it has doubled.
    if (rest.length < Math.min(2 * unfinished, MAX_ROW_LENGTH)) continue;
    yield takeRows(false);
    unfinished = rest.length;
    if (unfinished > MAX_ROW_LENGTH) {
      throw rowError(
        table,
        { line },
        `this row is over ${megabytes(MAX_ROW_LENGTH)} MB. A closing quote may be missing.`,
      );
    }
  }
  yield takeRows(true);
}

function lineCountOf(cells: readonly string[]): number {
  return cells.reduce((sum, cell) => (cell.includes('\n') ? sum + cell.split('\n').length - 1 : sum), 1);
}

/** In place. */
function trim(cells: string[]): string[] {
  for (let index = 0; index < cells.length; index++) cells[index] = (cells[index] as string).trim();
  return cells;
}

function withDateApart(cells: readonly string[], now: number): string[] {
  return cutOffDate(cells[0] ?? '', now).concat(cells.slice(1));
}

function isContent(cell: string): boolean {
  return cell !== '' && !DECORATION.test(cell);
}

/**
 * Two stray quotes make one cell of the rows between them. Then each line of it is as wide as a row, such as the one
 * `above`, and has a URL in the same place.
 */
function swallowsRows(cells: readonly string[], above = cells, delimiter = '\t'): boolean {
  const at = cells.findIndex((cell) => cell.includes('\n'));
  if (at < 0) return false;
  const [opening = [], ...others] = (cells[at] ?? '').split('\n').map((line) => line.split(delimiter));
  const first = [...cells.slice(0, at), ...opening];
  others.at(-1)?.push(...cells.slice(at + 1));
  if (first.length !== cells.length && first.length !== above.length) return false;
  const hasUrlAt = (row: readonly string[], index: number): boolean => looksLikeUrl(row[index]?.trim() ?? '');
  const places = [...first.keys()].filter((index) => hasUrlAt(first, index));
  return others.some((row) => row.length === first.length && places.some((index) => hasUrlAt(row, index)));
}

/**
 * `undefined` for a plain list. Papa Parse guesses from how evenly the lines split,
 * so it is shown the header or the lines with URLs, and no title or total.
 */
function delimiterOf(table: string, start: string, now: number): string | undefined {
  const lines = start
    .replace(/"[^"]*"/g, (quoted) => quoted.replaceAll('\n', ' '))
    .split('\n')
    .filter((line) => /[^-+=:|\s]/.test(line))
    .slice(0, SAMPLE_LINES);
  const looseCells = (line: string): string[] =>
    line.split(ANY_DELIMITER).map((cell) => cell.replaceAll('"', '').trim());
  const holdsUrl = (line: string): boolean => looseCells(line).some(looksLikeUrl);
  const firstUrl = lines.findIndex(holdsUrl);
  const above = firstUrl < 0 ? lines.slice(0, 1) : lines.slice(0, firstUrl);
  const header = above.findLast((line) => looseCells(line).some(isUrlName));
  if (header !== undefined && (ANY_DELIMITER.test(header) || header === above.at(-1))) return guess([header]);

  const body = firstUrl < 0 ? lines : lines.filter(holdsUrl);
  const delimiter = guess([...above.slice(-1), ...body]) ?? guess(body);
  if (!delimiter || delimiter === '\t' || above.some((line) => line.includes(delimiter))) return delimiter;

  // URLs may hold commas themselves, as /map/52.5,13.4 does.
  const mayBeOneUrl = (line: string): boolean => {
    const [first = '', ...others] = line.split(delimiter);
    const isOwnValue = (cell: string): boolean => !cell || looksLikeDate(cell, now) || looksLikeUrl(cell);
    return looksLikeUrl(first) && !/[\s"]/.test(line.trim()) && !others.some(isOwnValue);
  };
  if (!body.every(mayBeOneUrl) || /\.csv(\.gz)?$/i.test(table)) return delimiter;
  if (/\.txt(\.gz)?$/i.test(table)) return undefined;
  throw new TableError(`${table}: ${quote(body[0] ?? '')} may be one URL or several cells. Put a header row above it.`);
}

function guess(lines: readonly string[]): string | undefined {
  const { errors, meta } = Papa.parse(lines.join('\n'), { delimitersToGuess: DELIMITERS, preview: 1 });
  return errors.some(({ type }) => type === 'Delimiter') ? undefined : meta.delimiter;
}
