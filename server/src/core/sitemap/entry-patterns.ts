import { remember } from '../../base/memo';
import type { BlockReader } from '../xml/block-reader';
import type { Scope } from '../xml/nodes';
import { EntryPattern } from './entry-pattern';
import { elementsIn } from './entry-regex';
import type { ParsedBlock } from './parsed-block';

interface Known<Prepared> {
  readonly pattern: EntryPattern;
  readonly prepared: Prepared;
}

interface Match<Prepared> extends Known<Prepared> {
  /** The entry's block, and then the text of each slot. */
  readonly groups: RegExpExecArray;
  readonly start: number;
}

/** The patterns of entries with one number of tags, and how many such entries have fitted none of them. */
interface Group<Prepared> {
  readonly known: Known<Prepared>[];
  misses: number;
}

/** Compiling a pattern costs as much as scanning some entries does, so markup has to repeat to get one. */
const MISSES_BEFORE_PATTERN = 6;
const MAX_MODEL_LENGTH = 16_384;
const MAX_PATTERNS = 128;

/** The patterns of one document, each with what `prepare` has worked out for entries with its markup. */
export class EntryPatterns<Prepared> {
  private readonly byTagCount = new Map<number, Group<Prepared>>();
  private count = 0;
  private latest: Known<Prepared> | undefined;
  /** Whether the last two entries fitted one pattern. A wrong guess costs more than counting the next one's tags. */
  private isSteady = false;
  /** An edit of the root gives the same markup another scope, and perhaps another meaning. */
  private scope: Scope | undefined;

  /** Takes note of a block that fitted no pattern. */
  learn(parsed: ParsedBlock, prepare: (pattern: EntryPattern) => Prepared): void {
    if (!mayBeModel(parsed)) return;
    const { scope, text } = parsed.block;
    if (scope !== this.scope) this.startAfresh(scope);
    const group = remember(this.byTagCount, tagCountOf(text, 0, scope), () => ({ known: [], misses: 0 }));
    // Where entries keep fitting no pattern, each new one is less likely to pay.
    if (++group.misses < MISSES_BEFORE_PATTERN * (group.known.length + 1) ** 3 || this.count === MAX_PATTERNS) return;
    if (!hasOneRecord(parsed)) return;
    const pattern = new EntryPattern(parsed);
    group.known.push((this.latest = { pattern, prepared: prepare(pattern) }));
    this.count++;
  }

  /** Takes the next entry from the reader, if it fits a pattern. */
  take(reader: BlockReader): Match<Prepared> | undefined {
    const { latest, scope } = this;
    if (!latest || !scope || reader.scope !== scope) return undefined;
    const match = this.isSteady ? this.takeWith(latest, reader) : undefined;
    if (match) return match;
    for (const known of this.byTagCount.get(tagCountOf(reader.window, reader.index, scope))?.known ?? []) {
      const match = this.takeWith(known, reader);
      if (match) return match;
    }
    this.isSteady = false;
    return undefined;
  }

  private takeWith(known: Known<Prepared>, reader: BlockReader): Match<Prepared> | undefined {
    const { pattern, prepared } = known;
    const groups = reader.peek(pattern.regex, pattern.model.block.scope);
    if (!groups) return undefined;
    const start = reader.offset;
    reader.offset += groups[0].length;
    this.isSteady = known === this.latest;
    this.latest = known;
    return { pattern, prepared, groups, start };
  }

  private startAfresh(scope: Scope): void {
    this.byTagCount.clear();
    [this.scope, this.count, this.latest] = [scope, 0, undefined];
  }
}

/** How many tags and comments stand between `start` and the end tag of the entry there. */
function tagCountOf(text: string, start: number, { record }: Scope): number {
  let count = 0;
  for (let at = start; (at = text.indexOf('<', at) + 1) > 0 && at < start + MAX_MODEL_LENGTH; count++) {
    if (text[at] === '/' && text.startsWith(record, at + 1)) break;
  }
  return count;
}

export function mayBeModel({ block, root, entry }: ParsedBlock): boolean {
  const isSitemap = (root.kind === 'urlset' || root.kind === 'index') && !root.isTemplate;
  return isSitemap && entry !== undefined && block.faults.length === 0 && block.text.length <= MAX_MODEL_LENGTH;
}

/** With a misspelt or a nested `<url>`, the scanner looks at the entries that follow to decide where this one ends. */
export function hasOneRecord({ block: { element, scope } }: ParsedBlock): boolean {
  return element?.name === scope.record && elementsIn(element).filter(({ name }) => name === scope.record).length === 1;
}
