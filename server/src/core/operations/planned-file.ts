/** One file of a plan, and the last look at it before it reaches a disk or an editor. */
import { UserError } from '../../base/errors';
import { pathOf, type Uri } from '../../base/uri';
import { count } from '../../base/words';
import { hasOneRecord, mayBeModel } from '../sitemap/entry-patterns';
import { entryRegex, REFERENCE, slotsIn } from '../sitemap/entry-regex';
import { parseBlock } from '../sitemap/parse-block';
import type { ParsedBlock, Root } from '../sitemap/parsed-block';
import { rootFrom, scannerFor, USUAL_ENTRY_LENGTH } from '../sitemap/reader';
import { FORMAT_SAMPLE_LENGTH, formatOf, type Format } from '../sitemap/recognise';
import type { Content } from '../workspace/text-file';
import { BlockReader } from '../xml/block-reader';
import type { Block, Scope } from '../xml/nodes';
import { DOCUMENT_START } from '../xml/scope';

export interface PlannedFile {
  readonly uri: Uri;
  /** The whole text. Called when the file is previewed or written, in the plan's order. */
  content(): Content;
  /**
   * For a sitemap or an index: how many entries it holds. It is written only if it has them, and is well-formed.
   * A function is asked once the content has ended. `undefined` for other files, and where the original is malformed.
   */
  readonly entryCount: number | undefined | (() => number | undefined);
}

/** For fewer entries, compiling patterns would cost more than it saves. */
const ENTRIES_BEFORE_PATTERNS = 32;
/** After an entry with other markup than the model's, the model's pattern is not tried on this many. */
const UNLIKE_RUN = 16;
const PLAIN_DEPTH = 3;

const NAME = String.raw`[A-Za-z][\w.-]*`;
const ILLEGAL = String.raw`\0-\x08\v\f\x0E-\x1F\uFFFE\uFFFF`;
const SPACE = String.raw`[ \t\r\n]`;
const TEXT = `[^<>&${ILLEGAL}]*`;
const VALUE = `[^<>&"${ILLEGAL}]*`;
const COMMENT = `<!--[^-${ILLEGAL}]*(?:-[^-${ILLEGAL}]+)*-->`;
const CDATA = String.raw`<!\[CDATA\[[^\]${ILLEGAL}]*\]\]>`;
const URL_LINE = String.raw`https?:[^\r\n]*\r?\n`;

/** A file's content, which fails at its end unless it is well-formed and has the entries that the plan says. */
export async function* verifiedContent(file: PlannedFile): AsyncGenerator<string> {
  const { uri, entryCount } = file;
  if (entryCount === undefined) {
    yield* file.content();
    return;
  }

  let beginning = '';
  let counter: EntryCounter | undefined;
  // By its content alone, as the user may give the file any name.
  const start = (): EntryCounter => new EntryCounter(formatOf('', beginning, 'sitemap-text'), beginning);
  for await (const piece of file.content()) {
    if (counter) counter.read(piece);
    else if ((beginning += piece).length >= FORMAT_SAMPLE_LENGTH) counter = start();
    yield piece;
  }
  (counter ??= start()).read(undefined);

  const expected = typeof entryCount === 'number' ? entryCount : entryCount();
  const { found, fault } = counter;
  if (expected === undefined || (found === expected && fault === undefined)) return;
  const cause =
    fault === undefined
      ? `have ${count(found, 'entry', 'entries')} in place of ${count(expected, 'entry', 'entries')}.`
      : `not be well-formed: ${fault}`;
  throw new UserError(`Nothing was written, by a fault in Sitemap Tools. The new ${pathOf(uri)} would ${cause}`);
}

/** Sticky patterns. Each matches one entry, and only one that is well-formed in the scope. */
interface Patterns {
  readonly scope: Scope;
  /** For any plain markup. */
  readonly plain: RegExp;
  /** For the markup of one entry, which most of the others share. It takes a third of the time. */
  readonly alike: RegExp;
}

