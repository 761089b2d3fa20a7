/** The site of a *project*: the source of an app, whose pages are routes and whose root is its public folder. */
import { isWithin, type Uri } from '../../../base/uri';
import type { Settings } from '../../settings/settings';
import { keyOfText } from '../../sitemap/url';
import { addressFrom, type Address, type SiteSettings } from '../address';
import { cluesInParts } from '../indexes';
import { LocatedSite } from '../located-site';
import { findProject } from '../projects';
import type { Project } from '../resolution';
import type { SiteCache } from '../site-cache';
import { addressByProjectFiles, placeByRobots } from './by-declaration';
import type { OwnAddress, SitemapUrls } from './by-sitemap';
import { outlineOf, ownFolder, ownOrigin } from './listed-urls';

/** The project around a folder. There is none inside a folder that `root` names, unless the project's public one is in it. */
export async function projectOf(cache: SiteCache, folder: Uri, { root }: SiteSettings): Promise<Project | undefined> {
  const project = cache.hasPages ? await findProject(cache, folder) : undefined;
  const isInNamedRoot = project && root && isWithin(root, folder) && !isWithin(root, project.publicFolder);
  return isInNamedRoot ? undefined : project;
}

/** The project that a folder stands for, when the user names it. A folder inside the public one stands for itself. */
export async function projectToList(
  cache: SiteCache,
  folder: Uri,
  settings: SiteSettings,
): Promise<Project | undefined> {
  const project = await projectOf(cache, folder, settings);
  const isSection = project?.copies(folder) && folder !== project.publicFolder;
  return isSection ? undefined : project;
}

/** A project's build, if `root` names it and it has been made. It is then the site of the project's sitemaps too. */
export async function namedBuildOf(
  { tree }: SiteCache,
  project: Project,
  { root }: SiteSettings,
): Promise<Uri | undefined> {
  const isBuild = root && isWithin(project.folder, root) && !isWithin(root, project.publicFolder);
  return isBuild && (await tree.entriesOf(root)).size > 0 ? root : undefined;
}

/** `file` is the project's sitemap, if it has one. */
export async function siteOfProject(
  cache: SiteCache,
  project: Project,
  file: SitemapUrls | undefined,
  settings: Settings,
): Promise<LocatedSite> {
  const { folder, publicFolder: root, basePath = '/' } = project;
  const withBasePath = (address: Address | undefined): Address | undefined =>
    address?.url.path === '/' ? addressFrom(address.url.origin + basePath, address.evidence) : address;
  const isInSettings = !settings.root || isWithin(folder, settings.root) || isWithin(settings.root, folder);
  const configured = {
    address: isInSettings ? withBasePath(addressFrom(settings.baseUrl, 'the settings')) : undefined,
  };
  const site = (own: OwnAddress): LocatedSite =>
    new LocatedSite(cache, settings, { ...own, root, configured, project });

  const entries =
    file?.kind === 'index' ? (file.pages ?? (await cluesInParts(cache, file.uri, [], settings))) : file?.entries;
  // Of several origins in an index's parts, the site's is the one on which it has those parts.
  const common = ownFolder(entries ?? []) ?? outlineOf(entries ?? []).folderOn(ownOrigin(file?.entries ?? []));
  const top = withBasePath(addressFrom(common?.origin, 'the existing sitemap'));
  if (!common || !top) {
    const byRobots = file && (await placeByRobots(cache, file.uri, [root], []))?.address;
    const found = withBasePath(byRobots ?? addressFrom(project.address, 'the project’s config'));
    return site({ found, suggestion: found ? undefined : await addressByProjectFiles(cache, root) });
  }
  // A base path may be set outside the source, as in CI. The URLs then all lie in a folder that has no route.
  const routes = Array.from(project.pages(top.url), ({ url }) => `${url.key}/`);
  const isServedAtTop =
    top.url.path.startsWith(common.path) || routes.some((key) => key.startsWith(keyOfText(common.href)));
  return site(isServedAtTop ? { found: top } : { suggestion: addressFrom(common.href, 'the sitemap’s URLs') });
}
