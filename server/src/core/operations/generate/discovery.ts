/** What the editor's prompts offer: the folders that may be a site, and what is known of one. */

import { ignoringUserError } from '../../../base/errors';
import type { Task } from '../../../base/task';
import { ancestorsOf, basename, dirname, foldersOf, isWithin, join, type Uri } from '../../../base/uri';
import { isPageName, PUBLIC_FOLDERS, CONFIG_NAME, isSitemapName } from '../../../protocol/file-kinds';
import type { Settings } from '../../settings/settings';
import { BUILD_FOLDERS, isBuildFolder } from '../../site/locate/roots';
import { FolderTree } from '../../site/folder-tree';
import { projectToList, siteInFolder } from '../../site/locate';
import { findProject, isSourceOf, projectsAmong } from '../../site/projects';
import { SiteCache } from '../../site/site-cache';
import { requirePages } from '../../sources/folder';
import { hiddenBuildsAmong, walk, type FolderContents } from '../../workspace/walk';
import type { Workspace } from '../../workspace/workspace';
import type { CommandContext } from '../context';
import { settingsFor } from '../settings';
import { refuseOutside } from '../stray-writes';
import { refuseUnreadProject } from './project';
import { classifySources, nameOfSource } from './sources';

export interface SiteFolder {
  readonly uri: Uri;
  readonly pageCount: number;
  readonly hasSitemap: boolean;
  /** Every other folder with pages is a part of this site, or what it is built from. */
  readonly isOnlySite?: boolean;
  /** For a project, whose pages are its routes. */
  readonly framework?: string;
  /** The names of what the `sources` setting has it read, in place of its pages. */
  readonly sources?: readonly string[];
}

export interface SiteDescription {
  readonly root: Uri;
  /** Whether its pages are files. If not, they come from a table or a crawl. */
  readonly hasPages: boolean;
  /** From the settings, or else a guess. */
  readonly baseUrl: string | undefined;
  /** Where a guess comes from, worded to follow "from". */
  readonly source: string | undefined;
  readonly isConfigured: boolean;
  /** Whether remembering the folder and its address would add to the settings, and replace nothing. */
  readonly canRemember: boolean;
  /** The site's folder, if it has to be named in `sources` for Update to read its pages beside another source. */
  readonly folderToName: Uri | undefined;
  /** The names of the outputs that are there already. */
  readonly outputs: readonly string[];
}

const OUTPUT_NAMES = ['sitemap.xml', 'sitemap.xml.gz', 'sitemap.txt', 'sitemap.html'];

/**
 * For each of the editor's folders, its `sources` or `root` setting and then what looks like a site. Beside those,
 * only other sites with a sitemap or settings of their own count, unless the option `all` is given.
 */
export async function findSites(context: CommandContext): Promise<SiteFolder[]> {
  const { workspace, folders, task, options } = context;
  const sites: SiteFolder[] = [];
  for (const folder of folders) {
    const { root, sources } = await settingsFor(folder, context);
    // A folder that is offered comes back as the user's own choice, which may be written to wherever it lies.
    if (root) await refuseOutside([root], folders, workspace);
    if (sources.length > 0) {
      const names = (await classifySources(sources, workspace)).map(nameOfSource);
      sites.push({ uri: folder, pageCount: 0, hasSitemap: true, sources: names });
    } else if (root) {
      sites.push(await siteFolder(root, await countPages(root, workspace, task), workspace));
    }
    for (const site of await findSiteFolders(folder, workspace, task)) {
      if (site.uri === root && (sources.length === 0 || !options.all)) continue;
      const isWanted =
        (!root && sources.length === 0) || Boolean(options.all) || (site.hasSitemap && isApart(site.uri, root));
      if (isWanted || (await settingsFor(site.uri, context)).root === site.uri) sites.push(site);
    }
  }
  const [first, ...others] = sites;
  if (!first || first.sources) return sites;
  // Were a folder of pages taken for the site, the name of a build inside it would be in the URLs.
  const isRival = ({ uri }: SiteFolder): boolean =>
    isApart(uri, first.uri) || (!first.framework && isWithin(first.uri, uri) && isBuildFolder(uri));
  if (others.some(isRival)) return sites;
  return [{ ...first, isOnlySite: true }, ...others];
}

