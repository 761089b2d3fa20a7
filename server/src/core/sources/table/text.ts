import { UserError } from '../../../base/errors';
import type { Bytes } from '../../../base/gzip';
import { withoutByteOrderMark } from '../../../base/strings';
import { MAX_FILE_BYTES } from '../../workspace/text-file';

const MARK_BYTES = 3;

/** A table's text in pieces, with `\n` for every line end. A byte order mark settles the encoding. */
export async function* tableText(table: string, bytes: Bytes): AsyncGenerator<string> {
  let endedInReturn = false;
  for await (const piece of decode(table, bytes)) {
    if (piece.includes('\0')) throw notText(table);
    if (!piece) continue;
    yield piece.slice(endedInReturn && piece.startsWith('\n') ? 1 : 0).replace(/\r\n?/g, '\n');
    endedInReturn = piece.endsWith('\r');
  }
}

async function* decode(table: string, bytes: Bytes): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let start: number[] = [];
  let size = 0;
  const next = (chunk: Uint8Array, isLast: boolean): string => {
    const isFirst = !decoder;
    decoder ??= new TextDecoder(encodingMarkedBy(chunk), { fatal: true, ignoreBOM: true });
    // UTF-8 that ends in ASCII cuts no character, and decodes several times faster outside a stream.
    const isWhole = isLast || (decoder.encoding === 'utf-8' && (chunk.at(-1) ?? 0xff) <= 0x7f);
    try {
      const text = decoder.decode(chunk, { stream: !isWhole });
      return isFirst ? withoutByteOrderMark(text) : text;
    } catch {
      throw notText(table);
    }
  };
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) {
      throw new UserError(`${table} is over 1 GB. Export only its URLs and dates.`);
    }
    // A pipe may deliver the mark a byte at a time.
    if (size < MARK_BYTES) start = [...start, ...chunk];
    else yield next(start.length > 0 ? Uint8Array.from([...start.splice(0), ...chunk]) : chunk, false);
  }
  yield next(Uint8Array.from(start), true);
}

function encodingMarkedBy([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

function notText(table: string): UserError {
  return new UserError(`${table} is not UTF-8 text. Save or export it again as UTF-8: in Excel, that is "CSV UTF-8".`);
}
