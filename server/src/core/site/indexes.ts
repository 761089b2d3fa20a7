/** Which files an index or a robots.txt names, and which indexes list a file. */
import { UserError } from '../../base/errors';
import { ancestorsOf, basename, dirname, isWithin, join, pathOf, type Uri } from '../../base/uri';
import { count, quote } from '../../base/words';
import type { SitemapFile } from '../sitemap/sitemap-file';
import { parseUrl } from '../sitemap/url';
import { Tally } from '../text/tally';
import { addressFrom, configuredSite, type Placement, type SiteSettings } from './address';
import { placeByRobots } from './locate/by-declaration';
import { possibleOrigins, spellingOfOneSite, type Locs } from './locate/listed-urls';
import { possibleRoots } from './locate/roots';
import { placeByParts } from './locate/by-files';
import { cluesInFiles } from './locate/url-clues';
import type { RobotsFile, SiteCache } from './site-cache';
import { isSameSite, nameOf } from './paths';

export interface LocalChild {
  /** Where the file is, or would be. It may be the index itself. */
  readonly uri: Uri;
  readonly exists: boolean;
}

/** What an index or a robots.txt names, on this disk. */
interface NamedFiles {
  readonly placement: Placement | undefined;
  /** By the text of `loc`, in the index's order. A child that cannot be a file of this site is left out. */
  readonly children: ReadonlyMap<string, LocalChild>;
  /** The children that are there, each once. */
  readonly parts: ReadonlySet<Uri>;
}

export interface LocalIndex extends NamedFiles {
  readonly file: SitemapFile;
}

/** An index with its local parts. Gives `undefined` for a file that is no index, or cannot be read. */
export function indexAt(cache: SiteCache, uri: Uri, settings: SiteSettings): Promise<LocalIndex | undefined> {
  return cache.derive(['index', uri, settings.root, settings.baseUrl], async () => {
    const file = (await cache.rootNameAt(uri)) === 'sitemapindex' ? await cache.sitemapAt(uri) : undefined;
    if (!file || file instanceof UserError) return undefined;
    const locs = file.entries.flatMap(({ loc }) => loc ?? []);
    return { file, ...(await locateNamed(cache, uri, locs, settings)) };
  });
}

/** The clues to its site among the URLs in all the parts of an index. `roots` are the folders where that site may begin. */
export async function cluesInParts(
  cache: SiteCache,
  uri: Uri,
  roots: readonly Uri[],
  settings: SiteSettings,
): Promise<Locs> {
  return cluesInFiles(cache, [...((await indexAt(cache, uri, settings))?.parts ?? [])], roots);
}

/** For a job that needs every part of an index: each once, in its order. `undefined` for a file that is no index. */
export async function requireParts(cache: SiteCache, uri: Uri, settings: SiteSettings): Promise<Uri[] | undefined> {
  const index = await indexAt(cache, uri, settings);
  if (!index) return undefined;
  if (index.file.readError) throw index.file.readError;
  const locs = index.file.entries.map(({ loc = '' }) => loc);
  if (locs.length === 0) throw new UserError(`${pathOf(uri)} lists no sitemaps.`);
  const [missing, ...others] = locs.filter((loc) => !index.children.get(loc)?.exists);
  if (missing === undefined) return [...new Set([...index.children.values()].map((child) => child.uri))];
  const expected = index.children.get(missing)?.uri;
  const place = expected === undefined ? 'a local file' : `at ${pathOf(expected)}`;
  const more = others.length > 0 ? `, and ${count(others.length, 'other part')} cannot be found either` : '';
  throw new UserError(
    `${pathOf(uri)} lists ${quote(missing)}, which is not ${place}${more}. Put the parts beside the index, or set root and baseUrl.`,
    'settings',
    'sitemap.root',
  );
}

/** The parts that an index other than the `own` ones lists, and that so must not be deleted. */
export async function partsOfOtherIndexes(
  cache: SiteCache,
  own: readonly string[],
  parts: Iterable<Uri>,
  settings: SiteSettings,
): Promise<Uri[]> {
  const shared: Uri[] = [];
  for (const part of parts) {
    if ((await indexesListing(cache, part, settings)).some(({ file }) => !own.includes(file.uri))) shared.push(part);
  }
  return shared;
}

/** Every index that lists this file, the nearest first. */
export async function indexesListing(cache: SiteCache, uri: Uri, settings: SiteSettings): Promise<LocalIndex[]> {
  return (await indexesAround(cache, dirname(uri), settings)).filter(({ parts }) => parts.has(uri));
}

