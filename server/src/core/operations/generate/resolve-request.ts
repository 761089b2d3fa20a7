/** From what the user named to a request for Generate: which folder, which file, and where it may write. */
import { ignoringUserError, UserError } from '../../../base/errors';
import { dirname, innermostFolder, isWithin, pathOf, type Uri } from '../../../base/uri';
import { GENERATE_FORMATS } from '../../../protocol/formats';
import { findConfig } from '../../settings/config';
import type { Schema, Settings } from '../../settings/settings';
import { parseSource } from '../../settings/sources';
import { isBuildFolder } from '../../site/locate/roots';
import { findProject } from '../../site/projects';
import { SiteCache } from '../../site/site-cache';
import { rootWithoutPages } from '../../site/sitemaps';
import { baseFolderFor, resolveOption, type CommandContext, type Project } from '../context';
import { siteOfFile } from '../reading';
import { FLAG, readOptions, settingsFor, TEXT, TEXTS } from '../settings';
import { findSiteFolders, findSites } from './discovery';
import type { GenerateOptions, GenerateRequest } from './request';
import { classifySources, firstFolderOf, type ResolvedSource } from './sources';

const OPTIONS: Record<keyof GenerateOptions, Schema> = {
  sources: TEXTS,
  input: TEXT,
  root: TEXT,
  baseUrl: TEXT,
  out: TEXT,
  previous: TEXT,
  format: { type: 'string', enum: GENERATE_FORMATS },
  gzip: FLAG,
  overwrite: FLAG,
  prune: FLAG,
  dryRun: FLAG,
  check: FLAG,
  drop: TEXTS,
  keep: TEXTS,
  skip: TEXTS,
};

/** `target` is the site's folder or, in an editor, its sitemap. */
export async function requestOf(target: Uri | undefined, context: CommandContext): Promise<GenerateRequest> {
  const { workspace, folders, workingFolder } = context;
  const options = readOptions<GenerateOptions>(context, OPTIONS);
  const isFile = target && !workingFolder && (await workspace.stat(target))?.isFolder === false;
  const [folder, file] = isFile ? [undefined, target] : [target, undefined];
  const near = folder ?? (file && dirname(file)) ?? workingFolder ?? folders[0];
  if (!near) throw new UserError('Open a folder first: there is no workspace to search.', 'openFolder');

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
  // The `sources` setting stays as it is stored, since it tells which tables the stored answers are about.
  const withoutSources = { ...context, options: { ...context.options, sources: undefined } };
  const settings = await settingsFor(named ?? workingFolder ?? root, withoutSources);
  const config = workingFolder && (await findConfig(workspace, workingFolder));
  const outside = file && !innermostFolder(folders, file) ? near : undefined;
  const writable = [...folders, workingFolder, config && dirname(config), named, out, out && dirname(out), outside];
  return {
    ...options,
    sources: chosen.length > 0 ? chosen : [{ kind: 'folder', uri: root }],
    root,
    out: out ?? file,
    // An address that comes with the command is that of the command's folder, whatever root the settings have.
    settings: { ...settings, root: rootOption ?? (options.baseUrl && settings.root ? root : settings.root) },

    writable: writable.filter((place) => place !== undefined),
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

/** The site's folder where the user named none: a terminal's own, or the only site in an editor. */
async function usualRoot(near: Uri, file: Uri | undefined, context: CommandContext): Promise<Uri> {
  if (file) {
    const cache = new SiteCache(context.workspace, context.task);
    const settings = await settingsFor(near, context);
    return (await ignoringUserError(() => siteOfFile(cache, file, settings)))?.root ?? near;
  }
  if (context.workingFolder) return (await settingsFor(near, context)).root ?? (await requireSite(near, context));
  const [site, other] = await findSites(context);
  if (!site) throw new UserError('Found no HTML pages in this workspace. Build the site first.');
  if (other && !(await settingsFor(near, context)).root)
    throw new UserError(
      'Several folders have HTML pages. Name the one that is deployed, or set sitemap.root.',
      'settings',
      'sitemap.root',
    );
  return site.uri;
}

/** The folder above a build or a project is no site: the name of that folder would end up in every URL. */
async function requireSite(folder: Uri, { workspace, task }: CommandContext): Promise<Uri> {
  const cache = new SiteCache(workspace, task);
  const project = await findProject(cache, folder);
  if (project && !project.isUnread) return folder;
  const { tree } = cache;
  const has = (name: string): Promise<boolean> => tree.hasFile(folder, name);
  // A bundler such as Vite keeps the source of the home page beside its build.
  const isSource = (await has('package.json')) && (await has('dist/index.html'));
  if ((await has('sitemap.xml')) || (!isSource && (await has('index.html')))) return folder;
  for (const { uri, framework } of await findSiteFolders(folder, workspace, task)) {
    if (framework)
      throw new UserError(`This folder has no home page, but there is a project in ${pathOf(uri)}. Name that folder.`);
    if (!isBuildFolder(uri) || !(await tree.hasFile(uri, 'index.html'))) continue;
    const doubt = isSource ? 'is a project, and is built into' : 'has no home page, but there is one in';
    throw new UserError(`This folder ${doubt} ${pathOf(uri)}. Name the folder that is deployed, or set root.`);
  }
  return folder;
}
