/** Node takes 3 ms to load its streams, a tenth of a small check, so each is opened only when nothing else will do. */

import { fstatSync, writeSync } from 'node:fs';
import { errorCode } from '../hosts/node/failures';

const STANDARD_OUTPUT = 1;
/** What a pipe holds on any system. */
const PIPE_BYTES = 16_384;

/** A Windows console does not take UTF-8. */
let output = process.platform === 'win32' && process.stdout.isTTY ? openOutput() : undefined;
let errors: NodeJS.WriteStream | undefined;
let outputBytes = 0;
let isDevice: boolean | undefined;

/** Ends once the reader has taken the text, so that a long output does not pile up in memory. */
export async function writeOutput(text: string): Promise<void> {
  let rest = Buffer.from(text);
  // While a direct write waits for the reader, not even a second Ctrl-C ends the process.
  if ((outputBytes += rest.length) > PIPE_BYTES && !output && isOutputPiped()) output = openOutput();
  try {
    while (!output && rest.length > 0) rest = rest.subarray(writeSync(STANDARD_OUTPUT, rest));
  } catch (error) {
    // The pipe is full, and is set not to wait. Only the stream learns when it has room again.
    if (errorCode(error) !== 'EAGAIN') throw error;
    output = openOutput();
  }
  const stream = output;
  if (stream)
    await new Promise<void>((resolve, reject) => stream.write(rest, (error) => (error ? reject(error) : resolve())));
}

export function hasColours(): boolean {
  isDevice ??= fstatSync(STANDARD_OUTPUT).isCharacterDevice();
  return isDevice && process.stdout.isTTY && process.stdout.hasColors();
}

export function standardError(): NodeJS.WriteStream {
  return (errors ??= process.stderr);
}

export function isAllWritten(): boolean {
  return !output?.writableLength && !errors?.writableLength;
}

function isOutputPiped(): boolean {
  const stats = fstatSync(STANDARD_OUTPUT);
  return stats.isFIFO() || stats.isSocket();
}

/** Each write is told of its own error. */
function openOutput(): NodeJS.WriteStream {
  return process.stdout.on('error', () => undefined);
}
