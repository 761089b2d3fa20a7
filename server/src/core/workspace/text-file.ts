/** From a file's bytes to its text, for every command alike. A name that ends in `.gz` is unpacked first. */
import { UserError } from '../../base/errors';
import { gunzip, gzip, type Bytes } from '../../base/gzip';
import { concatBytes } from '../../base/strings';
import { isGzipName, pathOf, toUri, type Uri } from '../../base/uri';
import { formatNumber, megabytes } from '../../base/words';
import { asBytes, type FileContent } from './file-content';
import { memoryWorkspace } from './memory';
import { pacer } from './turns';
import type { Workspace } from './workspace';

/** The most uncompressed text that we read from one file. */
export const MAX_FILE_BYTES = 2 ** 30;

/** Deflate packs at most this many bytes into one. */
const MAX_PACKING_RATIO = 1032;
/** V8 makes and frees a small text at little cost, but moves it if it lasts. A large one gets fresh memory, and stays there. */
const PASSING_PIECE_BYTES = 32_768;
const KEPT_PIECE_BYTES = 262_144;
const LARGE_PIECE_LENGTH = 2 ** 17;
const LINE_FEED = 0x0a;

export type Content = Iterable<string> | AsyncIterable<string>;

/** Why a file is not UTF-8 text. */
export interface EncodingFault {
  /** Completes a sentence about the file, and gives the way out. */
  readonly message: string;
  /** An archive or UTF-16, say, which Convert does not take. */
  readonly isOtherFormat?: boolean;
  /** The first line with other bytes, from 0. Absent if the whole file is something else, such as UTF-16. */
  readonly line?: number;
  /** With `line`: the whole file, from which a fix can restore the characters that a reading as UTF-8 loses. */
  readonly bytes?: Uint8Array;
}

export interface LoadedText {
  readonly pieces: readonly string[];
  /** With one, the text has lost characters and must never be written back. */
  readonly encodingFault: EncodingFault | undefined;
}

export class EncodingError extends UserError {
  constructor(
    uri: Uri,
    readonly fault: EncodingFault,
  ) {
    super(`${pathOf(uri)} ${fault.message}`, fault.isOtherFormat ? undefined : 'convert', pathOf(uri));
  }
}

type Reader = Pick<Workspace, 'stat' | 'read' | 'textOf'>;

export function withTexts(workspace: Workspace, textOf: (uri: Uri) => Content | undefined): Workspace {
  return { ...workspace, textOf };
}

/** It gives way to other work as it goes. */
export function readBytes(workspace: Reader, uri: Uri, maxBytes?: number): AsyncGenerator<Uint8Array> {
  return readPieces(workspace, uri, maxBytes, () => undefined);
}

/** A piece of the bytes lasts only until the next is asked for. That saves as much fresh memory as the file is large. */
function readInPlace(
  workspace: Reader,
  uri: Uri,
  maxBytes: number | undefined,
  pieceBytes: number,
): AsyncGenerator<Uint8Array> {
  // A pipe has no size.
  return readPieces(workspace, uri, maxBytes, (size) =>
    size > 0 ? new Uint8Array(Math.min(size + 1, pieceBytes)) : undefined,
  );
}

async function* readPieces(
  workspace: Reader,
  uri: Uri,
  maxBytes = MAX_FILE_BYTES,
  scratchFor: (size: number) => Uint8Array | undefined,
): AsyncGenerator<Uint8Array> {
  const unpacked = (): AsyncIterable<Uint8Array> =>
    isGzipName(uri) ? gunzip(workspace.read(uri), uri) : workspace.read(uri, scratchFor(size));

  // Measured before anything is kept, so that a refusal takes no memory.
  let size = (await workspace.stat(uri))?.size ?? 0;
  if (isGzipName(uri) && size * MAX_PACKING_RATIO > maxBytes) {
    size = 0;
    for await (const { length } of unpacked()) if ((size += length) > MAX_FILE_BYTES) break;
  }
  if (size > MAX_FILE_BYTES) {
    throw new UserError(`${pathOf(uri)} holds over 1 GB of text, the most that Sitemap Tools reads.`);
  }
  if (size > maxBytes)
    throw new UserError(
      `${pathOf(uri)} holds over ${megabytes(maxBytes)} MB of text. Split it first.`,
      'split',
      pathOf(uri),
    );

  const pause = pacer();
  for await (const bytes of unpacked()) {
    yield bytes;
    await pause();
  }
}

/** In pieces, with any byte order mark. Throws an `EncodingError` where the bytes are not UTF-8. */
export async function* readText(
  workspace: Reader,
  uri: Uri,
  maxBytes?: number,
  pieceBytes = PASSING_PIECE_BYTES,
): AsyncGenerator<string> {
  const given = workspace.textOf?.(uri);
  if (given) {
    yield* given;
    return;
  }
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let isFirst = true;
  try {
    for await (const bytes of readInPlace(workspace, uri, maxBytes, pieceBytes)) {
      const message = isFirst ? otherFormatOf(bytes, uri) : undefined;
      if (message) throw new EncodingError(uri, { message, isOtherFormat: true });
      isFirst = false;
      yield decodePiece(decoder, bytes);
    }
    decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    const line = await firstInvalidLine(readBytes(workspace, uri));
    const message = `is not UTF-8, from line ${formatNumber(line + 1)}. Convert it to UTF-8 first.`;
    throw new EncodingError(uri, { message, line });
  }
}

