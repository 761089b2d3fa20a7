/** The sitemaps of a site: which there are, and which is the main one. */
import { UserError } from '../../base/errors';
import { basename, dirname, foldersOf, isWithin, join, nameUnder, pathOf, type Uri } from '../../base/uri';
import { list } from '../../base/words';
import { isSitemapName } from '../../protocol/file-kinds';
import { encodeName } from '../sitemap/encode-url';
import type { SitemapFile } from '../sitemap/sitemap-file';
import type { SiteSettings } from './address';
import { outlineOf } from './locate/listed-urls';
import { BUILD_FOLDERS, isBuildFolder, possibleRoots } from './locate/roots';
import { cluesInParts, indexAt, filesNamedInRobots } from './indexes';
import { placeByPages } from './locate/by-files';
import { baseOf, isSameSite } from './paths';
import { MAX_KEPT_URLS, type RobotsFile, type SiteCache } from './site-cache';

export interface SiteSitemaps {
  /** Indexes and their parts too. */
  readonly all: readonly Uri[];
  /** Those that neither robots.txt nor an index names. */
  readonly unnamed: readonly Uri[];
  /** The one that takes new pages. It may be an index. */
  readonly main: Uri | undefined;
}

interface SiteFolder {
  readonly cache: SiteCache;
  readonly root: Uri;
  readonly settings: SiteSettings;
}

const USUAL_NAMES = ['.xml', '_index.xml', '-index.xml', '.xml.gz', '.txt', '.txt.gz'].map((end) => `sitemap${end}`);
/** In the name of a sitemap that is kept, but not deployed as the site's own. */
const BACKUP_NAME = /(?:^|[\W_])(?:old|bak|backup|copy|orig|fixtures?|tests?|examples?)(?:[\W_]|$)/i;

export async function findSitemaps(site: SiteFolder, robots: RobotsFile | undefined): Promise<SiteSitemaps> {
  const { cache, root, settings } = site;
  const isList = (uri: Uri): boolean => isWithin(root, uri) && /\.(xml|txt|rss|atom|gz)$/i.test(uri);
  const named = new Set([...(await filesNamedInRobots(cache, robots, settings))].filter(isList));
  const all = new Set(named);
  const names = cache.hasPages
    ? (await cache.pagesIn(root).files()).others
    : (await cache.tree.filesIn(root, () => true)).map(basename);
  for (const name of names) {
    const uri = join(root, name);
    // A site may have a feed in each of thousands of folders.
    const isWorthGlance = /^([^/]+\/)?[^/]+\.xml(\.gz)?$/i.test(name);
    const rootName = isWorthGlance && !isSitemapName(name) ? await cache.rootNameAt(uri) : undefined;
    const isSitemap = isNamedAsSitemap(name)
      ? !(await isNote(cache, uri))
      : rootName === 'urlset' || rootName === 'sitemapindex';
    if (isSitemap) all.add(uri);
  }
  const parts = new Set<Uri>();
  for (const uri of all) for (const part of (await indexAt(cache, uri, settings))?.parts ?? []) parts.add(part);
  for (const part of parts) all.add(part);

  const candidates = [...all].filter((uri) => !parts.has(uri));
  const rank = (uri: Uri): number => {
    const usual = USUAL_NAMES.indexOf(nameUnder(root, uri) ?? '');
    // A packed or a text form is made from the plain XML one, which is therefore the one to update.
    const isNamed = [uri, `${uri}.gz`, uri.replace(/\.xml$/, '.txt')].some((form) => named.has(form as Uri));
    return (isNamed ? 0 : 100) + (usual < 0 ? USUAL_NAMES.length + uri.split('/').length : usual);
  };
  const unnamed = [...all].filter((uri) => !named.has(uri) && !parts.has(uri));
  for (const uri of candidates.sort((a, b) => rank(a) - rank(b))) {
    if (await mayBeMain(site, uri, named.has(uri))) return { all: [...all], unnamed, main: uri };
  }
  return { all: [...all], unnamed, main: undefined };
}

/** The file to update, if that is known, and then the site's main sitemap. One that cannot be read is left out. */
export async function existingSitemaps(site: SiteFolder, toUpdate: Uri | undefined): Promise<SitemapFile[]> {
  const { main } = await findSitemaps(site, await site.cache.robotsIn(site.root));
  const files: SitemapFile[] = [];
  for (const uri of new Set([toUpdate, main])) {
    const file = uri && (await site.cache.sitemapAt(uri));
    if (file && !(file instanceof UserError)) files.push(file);
  }
  return files;
}

