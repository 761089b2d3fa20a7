import type { Edit } from '../../base/edits';
import type { MemoOwner } from '../../base/memo';
import type { Uri } from '../../base/uri';
import { parseBlock } from '../sitemap/parse-block';
import type { EntryFacts, FileFacts } from '../sitemap/facts';
import { rootFrom, scannerFor, USUAL_ENTRY_LENGTH } from '../sitemap/reader';
import { FORMAT_SAMPLE_LENGTH, formatOf, type Format } from '../sitemap/recognise';
import { EntryPatterns } from '../sitemap/entry-patterns';
import { maskTemplate, MAX_TEMPLATE_LENGTH } from '../sitemap/template';
import type { Kind, Root, ParsedBlock } from '../sitemap/parsed-block';
import { TextBuffer } from '../text/text-buffer';
import { BlockReader, readBlocks } from '../xml/block-reader';
import type { Block } from '../xml/nodes';
import { DOCUMENT_START } from '../xml/scope';
import { BlockChecker, type PatternChecks } from './block-checker';
import { BlockList, type Gap } from './block-list';
import { BlockProblems } from './block-problems';
import type { CheckedBlock } from './checked-block';
import type { Problem } from './problem';
import type { BlockChecks, RuleFinding, RuleRunner } from './run-rules';

/** What checks a document: the rules, and the clock that they read. */
export interface Checker {
  readonly runner: RuleRunner;
  now(): number;
  /** Whether problems keep their safe fixes. That costs a check time and memory, and spares Fix All a second one. */
  readonly keepsFixes: boolean;
}

/** A block as it was read again, with the checks that its pattern has left it. */
interface Reread {
  readonly parsed: ParsedBlock;
  readonly checks?: BlockChecks;
  checked?: { readonly now: number; readonly found: readonly RuleFinding[] };
}

/** How many blocks are checked between two looks at the clock. */
const BLOCKS_PER_CLOCK_READING = 128;
/** For more edits at once, as from Fix All or its undo, checking afresh is quicker than marking each. */
const MAX_MARKED_EDITS = 50;

/**
 * A sitemap's text and what is known of it. An edit only marks what has to be checked again;
 * the work is done by `advance`, or by whatever asks for a result first.
 */
export class SitemapDocument implements MemoOwner {
  readonly memos = new Map<unknown, unknown>();
  readonly text: TextBuffer;
  /** Grows with each edit. */
  revision = 0;
  private format: Format = 'xml';
  /** A template's text, with its tags masked. */
  private masked: TextBuffer | undefined;
  private list = new BlockList();
  private readonly patterns = new EntryPatterns<PatternChecks>();
  private knownRoot: Root | undefined;
  private knownEntries: EntryFacts[] | undefined;
  private latestReread: Reread | undefined;
  private isClassified = false;

  /** `uri` may also be a web address. */
  constructor(
    readonly uri: Uri,
    pieces: Iterable<string>,
    readonly checker: Checker,
    readonly languageId?: string,
  ) {
    this.text = new TextBuffer(pieces);
  }

  get root(): Root {
    this.classify();
    return (this.knownRoot ??= rootFrom(
      this.blockFrom({ offset: 0, scope: DOCUMENT_START }),
      this.format,
      this.masked !== undefined,
    ));
  }

  get kind(): Kind {
    return this.root.isTemplate && this.root.kind !== 'robots' ? 'template' : this.root.kind;
  }

  get blocks(): readonly CheckedBlock[] {
    this.advance();
    return this.list.blocks;
  }

  /** Those of the rules that look at one block at a time, in document order and whatever the settings. */
  get blockProblems(): readonly Problem[] {
    const { blocks, list } = this;
    const all = new Array<Problem>(list.problemCount);
    for (let index = 0, count = 0; count < all.length; index++) {
      const { problems } = blocks[index] as CheckedBlock;
      for (let place = 0; place < problems.length; place++) all[count++] = problems[place] as Problem;
    }
    return all;
  }

  get facts(): FileFacts {
    this.advance();
    return this.list.facts;
  }

  /** In document order. */
  get entries(): readonly EntryFacts[] {
    if (this.knownEntries) return this.knownEntries;
    // Any rule may ask after each edit, and this takes a fraction of the time of `map` and `filter`.
    const { blocks } = this;
    const entries = new Array<EntryFacts>(this.facts.entryCount);
    for (let index = 0, count = 0; count < entries.length; index++) {
      const { entry } = blocks[index] as CheckedBlock;
      if (entry) entries[count++] = entry;
    }
    return (this.knownEntries = entries);
  }

  /** Whether the root is closed and holds nothing but entries, none of them damaged. */
  get isSound(): boolean {
    return this.blocks.every(({ scan }) => scan.isSound);
  }

