import type { Span } from '../../../base/span';
import { detached } from '../../../base/strings';
import { w3cInstant } from '../../../base/w3c-date';
import type { SitemapDocument } from '../../check/document';
import { toW3c } from '../../sitemap/dates/forms';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import type { Pause } from '../../workspace/turns';
import type { Change } from '../compare/diff';
import type { ChangeKind } from '../compare/model';
import type { Place, RuleCount } from './model';
import { displayUrl } from '../describe';
import { forEachInSlices } from './slices';

/** Shared by the rows that spell their `lastmod` alike. */
interface Lastmod {
  readonly text: string;
  /** As written, in the writer's time zone. Empty unless the date is valid. */
  readonly day: string;
  readonly instant: number | undefined;
}

export interface Row extends Place {
  readonly loc: string;
  readonly readableLoc: string;
  readonly lastmod: Lastmod;
  readonly priority: string;
  /** Empty without a valid URL. */
  folder: string;
  /** The gravest first. */
  problems: readonly RuleCount[];
  /** In a comparison. The lost URLs rank first. */
  readonly change?: { readonly kind: ChangeKind; readonly change: Change; readonly rank: number };
}

type Address = Partial<Pick<EntryFacts, 'key' | 'origin'>>;

const NO_PROBLEMS: readonly RuleCount[] = [];

/** One for each entry, with no problems yet. */
export async function rowsOf(document: SitemapDocument, placeOf: (span: Span) => Place, pause: Pause): Promise<Row[]> {
  const { entries } = document;
  const shared = sharing((value) => value);
  const lastmodOf = sharing((value) => readLastmod(value, document));
  const rows: Row[] = [];
  await forEachInSlices(entries, pause, (entry) => {
    const { uri, line, character, length } = placeOf(locSpan(entry));
    const loc = detached(entry.loc ?? '');
    rows.push({
      uri,
      line,
      character,
      length,
      loc,
      readableLoc: displayUrl(loc),
      lastmod: lastmodOf(entry.lastmod),
      priority: shared(entry.priority),
      folder: '',
      problems: NO_PROBLEMS,
    });
  });
  await fileByFolder(rows, entries, pause);
  return rows;
}

/** Sets each row's folder, from the address at the same index. */
export async function fileByFolder(rows: readonly Row[], addresses: readonly Address[], pause: Pause): Promise<void> {
  const shared = sharing((value) => value);
  const folders = new Set<string>();
  await forEachInSlices(rows, pause, (row, index) => {
    folders.add((row.folder = shared(folderAround(addresses[index] ?? {}))));
  });
  // `/blog` belongs in `/blog/` if it has pages below it.
  await forEachInSlices(rows, pause, (row, index) => {
    const own = addressOf(addresses[index] ?? {}).replace(/\/?$/, '/');
    if (folders.has(own)) row.folder = shared(own);
  });
}

function addressOf({ key = '' }: Address): string {
  const end = key.search(/[?#]/);
  return end < 0 ? key : key.slice(0, end);
}

/** `/blog/a` and `/blog/a/` both lie in `/blog/`. */
function folderAround(entry: Address): string {
  const address = addressOf(entry);
  const end = address.lastIndexOf('/', address.length - 2);
  return end < (entry.origin?.length ?? 0) ? address : address.slice(0, end + 1);
}

function readLastmod(text: string, { kind, checker }: SitemapDocument): Lastmod {
  const date = kind === 'feed' ? (toW3c(text, checker.now()) ?? '') : text;
  const instant = w3cInstant(date);
  if (Number.isNaN(instant)) return { text, day: '', instant: undefined };
  return { text, day: `${date}-01-01`.slice(0, 10), instant };
}

/** Makes one value for each distinct text, from a copy that does not keep the file's text alive. */
function sharing<T>(make: (text: string) => T): (text: string | undefined) => T {
  const made = new Map<string, T>();
  return (text = '') => {
    let value = made.get(text);
    if (value === undefined) made.set(text, (value = make(detached(text))));
    return value;
  };
}
