import type { Uri } from '../../base/uri';
import { git } from './git-process';

/** Only a file with the very same content counts as moved: two pages of one template are alike enough for git's guess. */
const MOVES = ['-z', '--name-status', '--relative', '--find-renames=100%', '--diff-filter=RD'];

export async function moves(folder: Uri, signal?: AbortSignal): Promise<Map<string, string>> {
  /** Where each path ended up, or `undefined` if its file was deleted. */
  const ends = new Map<string, string | undefined>();
  const staged = ['diff', '--cached', ...MOVES];
  const committed = ['log', '--format=', '--no-show-signature', ...MOVES, '--', '.'];
  // A build folder that git ignores is spared the walk through history.
  for (const args of (await tracksAny(folder, signal)) ? [staged, committed] : []) {
    let fields: string[] = [];
    for await (const field of git(folder, args, signal)) {
      fields.push(field.normalize());
      const [status = '', from = '', to] = fields;
      if (fields.length < (status.includes('R') ? 3 : 2)) continue;
      // The newest changes come first, so the later moves of `to` are known.
      if (!ends.has(from)) ends.set(from, to !== undefined && ends.has(to) ? ends.get(to) : to);
      fields = [];
    }
  }
  return new Map([...ends].filter((move): move is [string, string] => move[1] !== undefined));
}

async function tracksAny(folder: Uri, signal?: AbortSignal): Promise<boolean> {
  const files = git(folder, ['ls-files', '-z'], signal);
  const first = await files.next();
  await files.return(undefined);
  return !first.done;
}
