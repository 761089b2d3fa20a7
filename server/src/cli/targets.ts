/** What the arguments of `check` stand for. */

import { existsSync } from 'node:fs';
import { hasWebScheme } from '../base/address';
import { UserError } from '../base/errors';
import type { CheckInput } from '../core';
import { readPipe } from '../hosts/node/files';
import { uriOf } from './commands';

const STANDARD_INPUT = '-';

/** No Windows shell expands a pattern, so we do. Under `--stdin-filename`, standard input stands for that file. */
export async function inputsOf(args: readonly string[], inputName: string | undefined): Promise<CheckInput[]> {
  const inputs = args.map(async (argument): Promise<CheckInput[]> => {
    if (argument === STANDARD_INPUT)
      return [{ bytes: await readInput(), ...(inputName && { file: uriOf(inputName) }) }];
    if (hasWebScheme(argument)) return [{ address: argument }];
    return (/[*?]/.test(argument) && !existsSync(argument) ? await expand(argument) : [argument]).map(uriOf);
  });
  return (await Promise.all(inputs)).flat();
}

export function refuseBadInput(args: readonly string[], inputName: string | undefined, wouldWrite = false): void {
  const uses = args.filter((argument) => argument === STANDARD_INPUT).length;
  if (uses > 1) throw new UserError('Standard input can be read only once.');
  if (uses === 0 && inputName) throw new UserError('--stdin-filename names standard input, so give - as a path.');
  if (uses > 0 && wouldWrite) throw new UserError('Standard input cannot be fixed. Save it, and give that file.');
}

async function readInput(): Promise<Uint8Array> {
  return Buffer.concat(await readPipe(process.stdin, 'Standard input'));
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
