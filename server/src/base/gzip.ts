import { UserError } from './errors';
import { pathOf, type Uri } from './uri';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The decompressor queues all that one piece unpacks to, which may be a thousand times its size. */
const PIECE_BYTES = 16_384;

export function gzip(bytes: Bytes): AsyncGenerator<Uint8Array> {
  return through(bytes, new CompressionStream('gzip'));
}

export async function* gunzip(bytes: Bytes, uri: Uri): AsyncGenerator<Uint8Array> {
  let lastByte: number | undefined;
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for await (const piece of bytes) {
      lastByte = piece.at(-1);
      for (let start = 0; start < piece.length; start += PIECE_BYTES) yield piece.subarray(start, start + PIECE_BYTES);
    }
  }
  try {
    yield* through(pieces(), new DecompressionStream('gzip'));
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause =
      lastByte === 0x0a
        ? 'it is not valid gzip data, or has a line break after it'
        : 'the gzip data is cut short or damaged';
    throw new UserError(`Cannot read ${pathOf(uri)}: ${cause}.`);
  }
}

async function* through(bytes: Bytes, { writable, readable }: CompressionStream): AsyncGenerator<Uint8Array> {
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  let failure: { error: unknown } | undefined;
  const feed = async (): Promise<void> => {
    for await (const piece of bytes) await writer.write(piece as Uint8Array<ArrayBuffer>);
    await writer.close();
  };
  const feeding = feed().catch((error: unknown) => {
    failure = { error };
    return reader.cancel().catch(() => undefined);
  });
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
    await feeding;
    if (failure) throw failure.error;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
