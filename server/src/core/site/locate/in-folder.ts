/** The site in a folder that the user names as the one to list. */
import { nameUnder, type Uri } from '../../../base/uri';
import type { Settings } from '../../settings/settings';
import type { Url } from '../../sitemap/url';
import { configuredSite, type Address, type ConfiguredSite } from '../address';
import { LocatedSite } from '../located-site';
import { fileUrl, folderAbove, isSameSite, nameOf } from '../paths';
import type { SiteCache } from '../site-cache';
import { existingSitemaps } from '../sitemaps';
import { ownerOfBaseUrl } from './base-url-owner';
import { addressByCanonicalLinks, addressByProjectFiles } from './by-declaration';
import { placeBySitemap, type OwnAddress } from './by-sitemap';
import { projectToList, siteOfProject } from './of-project';
import { isBuildFolder } from './roots';

interface FolderRequest {
  /** The file to update, if that is known. */
  readonly sitemap?: Uri | undefined;
  /** `baseUrl` came with the command, and so is the address of this very folder. */
  readonly isAddressGiven?: boolean;
}

export async function siteInFolder(
  cache: SiteCache,
  root: Uri,
  settings: Settings,
  { sitemap, isAddressGiven }: FolderRequest = {},
): Promise<LocatedSite> {
  const project = await projectToList(cache, root, settings);
  if (project) {
    const [file] = await existingSitemaps({ cache, root: project.publicFolder, settings }, sitemap);
    return siteOfProject(cache, project, file, settings);
  }
  const set = await configuredSite(cache, root, settings);
  const { found, suggestion } = await ownAddressOf(cache, root, settings, sitemap);

  const owner = isAddressGiven ? 'this site' : await ownerOfBaseUrl(cache, set, root, found);
  if (owner !== 'this site') {
    const own = owner === 'another site' ? { found } : { suggestion: found };
    return new LocatedSite(cache, { ...settings, baseUrl: undefined }, { root, configured: {}, ...own });
  }
  const address = configuredAddressOf(root, set, isAddressGiven ? undefined : found?.url);
  return new LocatedSite(cache, settings, { root, configured: { root: set.root && root, address }, found, suggestion });
}

/** By the folder's sitemap, or else by its pages' canonical links. */
async function ownAddressOf(cache: SiteCache, root: Uri, settings: Settings, sitemap?: Uri): Promise<OwnAddress> {
  let listed: OwnAddress = {};
  for (const file of await existingSitemaps({ cache, root, settings }, sitemap))
    if (!listed.found) listed = await placeBySitemap(cache, file, root, { root, baseUrl: undefined });
  // URLs that lead to no page here do not show that this folder is served where they are.
  const proven = listed.found?.evidence === 'the sitemap’s URLs' ? undefined : listed.found;
  const found = proven ?? addressByCanonicalLinks(await cache.pagesIn(root).files());
  if (found) return { found };
  return { suggestion: listed.found ?? listed.suggestion ?? (await addressByProjectFiles(cache, root)) };
}

/**
 * `baseUrl` is the address of `dist`, so `dist/en` is served below it. The `root` setting shows that a folder is such a
 * section. With no `root`, its own files do, by having it served at `/en/`.
 */
function configuredAddressOf(
  folder: Uri,
  { root, address }: ConfiguredSite,
  own: Url | undefined,
): Address | undefined {
  if (!address) return undefined;
  const at = (section: string): Address => ({ ...address, url: fileUrl(section, address.url) });
  if (root) {
    const name = nameUnder(root, folder);
    return name ? at(`${name}/`) : address;
  }
  const section = own && nameOf(own.path, address.url.path);
  const top = section && folderAbove(folder, section);
  return top && (isSameSite(own.origin, address.url.origin) || isBuildFolder(top)) ? at(section) : address;
}
