import type { Source } from './span';

/** Zero-based, in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** All that it takes to turn offsets into lines and columns. */
export interface PositionedText extends Source {
  positionAt(offset: number): Position;
}

/** A line may end in LF, CRLF or a lone CR. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** With LF for each lone CR, so that every line ends in one and the offsets hold. */
export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
}

/** The offset after each line break. */
export function lineStartsIn(text: string): number[] {
  // `indexOf` is five times as quick as a regular expression.
  const even = withLineFeeds(text);
  const starts: number[] = [];
  for (let at = 0; (at = even.indexOf('\n', at) + 1) > 0;) starts.push(at);
  return starts;
}

/** Gives positions in a text that streams by, without keeping it. They must be asked for in order. */
export class LineCounter {
  /** Of the text so far. */
  length = 0;
  private endsInReturn = false;
  private line = 0;
  /** The start of that line, at `index`, and of those that follow it. */
  private starts = [0];
  private index = 0;

  add(piece: string): void {
    if (piece === '') return;
    // Only once a line is passed, or a long stretch in which no position is asked for would be copied for each piece.
    if (this.index > 0) this.starts = this.starts.slice(this.index);
    this.index = 0;
    // The two halves of a CRLF are one line break.
    if (this.endsInReturn && piece.startsWith('\n')) this.starts.pop();
    for (const start of lineStartsIn(piece)) this.starts.push(this.length + start);
    this.length += piece.length;
    this.endsInReturn = piece.endsWith('\r');
  }

  positionAt(offset: number): Position {
    const { starts } = this;
    for (; this.index + 1 < starts.length && (starts[this.index + 1] as number) <= offset; this.index++) this.line++;
    return { line: this.line, character: offset - (starts[this.index] as number) };
  }
}
