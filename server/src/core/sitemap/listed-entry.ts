import type { LineCounter, Position } from '../../base/lines';
import { memoised } from '../../base/memo';
import { compacted, hashOf } from '../../base/strings';
import type { Uri } from '../../base/uri';
import type { LazyList } from '../text/lazy-list';
import { textIn } from '../xml/nodes';
import { factsOf, markupFactsOf } from './facts';
import type { ParsedBlock } from './parsed-block';

/** What few entries have. */
type Extras = Pick<ListedEntry, 'hasNews' | 'hasComment' | 'alternates' | 'markup'>;

/** Neighbouring entries, with their texts in one string: a string for each would take twice the memory. */
interface Batch {
  readonly uri: Uri;
  /** What all their URLs start with, which `text` leaves out. That is often half of all there is. */
  readonly prefix: string;
  readonly text: string;
  /**
   * For each entry: its line, its character and its key's hash, and then where its URL, key and date end in `text`, or
   * the complement of that for one that it lacks.
   */
  readonly numbers: Int32Array;
  readonly extras: readonly (Extras | undefined)[];
}

const [LINE, CHARACTER, HASH, LOC, KEY, LASTMOD, NUMBERS_PER_ENTRY] = [0, 1, 2, 3, 4, 5, 6];
const MAX_PREFIX_LENGTH = 200;

/** The little that is kept of an entry, of which a site may have millions. The position is that of its URL. */
export class ListedEntry implements Position {
  constructor(
    private readonly batch: Batch,
    private readonly index: number,
  ) {}

  /** The file that lists it. */
  get uri(): Uri {
    return this.batch.uri;
  }

  get loc(): string | undefined {
    const rest = this.textOf(LOC);
    return rest === undefined ? undefined : this.batch.prefix + rest;
  }

  /** `Url.key`, where `loc` is a URL. */
  get key(): string | undefined {
    const key = this.textOf(KEY);
    return key === '' ? this.loc : key;
  }

  /** The `hashOf` its key, without the cost of putting that together. */
  get keyHash(): number | undefined {
    const { numbers } = this.batch;
    const first = NUMBERS_PER_ENTRY * this.index;
    return (numbers[first + KEY] as number) < 0 ? undefined : numbers[first + HASH];
  }

  get lastmod(): string | undefined {
    return this.textOf(LASTMOD);
  }

  get line(): number {
    return this.batch.numbers[NUMBERS_PER_ENTRY * this.index + LINE] as number;
  }

  get character(): number {
    return this.batch.numbers[NUMBERS_PER_ENTRY * this.index + CHARACTER] as number;
  }

  get hasNews(): boolean {
    return this.batch.extras[this.index]?.hasNews ?? false;
  }

  get hasComment(): boolean {
    return this.batch.extras[this.index]?.hasComment ?? false;
  }

  /** The `Url.key` of each `hreflang` link. */
  get alternates(): readonly string[] | undefined {
    return this.batch.extras[this.index]?.alternates;
  }

  /** An index's entry as written, unless it is damaged. */
  get markup(): string | undefined {
    return this.batch.extras[this.index]?.markup;
  }

  private textOf(field: number): string | undefined {
    const { text, numbers } = this.batch;
    const first = NUMBERS_PER_ENTRY * this.index;
    // A URL starts where the last entry's date ends.
    const before = field === LOC ? first - 1 : first + field - 1;
    const start = before < 0 ? 0 : (numbers[before] as number);
    const end = numbers[first + field] as number;
    return end < 0 ? undefined : text.slice(start < 0 ? ~start : start, end);
  }
}

/** Of the entries among these blocks. They keep none of the file's text alive. */
export function listedEntries(uri: Uri, blocks: readonly ParsedBlock[], lines: LineCounter): LazyList<ListedEntry> {
  const prefix = prefixOfUrls(blocks);
  const texts: string[] = [];
  const numbers = new Int32Array(NUMBERS_PER_ENTRY * blocks.length);
  const extras: Extras[] = [];
  let [count, length] = [0, 0];
  const keep = (field: number, text: string | undefined): void => {
    if (text) texts.push(text);
    numbers[NUMBERS_PER_ENTRY * count + field] = text === undefined ? ~length : (length += text.length);
  };
  for (const parsed of blocks) {
    if (!parsed.entry) continue;
    const { loc, lastmod } = parsed.entry;
    const { line, character } = lines.positionAt((loc ?? parsed.entry).start);
    numbers[NUMBERS_PER_ENTRY * count + LINE] = line;
    numbers[NUMBERS_PER_ENTRY * count + CHARACTER] = character;
    const key = loc?.url?.key;
    if (key) numbers[NUMBERS_PER_ENTRY * count + HASH] = hashOf(key);
    keep(LOC, loc?.text.slice(prefix.length));
    // Most URLs are their own key.
    keep(KEY, key && key === loc.text ? '' : key);
    keep(LASTMOD, lastmod?.text);
    const own = extrasOf(parsed);
    if (own) extras[count] = own;
    count++;
  }
  // With two texts or more, `join` makes a copy.
  texts.push(' ');
  return entriesOf({ uri, prefix, text: texts.join(''), numbers, extras }, count);
}

function prefixOfUrls(blocks: readonly ParsedBlock[]): string {
  let prefix: string | undefined;
  for (const { entry } of blocks) {
    if (!entry?.loc) continue;
    prefix ??= entry.loc.text.slice(0, MAX_PREFIX_LENGTH);
    // `startsWith` is slower.
    while (entry.loc.text.indexOf(prefix) !== 0) prefix = prefix.slice(0, -1);
  }
  return compacted(prefix ?? '');
}

/** Apart, as a function made in `listedEntries` would keep its blocks alive. */
function entriesOf(batch: Batch, length: number): LazyList<ListedEntry> {
  return { length, at: (index) => (index < length ? new ListedEntry(batch, index) : undefined) };
}

function extrasOf(parsed: ParsedBlock): Extras | undefined {
  const { block, root, entry } = parsed;
  const { hasNews, links } = markupFactsOf(parsed);
  const alternates = links.length > 0 ? factsOf(parsed)?.alternates : undefined;
  // A search for `<!--` alone would stop at every tag.
  const hasComment = block.role !== 'line' && block.text.includes('!--') && block.text.includes('<!--');
  const markup = root.kind === 'index' && entry && !block.damaged ? textIn(block, entry.start, entry.end) : undefined;
  const isBare = !hasNews && !hasComment && !alternates && !markup;
  return isBare ? undefined : { hasNews, hasComment, alternates: alternates && keptKeys(alternates.keys), markup };
}

/** The versions of one page share their list of links, and so share its copy. */
const keptKeys = memoised((keys: readonly string[]) => keys.map(compacted));
