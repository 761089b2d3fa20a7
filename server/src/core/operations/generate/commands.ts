/** From what the user named to a request for Generate: which folder, which file, and where it may write. */
import { findConfig } from '../../settings/config';
import type { Schema, Settings } from '../../settings/settings';
import { parseSource } from '../../settings/sources';
import { isBuildFolder } from '../../site/address';
import { FolderTree } from '../../site/folder-tree';
import { SiteCache } from '../../site/site-cache';
import { rootWithoutPages } from '../../site/without-pages';
import { ignoringUserError, UserError } from '../../workspace/errors';
import { dirname, innermostFolder, isWithin, pathOf, type Uri } from '../../workspace/uri';
import { refuseOutOfBounds } from '../bounds';
import { baseFolderFor, resolveOption, type CommandContext, type Project } from '../context';
import type { CommandPlan } from '../plan';
import { siteOfFile } from '../reading';
import { FLAG, readOptions, settingsFor, TEXT } from '../settings';
import {
  countPages,
  describeSite,
  describeSiteWithoutPages,
  findSiteFolders,
  siteAbove,
  siteFolder,
  type SiteDescription,
  type SiteFolder,
} from './discovery';
import { planGenerate } from './plan';
import { describeChanges, type GenerateSummary } from './report';
import { OUTPUT_FORMATS, type GenerateFlags, type GenerateRequest } from './request';
import { classifySources, firstFolderOf, nameOfSource, type ResolvedSource } from './sources';

export type GeneratePlan = CommandPlan<{ readonly report: GenerateSummary; readonly root: Uri }>;

export interface GenerateOptions extends Omit<GenerateFlags, 'out'> {
  readonly out?: string;
  /** In place of the setting. */
  readonly sources?: readonly string[];
  /** The text of the table that the source `-` stands for, where there is no standard input. */
  readonly input?: string;
  readonly root?: string;
  readonly baseUrl?: string;
  /** The URLs in doubt that the user has ticked. */
  readonly drop?: readonly string[];
  /** The URLs whose drop, and those whose addition, the user has declined. */
  readonly keep?: readonly string[];
  readonly skip?: readonly string[];
}

const OPTIONS: Record<keyof GenerateOptions, Schema> = {
  sources: { type: 'array', items: TEXT },
  input: TEXT,
  root: TEXT,
  baseUrl: TEXT,
  out: TEXT,
  format: { type: 'string', enum: OUTPUT_FORMATS },
  gzip: FLAG,
  overwrite: FLAG,
  prune: FLAG,
  dryRun: FLAG,
  check: FLAG,
  drop: { type: 'array', items: TEXT },
  keep: { type: 'array', items: TEXT },
  skip: { type: 'array', items: TEXT },
};

/** `target` is the site's folder or, in an editor, its sitemap. */
export async function generate(target: Uri | undefined, context: CommandContext): Promise<GeneratePlan> {
  return planFor(await requestOf(target, context), context);
}

/** After a page is saved. It creates no sitemap, drops no entry, and leaves alone the files in the option `unsaved`. */
export async function updateForPage(page: Uri, context: CommandContext): Promise<GeneratePlan | undefined> {
  const { unsaved = [] } = readOptions<{ unsaved: string[] }>(context, { unsaved: { type: 'array', items: TEXT } });
  const project = innermostFolder(context.folders, page);
  const root =
    project && (await siteAbove(page, project, await settingsFor(dirname(page), context), context.workspace));
  if (!root) return undefined;
  const settings = await settingsFor(root, context);
  // Whatever the `sources` setting says, a save reads no table and requests nothing.
  const sources = [{ kind: 'folder', uri: root } as const];
  const plan = await planFor({ sources, root, settings, only: page, bounds: context.folders }, context);
  const changed = [...plan.writes.map(({ uri }) => uri), ...plan.removals];
  const spared = changed.find((uri) => unsaved.some((file) => resolveOption(file, root, context) === uri));
  if (spared) throw new UserError(`${pathOf(spared)} has unsaved changes, so it was not updated.`);
  return plan;
}

/**
 * For each of the editor's folders, its `sources` or `root` setting and then what looks like a site. Beside those, only sites
 * with settings of their own count, unless the option `all` is given.
 */
export async function findSites(context: CommandContext): Promise<SiteFolder[]> {
  const { workspace, folders, task, options } = context;
  const sites: SiteFolder[] = [];
  for (const folder of folders) {
    const { root, sources } = await settingsFor(folder, context);
    // It comes back as the user's own choice, which may lie anywhere.
    if (root) await refuseOutOfBounds([root], folders, workspace);
    if (sources.length > 0) {
      const names = (await classifySources(sources, workspace)).map(nameOfSource);
      sites.push({ uri: folder, pageCount: 0, hasSitemap: true, sources: names });
    } else if (root) {
      sites.push(await siteFolder(root, await countPages(root, workspace, task), workspace));
    }
    for (const site of await findSiteFolders(folder, workspace, task)) {
      if (site.uri === root && (sources.length === 0 || !options.all)) continue;
      if ((!root && sources.length === 0) || options.all || (await settingsFor(site.uri, context)).root === site.uri)
        sites.push(site);
    }
  }
  return sites;
}

export async function describe(target: Uri | undefined, context: CommandContext): Promise<SiteDescription> {
  const { sources, root, settings } = await requestOf(target, context);
  if (firstFolderOf(sources)) return describeSite(root, settings, context.workspace, context.task);
  return describeSiteWithoutPages(root, await settingsFor(root, { ...context, options: {} }), context.workspace);
}