/** `public` beside `dist` is the source of that build, and no other site. */
function isApart(folder: Uri, root: Uri | undefined): boolean {
  if (!root || isWithin(root, folder) || isWithin(folder, root)) return false;
  return !isBuildFolder(root) || dirname(folder) !== dirname(root);
}

/** The projects in a folder whose routes can be read, and then the folders of HTML pages outside their source. */
export async function findSiteFolders(top: Uri, workspace: Workspace, task: Task): Promise<SiteFolder[]> {
  const cache = new SiteCache(workspace, task);
  const contents = await walk(workspace, top, task.signal);
  const sites: SiteFolder[] = [];
  let paths = contents.names.filter(isPageName);
  for (const root of await projectsAmong(cache, top, contents.names)) {
    const areSource = await Promise.all(paths.map((path) => isSourceOf(cache, root, join(top, path))));
    paths = paths.filter((_, index) => !areSource[index]);
    const project = await findProject(cache, root);
    if (!project || project.isUnread) continue;
    const site = await siteFolder(project.publicFolder, project.routeCount, workspace);
    sites.push({ ...site, uri: root, framework: project.name });
  }
  // The sitemap in a build is a copy of its project's, and so is not one to update.
  const isCopy = ({ uri }: SiteFolder): boolean => sites.some((site) => site.hasSitemap && isWithin(site.uri, uri));
  const folders = await foldersOfPages(top, paths, contents, workspace, task);
  return [...sites, ...folders.map((folder) => (isCopy(folder) ? { ...folder, hasSitemap: false } : folder))];
}

/**
 * The build folders with pages in a project, and the project itself if it has pages outside them. So too a folder with
 * a config file, and where the project has no page of its own each folder in it, as it may hold `src` or several sites.
 */
async function foldersOfPages(
  project: Uri,
  paths: readonly string[],
  { names, skipped }: FolderContents,
  workspace: Workspace,
  task: Task,
): Promise<SiteFolder[]> {
  const files = new Set(names);
  const counts = new Map<string, number>();
  const hasOwnPage = paths.some((path) => !path.includes('/'));
  const configured = new Set(
    names.filter((name) => lastSegment(name) === CONFIG_NAME).map((name) => foldersOf(name)[0]),
  );
  for (const path of paths) {
    const folders = foldersOf(path);
    const build = buildAmong(folders, files);
    const name = build ?? folders.find((folder) => configured.has(folder)) ?? (hasOwnPage ? undefined : folders.at(-1));
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
    if (!build) counts.set('', paths.length);
  }
  for (const build of hiddenBuildsAmong(skipped)) {
    const pageCount = await countPages(join(project, build), workspace, task);
    if (pageCount > 0) counts.set(build, pageCount);
  }

  // A project with a home page of its own is most likely the site.
  const ownRank = paths.includes('index.html') && !counts.has('dist') ? -1 : Infinity;
  const rank = (name: string): number =>
    name ? [...BUILD_FOLDERS, lastSegment(name)].indexOf(lastSegment(name)) : ownRank;
  const ranked = [...counts].sort(([a], [b]) => rank(a) - rank(b));
  return Promise.all(ranked.map(([name, pageCount]) => siteFolder(join(project, name), pageCount, workspace)));
}

/**
 * The outermost folder with a build's name, as `dist/docs` is a section of `dist`. But in `docs/build` or `www/public`
 * the outer one is the project: it has a manifest, or it lacks the home page that the inner one has.
 */
function buildAmong(innermostFirst: readonly string[], files: ReadonlySet<string>): string | undefined {
  const named = innermostFirst.filter((folder) => BUILD_FOLDERS.includes(lastSegment(folder)));
  const hasHomePage = (folder: string): boolean => files.has(`${folder}/index.html`);
  return named.findLast((folder, index) => {
    const holdsBuild = named.slice(0, index).some((inner) => lastSegment(inner) !== 'docs' && hasHomePage(inner));
    return !holdsBuild || (hasHomePage(folder) && !files.has(`${folder}/package.json`));
  });
}

