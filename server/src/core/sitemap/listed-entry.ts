import type { LazyList } from '../text/lazy-list';
import type { LineCounter, Position } from '../text/lines';
import { memoised } from '../text/memo';
import { compacted } from '../text/strings';
import type { Uri } from '../workspace/uri';
import { textIn } from '../xml/nodes';
import { factsOf, markupFactsOf } from './facts';
import type { ParsedBlock } from './parsed-block';

/** What few entries have. */
type Extras = Pick<ListedEntry, 'hasNews' | 'hasComment' | 'alternates' | 'markup'>;

/** Neighbouring entries, with their texts in one string: a string for each would take twice the memory. */
interface Batch {
  readonly uri: Uri;
  readonly text: string;
  /**
   * For each entry: its line and character, and then where its URL, key and date end in `text`, or the complement of
   * that for one that it lacks.
   */
  readonly numbers: Int32Array;
  readonly extras: readonly (Extras | undefined)[];
}

const [LINE, CHARACTER, LOC, KEY, LASTMOD, NUMBERS_PER_ENTRY] = [0, 1, 2, 3, 4, 5];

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
    return this.textOf(LOC);
  }

  /** `Url.key`, where `loc` is a URL. */
  get key(): string | undefined {
    const key = this.textOf(KEY);
    return key === '' ? this.loc : key;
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
    keep(LOC, loc?.text);
    // Most URLs are their own key.
    keep(KEY, key && key === loc.text ? '' : key);
    keep(LASTMOD, lastmod?.text);
    const own = extrasOf(parsed);
    if (own) extras[count] = own;
    count++;
  }
  // With two texts or more, `join` makes a copy.
  texts.push(' ');
  return entriesOf({ uri, text: texts.join(''), numbers, extras }, count);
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
