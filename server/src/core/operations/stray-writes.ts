import { UserError } from '../../base/errors';
import { nameUnder, pathOf, type Uri } from '../../base/uri';
import type { Workspace } from '../workspace/workspace';
import type { Project } from './context';
import { filesChangedBy, type Plan } from './plan';

/** Only what the user `named` may lead out of the project. A file that a setting or a link leads to may not. */
export function refuseStrayWrites(plan: Plan, named: readonly (Uri | undefined)[], project: Project): Promise<void> {
  const writable = [...project.folders, project.workingFolder, ...named].filter((place) => place !== undefined);
  return refuseOutside(filesChangedBy(plan), writable, project.workspace);
}

/** Symbolic links are followed, since they come with a repository as its settings do. */
export async function refuseOutside(
  uris: readonly Uri[],
  writable: readonly Uri[],
  workspace: Workspace,
): Promise<void> {
  const realPlaces = await Promise.all(writable.map((place) => workspace.realUri(place)));
  for (const uri of uris) {
    const real = await workspace.realUri(uri);
    if (realPlaces.some((place) => nameUnder(place, real) !== undefined)) continue;
    throw new UserError(
      `This would write ${pathOf(real)}, which is outside the project. Name it in the command if you mean it.`,
    );
  }
}
