import type { Edit } from '../../base/edits';
import { lineStartsIn, type Position } from '../../base/lines';
import { lastAtMost, type Source } from '../../base/span';
import { byteLength, lineEndIn } from '../../base/strings';

const CHUNK_LENGTH = 65_536;

class Chunk {
  start = 0;
  firstLine = 0;
  private knownBytes: number | undefined;
  private knownLineStarts: number[] | undefined;

  constructor(readonly text: string) {}

  get bytes(): number {
    return (this.knownBytes ??= byteLength(this.text));
  }

  /** Found on demand: checking a clean file needs no lines. */
  get lineStarts(): readonly number[] {
    return (this.knownLineStarts ??= lineStartsIn(this.text));
  }
}

/** Never parts a CRLF or a surrogate pair, so that lines and bytes add up over chunks. */
function toChunks(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  for (let start = 0, end: number; start < text.length; start = end) {
    end = text.length - start < 2 * CHUNK_LENGTH ? text.length : start + CHUNK_LENGTH;
    if (/[\n\udc00-\udfff]/.test(text.charAt(end))) end++;
    chunks.push(new Chunk(text.slice(start, end)));
  }
  return chunks;
}

/**
 * A document's text, in chunks. One string would be copied whole by every keystroke,
 * which takes 60 ms at the protocol's size limit.
 */
export class TextBuffer implements Source {
  length = 0;
  private chunks: Chunk[];
  /** Most reads are near the one before. */
  private recentIndex = 0;
  /** The chunks whose `firstLine` is right. Lines are counted only as far as they are asked for. */
  private numbered: Chunk[] = [];

  /** Pieces are joined; one that ends in the middle of a CRLF or a character is fine. */
  constructor(pieces: Iterable<string>) {
    this.chunks = [];
    let pending = '';
    for (const piece of pieces) {
      pending += piece;
      if (pending.length < CHUNK_LENGTH || /[\r\ud800-\udbff]/.test(piece.slice(-1)) || !piece) continue;
      for (const chunk of toChunks(pending)) this.chunks.push(chunk);
      pending = '';
    }
    this.chunks.push(...toChunks(pending));
    this.measure();
  }

  /** The size in UTF-8. */
  get bytes(): number {
    return this.chunks.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** The file's own line end, by its first line. */
  get lineEnd(): string {
    return lineEndIn(this.slice(0, CHUNK_LENGTH)) ?? '\n';
  }

  apply({ start, end, text }: Edit): void {
    // One character more on each side, so that a CRLF that the edit makes or breaks is seen whole.
    const first = Math.max(this.indexAt(start - 1), 0);
    const last = this.indexAt(end);
    const from = this.chunks[first]?.start ?? 0;
    const to = this.chunks[last + 1]?.start ?? this.length;
    const rewritten = toChunks(this.slice(from, start) + text + this.slice(end, to));
    this.chunks = this.chunks.slice(0, first).concat(rewritten, this.chunks.slice(last + 1));
    this.measure();
  }

  slice(start: number, end: number): string {
    const from = Math.max(start, 0);
    let text = '';
    for (let index = this.indexAt(from), chunk; (chunk = this.chunks[index]) && chunk.start < end; index++) {
      text += chunk.text.slice(Math.max(from - chunk.start, 0), end - chunk.start);
    }
    return text;
  }

  /** At least that much text from `start`, unless it ends sooner, and more where that takes no copy. */
  stretch(start: number, length: number): string {
    const chunk = this.chunks[this.indexAt(start)];
    return this.slice(start, Math.max(start + length, chunk ? chunk.start + chunk.text.length : 0));
  }

  /** The text from `start` on, in pieces. */
  *pieces(start = 0): Generator<string> {
    for (let index = this.indexAt(start), chunk; (chunk = this.chunks[index]); index++) {
      yield chunk.text.slice(Math.max(start - chunk.start, 0));
    }
  }

  toString(): string {
    return this.slice(0, this.length);
  }

  positionAt(offset: number): Position {
    const clamped = Math.min(Math.max(offset, 0), this.length);
    const chunk = this.numberUntil((last) => last.start >= clamped)[this.indexAt(clamped)];
    const line = chunk ? chunk.firstLine + lastAtMost(chunk.lineStarts, clamped - chunk.start, (at) => at) + 1 : 0;
    return { line, character: clamped - this.lineStart(line) };
  }

  /** A position past the end of its line, or of the text, stands for that end. */
  offsetAt({ line, character }: Position): number {
    return Math.min(this.lineStart(line) + Math.max(character, 0), this.lineContentEnd(line));
  }

  lineStart(line: number): number {
    if (line <= 0) return 0;
    const chunks = this.numberUntil((last) => last.firstLine >= line);
    const chunk = chunks[lastAtMost(chunks, line - 1, ({ firstLine }) => firstLine)];
    const inChunk = chunk?.lineStarts[line - 1 - chunk.firstLine];
    return chunk && inChunk !== undefined ? chunk.start + inChunk : this.length;
  }

  /** Where the line's text ends, before its line break. */
  lineContentEnd(line: number): number {
    const next = this.lineStart(line + 1);
    const lineBreak = /\r?\n$|\r$/.exec(this.slice(Math.max(next - 2, this.lineStart(line)), next));
    return next - (lineBreak?.[0].length ?? 0);
  }

  private indexAt(offset: number): number {
    const recent = this.chunks[this.recentIndex];
    if (recent && recent.start <= offset && offset < recent.start + recent.text.length) return this.recentIndex;
    return (this.recentIndex = lastAtMost(this.chunks, offset, ({ start }) => start));
  }

  private measure(): void {
    this.length = 0;
    this.numbered = [];
    for (const chunk of this.chunks) {
      chunk.start = this.length;
      this.length += chunk.text.length;
    }
  }

  private numberUntil(isFarEnough: (last: Chunk) => boolean): readonly Chunk[] {
    const { chunks, numbered } = this;
    for (let chunk; (chunk = chunks[numbered.length]); numbered.push(chunk)) {
      const last = numbered.at(-1);
      if (last && isFarEnough(last)) break;
      chunk.firstLine = last ? last.firstLine + last.lineStarts.length : 0;
    }
    return numbered;
  }
}