async function requestOf(target: Uri | undefined, context: CommandContext): Promise<GenerateRequest> {
  const { workspace, folders, workingFolder } = context;
  const options = readOptions<GenerateOptions>(context, OPTIONS);
  const isFile = target && !workingFolder && (await workspace.stat(target))?.isFolder === false;
  const [folder, file] = isFile ? [undefined, target] : [target, undefined];
  const near = folder ?? (file && dirname(file)) ?? workingFolder ?? folders[0];
  if (!near) throw new UserError('Open a folder first: there is no workspace to search.');

  const rootOption = resolveOption(options.root, near, context);
  const out = resolveOption(options.out, near, context);
  const given = await classifySources(
    options.sources?.map((text) => parseSource(text, baseFolderFor(near, context))) ?? [],
    workspace,
  );
  const named = firstFolderOf(given) ?? folder ?? rootOption;
  const nearby = await settingsFor(named ?? near, context);
  // The `sources` setting is about the site in `root`.
  const isOtherSite = file && nearby.root && !isWithin(nearby.root, file);
  const chosen = given.length > 0 || isOtherSite ? given : await configuredSources(nearby, folder, context);
  const withoutPages = async (): Promise<Uri> =>
    rootOption ??
    (folder && !folders.includes(folder) ? folder : nearby.root) ??
    rootWithoutPages(new SiteCache(workspace, context.task, {}, false), near, out ?? file, nearby);
  const root =
    chosen.length > 0
      ? (firstFolderOf(chosen) ?? (await withoutPages()))
      : (named ?? (await usualRoot(near, file, context)));
  const settings = await settingsFor(named ?? workingFolder ?? root, context);
  const config = workingFolder && (await findConfig(workspace, workingFolder));
  const outside = file && !innermostFolder(folders, file) ? near : undefined;
  const bounds = [...folders, workingFolder, config && dirname(config), named, out, out && dirname(out), outside];
  return {
    ...options,
    sources: chosen.length > 0 ? chosen : [{ kind: 'folder', uri: root }],
    root,
    out: out ?? file,
    // An address that comes with the command is that of the command's folder, whatever root the settings have.
    settings: { ...settings, root: rootOption ?? (options.baseUrl ? root : settings.root) },

    bounds: bounds.filter((bound) => bound !== undefined),
  };
}

/** A folder that the user points at is itself the source, unless it is the site that the setting is about. */
async function configuredSources(
  { sources, root }: Settings,
  folder: Uri | undefined,
  { workspace, folders }: Project,
): Promise<ResolvedSource[]> {
  const all = await classifySources(sources, workspace);
  const isMeant = !folder || folder === root || folder === firstFolderOf(all) || folders.includes(folder);
  return isMeant ? all : [];
}

/** Where the user named no folder. A terminal is in one, and an editor must have just one site. */
async function usualRoot(near: Uri, file: Uri | undefined, context: CommandContext): Promise<Uri> {
  if (file) {
    const cache = new SiteCache(context.workspace, context.task);
    const settings = await settingsFor(near, context);
    return (await ignoringUserError(() => siteOfFile(cache, file, settings)))?.root ?? near;
  }
  if (context.workingFolder) return (await settingsFor(near, context)).root ?? (await requireSite(near, context));
  const [site, other] = await findSites(context);
  if (!site) throw new UserError('Found no HTML pages in this workspace. Build the site first.');
  if (other)
    throw new UserError('Several folders have HTML pages. Name the one that is deployed, or set sitemap.root.');
  return site.uri;
}

/** A project is no site: the name of its build folder would end up in every URL. */
async function requireSite(folder: Uri, { workspace, task }: CommandContext): Promise<Uri> {
  const tree = new FolderTree(workspace);
  const has = (name: string): Promise<boolean> => tree.hasFile(folder, name);
  // A bundler such as Vite keeps the source of the home page beside its build.
  const isSource = (await has('package.json')) && (await has('dist/index.html'));
  if ((await has('sitemap.xml')) || (!isSource && (await has('index.html')))) return folder;
  for (const { uri } of await findSiteFolders(folder, workspace, task)) {
    if (!isBuildFolder(uri) || !(await tree.hasFile(uri, 'index.html'))) continue;
    const doubt = isSource ? 'is a project, and is built into' : 'has no home page, but there is one in';
    throw new UserError(`This folder ${doubt} ${pathOf(uri)}. Name the folder that is deployed, or set root.`);
  }
  return folder;
}

async function planFor(request: GenerateRequest, context: CommandContext): Promise<GeneratePlan> {
  const { check, dryRun } = readOptions<GenerateOptions>(context, OPTIONS);
  const { report, ...plan } = await planGenerate(request, context);
  const hasChanges = plan.writes.length + plan.removals.length > 0;
  const summarise: GeneratePlan['summarise'] = (isDryRun) => {
    const [name, contents] = [pathOf(report.main), describeChanges(report)];
    const verb = report.existed ? (isDryRun ? 'Would update' : 'Updated') : isDryRun ? 'Would write' : 'Wrote';
    const done = hasChanges ? `${verb} ${name}: ${contents}.` : `${name} is unchanged, with ${contents}.`;
    return { summary: check ? staleness(report) : done, warnings: report.warnings, report, root: request.root };
  };
  return { ...plan, ...(check && !dryRun && { writes: [], removals: [] }), summarise };
}

function staleness(report: GenerateSummary): string {
  const [name, contents] = [pathOf(report.main), describeChanges(report)];
  if (!report.existed) return `${name} does not exist. It would have ${contents}.`;
  if (report.isCutShort && !report.isStale) return `It is not known whether ${name} is up to date.`;
  return report.isStale ? `${name} is stale. An update would give it ${contents}.` : `${name} is up to date.`;
}
