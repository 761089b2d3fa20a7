import { lineStartsIn } from './lines';

const encoder = new TextEncoder();
const scratch = new Uint8Array(2 ** 18);

/** A copy to keep: a slice of a string keeps the whole of it alive, which may be a file's text. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** As `detached`, for a text of which millions are kept: slower to make, but smaller and quicker to compare. */
export function compacted(text: string): string {
  return [text.slice(0, 1), text.slice(1)].join('');
}

export const BYTE_ORDER_MARK = '\uFEFF';

/** A file's text keeps its mark, so that it can be written back as it was. A parser wants none. */
export function withoutByteOrderMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

/** From 1, for a message. */
export function lineNumberAt(text: string, offset: number): number {
  return lineStartsIn(text.slice(0, offset)).length + 1;
}

export function lineEndIn(text: string): string | undefined {
  return /\r\n?|\n/.exec(text)?.[0];
}

/** In UTF-8. */
export function byteLength(text: string): number {
  const { read, written } = encoder.encodeInto(text, scratch);
  return read < text.length ? written + byteLength(text.slice(read)) : written;
}

export function concatBytes(pieces: readonly Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0] as Uint8Array;
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}

/** FNV-1a, to tell texts apart without keeping them. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** Matches a whole text that is one of these patterns, in any letter case. */
export function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`, 'i');
}
