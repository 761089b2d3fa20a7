/** What Split, Merge and Convert have in common. */

import { UserError } from '../../../base/errors';
import type { Task } from '../../../base/task';
import { dirname, innermostFolder, pathOf, type Uri } from '../../../base/uri';
import { list } from '../../../base/words';
import type { Settings } from '../../settings/settings';
import type { Workspace } from '../../workspace/workspace';
import { resolveOption, type CommandContext } from '../context';
import type { CommandPlan } from '../plan';
import { FLAG, readOptions, settingsFor, TEXT } from '../settings';
import { refuseStrayWrites } from '../stray-writes';

export interface Job {
  readonly uri: Uri;
  readonly out?: Uri | undefined;
  readonly overwrite?: boolean | undefined;
  /** For Split. By default, the parts are packed if the source is. */
  readonly gzip?: boolean | undefined;
  /** For Split: a part for each top folder of the site. */
  readonly by?: 'section' | undefined;
  readonly settings: Settings;
}

export type RestructurePlan = CommandPlan<{ readonly entryCount: number }>;
type Operation = (job: Job, workspace: Workspace, task: Task, context: CommandContext) => Promise<RestructurePlan>;

/** Makes a command that reads its options and settings, runs the operation, and keeps its writes in the workspace. */
export function restructuring(operation: Operation): (uri: Uri, context: CommandContext) => Promise<RestructurePlan> {
  return async (uri, context) => {
    const job = { ...(await jobOptions(dirname(uri), context)), uri };
    const { out } = job;
    const plan = await operation(job, context.workspace, context.task, context);
    if (innermostFolder(context.folders, uri))
      await refuseStrayWrites(plan, [out ?? uri, dirname(out ?? uri)], context);
    return plan;
  };
}

export async function jobOptions(folder: Uri, context: CommandContext): Promise<Omit<Job, 'uri'>> {
  const schemas = { out: TEXT, gzip: FLAG, overwrite: FLAG, by: { type: 'string', enum: ['section'] } as const };
  const options = readOptions<{ out: string; gzip: boolean; overwrite: boolean; by: 'section' }>(context, schemas);
  return { ...options, out: resolveOption(options.out, folder, context), settings: await settingsFor(folder, context) };
}

const ENDINGS = { xml: '.xml', text: '.txt', csv: '.csv', json: '.json' };

export type ListFormat = keyof typeof ENDINGS;

/** Of these formats, the one that a new file's name asks for. */
export function formatNamedBy<Format extends ListFormat>(uri: Uri, ...formats: Format[]): Format {
  const name = uri.toLowerCase().replace(/\.gz$/, '');
  const format = formats.find((each) => name.endsWith(ENDINGS[each]));
  if (format) return format;
  const endings = formats.map((each) => ENDINGS[each]);
  throw new UserError(
    `The name ${pathOf(uri)} tells no format. End it in ${list(endings, 'or')}, with .gz to pack it.`,
  );
}