  /** The stated limit that the text passes, if any. */
  get limitPassed(): string | undefined {
    return this.blocks.at(-1)?.scan.limitPassed;
  }

  /** Applies edits one after another, each to the text that the one before left. */
  edit(edits: Iterable<Edit>): void {
    const marked: Edit[] = [];
    for (const edit of edits) {
      this.text.apply(edit);
      if (marked.length <= MAX_MARKED_EDITS) marked.push(edit);
    }
    if (marked.length > MAX_MARKED_EDITS) this.list = new BlockList();
    else for (const edit of marked) this.list.invalidate(edit);
    this.revision++;
    this.isClassified = false;
    this.knownRoot = this.knownEntries = this.latestReread = undefined;
  }

  /**
   * Checks what is not checked yet, up to the block at `offset` or until `shouldPause` says so.
   * Tells whether it got there.
   */
  advance(offset = Infinity, shouldPause?: () => boolean): boolean {
    this.classify();
    for (let gap; (gap = this.list.gap) && gap.offset <= offset;) {
      if (!this.fill(gap, offset, shouldPause)) return false;
    }
    return true;
  }

  /** The parsed block that holds the character at `offset`, read afresh; past the end, the last. */
  parsedBlockAt(offset: number): ParsedBlock {
    return this.reread(offset).parsed;
  }

  /** One for each of `blocks`, so only the head of a document that is no sitemap. */
  *parsedBlocks(): Generator<ParsedBlock, void> {
    const { root } = this;
    for (const block of this.blocksFrom({ offset: 0, scope: DOCUMENT_START })) {
      yield parseBlock(block, root);
      if (root.kind === 'unknown') return;
    }
  }

  /** The text that the scanner sees. */
  private get source(): TextBuffer {
    return this.masked ?? this.text;
  }

  private reread(offset: number): Reread {
    const latest = this.latestReread?.parsed.block;
    if (latest && latest.start <= offset && offset < latest.end) return this.latestReread as Reread;
    this.advance(offset);
    const { start = 0, end = 0, scan } = this.list.blockAt(offset) ?? {};
    const { lookahead = 0, scope = DOCUMENT_START } = scan ?? {};
    // The scanner searches all the text that it is given, so it gets only what it looked at before.
    const reader = new BlockReader(scannerFor(this.format), start, scope);
    reader.feed(this.source.slice(start, end + lookahead + 1));
    const match = this.patterns.take(reader);
    return (this.latestReread = match
      ? { parsed: match.pattern.parse(match.groups, start, this.root), checks: match.prepared.checks }
      : { parsed: parseBlock(reader.next() ?? this.blockFrom({ offset: start, scope }), this.root) });
  }

  /** `now` is the time of the first check, as another would give some rules other findings. */
  private checkAgain(offset: number, now: number): readonly RuleFinding[] {
    const block = this.reread(offset);
    if (block.checked?.now !== now) {
      block.checked = { now, found: this.checker.runner.checkBlock(block.parsed, now, block.checks) };
    }
    return block.checked.found;
  }

  /** A new format, or any change to a template, may change the reading of all the text. */
  private classify(): void {
    if (this.isClassified) return;
    const { text } = this;
    const format = formatOf(this.uri, text.slice(0, FORMAT_SAMPLE_LENGTH), this.languageId);
    const masked = text.length > MAX_TEMPLATE_LENGTH ? undefined : maskTemplate(text.toString());
    if (format !== this.format || masked !== this.masked?.toString()) this.list = new BlockList();
    this.format = format;
    this.masked = masked === undefined ? undefined : new TextBuffer([masked]);
    this.isClassified = true;
  }

  private blocksFrom({ offset, scope }: Gap): Generator<Block, void> {
    return readBlocks(new BlockReader(scannerFor(this.format), offset, scope), this.source.pieces(offset));
  }

  private blockFrom(gap: Gap): Block {
    return this.blocksFrom(gap).next().value as Block;
  }

  /** Checks from the gap to its end, or to the block at `until`. Tells whether it got there without a pause. */
  private fill({ offset, scope }: Gap, until: number, shouldPause?: () => boolean): boolean {
    const reader = new BlockReader(scannerFor(this.format), offset, scope, USUAL_ENTRY_LENGTH);
    const { source, root, list, patterns } = this;
    const now = this.checker.now();
    const { runner, keepsFixes } = this.checker;
    const problems = new BlockProblems((start) => this.checkAgain(start, now), runner, keepsFixes);
    const checker = new BlockChecker({ reader, source, root, patterns, runner, problems, now });
    for (let count = 1; ; count++) {
      const block = checker.next(list.limitReached);
      if (list.fill(block) || block.end > until) return true;
      if (count % BLOCKS_PER_CLOCK_READING === 0 && shouldPause?.()) return false;
    }
  }
}
