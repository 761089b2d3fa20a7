/** A new list of pages, as a sitemap or as a table that Generate reads back. Import it on demand: it loads xmldom. */
import { newLook, type NewEntry } from '../../sitemap/new-entry';
import { csvFile, csvLines } from '../../text/csv';
import { itemsOf } from '../../text/lazy-list';
import { entryTexts } from './entry-texts';
import type { ListFormat } from './job';
import { lineOf, newWrapper } from './new-xml';
import type { Wrapper } from './parts';

type Batches = AsyncIterable<readonly NewEntry[]>;

const COLUMNS = ['url', 'lastmod', 'changefreq', 'priority'];

/** `lineEnd` is that of a sitemap, and is asked for once there is an entry. */
export function listText(
  format: ListFormat,
  batches: Batches,
  signal: AbortSignal,
  lineEnd = (): string => '\n',
): AsyncIterable<string> {
  switch (format) {
    case 'xml':
      return xmlText(batches, lineEnd, signal);
    case 'text':
      return plainText(batches, lineEnd);
    case 'csv':
      return csvText(batches);
    case 'json':
      return jsonText(batches);
  }
}

async function* xmlText(batches: Batches, lineEnd: () => string, signal: AbortSignal): AsyncGenerator<string> {
  let wrapper: Wrapper | undefined;
  for await (const entries of batches) {
    if (entries.length === 0) continue;
    if (!wrapper) yield (wrapper = newWrapper('urlset', [], lineEnd())).head;
    const texts = await entryTexts(entries, newLook('url', lineEnd()), wrapper, signal);
    yield Array.from(itemsOf(texts), ({ text }) => text).join('');
  }
  yield wrapper?.tail ?? '';
}

async function* plainText(batches: Batches, lineEnd: () => string): AsyncGenerator<string> {
  for await (const entries of batches) yield entries.map((entry) => lineOf(entry, lineEnd()).text).join('');
}

async function* csvText(batches: Batches): AsyncGenerator<string> {
  yield* csvFile(COLUMNS, []);
  for await (const entries of batches) {
    yield* csvLines(entries.map(({ loc, lastmod, changefreq, priority }) => [loc, lastmod, changefreq, priority]));
  }
}

async function* jsonText(batches: Batches): AsyncGenerator<string> {
  let before = '[';
  for await (const entries of batches) {
    if (entries.length === 0) continue;
    const records = entries.map(({ loc, lastmod, changefreq, priority }) =>
      JSON.stringify({ url: loc, lastmod, changefreq, priority }),
    );
    yield `${before}\n  ${records.join(',\n  ')}`;
    before = ',';
  }
  yield '\n]\n';
}