/** A text file that has lines, none of which is a URL. */
async function isNote(cache: SiteCache, uri: Uri): Promise<boolean> {
  const file = /\.txt$/i.test(uri) ? await cache.sitemapAt(uri, true) : undefined;
  if (!file || file instanceof UserError || file.isBlank) return false;
  return (
    file.kind === 'unknown' ||
    (file.kind === 'text' && !file.entries.some(({ loc, key }) => key ?? loc?.startsWith('/')))
  );
}

/** Under another name than the usual ones, a file has to be about this site, and about more than its own folder. */
async function mayBeMain({ cache, root, settings }: SiteFolder, uri: Uri, isNamedByRobots: boolean): Promise<boolean> {
  const name = nameUnder(root, uri) ?? '';
  if (USUAL_NAMES.includes(name)) return true;
  // A part whose index has yet to be written.
  if (!isNamedByRobots && /^sitemap-\d+\./.test(name)) return false;
  if (!isNamedByRobots && BACKUP_NAME.test(name)) return false;
  const index = await indexAt(cache, uri, settings);
  const lists = await readSitemaps(cache, index?.parts.size ? index.parts : [uri]);
  const takesPages = (file?: SitemapFile): file is SitemapFile =>
    file !== undefined && !file.readError && !isRecentOnly(file) && !(file.uri === uri && isForExtension(file));
  const general = lists.find(takesPages);
  if (!general) return false;
  const [folder] = foldersOf(name);
  if (isNamedByRobots && folder === undefined) return true;
  const entries = index ? await cluesInParts(cache, uri, [root], settings) : general.entries;
  const base = (await placeByPages(cache, [root], entries, isNamedByRobots))?.address.url;
  const set = baseOf(settings);
  if (!base || (set && !isNamedByRobots && !isSameSite(set.origin, base.origin))) return false;
  return (
    folder === undefined ||
    !outlineOf(entries)
      .folderOn(base.origin)
      ?.path.startsWith(`${base.path}${encodeName(folder)}/`)
  );
}

/** Where a sitemap goes whose pages are not files: around `sitemap`, or else in the project's folder that has one already. */
export async function rootWithoutPages(
  cache: SiteCache,
  project: Uri,
  sitemap: Uri | undefined,
  settings: SiteSettings,
): Promise<Uri> {
  if (sitemap) {
    const placed = (await indexAt(cache, sitemap, settings))?.placement?.root;
    if (placed) return placed;
    for (const folder of await possibleRoots(cache, dirname(sitemap))) {
      if (isBuildFolder(folder) || basename(folder) === 'static' || (await cache.robotsIn(folder))) return folder;
    }
    return dirname(sitemap);
  }
  const hasMain = async (root: Uri): Promise<boolean> =>
    (await findSitemaps({ cache, root, settings }, await cache.robotsIn(root))).main !== undefined;
  if (await hasMain(project)) return project;
  const found: Uri[] = [];
  for (const name of ['static', ...BUILD_FOLDERS])
    if (await hasMain(join(project, name))) found.push(join(project, name));
  if (found.length < 2) return found[0] ?? project;
  throw new UserError(`There are sitemaps in ${list(found.map(pathOf), 'and')}. Name the file to write, or set root.`);
}

/** Whether the name is a sitemap's, and not that of a template such as `sitemap.xml.erb`. */
export function isNamedAsSitemap(name: string): boolean {
  return isSitemapName(name) && /\.(xml|txt|gz)$/i.test(name);
}

/** A feed, or a sitemap of nothing but news, repeats what is recent. */
export function isRecentOnly({ kind, newsCount, lazyEntries }: SitemapFile): boolean {
  return kind === 'feed' || (newsCount > 0 && newsCount === lazyEntries.length);
}

/** It has news, or an image or the like in every entry. Such a sitemap may well repeat the pages of a general one. */
export function isForExtension({ hasExtrasThroughout, newsCount }: SitemapFile): boolean {
  return hasExtrasThroughout || newsCount > 0;
}

/** Reads sitemaps up to the limit on URLs. Gives `undefined` for the rest, for a template, and for one that cannot be read. */
export async function readSitemaps(
  cache: SiteCache,
  uris: Iterable<Uri>,
  edited?: Uri,
): Promise<(SitemapFile | undefined)[]> {
  const files: (SitemapFile | undefined)[] = [];
  let urlCount = 0;
  for (const uri of uris) {
    const file = urlCount < MAX_KEPT_URLS ? await cache.sitemapAt(uri, uri === edited) : undefined;
    const isKnown = file && !(file instanceof UserError) && file.kind !== 'template';
    urlCount += isKnown ? file.lazyEntries.length : 0;
    files.push(isKnown ? file : undefined);
  }
  return files;
}
