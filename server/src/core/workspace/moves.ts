/** Files as they will be once some are renamed, moved or deleted. */
import { ignoringUserError } from '../../base/errors';
import { join, nameUnder, type Uri } from '../../base/uri';
import type { FolderEntry, Workspace } from './workspace';

/** Of a file or a folder. A deletion leads nowhere. */
export interface FileMove {
  readonly from: Uri;
  readonly to: Uri | undefined;
}

/** Where a file will be, which is nowhere if it is deleted. */
export function movedUri(uri: Uri, moves: readonly FileMove[]): Uri | undefined {
  for (const { from, to } of moves) {
    const name = nameUnder(from, uri);
    if (name !== undefined) return to && join(to, name);
  }
  return uri;
}

/** For reading only. */
export function withMoves(workspace: Workspace, moves: readonly FileMove[]): Workspace {
  const backwards = moves.flatMap(({ from, to }) => (to ? { from: to, to: from } : []));
  const originOf = (uri: Uri): Uri => movedUri(uri, backwards) ?? uri;

  async function list(folder: Uri): Promise<FolderEntry[]> {
    const origin = originOf(folder);
    const present = (await ignoringUserError(() => workspace.list(origin))) ?? [];
    const entries = present.filter(({ name }) => movedUri(join(origin, name), moves) === join(folder, name));
    for (const { from, to } of moves) {
      const [name, below] = (to && nameUnder(folder, to)?.split('/')) ?? [];
      if (!name) continue;
      entries.push({ name, kind: below !== undefined || (await workspace.stat(from))?.isFolder ? 'folder' : 'file' });
    }
    return entries;
  }
  return {
    list,
    stat: (uri) => workspace.stat(originOf(uri)),
    read: (uri, scratch) => workspace.read(originOf(uri), scratch),
    realUri: (uri) => Promise.resolve(uri),
    now: () => workspace.now(),
  };
}
