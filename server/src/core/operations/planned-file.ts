/** One file of a plan, and the last look at it before it reaches a disk or an editor. */
import { parseBlock } from '../sitemap/parse-block';
import type { Root } from '../sitemap/parsed-block';
import { rootFrom, scannerFor, USUAL_ENTRY_LENGTH } from '../sitemap/reader';
import { FORMAT_SAMPLE_LENGTH, formatOf, type Format } from '../sitemap/recognise';
import { count } from '../text/words';
import { UserError } from '../workspace/errors';
import type { Content } from '../workspace/text-file';
import { pathOf, type Uri } from '../workspace/uri';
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

/** Matching this many entries in one call costs hardly more than reading their text. */
const RUN_LENGTH = 32;
const PLAIN_DEPTH = 3;

const NAME = String.raw`[A-Za-z][\w.-]*`;
const ILLEGAL = String.raw`\0-\x08\v\f\x0E-\x1F\uFFFE\uFFFF`;
const SPACE = String.raw`[ \t\r\n]`;
const REFERENCE = '&(?:amp|lt|gt|quot|apos);';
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

/** Counts entries as the text streams by. Patterns pass over those that are plainly sound, and the scanner judges the rest. */
class EntryCounter {
  found = 0;
  /** The message of the first syntax error. */
  fault: string | undefined;
  private readonly reader: BlockReader;
  private root: Root | undefined;
  private plain: { readonly scope: Scope; readonly run: RegExp; readonly one: RegExp } | undefined;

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
    if (!parseBlock(block, this.root).entry) return;
    this.found++;
    // For a few entries, compiling the patterns would cost more than it saves.
    const source = this.plain || this.found < RUN_LENGTH ? undefined : plainEntryLike(block);
    if (!source) return;
    this.plain = { scope: block.scope, run: RegExp(`(?:${source}){${RUN_LENGTH}}`, 'y'), one: RegExp(source, 'y') };
  }

  private skipPlainEntries(): void {
    if (!this.plain) return;
    const { scope, run, one } = this.plain;
    while (this.skip(run, scope)) this.found += RUN_LENGTH;
    while (this.skip(one, scope)) this.found++;
  }

  private skip(pattern: RegExp, scope: Scope): boolean {
    try {
      const match = this.reader.peek(pattern, scope);
      this.reader.offset += match?.[0].length ?? 0;
      return match !== undefined;
    } catch {
      // Millions of references in one entry overflow the pattern's stack. The scanner has no such limit.
      return false;
    }
  }
}

/** A pattern that matches only well-formed entries of the same name, with what stands before them. */
function plainEntryLike({ element, scope }: Block): string | undefined {
  if (!element) return URL_LINE;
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
  return `${SPACE}*(?:${COMMENT}${SPACE}*)*<${element.name}>${content(0)}</${element.name}>`;
}
