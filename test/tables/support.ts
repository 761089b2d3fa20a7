import { UserError } from '../../server/src/base/errors';
import { parseUrl } from '../../server/src/core/sitemap/url';
import type { TableAnswers } from '../../server/src/core/settings/settings';
import { Table } from '../../server/src/core/sources/table/table';

export const SITE = 'https://fernhill.example';

export interface Options extends TableAnswers {
  name?: string;
  base?: string;
  chunkSize?: number;
}

/** Each entry as a line of its path and values. */
export async function readTable(content: string | Uint8Array, options: Options = {}) {
  const { name = 'pages.csv', base = `${SITE}/`, chunkSize = 2 ** 16 } = options;
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const table = new Table(name, chunks(), { ...options, base: parseUrl(base), now: Date.UTC(2025, 5, 15) });
  const lines: string[] = [];
  for await (const entries of table.entries()) {
    for (const { url, lastmod, changefreq, priority } of entries) {
      lines.push(
        [url.href.replace(SITE, ''), lastmod, changefreq, priority].filter((value) => value !== undefined).join(' '),
      );
    }
  }
  return { lines, warnings: table.warnings };
}

export async function refusalOf(content: string | Uint8Array, options?: Options) {
  const outcome = await readTable(content, options).catch((error: unknown) => error);
  if (outcome instanceof UserError) return outcome;
  throw outcome instanceof Error ? outcome : new Error(`It was read as ${JSON.stringify(outcome)}`);
}