/** Counts entries as the text streams by. Patterns pass over those that are plainly sound, and the scanner judges the rest. */
class EntryCounter {
  found = 0;
  /** The message of the first syntax error. */
  fault: string | undefined;
  private readonly reader: BlockReader;
  private root: Root | undefined;
  private patterns: Patterns | undefined;

  constructor(
    private readonly format: Format,
    beginning: string,
  ) {
    this.reader = new BlockReader(scannerFor(format), 0, DOCUMENT_START, USUAL_ENTRY_LENGTH);
    this.reader.feed(beginning);
  }

  /** Takes the next piece or, given none, the end. */
  read(piece: string | undefined): void {
    const { reader } = this;
    if (this.fault === undefined) reader.feed(piece);
    while (this.fault === undefined && !reader.needsText) {
      this.skipPlainEntries();
      const block = reader.next();
      if (!block) return;
      this.judge(block);
    }
  }

  private judge(block: Block): void {
    this.fault = block.faults[0]?.message;
    this.root ??= rootFrom(block, this.format, false);
    const parsed = parseBlock(block, this.root);
    if (!parsed.entry) return;
    this.found++;
    if (!this.patterns && this.found >= ENTRIES_BEFORE_PATTERNS) this.patterns = patternsFor(parsed);
  }

  private skipPlainEntries(): void {
    const { patterns } = this;
    if (!patterns || patterns.scope !== this.reader.scope) return;
    do this.skip(patterns.alike, Infinity);
    while (!this.reader.needsText && this.skip(patterns.plain, UNLIKE_RUN));
  }

  /** Passes over the entries that match, and tells whether there were as many as `limit`. */
  private skip(pattern: RegExp, limit: number): boolean {
    const { reader } = this;
    pattern.lastIndex = reader.index;
    for (let left = limit; left > 0; left--) {
      if (!matches(pattern, reader.window)) return false;
      reader.offset += pattern.lastIndex - reader.index;
      this.found++;
    }
    return true;
  }
}

function matches(pattern: RegExp, text: string): boolean {
  try {
    return pattern.test(text);
  } catch {
    // Millions of references in one entry overflow the pattern's stack. The scanner has no such limit.
    return false;
  }
}

/** `model` is an entry that the scanner has found well-formed. */
function patternsFor(model: ParsedBlock): Patterns | undefined {
  const { block } = model;
  const alike = mayBeModel(model) && hasOneRecord(model) ? entryRegex(model, slotsIn(model)) : undefined;
  const plain = plainEntryLike(block) ?? alike;
  return plain && { scope: block.scope, plain, alike: alike ?? plain };
}

/** A pattern that matches only well-formed entries of the same name, with what stands before them. */
function plainEntryLike({ element, scope }: Block): RegExp | undefined {
  if (!element) return RegExp(URL_LINE, 'y');
  // An entry that declares its own namespace says nothing of what its name means without that.
  if (element.attributes.length > 0 || !/^\w+(:\w+)?$/.test(element.name)) return undefined;
  const prefixes = [...scope.namespaces.declared.keys()].filter((prefix) => /^\w+$/.test(prefix));
  const name = prefixes.length > 0 ? `(?:(?:${prefixes.join('|')}):)?${NAME}` : NAME;

  const content = (depth: number): string => {
    const markup = [...(depth < PLAIN_DEPTH ? [child(depth + 1)] : []), REFERENCE, COMMENT, CDATA];
    return `${TEXT}(?:(?:${markup.join('|')})${TEXT})*`;
  };
  const child = (depth: number): string => {
    const isNotRepeated = String.raw`(?![^>]*${SPACE}\k<attribute${depth}>=)`;
    const attribute = `${SPACE}+(?!xmlns)(?<attribute${depth}>${NAME})="${VALUE}(?:${REFERENCE}${VALUE})*"${isNotRepeated}`;
    return String.raw`<(?<tag${depth}>${name})(?:${attribute})*${SPACE}*(?:/>|>${content(depth)}</\k<tag${depth}>>)`;
  };
  return RegExp(`${SPACE}*(?:${COMMENT}${SPACE}*)*<${element.name}>${content(0)}</${element.name}>`, 'y');
}
