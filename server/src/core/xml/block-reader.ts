import { megabytes } from '../../base/words';
import type { TextBuffer } from '../text/text-buffer';
import { LimitPassed, MAX_BLOCK_LENGTH } from './limits';
import type { Block, Scope } from './nodes';
import { DOCUMENT_START } from './scope';

/** Gives the blocks of one window of text, reading the window's end as the document's. */
export interface BlockScanner {
  scan(start: number, scope: Scope): Block;
}

export type ScannerFactory = (window: string, origin: number) => BlockScanner;

/**
 * Turns text that arrives in pieces into blocks, holding one block at a time.
 * A block whose scan looked past the text so far is scanned again once there is more,
 * so the size of the pieces makes no difference.
 */
export class BlockReader {
  /** The text that is in hand. */
  window = '';
  private windowStart: number;
  private scanner: BlockScanner | undefined;
  /** Waiting for twice the text after each try keeps a huge block from costing quadratic time. */
  private neededLength: number;
  private hasEnded = false;

  constructor(
    private readonly createScanner: ScannerFactory,
    /** Where the next block starts. It may be moved past a block that `peek` has matched. */
    public offset = 0,
    public scope: Scope | undefined = DOCUMENT_START,
    /** With this much text in hand, few blocks are cut by the end of a piece. */
    private readonly leastAhead = 1,
  ) {
    this.windowStart = offset;
    this.neededLength = leastAhead;
  }

  /** Whether the last block has been given. */
  get isDone(): boolean {
    return this.scope === undefined;
  }

  /** Whether more text should be fed before the next block is asked for. */
  get needsText(): boolean {
    return !this.hasEnded && this.available < this.neededLength;
  }

  private get available(): number {
    return this.windowStart + this.window.length - this.offset;
  }

  /** Adds the next piece of text or, given none, marks the end. */
  feed(piece: string | undefined): void {
    this.show(this.window.slice(this.offset - this.windowStart) + (piece ?? ''), piece === undefined);
  }

  /** Takes the text that it needs from a buffer, in place of being fed. That way, most of it is never copied. */
  readFrom(buffer: TextBuffer): void {
    const window = buffer.stretch(this.offset, this.neededLength + this.leastAhead);
    this.show(window, this.offset + window.length === buffer.length);
  }

  private show(window: string, isLast: boolean): void {
    this.hasEnded ||= isLast;
    this.window = window;
    this.windowStart = this.offset;
    this.scanner = undefined;
  }

  /** Where in `window` the next block starts. */
  get index(): number {
    return this.offset - this.windowStart;
  }

  /** Matches a sticky pattern at the next block, if that is in the given scope. */
  peek(pattern: RegExp, scope: Scope): RegExpExecArray | undefined {
    if (scope !== this.scope) return undefined;
    pattern.lastIndex = this.index;
    return pattern.exec(this.window) ?? undefined;
  }

  /** The next block; `undefined` when it needs more text, or after the last. */
  next(): Block | undefined {
    const { scope, offset, available } = this;
    if (!scope || this.needsText) return undefined;

    const block = this.scanWithinLimits(scope, available);
    if (block.role !== 'refused' && !this.hasEnded && block.reach >= offset + available) {
      this.neededLength = Math.min(2 * available, MAX_BLOCK_LENGTH + 1);
      return undefined;
    }
    this.neededLength = this.leastAhead;
    this.offset = block.end;
    this.scope = block.next;
    return block;
  }

  private scanWithinLimits(scope: Scope, available: number): Block {
    try {
      const block = (this.scanner ??= this.createScanner(this.window, this.windowStart)).scan(this.offset, scope);
      if (Math.min(block.reach - block.start, available) <= MAX_BLOCK_LENGTH) return block;
      return this.refuse(`One entry, comment or line runs on for over ${megabytes(MAX_BLOCK_LENGTH)} MB`);
    } catch (error) {
      if (error instanceof LimitPassed) return this.refuse(error.message);
      throw error;
    }
  }

  /** A last block that says which limit keeps the rest from being read. */
  refuse(reason: string): Block {
    const { offset: start, scope = DOCUMENT_START } = this;
    this.scope = undefined;
    const rest = this.window.slice(start - this.windowStart);
    const shown = start + Math.max(rest.slice(0, 1000).search(/\S/), 0);
    const message = `${reason}, which is past what Sitemap Tools reads. Nothing from here on is checked.`;
    const faults = [{ start: shown, end: shown + 1, message }];
    return { role: 'refused', start, end: start, text: '', reach: Infinity, scope, next: undefined, faults };
  }
}

/** The blocks of text that is at hand. */
export function* readBlocks(reader: BlockReader, pieces: Iterable<string>): Generator<Block, void> {
  const source = pieces[Symbol.iterator]();
  while (!reader.isDone) {
    const block = reader.next();
    if (block) yield block;
    else reader.feed(source.next().value as string | undefined);
  }
}
