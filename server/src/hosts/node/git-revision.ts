/** Reads a repository's files as they are in a revision, without checking it out. */

import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { keepUserError, UserError } from '../../base/errors';
import { remember } from '../../base/memo';
import { basename, dirname, fileUri, isWithin, nameUnder, pathOf, type Uri } from '../../base/uri';
import { quote } from '../../base/words';
import type { GitRevision, RevisionEntry } from '../../core/workspace/git';
import { startGit } from './git-process';

interface TreeEntry extends RevisionEntry {
  readonly id: string;
}

type Tree = ReadonlyMap<string, TreeEntry>;

const TREE_LINE = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s;
const LINK_MODE = '120000';

export async function openRevision(folder: Uri, revision: string, signal: AbortSignal): Promise<GitRevision> {
  const run = (...args: string[]): AsyncGenerator<Uint8Array> => outputOf(folder, args, signal);
  const top = fileUri((await text(run('rev-parse', '--show-toplevel'))).replace(/\r?\n$/, ''));
  const topId = await text(run('rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{tree}`)).catch(
    (error: unknown) => {
      keepUserError(error);
      throw new UserError(
        `Git has no revision ${quote(revision)} here. A shallow clone, as in CI, must fetch it first.`,
      );
    },
  );

  const trees = new Map<string, Promise<Tree>>();
  async function treeAt(uri: Uri): Promise<Tree> {
    const entry = await entryAt(uri);
    if (entry?.kind !== 'folder') return new Map<string, TreeEntry>();
    return remember(trees, entry.id, async (id): Promise<Tree> =>
      parseTree(await text(run('ls-tree', '--full-tree', '-z', '-l', id))),
    );
  }
  async function entryAt(uri: Uri): Promise<TreeEntry | undefined> {
    if (nameUnder(top, uri) === '') return { name: '', kind: 'folder', id: topId.trim(), size: 0 };
    return isWithin(top, uri) ? (await treeAt(dirname(uri))).get(basename(uri)) : undefined;
  }

  return {
    top,
    entriesOf: treeAt,
    async *read(uri) {
      const entry = await entryAt(uri);
      if (entry?.kind === 'file') {
        yield* run('cat-file', 'blob', entry.id);
        return;
      }
      const cause = entry ? `it is a ${entry.kind}` : 'it was not committed';
      throw new UserError(`Cannot read ${pathOf(uri)}: ${cause}.`);
    },
  };
}

/** A submodule's files are in another repository, so it is left out. */
function parseTree(listing: string): Tree {
  const tree = new Map<string, TreeEntry>();
  for (const line of listing.split('\0')) {
    const [, mode, type, id = '', size, name = ''] = TREE_LINE.exec(line) ?? [];
    if (type === 'tree') tree.set(name, { name, kind: 'folder', id, size: 0 });
    if (type === 'blob') tree.set(name, { name, kind: mode === LINK_MODE ? 'link' : 'file', id, size: Number(size) });
  }
  return tree;
}

/** The stream throws at its end if git failed: a file that is cut short must not pass for a whole one. */
async function* outputOf(folder: Uri, args: readonly string[], signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const child = await startGit(folder, args, signal);
  const failure = Promise.all([once(child, 'close'), text(child.stderr)]).then(
    ([[status], complaint]) => (status === 0 ? undefined : complaint.replace(/^fatal: |\n.*/gs, '')),
    () => 'it is not installed',
  );
  try {
    yield* child.stdout as AsyncIterable<Uint8Array>;
    const cause = await failure;
    signal.throwIfAborted();
    if (cause !== undefined) throw new UserError(`Git cannot read the revision: ${cause}.`);
  } finally {
    child.kill();
  }
}
