import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { UserError } from '../../server/src/base/errors';
import { RUNS, SEED } from '../fuzz/mutations';
import { readTable, SITE } from './support';

const settings = { seed: SEED, numRuns: Math.ceil(RUNS / 3) };

const pageRecord = fc.record({
  segments: fc.array(fc.constantFrom('ferns', 'café', 'a b', '52.5,13.4', 'x;y', '2024', 'page.html'), {
    maxLength: 3,
  }),
  day: fc.option(fc.date({ min: new Date('2001-01-01'), max: new Date('2025-01-01'), noInvalidDate: true })),
  title: fc.string({ unit: fc.constantFrom('Fern', ' ', ',', ';', '"', '\t', '\n', 'é', '|'), maxLength: 6 }),
});

const pad = (number: number) => String(number).padStart(2, '0');
const DATE_STYLES = {
  iso: (day: Date) => day.toISOString().slice(0, 10),
  sql: (day: Date) => day.toISOString().slice(0, 19).replace('T', ' '),
  excel: (day: Date) => String(Math.floor(day.getTime() / 86_400_000) + 25_569),
  german: (day: Date) => `${pad(day.getUTCDate())}.${pad(day.getUTCMonth() + 1)}.${day.getUTCFullYear()}`,
  american: (day: Date) => `${day.getUTCMonth() + 1}/${day.getUTCDate()}/${pad(day.getUTCFullYear() % 100)}`,
};

const savedTable = fc.record({
  pages: fc.array(pageRecord, { minLength: 1, maxLength: 12 }),
  columns: fc.shuffledSubarray(['url', 'date', 'id', 'title', 'image', 'created'] as const, { minLength: 6 }),
  unused: fc.subarray(['id', 'title', 'image', 'created']),
  urlHeader: fc.constantFrom('url', 'URL', 'Address', 'path', 'product_url', 'where'),
  dateHeader: fc.constantFrom('lastmod', 'updated_at', 'Last Modified', 'updatedAt', 'Geändert'),
  dateStyle: fc.constantFrom(...Object.values(DATE_STYLES)),
  origin: fc.constantFrom('', SITE),
  format: fc.constantFrom(',', ';', '\t', '|', 'json', 'wrapped', 'lines'),
  quotes: fc.boolean(),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  title: fc.constantFrom('', 'Export, by month; all', '# pages'),
  encoding: fc.constantFrom('utf8', 'utf16le'),
  chunkSize: fc.integer({ min: 1, max: 300 }),
});
type SavedTable = typeof savedTable extends fc.Arbitrary<infer T> ? T : never;

function save(table: SavedTable) {
  const { format, newline, quotes, title } = table;
  const columns = table.columns.filter((column) => !(table.unused as string[]).includes(column));
  const headers = {
    url: table.urlHeader,
    date: table.dateHeader,
    id: 'id',
    title: 'title',
    image: 'image',
    created: 'created',
  };
  const records = table.pages.map(({ segments, day, title }, index) => {
    const url = `${table.origin}/${segments.join('/')}`;
    const date = day && table.dateStyle(day);
    const cells = { url, date, id: 45_000 + index, title, image: `/${index}.jpg`, created: '2000-01-13' };
    return Object.fromEntries(columns.map((column) => [headers[column], cells[column]]));
  });
  if (format === 'json') return JSON.stringify(records, null, quotes ? 2 : 0);
  if (format === 'wrapped') return JSON.stringify({ total: records.length, items: records }, null, quotes ? 2 : 0);
  if (format === 'lines') return records.map((record) => JSON.stringify(record)).join(newline);
  return (title && title + newline) + Papa.unparse(records, { delimiter: format, newline, quotes });
}

test('however a table is saved, it gives its pages, or asks for the order of its dates', { timeout: 0 }, async () => {
  const holds = async (table: SavedTable) => {
    const bytes = Buffer.from(`\ufeff${save(table)}`, table.encoding);
    const options = { name: 'standard input', chunkSize: table.chunkSize };
    const read = await readTable(bytes, options).catch((error: unknown) => {
      expect(error).toMatchObject({ remedy: 'dateOrder' });
      expect(table.pages.every(({ day }) => !day || day.getUTCDate() <= 12)).toBe(true);
      return readTable(bytes, { ...options, dateOrder: table.dateStyle === DATE_STYLES.german ? 'dmy' : 'mdy' });
    });
    const lines = table.pages.map(({ segments, day }) =>
      `${encodeURI(`/${segments.join('/')}`)} ${day ? DATE_STYLES.iso(day) : ''}`.trim(),
    );
    expect(read).toEqual({ lines, warnings: [] });
  };
  await fc.assert(fc.asyncProperty(savedTable, holds), settings);
});

test('any text gives valid URLs that no date has run into, or a refusal', { timeout: 0 }, async () => {
  const pieces = ['/a', `${SITE}/b`, 'url', 'date', ',2024-03-05', '\t2024-03-05', ' 2024-03-05', '\n', '\n', '\n'];
  const noise = [',', ';', '"', '{', '}', '[', ']', ':', '\\', '%', '<', ' ', '\u0007', 'é'];
  const text = fc.string({ unit: fc.constantFrom(...pieces, ...noise), maxLength: 30 });
  const holds = async (content: string) => {
    const { lines } = await readTable(content, { name: 'standard input' }).catch((error: unknown) => {
      expect(error).toBeInstanceOf(UserError);
      return { lines: [] };
    });
    for (const [url] of lines.map((line) => line.split(' '))) {
      expect(url).toMatch(/^(?:[!#$&-;=?-[\]-~]|%[\dA-F]{2})+$/);
      expect(url).not.toMatch(/%(20|09)2024-03-05$/);
    }
  };
  await fc.assert(fc.asyncProperty(text, holds), settings);
});
