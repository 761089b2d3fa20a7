import { ignoringUserError } from '../../base/errors';
import { concatBytes } from '../../base/strings';
import type { Task } from '../../base/task';
import { join, type Uri } from '../../base/uri';
import { count } from '../../base/words';
import { pacer } from '../workspace/turns';
import type { Workspace } from '../workspace/workspace';
import { isInPartialsFolder } from './not-a-page';
import type { PageSignals, ReadOptions } from './page';

const SMALL_PAGE_BYTES = 2 ** 20;
const MAX_PAGE_BYTES = 64 * 2 ** 20;

/** What each HTML file below `root` says; `undefined` for one that cannot be read. */
export async function readPageFiles(
  workspace: Workspace,
  root: Uri,
  names: readonly string[],
  options: ReadOptions,
  task: Task,
): Promise<Map<string, PageSignals | undefined>> {
  if (names.length === 0) return new Map();
  const { readPartial, readSignals } = await import('./html-reader');
  const pages = new Map<string, PageSignals | undefined>();
  const message = `Reading ${count(names.length, 'page')}`;
  const reading = { ...options, now: workspace.now() };
  const scratch = new Uint8Array(SMALL_PAGE_BYTES);
  const pause = pacer(() => task.signal.throwIfAborted());
  for (const name of names) {
    const bytes = await ignoringUserError(() => bytesOf(workspace, join(root, name), scratch));
    pages.set(name, bytes && (isInPartialsFolder(name) ? readPartial : readSignals)(bytes, reading));
    task.report(message, pages.size / names.length);
    const paused = pause();
    if (paused) await paused;
  }
  return pages;
}

async function bytesOf(workspace: Workspace, uri: Uri, scratch: Uint8Array): Promise<Uint8Array | undefined> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of workspace.read(uri, scratch)) {
    if ((size += piece.length) >= MAX_PAGE_BYTES) return undefined;
    pieces.push(size < scratch.length ? piece : piece.slice());
  }
  return concatBytes(pieces);
}
