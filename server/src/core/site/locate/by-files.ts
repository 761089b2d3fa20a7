/** Finds a site's root and address by where its URLs lead to files. Any one URL that does is enough. */
import { memoised, remember } from '../../../base/memo';
import { basename, decodeName, join, type Uri } from '../../../base/uri';
import { isPageName } from '../../../protocol/file-kinds';
import { parseUrl, splitAtQuery } from '../../sitemap/url';
import { addressFrom, type Address, type Placement } from '../address';
import { basePathsOf, isSameSite, nameOf, pageCandidates } from '../paths';
import { addressByCanonicalLinks, addressByProjectFiles } from './by-declaration';
import {
  keyOf,
  narrowed,
  originOf,
  outlineOf,
  ownFolder,
  spellingOfOneSite,
  withoutInsecureTwins,
  type Locs,
} from './listed-urls';
import { isBuildFolder } from './roots';
import type { SiteCache } from '../site-cache';

/** A folder that URLs lie in, at which a site may therefore begin. */
interface UrlFolder {
  readonly origin: string;
  /** With a slash at both ends. */
  readonly path: string;
  readonly depth: number;
  /** The URLs in and below it. */
  readonly groups: readonly UrlGroup[];
  /** It is among the URLs itself, as a home page is. */
  readonly isListed: boolean;
  /** Every URL on its origin is in it. */
  readonly holdsAll: boolean;
}

/** The URLs directly in one folder. They stay text, as parsing 50,000 would slow every check. */
interface UrlGroup {
  readonly origin: string;
  readonly path: string;
  readonly hrefs: string[];
}

/** A way in which URLs may lead to files: `root` is served at `folder`. */
interface Mapping {
  readonly root: Uri;
  readonly folder: UrlFolder;
  readonly filesFor: (name: string) => readonly string[];
}

/**
 * A site begins at a folder that is listed, or else at one that holds all the URLs.
 * The home page alone counts last, if at all: any folder may have one, and any sitemap lists one.
 */
export async function placeByPages(
  cache: SiteCache,
  roots: readonly Uri[],
  entries: Locs,
  isHomePageEnough = true,
): Promise<Placement | undefined> {
  const candidates = await rootsForPages(cache, roots);
  if (candidates.length === 0) return undefined;
  const namesAtTop = await namesAtTopOf(
    cache,
    candidates.map(({ root }) => root),
  );
  const folders = entries.some((entry) => namesAtTop.test(keyOf(entry) ?? '')) ? foldersAbove(entries) : [];
  const [listed, unlisted] = [
    folders.filter(({ isListed }) => isListed),
    folders.filter((each) => each.holdsAll && !each.isListed),
  ];
  const mapping = ({ root, start }: PagesRoot, folder: UrlFolder): Mapping => ({
    root,
    folder,
    filesFor: (name) => (name.startsWith(start) ? pageCandidates(name) : []),
  });
  const placement = await placeBy(cache, 'the existing sitemap', [
    ...listed.flatMap((folder) => candidates.map((candidate) => mapping(candidate, folder))),
    ...candidates.flatMap((candidate) => unlisted.map((folder) => mapping(candidate, folder))),
  ]);
  const [nearest] = roots as [Uri];
  if (placement || !isHomePageEnough || !(await hasAny(cache, nearest, pageCandidates('')))) return placement;
  const home = ownFolder(entries);
  return home && outlineOf(entries).listsFolderOn(home.origin)
    ? placed(nearest, home, 'the existing sitemap')
    : undefined;
}

/** For an index or a robots.txt, whose URLs name other files than itself. */
export function placeByParts(
  cache: SiteCache,
  lister: Uri,
  roots: readonly Uri[],
  entries: Locs,
): Promise<Placement | undefined> {
  const folders = foldersAbove(entries).sort((a, b) => Number(b.holdsAll) - Number(a.holdsAll));
  const mappings = roots.flatMap((root) =>
    folders.map((folder) => ({
      root,
      folder,
      filesFor: (name: string) => (join(root, name) === lister ? [] : [name]),
    })),
  );
  return placeBy(cache, 'the parts of the index', mappings);
}

/** Each origin has the first of the mappings that leads to a file. A folder beside it, as `/fr/` is to `/en/`, puts it in doubt. */
async function placeBy(
  cache: SiteCache,
  evidence: Address['evidence'],
  mappings: readonly Mapping[],
): Promise<Placement | undefined> {
  const [byOrigin, inDoubt] = [new Map<string, Mapping>(), new Set<Mapping>()];
  for (const mapping of mappings) {
    const first = byOrigin.get(mapping.folder.origin);
    const isOpen = !first || (areAlike(first, mapping) && !inDoubt.has(first));
    if (!isOpen || !(await leadsToFile(cache, mapping))) continue;
    if (first) inDoubt.add(first);
    else byOrigin.set(mapping.folder.origin, mapping);
  }
  const all = [...byOrigin.values()];
  const [own, rival] = all.length > 1 ? await likeliestOf(cache, all, evidence === 'the existing sitemap') : all;
  const placement = own && placed(own.root, own.folder, evidence);
  return placement && (rival || inDoubt.has(own)) ? { ...placement, isInDoubt: true } : placement;
}

