/** What the arguments of `check` stand for. */

import { existsSync } from 'node:fs';
import type { CheckTarget } from '../core/operations/check/targets';
import { MAX_LOADED_BYTES } from '../core/sitemap/sitemap-file';
import { hasWebScheme } from '../core/sitemap/url';
import { megabytes } from '../core/text/words';
import { UserError } from '../core/workspace/errors';
import { uriOf } from './commands';

const STANDARD_INPUT = '-';

/** No Windows shell expands a pattern, so we do. With a name, standard input is the file of that name. */
export async function targetsOf(args: readonly string[], inputName: string | undefined): Promise<CheckTarget[]> {
  const targets = args.map(async (argument): Promise<CheckTarget[]> => {
    if (argument === STANDARD_INPUT) return [inputName ? uriOf(inputName) : { bytes: await readInput() }];
    if (hasWebScheme(argument)) return [{ address: argument }];
    return (/[*?]/.test(argument) && !existsSync(argument) ? await expand(argument) : [argument]).map(uriOf);
  });
  return (await Promise.all(targets)).flat();
}

export function refuseBadInput(args: readonly string[], inputName: string | undefined, wouldWrite = false): void {
  const uses = args.filter((argument) => argument === STANDARD_INPUT).length;
  if (uses > 1) throw new UserError('Standard input can be read only once.');
  if (uses === 0 && inputName) throw new UserError('--stdin-filename names standard input, so give - as a path.');
  if (uses > 0 && wouldWrite) throw new UserError('Standard input cannot be fixed. Save it, and give that file.');
}

export async function readInput(): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of process.stdin as AsyncIterable<Buffer>) {
    pieces.push(piece);
    if ((size += piece.length) <= MAX_LOADED_BYTES) continue;
    throw new UserError(`Standard input holds over ${megabytes(MAX_LOADED_BYTES)} MB. Save it, and split it first.`);
  }
  return Buffer.concat(pieces);
}

/** The folders before the first `*` or `?` are taken as they are written, brackets and all. */
async function expand(pattern: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const folder = /^[^*?]*[\\/]/.exec(pattern)?.[0] ?? '';
  const found = await glob(pattern.slice(folder.length).replaceAll('\\', '/'), {
    cwd: folder || '.',
    absolute: true,
    caseSensitiveMatch: process.platform !== 'win32',
    expandDirectories: false,
    onlyFiles: false,
    ignore: '**/node_modules/**',
  });
  if (found.length === 0) throw new UserError(`No file matches ${pattern}.`);
  return found.sort();
}
