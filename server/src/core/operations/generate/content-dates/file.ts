/** `sitemap.dates.json`, which is deployed beside a sitemap. server/sitemap.dates.schema.json describes it. */

import { ErrorInFile, UserError } from '../../../../base/errors';
import { withoutByteOrderMark } from '../../../../base/strings';
import { isW3cDate } from '../../../../base/w3c-date';
import { quote } from '../../../../base/words';
import { isRecord } from '../../../text/untyped';

export const DATES_NAME = 'sitemap.dates.json';

/** A new version is due when the fields change, or what a fingerprint covers. */
const VERSION = 1;

export interface PageRecord {
  readonly fingerprint: string;
  /** The entry's date, for when a site generator has rewritten the sitemap without it. */
  readonly lastmod?: string | undefined;
}

/** By the path and query of each listed URL, so that a new domain changes nothing. */
export type PageRecords = ReadonlyMap<string, PageRecord>;

/** A folder may hold several sitemaps. Each goes by its file's name without `.xml` or `.gz`. */
export type DatesFile = ReadonlyMap<string, PageRecords>;

/** `name` is the file's path or URL, and `uri` is there for a local one. A damaged file is refused, as every page would otherwise pass for new. */
export function parseDatesFile(text: string, name: string, uri?: string): DatesFile {
  const damaged = (cause: string): UserError => {
    const message = `${name} is damaged, so nothing was written: ${cause}. Restore it, or delete it to start afresh.`;
    return uri ? new ErrorInFile(message, { uri }) : new UserError(message);
  };
  let json: unknown;
  try {
    json = JSON.parse(withoutByteOrderMark(text));
  } catch {
    throw damaged('it is not valid JSON');
  }
  if (!isRecord(json) || typeof json.version !== 'number') throw damaged('it has no "version"');
  if (json.version > VERSION) throw new UserError(`${name} is from a later version of Sitemap Tools. Update this one.`);
  if (json.version !== VERSION) throw damaged(`there is no version ${json.version}`);

  const membersOf = (value: unknown, key: string): [string, unknown][] => {
    if (!isRecord(value)) throw damaged(`${quote(key)} is not an object`);
    return Object.entries(value);
  };
  const recordOf = ([path, value]: [string, unknown]): [string, PageRecord] => {
    if (!isPageRecord(value)) throw damaged(`${quote(path)} has no valid fingerprint or date`);
    return [path, value];
  };
  return new Map(
    membersOf(json.sitemaps, 'sitemaps').map(([stem, pages]) => [stem, new Map(membersOf(pages, stem).map(recordOf))]),
  );
}

function isPageRecord(value: unknown): value is PageRecord {
  if (!isRecord(value)) return false;
  const { fingerprint, lastmod } = value;
  const hasValidDate = lastmod === undefined || (typeof lastmod === 'string' && isW3cDate(lastmod));
  return typeof fingerprint === 'string' && /^[\da-f]{16}$/.test(fingerprint) && hasValidDate;
}

/** Sorted, with one page a line, so that a change to it is easy to read. */
export function* datesFileText(file: DatesFile): Generator<string> {
  yield `{\n  "version": ${VERSION},\n  "sitemaps": {`;
  for (const [index, [stem, pages]] of sorted(file).entries()) {
    const lines = sorted(pages).map(([path, record]) => `\n      ${JSON.stringify(path)}: ${JSON.stringify(record)}`);
    yield `${index > 0 ? ',' : ''}\n    ${JSON.stringify(stem)}: {${lines.join(',')}\n    }`;
  }
  yield '\n  }\n}\n';
}

function sorted<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}
