/** Moves a sitemap into the folder that its project's build publishes. */
import { UserError } from '../../base/errors';
import { basename, dirname, join, pathOf, type Uri } from '../../base/uri';
import { findProject } from '../site/projects';
import { SiteCache } from '../site/site-cache';
import { readText } from '../workspace/text-file';
import type { CommandContext } from './context';
import type { CommandPlan } from './plan';
import { refuseStrayWrites } from './stray-writes';
import { TrackedFiles } from './tracked-files';

export async function planMoveToPublic(from: Uri, context: CommandContext): Promise<CommandPlan<{ uri: Uri }>> {
  const tracked = new TrackedFiles(context.workspace);
  const project = await findProject(new SiteCache(context.workspace, context.task), dirname(from));
  const uri = project && join(project.publicFolder, basename(from));
  if (!uri || !project.copies(uri)) throw new UserError(`${pathOf(from)} is in no project with a public folder.`);
  if (!(await tracked.exists(from))) throw new UserError(`${pathOf(from)} is not there. Save it first.`, 'save');
  if (await tracked.exists(uri)) throw new UserError(`${pathOf(uri)} is there already, so nothing was moved.`);
  const plan: CommandPlan<{ uri: Uri }> = {
    writes: [{ uri, content: () => readText(tracked.workspace, from), entryCount: undefined }],
    removals: [from],
    seen: tracked.seen,
    summarise: (isDryRun) => ({
      summary: `${isDryRun ? 'Would move' : 'Moved'} it to ${pathOf(uri)}.`,
      warnings: [],
      uri,
    }),
  };
  await refuseStrayWrites(plan, [], context);
  return plan;
}
