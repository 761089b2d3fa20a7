import { concatBytes } from '../../base/strings';

/** What a file is to hold, in pieces. Text is stored as UTF-8. */
export type FileContent = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

export async function* asBytes(content: FileContent): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  for await (const piece of content) yield typeof piece === 'string' ? encoder.encode(piece) : piece;
}

export async function allBytesOf(content: FileContent): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  for await (const piece of asBytes(content)) pieces.push(piece);
  return concatBytes(pieces);
}
