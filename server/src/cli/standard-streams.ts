/** Node takes 3 ms to load its streams, a tenth of a small check, so a short output goes straight to its descriptor. */

import { fstatSync, writeSync } from 'node:fs';
import { errorCode } from '../hosts/node/failures';

const STANDARD_OUTPUT = 1;
const IS_WINDOWS = process.platform === 'win32';

/**
 * How many more bytes may go straight out. A write that waits for a full pipe would keep Ctrl-C from ending the process,
 * and every pipe holds this many. A Windows console does not take UTF-8 at all.
 */
let directBytes = IS_WINDOWS ? 0 : 16_384;
let output: NodeJS.WriteStream | undefined;
let errors: NodeJS.WriteStream | undefined;
let mayBeTerminal: boolean | undefined;

/** Ends once the reader has taken the text, so that a long output does not pile up in memory. */
export async function writeOutput(text: string): Promise<void> {
  let rest = Buffer.from(text);
  if ((directBytes -= rest.length) < 0) output ??= openOutput();
  try {
    while (!output && rest.length > 0) rest = rest.subarray(writeSync(STANDARD_OUTPUT, rest));
  } catch (error) {
    // Another program has filled the pipe, and set it not to wait.
    if (errorCode(error) !== 'EAGAIN' || !(output = openOutput())) throw error;
  }
  const stream = output;
  if (stream)
    await new Promise<void>((resolve, reject) => stream.write(rest, (error) => (error ? reject(error) : resolve())));
}

export function hasColours(): boolean {
  mayBeTerminal ??= IS_WINDOWS || fstatSync(STANDARD_OUTPUT).isCharacterDevice();
  return mayBeTerminal && process.stdout.isTTY && process.stdout.hasColors();
}

export function standardError(): NodeJS.WriteStream {
  return (errors ??= process.stderr);
}

export function isAllWritten(): boolean {
  return !output?.writableLength && !errors?.writableLength;
}

/** Only for a pipe or a terminal, whose stream is a socket. That of a file does not notice when the disk is full. */
function openOutput(): NodeJS.WriteStream | undefined {
  const isSocket = 'remoteAddress' in process.stdout;
  // Each write is told of its own error.
  return isSocket ? process.stdout.on('error', () => undefined) : undefined;
}
