/** Runs commands from their source in the test's own process: starting Node and its HTTP client costs more than a case. */

import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { vi } from 'vitest';
import { addCheckCommand } from '../../server/src/cli/check';
import * as commands from '../../server/src/cli/commands';
import { addGenerateCommand } from '../../server/src/cli/generate';
import { programWith, run } from '../../server/src/cli/program';
import * as streams from '../../server/src/cli/standard-streams';
import { addSubmitCommand } from '../../server/src/cli/submit';
import * as v8Flags from '../../server/src/cli/v8-flags';
import { filesOf } from './files';

const { contextOf, uriOf } = commands;
const { argv } = process;
const project = process.cwd();

/** As `cli`, for `check`, `generate` and `submit`. It changes the working folder, so run one at a time. */
export async function cliInProcess(cwd: string, ...args: string[]) {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  // What a command has left running ends with it, as it would with its process.
  const end = new AbortController();
  const task = { signal: end.signal, report() {} };
  const spies = [
    vi
      .spyOn(commands, 'contextOf')
      .mockImplementation((flags) => ({ ...contextOf(flags), workingFolder: uriOf('.'), task })),
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([]) as never),
    vi.spyOn(streams, 'writeOutput').mockImplementation(async (piece) => void stdout.write(piece)),
    vi.spyOn(streams, 'standardError').mockReturnValue(stderr as never),
    // The command must not end this process, tune it or take its signals.
    vi.spyOn(process, 'exit').mockReturnValue(undefined as never),
    vi.spyOn(v8Flags, 'tuneV8').mockReturnValue(() => undefined),
    vi.spyOn(process, 'once').mockReturnThis(),
  ];
  try {
    process.chdir(cwd);
    process.argv = [process.execPath, 'sitemap-tools', ...args];
    await run(programWith([addCheckCommand, addGenerateCommand, addSubmitCommand]));
    return {
      status: Number(process.exitCode ?? 0),
      stdout: await text(stdout.end()),
      stderr: await text(stderr.end()),
    };
  } finally {
    end.abort();
    process.chdir(project);
    process.argv = argv;
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

export const checkJsonInProcess = async (cwd: string, ...args: string[]) =>
  filesOf(await cliInProcess(cwd, 'check', '--format', 'json', ...args));