export async function readWhole(workspace: Reader, uri: Uri): Promise<string> {
  return (await collect(readText(workspace, uri))).join('');
}

/** The text as far as it can be read, for a check to report on. */
export async function loadText(workspace: Reader, uri: Uri, maxBytes?: number): Promise<LoadedText> {
  try {
    return {
      pieces: await inLargePieces(readText(workspace, uri, maxBytes, KEPT_PIECE_BYTES)),
      encodingFault: undefined,
    };
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    return {
      pieces: await collect(readLossily(workspace, uri)),
      encodingFault: await withBytes(error.fault, workspace, uri),
    };
  }
}

/** The same for bytes that are at hand and unpacked, such as a server's reply. */
export function decodeText(bytes: Uint8Array): Promise<LoadedText> {
  const workspace = memoryWorkspace();
  const uri = toUri('memory:/reply');
  workspace.set(uri, bytes);
  return loadText(workspace, uri);
}

export async function encodingFaultOf(workspace: Reader, uri: Uri): Promise<EncodingFault | undefined> {
  try {
    for (const pieces = readText(workspace, uri); !(await pieces.next()).done;);
    return undefined;
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    return withBytes(error.fault, workspace, uri);
  }
}

async function withBytes(fault: EncodingFault, workspace: Reader, uri: Uri): Promise<EncodingFault> {
  return fault.line === undefined ? fault : { ...fault, bytes: concatBytes(await collect(readBytes(workspace, uri))) };
}

/** At least the first `length` characters, if there are as many, to tell what the file is. */
export async function readBeginning(workspace: Reader, uri: Uri, length: number): Promise<string> {
  // Not by `readBytes`, which may unpack a whole file to measure it.
  const bytes = (): Bytes => (isGzipName(uri) ? gunzip(workspace.read(uri), uri) : workspace.read(uri));
  let text = '';
  for await (const piece of workspace.textOf?.(uri) ?? decodeLossily(bytes())) {
    if ((text += piece).length >= length) break;
  }
  return text;
}

/** What to store under this name. */
export function storedAs(content: Content, uri: Uri): FileContent {
  return isGzipName(uri) ? gzip(asBytes(content)) : content;
}

export async function collect<T>(items: AsyncIterable<T> | Iterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Joined as they come. To join them afterwards would hold the text twice. */
async function inLargePieces(pieces: AsyncIterable<string>): Promise<string[]> {
  const large: string[] = [];
  let small: string[] = [];
  let length = 0;
  for await (const piece of pieces) {
    small.push(piece);
    if ((length += piece.length) < LARGE_PIECE_LENGTH) continue;
    large.push(small.join(''));
    [small, length] = [[], 0];
  }
  return [...large, small.join('')];
}

/** With U+FFFD for the bytes that are not UTF-8. */
export function readLossily(workspace: Reader, uri: Uri): AsyncGenerator<string> {
  return decodeLossily(readBytes(workspace, uri));
}

async function* decodeLossily(pieces: Bytes): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  for await (const bytes of pieces) yield decodePiece(decoder, bytes);
  yield decoder.decode();
}

/** A piece that ends in ASCII cuts no character, and decodes several times faster outside a stream. */
function decodePiece(decoder: InstanceType<typeof TextDecoder>, bytes: Uint8Array): string {
  return decoder.decode(bytes, { stream: (bytes.at(-1) ?? 0xff) > 0x7f });
}

/** What people save in place of UTF-8 text, by its first bytes. */
function otherFormatOf(bytes: Uint8Array, uri: Uri): string | undefined {
  const start = Array.from(bytes.subarray(0, 4), (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  if (start === '50 4b 03 04') return 'is a ZIP archive, but a sitemap may be packed only with gzip. Unpack it.';
  if (start.startsWith('1f 8b')) {
    return isGzipName(uri)
      ? 'is packed with gzip twice. Unpack it once.'
      : 'holds gzip data, not text. Unpack it, or end its name in .gz.';
  }
  if (start.includes('00 00 00')) return 'holds NUL bytes, so it is not UTF-8 text. Save it as UTF-8.';
  return /^(?:ff fe|fe ff|00 .. 00|.. 00 .. 00)/.test(start)
    ? 'is not UTF-8, but UTF-16. Save it as UTF-8.'
    : undefined;
}

async function firstInvalidLine(pieces: AsyncIterable<Uint8Array>): Promise<number> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let line = 0;
  for await (const bytes of pieces) {
    for (let start = 0, end: number; start < bytes.length; start = end) {
      end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
      try {
        decoder.decode(bytes.subarray(start, end), { stream: true });
      } catch {
        return line;
      }
      if (bytes[end - 1] === LINE_FEED) line++;
    }
  }
  return line;
}
