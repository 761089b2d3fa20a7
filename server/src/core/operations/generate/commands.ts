/** Generate and Update as the frontends call them. */
import { UserError } from '../../../base/errors';
import { remember } from '../../../base/memo';
import { dirname, innermostFolder, pathOf, type Uri } from '../../../base/uri';
import type { FolderEntry } from '../../workspace/workspace';
import { resolveOption, type CommandContext } from '../context';
import type { CommandPlan } from '../plan';
import { FLAG, readOptions, settingsFor, TEXTS } from '../settings';
import { describeSiteInFolder, describeSiteWithoutPages, siteAbove, type SiteDescription } from './discovery';
import { planGenerate } from './plan';
import { describeChanges, explanationLines, type GenerateSummary } from './report';
import type { GenerateRequest } from './request';
import { requestOf } from './resolve-request';
import { firstFolderOf } from './sources';

export interface GeneratePlan extends CommandPlan<{ readonly report: GenerateSummary; readonly root: Uri }> {
  /** The lines that tell what was dropped, kept in doubt and left out, and why. */
  explain(maxForOneReason?: number): string[];
}

export async function generate(target: Uri | undefined, context: CommandContext): Promise<GeneratePlan> {
  // The search for the site's folder and that for its pages go through the same folders.
  const listings = new Map<Uri, Promise<FolderEntry[]>>();
  const list = (folder: Uri): Promise<FolderEntry[]> =>
    remember(listings, folder, () => context.workspace.list(folder));
  const listingOnce = { ...context, workspace: { ...context.workspace, list } };
  return planFor(await requestOf(target, listingOnce), listingOnce);
}

/** After a page is saved. It creates no sitemap, drops no entry, and leaves alone the files in the option `unsaved`. */
export async function updateForPage(page: Uri, context: CommandContext): Promise<GeneratePlan | undefined> {
  const schemas = { unsaved: TEXTS, dryRun: FLAG, check: FLAG };
  const { unsaved = [], ...flags } = readOptions<{ unsaved: string[]; dryRun: boolean; check: boolean }>(
    context,
    schemas,
  );
  const project = innermostFolder(context.folders, page);
  const root =
    project && (await siteAbove(page, project, await settingsFor(dirname(page), context), context.workspace));
  if (!root) return undefined;
  const settings = await settingsFor(root, context);
  // Whatever the `sources` setting says, a save reads no table and requests nothing.
  const sources = [{ kind: 'folder', uri: root } as const];
  const plan = await planFor({ ...flags, sources, root, settings, only: page, writable: context.folders }, context);
  const changed = [...plan.writes.map(({ uri }) => uri), ...plan.removals];
  const spared = changed.find((uri) => unsaved.some((file) => resolveOption(file, root, context) === uri));
  if (spared) throw new UserError(`${pathOf(spared)} has unsaved changes, so it was not updated.`);
  return plan;
}

export async function describeSite(target: Uri | undefined, context: CommandContext): Promise<SiteDescription> {
  const { sources, root, settings } = await requestOf(target, context);
  if (firstFolderOf(sources)) return describeSiteInFolder(root, settings, context.workspace, context.task);
  return describeSiteWithoutPages(root, await settingsFor(root, { ...context, options: {} }), context);
}

async function planFor(request: GenerateRequest, context: CommandContext): Promise<GeneratePlan> {
  const { check, dryRun } = request;
  const { report, ...plan } = await planGenerate(request, context);
  const hasChanges = plan.writes.length + plan.removals.length > 0;
  const summarise: GeneratePlan['summarise'] = (isDryRun) => {
    const [name, contents] = [pathOf(report.main), describeChanges(report)];
    const verb = report.existed ? (isDryRun ? 'Would update' : 'Updated') : isDryRun ? 'Would write' : 'Wrote';
    const done = hasChanges ? `${verb} ${name}: ${contents}.` : `${name} is unchanged, with ${contents}.`;
    return { summary: check ? staleness(report) : done, warnings: report.warnings, report, root: request.root };
  };
  const explain: GeneratePlan['explain'] = (maxForOneReason) => explanationLines(report, maxForOneReason);
  return { ...plan, ...(check && !dryRun && { writes: [], removals: [] }), summarise, explain };
}

function staleness(report: GenerateSummary): string {
  const [name, contents] = [pathOf(report.main), describeChanges(report)];
  if (!report.existed) return `${name} does not exist. It would have ${contents}.`;
  if (report.isCutShort && !report.isStale) return `It is not known whether ${name} is up to date.`;
  return report.isStale ? `${name} is stale. An update would give it ${contents}.` : `${name} is up to date.`;
}