async function countPages(folder: Uri, workspace: Workspace, task: Task): Promise<number> {
  return (await ignoringUserError(() => walk(workspace, folder, task.signal)))?.names.filter(isPageName).length ?? 0;
}

async function siteFolder(uri: Uri, pageCount: number, workspace: Workspace): Promise<SiteFolder> {
  return { uri, pageCount, hasSitemap: await hasSitemap(uri, workspace) };
}

export async function describeSiteInFolder(
  root: Uri,
  settings: Settings,
  workspace: Workspace,
  task: Task,
): Promise<SiteDescription> {
  const cache = new SiteCache(workspace, task);
  const project = await projectToList(cache, root, settings);
  if (project) refuseUnreadProject(project);
  else await requirePages(cache, root);
  const site = await siteInFolder(cache, root, settings);
  const outputs = await outputsIn(site.root, workspace);
  const isConfigured = site.configured.address !== undefined;
  const isUnnamed = settings.sources.length > 0 && !settings.sources.some((each) => 'uri' in each && each.uri === root);
  const folderToName = settings.root === root && isUnnamed ? root : undefined;
  const canRemember =
    settings.root === root
      ? !isConfigured || isUnnamed
      : !settings.root || !(isWithin(root, settings.root) || isWithin(settings.root, root));
  const { url, evidence } = site.address ?? site.suggestion ?? {};
  return {
    root,
    hasPages: true,
    outputs,
    isConfigured,
    canRemember,
    folderToName,
    baseUrl: url?.href,
    source: isConfigured ? undefined : evidence,
  };
}

/** For pages that are not files. A project's first sitemap goes where its framework serves files from. */
export async function describeSiteWithoutPages(
  found: Uri,
  settings: Settings,
  { workspace, task }: CommandContext,
): Promise<SiteDescription> {
  const outputs = await outputsIn(found, workspace);
  const entries = settings.root || outputs.length > 0 ? undefined : await new FolderTree(workspace).entriesOf(found);
  const root = join(found, PUBLIC_FOLDERS.find((name) => entries?.get(name) === 'folder') ?? '');
  const canRemember = !settings.root && settings.sources.length === 0;
  const isRead = settings.sources.length === 0 && (outputs.length > 0 || settings.root !== undefined);
  const folderToName = isRead ? await folderWithPages(root, settings, workspace, task) : undefined;
  return {
    root,
    hasPages: false,
    outputs,
    canRemember,
    folderToName,
    isConfigured: false,
    baseUrl: undefined,
    source: undefined,
  };
}

/** A project's pages are its routes, and its public folder may hold none. */
async function folderWithPages(
  root: Uri,
  settings: Settings,
  workspace: Workspace,
  task: Task,
): Promise<Uri | undefined> {
  const project = await projectToList(new SiteCache(workspace, task), root, settings);
  if (project) return project.isUnread ? undefined : project.folder;
  return (await countPages(root, workspace, task)) > 0 ? root : undefined;
}

async function outputsIn(folder: Uri, workspace: Workspace): Promise<string[]> {
  return (await new FolderTree(workspace).filesIn(folder, (name) => OUTPUT_NAMES.includes(name))).map(basename);
}

/** The folder of the site that a page is in, if it has a sitemap: `root`, its project's, or the nearest above within `project`. */
export async function siteAbove(
  page: Uri,
  project: Uri,
  { root }: Settings,
  workspace: Workspace,
): Promise<Uri | undefined> {
  const own = await projectToList(new SiteCache(workspace), dirname(page), { root, baseUrl: undefined });
  const isOwn = own && !own.isUnread && (!root || isWithin(root, own.publicFolder));
  if (isOwn) return (await hasSitemap(own.publicFolder, workspace)) ? own.folder : undefined;
  if (!isPageName(page)) return undefined;
  const folders = root ? [root] : ancestorsOf(dirname(page)).filter((folder) => isWithin(project, folder));
  for (const folder of folders) if (isWithin(folder, page) && (await hasSitemap(folder, workspace))) return folder;
  return undefined;
}

async function hasSitemap(folder: Uri, workspace: Workspace): Promise<boolean> {
  return (await new FolderTree(workspace).filesIn(folder, isSitemapName)).length > 0;
}

function lastSegment(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}
