import { basename, dirname, type Uri } from '../../base/uri';
import type { Git } from '../../core/workspace/git';
import { collect } from '../../core/workspace/text-file';
import { lastChanges } from './git-dates';
import { moves } from './git-moves';
import { git } from './git-process';

/** Running git runs what a repository configures, so a frontend offers it only where the user trusts the folder. */
export const nodeGit: Git = {
  lastChanges,
  moves,
  ignores,
  openRevision: async (...args) => (await import('./git-revision')).openRevision(...args),
};

async function ignores(file: Uri): Promise<boolean> {
  const args = ['check-ignore', '--', `./${basename(file)}`];
  return (await collect(git(dirname(file), args))).length > 0;
}