function areAlike(a: Mapping, b: Mapping): boolean {
  return a.root === b.root && a.folder.depth === b.folder.depth;
}

/**
 * Of several origins that lead to files, the site's is the one that its robots.txt or its canonical links name. Or else
 * it lists its home page, and a file that no other site does. Weaker signs then decide among those that remain: https,
 * a file that its twin with or without `www.` lacks, and a CNAME or package.json. If none does, several are left.
 */
async function likeliestOf(cache: SiteCache, all: readonly Mapping[], arePages: boolean): Promise<readonly Mapping[]> {
  const { root } = all[0] as Mapping;
  const named = (await cache.robotsIn(root))?.rules.sitemaps.map(({ value }) => parseUrl(value)?.origin) ?? [];
  const canonical = arePages && cache.hasPages ? addressByCanonicalLinks(await cache.pagesIn(root).files()) : undefined;
  const inRobots = narrowed(all, ({ folder }) => named.includes(folder.origin));
  const declared = narrowed(inRobots, ({ folder }) => folder.origin === canonical?.url.origin);
  if (declared.length === 1) return declared;

  const ofSite = await withOwnFile(cache, declared, isSameSite);
  const withHome = narrowed(declared, ({ folder }) => folder.isListed);
  const withBoth = withHome.filter((each) => ofSite.has(each));
  const likely = withBoth.length > 0 ? withBoth : [...withHome, ...ofSite];
  const secure = new Set(withoutInsecureTwins(likely.map(({ folder }) => folder.origin)));
  const left = likely.filter(({ folder }) => secure.has(folder.origin));
  if (left.length === 1) return left;

  const areTwins = spellingOfOneSite([...secure]) !== undefined;
  const ofOrigin = areTwins ? await withOwnFile(cache, left, (a, b) => a === b) : undefined;
  const hinted = (await addressByProjectFiles(cache, root))?.url.origin;
  const fuller = narrowed(left, (each) => ofOrigin?.has(each) === true);
  return narrowed(fuller, ({ folder }) => folder.origin === hinted);
}

/** The mappings that lead to a file which no other lists. Origins that are `alike` count as one. */
async function withOwnFile(
  cache: SiteCache,
  mappings: readonly Mapping[],
  alike: (a: string, b: string) => boolean,
): Promise<Set<Mapping>> {
  // For each name, the origin that lists it, or none if several do.
  const listers = new Map<string | undefined, string>();
  for (const { origin, path, groups } of mappings.map(({ folder }) => folder)) {
    for (const name of groups.flatMap(({ hrefs }) => hrefs.map((href) => nameOf(href, origin + path))))
      listers.set(name, alike(listers.get(name) ?? origin, origin) ? origin : '');
  }
  const found = new Set<Mapping>();
  for (const each of mappings) {
    const filesFor = (name: string): readonly string[] => (listers.get(name) === '' ? [] : each.filesFor(name));
    if (await leadsToFile(cache, { ...each, filesFor })) found.add(each);
  }
  return found;
}

/** Past this, a search for all the names at once takes longer to prepare than it saves, so every URL passes. */
const MAX_SEARCHED_NAMES = 500;

/**
 * A URL can lead to a page only if it has the name of a folder or a page at the top of a root. Searching for those few
 * names is ten times as fast as grouping the URLs, and rules out a sitemap that merely lies beside some folders.
 */
export async function namesAtTopOf({ tree }: SiteCache, roots: readonly Uri[]): Promise<RegExp> {
  const beginnings = new Set<string>();
  for (const root of roots) {
    for (const [name, kind] of await tree.entriesOf(root)) {
      // Only the plain beginning of a name is spelt alike in every URL.
      const forms = kind === 'folder' || isPageName(name) ? [name.normalize(), name.normalize('NFD')] : [];
      for (const form of forms)
        beginnings.add(/^\.?[\w-]+/.exec(form)?.[0].replace('.', '\\.').concat('(?![\\w-])') ?? '[^\\w/-]');
      if (beginnings.size > MAX_SEARCHED_NAMES) return /\//;
    }
  }
  return new RegExp(`/(?:${[...beginnings].join('|')})`);
}

/** A folder that may hold pages, and how the names of the pages that count `start`. */
interface PagesRoot {
  readonly root: Uri;
  readonly start: string;
}

/**
 * Those of `roots` that may hold pages. A folder above the first counts only for the way down to it, unless it looks
 * like the top of a site: any folder may have an `about.html` above it.
 */
