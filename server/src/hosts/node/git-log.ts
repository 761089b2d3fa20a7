import type { Uri } from '../../base/uri';
import { git } from './git-process';

export interface Commit {
  /** A W3C date and time. */
  readonly date: string;
  readonly changes: readonly FileChange[];
}

/** The ids of the file's content before and after; a file that is not there has none. */
export interface FileChange {
  /** From the top of the repository. */
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** No field of a change starts with a slash, so this marks a commit's own line. */
const DATE_MARK = '/';
const FORMAT = ['-z', '--raw', '--no-abbrev', '--no-renames', '--no-show-signature', `--format=${DATE_MARK}%cI`];

/**
 * The commits that touch the folder, or all, the newest first and with every file that they change.
 * A merge changes only what differs from all its parents.
 */
export async function* commitsIn(
  folder: Uri,
  scope: 'folder' | 'repository',
  signal?: AbortSignal,
): AsyncGenerator<Commit> {
  const args = ['log', ...FORMAT, '--root', '-c', ...(scope === 'folder' ? ['--full-diff', '--', '.'] : [])];
  let commit: { date: string; changes: FileChange[] } | undefined;
  let ids: (string | undefined)[] | undefined;
  for await (const field of git(folder, args, signal)) {
    const text = field.replace(/^\n/, '');
    if (ids) {
      commit?.changes.push({ path: field, before: ids[0], after: ids.at(-1) });
      ids = undefined;
    } else if (text.startsWith(':')) {
      ids = text.match(/\b[\da-f]{40,}\b/g)?.map((id) => (/^0+$/.test(id) ? undefined : id));
    } else if (text.startsWith(DATE_MARK)) {
      if (commit) yield commit;
      // Git writes UTC as +00:00 or as Z, by its version.
      commit = { date: text.slice(DATE_MARK.length).trim().replace('+00:00', 'Z'), changes: [] };
    }
  }
  if (commit) yield commit;
}
