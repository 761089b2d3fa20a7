import { ignoringUserError } from '../../base/errors';
import { isWithin, join, type Uri } from '../../base/uri';
import { pacer } from './turns';
import type { Workspace } from './workspace';

/** A file or folder that the walk did not look into, so nothing is known of what is there. */
export interface Skipped {
  readonly name: string;
  /** `hidden` is `node_modules` or a name with a leading dot; `link` loops, is broken or leaves the root; `source` is a project. */
  readonly cause: 'hidden' | 'link' | 'unreadable' | 'source';
}

export interface FolderContents {
  /** The files at any depth, sorted. */
  readonly names: readonly string[];
  readonly skipped: readonly Skipped[];
}

interface Folder {
  /** Empty for the root, and else ends in a slash. */
  readonly prefix: string;
  readonly real: Uri;
  readonly isLinked: boolean;
}

/** Refuses only if the root itself cannot be read. */
export async function walk(workspace: Workspace, root: Uri, signal?: AbortSignal): Promise<FolderContents> {
  const realRoot = await workspace.realUri(root);
  const folders: Folder[] = [{ prefix: '', real: realRoot, isLinked: false }];
  const names: string[] = [];
  const skipped: Skipped[] = [];
  const pause = pacer(() => signal?.throwIfAborted());

  /** A linked folder's own links to folders could multiply without end. */
  const follow = async (link: Uri, name: string, from: Folder): Promise<void> => {
    const real = await ignoringUserError(() => workspace.realUri(link));
    const isSafe = real && isWithin(realRoot, real) && !isWithin(real, from.real);
    const target = isSafe ? await ignoringUserError(() => workspace.stat(real)) : undefined;
    if (!real || !target || (target.isFolder && from.isLinked)) skipped.push({ name, cause: 'link' });
    else if (target.isFolder) folders.push({ prefix: `${name}/`, real, isLinked: true });
    else names.push(name);
  };

  for (const folder of folders) {
    const { prefix, real, isLinked } = folder;
    const entries = await (prefix ? ignoringUserError(() => workspace.list(real)) : workspace.list(root));
    if (!entries) skipped.push({ name: prefix.slice(0, -1), cause: 'unreadable' });
    for (const entry of entries ?? []) {
      const name = prefix + entry.name;
      if (entry.name.startsWith('.') || entry.name === 'node_modules') skipped.push({ name, cause: 'hidden' });
      else if (entry.kind === 'file') names.push(name);
      else if (entry.kind === 'folder') folders.push({ prefix: `${name}/`, real: join(real, entry.name), isLinked });
      else await follow(join(real, entry.name), name, folder);
    }
    await pause();
  }
  return { names: names.sort(), skipped };
}

/** Generators that build below a dot-folder, which a walk passes over. */
const HIDDEN_BUILDS = new Map([
  ['.vitepress', 'dist'],
  ['.vuepress', 'dist'],
  ['.output', 'public'],
]);

/** Where such builds would be, if they have been made. */
export function hiddenBuildsAmong(skipped: readonly Skipped[]): string[] {
  return skipped.flatMap(({ name }) => {
    const build = HIDDEN_BUILDS.get(name.slice(name.lastIndexOf('/') + 1));
    return build ? `${name}/${build}` : [];
  });
}
