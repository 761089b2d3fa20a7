/**
 * A command goes through a new list twice: to measure it for the plan, and to write it. Between the two, the text is
 * kept if it is small, and made again if it is not.
 */
import { lastAtMost } from '../../base/span';
import { byteLength } from '../../base/strings';
import type { Content } from '../workspace/text-file';
import { pacer } from '../workspace/turns';
import type { ListPiece, ListStream } from './list-piece';

/** Of all the lists of one command. A sitemap at the protocol's size limit fits. */
const MAX_KEPT_LENGTH = 52 * 2 ** 20;
const MAX_PAGES_BESIDE_TEXT = 500_000;
/** Text is kept in long strings, which V8's garbage collector does not move. */
const KEPT_CHUNK_LENGTH = 2 ** 18;
/** It is handed on in short ones, whose copies on the way to the disk are quicker to allocate. */
const GIVEN_CHUNK_LENGTH = 2 ** 15;

export interface ListSource {
  /** Gives the same pieces each time. */
  readonly pieces: () => ListStream;
  /** The same text, where it can be had without parsing, as from a file that is not changed. */
  readonly text?: () => Content;
}

interface Chunk {
  readonly start: number;
  readonly text: string;
}

/** The lists of one command. Close it before their files are replaced, which Windows refuses while they are open. */
export class ListTexts {
  private room: number;
  private readonly unkept: ListText[] = [];

  /** `heldPages` is how many pages the command has in memory. With very many, it keeps no text besides. */
  constructor(
    private readonly signal: AbortSignal,
    heldPages = 0,
  ) {
    this.room = heldPages > MAX_PAGES_BESIDE_TEXT ? 0 : MAX_KEPT_LENGTH;
  }

  /** Shows each piece to `take` with its size in UTF-8, and gives the text that they make. */
  async read(source: ListSource, take: (piece: ListPiece, bytes: number) => void): Promise<ListText> {
    const pause = pacer(() => this.signal.throwIfAborted());
    let joiner = source.text ? undefined : new Joiner();
    let length = 0;
    for await (const pieces of source.pieces()) {
      const batch = joined(pieces);
      // Most text is ASCII, and measuring it once for a batch saves measuring each entry.
      const isAscii = byteLength(batch) === batch.length;
      for (const piece of pieces) take(piece, isAscii ? piece.text.length : byteLength(piece.text));
      joiner?.add(batch);
      length += batch.length;
      if (length > this.room) joiner = undefined;
      await pause();
    }
    const text = new ListText(length, source.text ?? (() => textOf(source.pieces())), joiner?.finish());
    if (joiner) this.room -= length;
    else this.unkept.push(text);
    return text;
  }

  /** The texts can be read again afterwards. */
  async close(): Promise<void> {
    for (const text of this.unkept) await text.close();
  }
}

/** Stretches that are asked for in order cost one reading together, in constant memory. */
export class ListText {
  private reading: AsyncIterator<string, unknown> | Iterator<string, unknown> | undefined;
  private chunks: Chunk[] = [];
  /** Where the chunks at hand end. */
  private end = 0;
  private keepsAll = false;

  constructor(
    readonly length: number,
    private readonly open: () => Content,
    kept: readonly string[] = [],
  ) {
    this.keepsAll = kept.length > 0;
    for (const text of kept) this.append(text);
  }

  async *slice(start = 0, end = this.length): AsyncGenerator<string, void> {
    if (start < (this.chunks[0]?.start ?? 0)) {
      await this.close();
      // Starting over for each stretch that is out of order would take quadratic time.
      this.keepsAll ||= start > 0;
    }
    for (let offset = start; offset < end;) {
      while (this.end <= offset) if (!(await this.readMore())) return;
      const chunk = this.chunks[lastAtMost(this.chunks, offset, ({ start }) => start)] as Chunk;
      const text = textFrom(chunk, offset, end);
      offset += text.length;
      yield text;
    }
    if (end === this.length && !this.keepsAll) await this.close();
  }

  async close(): Promise<void> {
    await this.reading?.return?.();
    [this.reading, this.chunks, this.end] = [undefined, [], 0];
  }

  private async readMore(): Promise<boolean> {
    if (!this.reading) {
      const content = this.open();
      this.reading = Symbol.asyncIterator in content ? content[Symbol.asyncIterator]() : content[Symbol.iterator]();
    }
    const next = await this.reading.next();
    if (!next.done) this.append(next.value);
    return !next.done;
  }

  private append(text: string): void {
    if (!this.keepsAll) this.chunks = [];
    this.chunks.push({ start: this.end, text });
    this.end += text.length;
  }
}

export async function* textOf(list: ListStream): AsyncGenerator<string> {
  for await (const pieces of list) yield joined(pieces);
}

/** The start of the chunk's text between two offsets. It cuts no character in two. */
function textFrom({ start, text }: Chunk, from: number, to: number): string {
  const stop = from - start + GIVEN_CHUNK_LENGTH;
  return text.slice(from - start, Math.min(to - start, /[\udc00-\udfff]/.test(text.charAt(stop)) ? stop + 1 : stop));
}

function joined(pieces: readonly ListPiece[]): string {
  return pieces.map(({ text }) => text).join('');
}

/** Joins many short texts into a few long ones. */
class Joiner {
  private readonly chunks: string[] = [];
  private waiting: string[] = [];
  private waitingLength = 0;

  add(text: string): void {
    this.waiting.push(text);
    if ((this.waitingLength += text.length) >= KEPT_CHUNK_LENGTH) this.finish();
  }

  finish(): string[] {
    this.chunks.push(this.waiting.join(''));
    [this.waiting, this.waitingLength] = [[], 0];
    return this.chunks;
  }
}