/** The indexes in a folder and above it, the nearest first. */
export function indexesAround(cache: SiteCache, folder: Uri, settings: SiteSettings): Promise<LocalIndex[]> {
  return cache.derive(['indexes', folder, settings.root, settings.baseUrl], async () => {
    const indexes: LocalIndex[] = [];
    for (const each of await foldersUpToRoot(cache, folder, settings)) {
      const all = await cache.tree.filesIn(each, (name) => /\.xml(\.gz)?$/i.test(name));
      // A folder above may be no part of the site, so only what is named like an index is opened there.
      for (const candidate of all.filter((other) => each === folder || /index|sitemap\D*$/i.test(basename(other)))) {
        const index = await indexAt(cache, candidate, settings);
        if (index) indexes.push(index);
      }
    }
    return indexes;
  });
}

/** The local files that the `Sitemap:` lines of a robots.txt name. */
export async function filesNamedInRobots(
  cache: SiteCache,
  robots: RobotsFile | undefined,
  settings: SiteSettings,
): Promise<ReadonlySet<Uri>> {
  const locs = robots?.rules.sitemaps.map(({ value }) => value) ?? [];
  return robots ? (await locateNamed(cache, robots.uri, locs, settings)).parts : new Set();
}

/**
 * The local file for each URL that `lister` names. One on a CDN, or with a query that a program may answer,
 * is ours only if a file is there for it alone.
 */
export async function locateNamed(
  cache: SiteCache,
  lister: Uri,
  locs: readonly string[],
  settings: SiteSettings,
): Promise<NamedFiles> {
  const placement = await placeIndex(
    cache,
    lister,
    locs.map((loc) => ({ loc })),
    settings,
  );
  const children = new Map<string, LocalChild>();
  if (!placement) return { placement, children, parts: new Set() };
  const { root, address } = placement;
  const urls = [...new Set(locs)].flatMap((loc) => {
    const url = parseUrl(loc);
    const name = url && nameOf(url.path, address.url.path);
    return url && name ? { loc, name, isHome: isSameSite(url.origin, address.url.origin), url } : [];
  });
  const names = Tally.of(urls.map(({ name }) => name));
  const isAllElsewhere = !urls.some(({ isHome }) => isHome);
  for (const { loc, name, isHome, url } of urls) {
    const child = { uri: join(root, name), exists: await cache.tree.hasFile(root, name) };
    const isItsAlone = child.exists && child.uri !== lister && names.count(name) === 1;
    if (isHome && !url.href.includes('?')) children.set(loc, child);
    else if (isItsAlone && (isHome || isAllElsewhere)) children.set(loc, child);
  }
  const parts = [...children.values()].flatMap(({ uri, exists }) => (exists && uri !== lister ? uri : []));
  return { placement, children, parts: new Set(parts) };
}

/**
 * The root and the address of the sitemaps that an index or a robots.txt names. One URL alone is ambiguous:
 * `/en/sitemap.xml` may be in the folder `en`, or beside an index that is served from `/en/`.
 */
export async function placeIndex(
  cache: SiteCache,
  uri: Uri,
  entries: Locs,
  settings: SiteSettings,
): Promise<Placement | undefined> {
  const { root: setRoot, address: configured } = await configuredSite(cache, uri, settings);
  if (setRoot && configured) return { root: setRoot, address: configured };
  const roots = setRoot ? [setRoot] : await possibleRoots(cache, dirname(uri));
  const placement =
    (await placeByRobots(cache, uri, roots, entries)) ?? (await placeByParts(cache, uri, roots, entries));
  if (placement)
    return placement.address.hasRival && configured ? { root: placement.root, address: configured } : placement;
  const origins = configured ? [] : possibleOrigins(entries);
  const address = configured ?? addressFrom(spellingOfOneSite(origins), 'the sitemap’s URLs');
  return address && { root: setRoot ?? dirname(uri), address, isInDoubt: origins.length > 1 };
}

/** The folder, and those above it as far as its site may reach. */
export async function foldersUpToRoot(cache: SiteCache, folder: Uri, settings: SiteSettings): Promise<Uri[]> {
  const { root } = await configuredSite(cache, folder, settings);
  return root ? ancestorsOf(folder).filter((each) => isWithin(root, each)) : possibleRoots(cache, folder);
}
