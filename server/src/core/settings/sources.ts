import { resolveLocation, type Uri } from '../../base/uri';
import type { NamedSource, Settings, TableAnswers } from './settings';

/** A relative path starts from `folder`. */
export function parseSource(text: string, folder: Uri): NamedSource {
  if (/^(?:https?:\/\/|[^\s/\\:]{2,}:[^/\\]+@|(?:localhost|127\.0\.0\.1):\d)/i.test(text))
    return { kind: 'address', address: text };
  return text === '-' ? { kind: 'input' } : { kind: 'path', uri: resolveLocation(folder, text) };
}

/** Not `.txt`, which may as well be a sitemap. */
export function isTableName(name: string): boolean {
  return /\.(?:[ct]sv|tab|jsonl?|ndjson|xls[xmb]?|ods|numbers)(?:\.gz)?$/i.test(name);
}

/** An answer belongs to the table that it was given for: another may have other columns, or the month first. */
export function answersFor(table: Uri | undefined, settings: Settings): TableAnswers {
  const { sources, tables, urlColumn, dateColumn, dateOrder } = settings;
  const named = sources.flatMap((source) => (source.kind === 'path' ? source.uri : []));
  const isCovered = named.some((uri) => uri === table) || !named.some(mayBeTable);
  return (table && tables[table]) ?? (isCovered ? { urlColumn, dateColumn, dateOrder } : {});
}

/** For a path among the sources, where a `.txt` file is no sitemap. */
export function mayBeTable(name: string): boolean {
  return isTableName(name) || /\.txt(?:\.gz)?$/i.test(name);
}
