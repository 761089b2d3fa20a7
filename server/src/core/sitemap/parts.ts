/** The one way to cut a list into parts that keep within the limits. It keeps a few numbers for each part, and no entry. */

import { UserError } from '../../base/errors';
import { byteLength, detached } from '../../base/strings';
import { isFullDate, w3cInstant } from '../../base/w3c-date';
import { formatNumber, quote } from '../../base/words';
import type { Content } from '../workspace/text-file';
import { endTagFor, type ListPiece } from './list-piece';
import type { ListSource, ListTexts } from './list-texts';
import { MAX_ENTRIES, MAX_NEWS_ENTRIES } from './protocol';

const SECONDS_END = '2024-03-05T09:30:00'.length;

export interface Limits {
  readonly maxUrls: number;
  readonly maxBytes: number;
}

export interface Part {
  readonly entryCount: number;
  /** Before compression. */
  readonly bytes: number;
  /** The newest of its entries' valid dates. */
  readonly lastmod: string | undefined;
  readonly content: () => Content;
}

/**
 * Fills each part before it starts the next. Each repeats the list's head, and a list that fits into one part is that
 * part, byte for byte. No entries give no parts.
 */
export async function cutIntoParts(source: ListSource, limits: Limits, texts: ListTexts): Promise<Part[]> {
  const cutter = new Cutter(limits);
  const text = await texts.read(source, (piece, bytes) => cutter.take(piece, bytes));
  const { sizes, head, tail } = cutter.finish();
  return sizes.map(({ start, entryCount, bytes, lastmod }, index) => ({
    entryCount,
    bytes,
    lastmod: lastmod && detached(lastmod),
    async *content(): AsyncGenerator<string> {
      const end = sizes[index + 1]?.start;
      if (index > 0) yield head;
      yield* text.slice(start, end);
      if (end !== undefined) yield tail;
    },
  }));
}

export function tooManyParts(): UserError {
  return new UserError(
    `The parts would not fit into one index, which lists up to ${formatNumber(MAX_ENTRIES)}. Raise maxUrls or maxBytes.`,
    'settings',
    'sitemap.max',
  );
}

class Cutter {
  private readonly sizes: PartSize[] = [];
  private head: ListPiece | undefined;
  /** Ends every part but the last, which ends as the list does. */
  private tail: string | undefined;
  private offset = 0;
  /** The latest entry waits, as the last one must leave room for all that follows it. */
  private waiting: ListPiece | undefined;
  private waitingStart = 0;
  private waitingBytes = 0;
  /** What has been read since then and is no entry, such as an unknown element, goes with the next entry. */
  private looseStart = 0;
  private looseBytes = 0;

  constructor(private readonly limits: Limits) {}

  take(piece: ListPiece, bytes: number): void {
    this.offset += piece.text.length;
    if (piece.role !== 'head') this.tail ??= endTagFor(this.head, piece.text);
    if (piece.role === 'head') this.head = piece;
    else if (piece.role === 'other') this.looseBytes += bytes;
    else {
      if (this.waiting) this.place(this.waiting, this.waitingBytes);
      this.waiting = piece;
      this.waitingStart = this.looseStart;
      this.waitingBytes = this.looseBytes + bytes;
      this.looseStart = this.offset;
      this.looseBytes = 0;
    }
  }

  finish(): { readonly sizes: readonly PartSize[]; readonly head: string; readonly tail: string } {
    const { waiting, sizes, tail = '' } = this;
    if (waiting) this.place(waiting, this.waitingBytes + this.looseBytes - byteLength(tail));
    return { sizes, head: this.head?.text ?? '', tail };
  }

  private place(entry: ListPiece, bytes: number): void {
    const { sizes, limits } = this;
    while (!sizes[sizes.length - 1]?.accept(entry, bytes)) {
      const wrapperBytes = byteLength((this.head?.text ?? '') + (this.tail ?? ''));
      if (sizes.push(new PartSize(this.waitingStart, wrapperBytes, limits)) > MAX_ENTRIES) throw tooManyParts();
    }
  }
}

class PartSize {
  entryCount = 0;
  lastmod: string | undefined;
  private newsCount = 0;
  /** That of `lastmod`, once it is needed. Google refuses a date before 1970. */
  private newestTime: number | undefined = -1;
  /** What follows the seconds in `lastmod`: any fraction, and the zone. */
  private newestEnding = '';

  constructor(
    /** Its offset in the list's text. */
    readonly start: number,
    public bytes: number,
    private readonly limits: Limits,
  ) {}

  /** Counts the entry in, if there is room for it. One that is too large for any part is refused. */
  accept(entry: ListPiece, entryBytes: number): boolean {
    const { maxUrls, maxBytes } = this.limits;
    const bytes = this.bytes + entryBytes;
    if (bytes > maxBytes && this.entryCount === 0) {
      throw new UserError(
        `The entry ${quote(entry.loc ?? entry.text.trim())} needs a file of ${formatNumber(bytes)} bytes by itself, ` +
          `and maxBytes is ${formatNumber(maxBytes)}. Raise the limit or shorten the entry.`,
        'settings',
        'sitemap.max',
      );
    }
    if (bytes > maxBytes || this.entryCount === maxUrls) return false;
    if (entry.hasNews && this.newsCount === MAX_NEWS_ENTRIES) return false;
    this.bytes = bytes;
    this.entryCount++;
    if (entry.hasNews) this.newsCount++;
    if (entry.lastmod !== undefined) this.noteDate(entry.lastmod);
    return true;
  }

  private noteDate(lastmod: string): void {
    const newest = this.lastmod;
    // Two dates of one form and one zone compare as texts, which is far quicker.
    const isAlike = lastmod.length === newest?.length && lastmod.endsWith(this.newestEnding);
    const isNewer = isAlike ? lastmod > newest : w3cInstant(lastmod) > (this.newestTime ??= w3cInstant(newest ?? ''));
    // The index's schema wants a day or seconds.
    if (!isNewer || !isFullDate(lastmod)) return;
    this.lastmod = lastmod;
    this.newestTime = undefined;
    if (!isAlike) this.newestEnding = lastmod.slice(SECONDS_END);
  }
}
