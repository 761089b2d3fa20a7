import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { pathOf, type Uri } from '../../base/uri';

export async function startGit(
  folder: Uri,
  args: readonly string[],
  signal?: AbortSignal,
): Promise<ChildProcessWithoutNullStreams> {
  const { spawn } = await import('node:child_process');
  // In a hook these describe the top of the repository, and would misplace `folder`.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const settings = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-c', 'diff.relative=false'];
  return spawn('git', ['-C', pathOf(folder), ...settings, ...args], {
    env,
    signal,
    stdio: 'pipe',
    windowsHide: true,
  });
}

/** The NUL-separated fields that git prints; none if it is not installed or fails. `onError` gets its complaints. */
export async function* git(
  folder: Uri,
  args: readonly string[],
  signal?: AbortSignal,
  onError?: (text: string) => void,
): AsyncGenerator<string> {
  const child = await startGit(folder, args, signal);
  const closed = new Promise((resolve) => child.on('close', resolve).on('error', resolve));
  child.stderr.setEncoding('utf8').on('data', (text: string) => onError?.(text));
  try {
    let rest = '';
    for await (const piece of child.stdout.setEncoding('utf8') as AsyncIterable<string>) {
      const fields = (rest + piece).split('\0');
      rest = fields.pop() ?? '';
      yield* fields;
    }
    await closed;
    signal?.throwIfAborted();
    if (rest) yield rest;
  } finally {
    child.kill();
  }
}
