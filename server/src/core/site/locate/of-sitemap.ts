/** The site that a sitemap, an index or a robots.txt belongs to. */
import { dirname, type Uri } from '../../../base/uri';
import type { Settings } from '../../settings/settings';
import { encodeName } from '../../sitemap/encode-url';
import { addressFrom, configuredSite, type Address, type Placement } from '../address';
import { indexAt } from '../indexes';
import { LocatedSite } from '../located-site';
import { folderAbove, nameOf } from '../paths';
import type { SiteCache } from '../site-cache';
import { ownerOfBaseUrl } from './base-url-owner';
import { placeBySitemap, type SitemapUrls } from './by-sitemap';
import { possibleRoots } from './roots';
import { UrlClues } from './url-clues';
import { namedBuildOf, projectOf, siteOfProject } from './of-project';

export async function siteOfSitemap(cache: SiteCache, file: SitemapUrls, settings: Settings): Promise<LocatedSite> {
  const project = await projectOf(cache, dirname(file.uri), settings);
  const build = project && (await namedBuildOf(cache, project, settings));
  if (project && !build) return siteOfProject(cache, project, file, settings);

  const configured = await configuredSite(cache, build ?? file.uri, settings);
  const { root, found, suggestion } = await placeBySitemap(cache, file, configured.root, settings);
  if ((await ownerOfBaseUrl(cache, configured, root, found)) === 'another site')
    return new LocatedSite(cache, { ...settings, baseUrl: undefined }, { root, configured: {}, found });

  const whole =
    !configured.root && configured.address && found && siteAroundSection({ root, address: found }, configured.address);
  const location = whole ? { root: whole.root, found: whole.address } : { root, found, suggestion };
  return new LocatedSite(cache, settings, { ...location, configured });
}

/** For a caller that streams a sitemap's URLs, or those in an index's parts. The clues stand for them in `siteOfSitemap`. */
export async function cluesForSitemap(
  cache: SiteCache,
  uri: Uri,
  settings: Settings,
  isIndex = false,
): Promise<UrlClues> {
  const project = await projectOf(cache, dirname(uri), settings);
  const build = project && (await namedBuildOf(cache, project, settings));
  if (project && !build) return UrlClues.for(cache, []);
  const { root } = await configuredSite(cache, build ?? uri, settings);
  const placed = isIndex ? (await indexAt(cache, uri, settings))?.placement?.root : undefined;
  return UrlClues.for(cache, root ? [root] : await possibleRoots(cache, placed ?? dirname(uri)));
}

/** With no `root`, `baseUrl` may be that of a folder further up: `dist`, for a sitemap of `/en/` in `dist/en`. */
function siteAroundSection(
  { root, address }: Placement,
  configured: Address,
): Pick<LocatedSite, 'root' | 'address'> | undefined {
  const section = nameOf(address.url.path, configured.url.path);
  const top = section && folderAbove(root, section);
  if (!top) return undefined;
  return { root: top, address: addressFrom(address.url.href.slice(0, -encodeName(section).length), address.evidence) };
}

/** The site around the folder of a robots.txt or an index. `placement` is where the sitemaps that it names put the site. */
export async function siteAt(
  cache: SiteCache,
  folder: Uri,
  settings: Settings,
  placement?: Placement,
): Promise<LocatedSite> {
  const configured = await configuredSite(cache, folder, settings);
  const root = placement?.root ?? configured.root ?? folder;
  const project = await projectOf(cache, folder, settings);
  return new LocatedSite(cache, settings, { root, configured, found: placement?.address, project });
}