export async function rootsForPages({ tree }: SiteCache, roots: readonly Uri[]): Promise<PagesRoot[]> {
  const found: PagesRoot[] = [];
  for (const [index, root] of roots.entries()) {
    const [entries, child] = [await tree.entriesOf(root), roots[index - 1]];
    const isTop = isBuildFolder(root) || [...pageCandidates(''), 'robots.txt'].some((name) => entries.has(name));
    const mayHoldPages = [...entries].some(([name, kind]) =>
      kind === 'folder' ? !name.startsWith('.') : isPageName(name),
    );
    if (mayHoldPages && (!child || isTop)) found.push({ root, start: '' });
    else if (child && found.at(-1)?.root === child) found.push({ root, start: `${basename(child)}/` });
  }
  return found;
}

/** The folders above the URLs: the shortest first, and then by name. */
function foldersAbove(entries: Locs): UrlFolder[] {
  const [groups, outline] = [groupsOf(entries), outlineOf(entries)];
  const byFolder = new Map<string, Omit<UrlFolder, 'isListed' | 'holdsAll'> & { groups: UrlGroup[] }>();
  for (const group of groups.values()) {
    const { origin } = group;
    for (const [depth, path] of basePathsOf(group.path).entries())
      remember(byFolder, origin + path, () => ({ origin, path, depth, groups: [] })).groups.push(group);
  }
  const [sets, common] = [new Map<UrlGroup | undefined, Set<string>>(), new Map<string, string | undefined>()];
  const folders = Array.from(byFolder, ([href, folder]) => {
    const around = remember(sets, groups.get(folderOf(href)), (group) => new Set(group?.hrefs));
    const deepest = remember(common, folder.origin, (origin) => outline.folderOn(origin)?.path);
    const isListed = around.has(href) || around.has(href.slice(0, -1));
    return { ...folder, isListed, holdsAll: deepest?.startsWith(folder.path) ?? false };
  });
  return folders.sort((a, b) => a.depth - b.depth || (a.origin + a.path < b.origin + b.path ? -1 : 1));
}

function groupsOf(entries: Locs): Map<string, UrlGroup> {
  const groups = new Map<string, UrlGroup>();
  for (const key of entries.map(keyOf)) {
    if (key === undefined) continue;
    const [href] = splitAtQuery(key);
    remember(groups, folderOf(href), (folder) => {
      const origin = originOf(folder);
      return { origin, path: folder.slice(origin.length), hrefs: [] };
    }).hrefs.push(href);
  }
  return groups;
}

/** `/a/` for `/a/b` and for `/a/b/`. The top of a host is its own folder. */
function folderOf(href: string): string {
  const end = href.lastIndexOf('/', href.length - 2) + 1;
  return end > 'https://'.length ? href.slice(0, end) : href;
}

/** A URL that has a file under a shorter address too shows nothing: `/en/a.html` is `en/a.html` before it is `a.html`. */
async function leadsToFile(cache: SiteCache, { root, folder, filesFor }: Mapping): Promise<boolean> {
  for (const { origin, path, hrefs } of folder.groups) {
    const onDisk = await cache.tree.entriesBelow(root, nameOf(path, folder.path) ?? '');
    if (onDisk.size === 0) continue;
    const stems = stemsIn(onDisk);
    for (const href of hrefs) {
      const last = href.slice(origin.length + path.length, href.endsWith('/') ? -1 : undefined);
      const isThere = stems.has(last.includes('%') ? decodeName(last).normalize() : last);
      if (isThere && (await shortestBasePath(cache, root, href.slice(origin.length), filesFor)) === folder.path)
        return true;
    }
  }
  return false;
}

/** The names in a folder, with and without `.html`. */
export const stemsIn = memoised(
  (onDisk: ReadonlyMap<string, unknown>) =>
    new Set([...onDisk.keys()].flatMap((name) => [name.normalize(), name.normalize().replace(/\.html?$/, '')])),
);

async function shortestBasePath(
  cache: SiteCache,
  root: Uri,
  urlPath: string,
  filesFor: (name: string) => readonly string[],
): Promise<string | undefined> {
  for (const basePath of basePathsOf(urlPath)) {
    const name = nameOf(urlPath, basePath);
    if (name && (await hasAny(cache, root, filesFor(name)))) return basePath;
  }
  return undefined;
}

async function hasAny({ tree }: SiteCache, root: Uri, names: readonly string[]): Promise<boolean> {
  for (const name of names) if (await tree.hasFile(root, name)) return true;
  return false;
}

function placed(
  root: Uri,
  { origin, path }: Pick<UrlFolder, 'origin' | 'path'>,
  evidence: Address['evidence'],
): Placement | undefined {
  const address = addressFrom(origin + path, evidence);
  return address && { root, address };
}
