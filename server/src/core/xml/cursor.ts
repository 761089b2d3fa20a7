import type { Span } from '../../base/span';
import { isSpace, NAME } from './characters';
import type { Fault } from './nodes';

/** The most that a fixed-length peek, such as for `<![CDATA[`, sees past the cursor. */
const PEEK = 16;
/** Faults past this many in one block show once the first ones are mended. */
const MAX_FAULTS = 10_000;

/** Past the end of any text. With `Infinity` in one span, V8 would store the offsets of all spans as floats. */
export const NOWHERE = 2 ** 30 - 1;

/** The next match of a pattern, found once for all the blocks before it. */
export class NextMatch {
  private found: Span = { start: -1, end: -1 };
  private searchedFrom = 0;

  constructor(
    private readonly cursor: Cursor,
    private readonly pattern: RegExp,
  ) {}

  next(from: number): Span {
    if (from > this.found.start || from < this.searchedFrom) {
      const { text, origin } = this.cursor;
      this.pattern.lastIndex = from - origin;
      const match = this.pattern.exec(text);
      const start = match ? match.index + origin : NOWHERE;
      this.found = { start, end: start + (match?.[0].length ?? 0) };
      this.searchedFrom = from;
    }
    return this.found;
  }
}

/** A place in a window onto the document. All offsets are the document's own. */
export class Cursor {
  at: number;
  readonly end: number;
  faults: Fault[] = [];
  /** Whether a fault leaves the structure of the current block in doubt. */
  damaged = false;
  private furthest = 0;

  constructor(
    readonly text: string,
    readonly origin: number,
  ) {
    this.at = origin;
    this.end = origin + text.length;
  }

  get atEnd(): boolean {
    return this.at >= this.end;
  }

  /** How far the current block's scan has looked. */
  get reach(): number {
    return Math.max(this.furthest, this.at) + PEEK;
  }

  beginBlock(start: number): void {
    this.faults = [];
    this.damaged = false;
    this.furthest = this.at = start;
  }

  /** Notes that the result depends on the text up to `offset`. */
  lookedAt(offset: number): void {
    if (offset > this.furthest) this.furthest = offset;
  }

  /** Hands text that was read back to the next block. */
  rewind(offset: number): void {
    this.lookedAt(this.at);
    this.at = offset;
  }

  report(fault: Fault): void {
    if (this.faults.length < MAX_FAULTS) this.faults.push(fault);
  }

  /** Reports a fault after which the structure is a guess. */
  reportDamage(fault: Fault): void {
    this.damaged = true;
    this.report(fault);
  }

  code(offset: number = this.at): number {
    return offset < this.end ? this.text.charCodeAt(offset - this.origin) : -1;
  }

  sees(literal: string, offset: number = this.at): boolean {
    return this.text.startsWith(literal, offset - this.origin);
  }

  slice(start: number, end: number): string {
    return this.text.slice(start - this.origin, end - this.origin);
  }

  /** The offset of the next `literal`, or of the window's end. */
  find(literal: string, from: number = this.at): number {
    const index = this.text.indexOf(literal, from - this.origin);
    const offset = index < 0 ? this.end : index + this.origin;
    this.lookedAt(offset);
    return offset;
  }

  /** Where a match of the sticky `pattern` at `offset` ends; `offset` itself if there is none. */
  endOf(pattern: RegExp, offset: number = this.at): number {
    pattern.lastIndex = offset - this.origin;
    const end = pattern.test(this.text) ? pattern.lastIndex + this.origin : offset;
    this.lookedAt(end);
    return end;
  }

  nameEnd(offset: number = this.at): number {
    let end = offset;
    let code = this.code(end);
    while (code >= 0x61 && code <= 0x7a) code = this.code(++end);
    return code === 0x3e || code === 0x20 ? end : this.endOf(NAME, offset);
  }

  afterSpace(offset: number = this.at): number {
    let end = offset;
    while (isSpace(this.code(end))) end++;
    this.lookedAt(end);
    return end;
  }

  beforeSpace(offset: number, floor: number): number {
    let start = offset;
    while (start > floor && isSpace(this.code(start - 1))) start--;
    return start;
  }
}
