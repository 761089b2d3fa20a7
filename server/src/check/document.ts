import { bind } from '../sitemap/bind';
import { factsOf, type EntryFacts, type FileFacts } from '../sitemap/facts';
import { rootFrom, scannerFor } from '../sitemap/reader';
import { formatOf, type Format } from '../sitemap/recognise';
import { maskTemplate, MAX_TEMPLATE_LENGTH } from '../sitemap/template';
import type { Kind, Root, Unit } from '../sitemap/unit';
import type { Edit } from '../text/edits';
import { TextBuffer } from '../text/text-buffer';
import { BlockReader, readBlocks } from '../xml/block-reader';
import type { Block } from '../xml/nodes';
import { DOCUMENT_START } from '../xml/scope';
import { BlockList, type CheckedBlock, type Gap, type KeptFinding } from './block-list';
import type { RuleFinding, RuleRunner } from './run-rules';

/** What checks a document: the rules, and the clock that they read. */
export interface Checker {
  readonly runner: RuleRunner;
  now(): number;
}

const NO_FINDINGS: readonly KeptFinding[] = [];
/** How many blocks are checked between two looks at the clock. */
const BLOCKS_PER_GLANCE = 128;
/** For more edits at once, as from Fix All or its undo, checking afresh is quicker than marking each. */
const MAX_MARKED_EDITS = 50;

/**
 * A sitemap's text and what is known of it. An edit only marks what has to be checked again;
 * the work is done by `advance`, or by whatever asks for a result first.
 */
export class SitemapDocument {
  readonly text: TextBuffer;
  /** Grows with each edit. */
  revision = 0;
  private format: Format = 'xml';
  /** For a template, the text that the scanner sees. */
  private masked: string | undefined;
  private list = new BlockList();
  private knownRoot: Root | undefined;
  private knownEntries: EntryFacts[] | undefined;
  private isClassified = false;

  /** `path` may also be a URL; only its name counts. */
  constructor(
    readonly path: string,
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

  get facts(): FileFacts {
    this.advance();
    return this.list.facts;
  }

  /** In document order. */
  get entries(): readonly EntryFacts[] {
    if (this.knownEntries) return this.knownEntries;
    const entries: EntryFacts[] = [];
    for (const { entry } of this.blocks) if (entry) entries.push(entry);
    return (this.knownEntries = entries);
  }

  /** The stated limit that the text passes, if any. */
  get refusal(): string | undefined {
    return this.blocks.at(-1)?.refusal;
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
    this.knownRoot = this.knownEntries = undefined;
  }

  /**
   * Checks what is not checked yet, up to the block at `offset` or until `shouldPause` says so.
   * Tells whether it got there.
   */
  advance(offset = Infinity, shouldPause?: () => boolean): boolean {
    const { root } = this;
    const now = this.checker.now();
    for (let gap, count = 0; (gap = this.list.gap) && gap.offset <= offset;) {
      for (const block of this.blocksFrom(gap)) {
        if (this.list.fill(this.check(bind(block, root), now)) || block.end > offset) break;
        if (++count % BLOCKS_PER_GLANCE === 0 && shouldPause?.()) return false;
      }
    }
    return true;
  }

  /** The unit that holds the character at `offset`, scanned afresh; past the end, the last. */
  unitAt(offset: number): Unit {
    this.advance(offset);
    const { start = 0, scope = DOCUMENT_START } = this.list.blockAt(offset) ?? {};
    return bind(this.blockFrom({ offset: start, scope }), this.root);
  }

  /** Every unit in turn, from the one that holds `offset`. */
  *units(offset = 0): Generator<Unit, void> {
    const { root } = this;
    const { start, scope } = offset > 0 ? this.unitAt(offset).block : { start: 0, scope: DOCUMENT_START };
    for (const block of this.blocksFrom({ offset: start, scope })) yield bind(block, root);
  }

  /** A new format, or any change to a template, may change the reading of all the text. */
  private classify(): void {
    if (this.isClassified) return;
    const { text } = this;
    const format = formatOf(this.path, text.slice(0, 256), this.languageId);
    const masked = text.length > MAX_TEMPLATE_LENGTH ? undefined : maskTemplate(text.toString());
    if (format !== this.format || masked !== this.masked) this.list = new BlockList();
    this.format = format;
    this.masked = masked;
    this.isClassified = true;
  }

  private blocksFrom({ offset, scope }: Gap): Generator<Block, void> {
    const pieces = this.masked === undefined ? this.text.pieces(offset) : [this.masked.slice(offset)];
    return readBlocks(new BlockReader(scannerFor(this.format), offset, scope), pieces);
  }

  private blockFrom(gap: Gap): Block {
    return this.blocksFrom(gap).next().value as Block;
  }

  private check(unit: Unit, now: number): CheckedBlock {
    const { block, root, entry, node } = unit;
    const { start, end, scope } = block;
    const isRefused = block.role === 'refused';
    // The rest of a document that is no sitemap is never scanned.
    const isForeign = root.kind === 'unknown';
    const isStranger = block.role === 'child' && !entry && node?.family !== undefined && root.kind !== 'feed';
    const checked: CheckedBlock = {
      start,
      end,
      lookahead: block.reach - end,
      scope,
      next: isForeign ? undefined : block.next,
      isSound: !isRefused && !block.damaged && !block.hasText && !isStranger,
      refusal: isRefused ? block.faults[0]?.message : undefined,
      findings: NO_FINDINGS,
      entry: undefined,
    };
    checked.entry = factsOf(unit, checked);
    const found = this.checker.runner.checkUnit(unit, now);
    if (found.length > 0) checked.findings = found.map((each) => keep(each, start));
    return checked;
  }
}

function keep({ rule, finding }: RuleFinding, origin: number): KeptFinding {
  const { at, message, severity, once, related } = finding;
  const near = related && 'at' in related ? related : undefined;
  return {
    rule,
    from: at.start - origin,
    to: at.end - origin,
    message,
    severity,
    once,
    related: near && { message: near.message, from: near.at.start - origin, to: near.at.end - origin },
  };
}
