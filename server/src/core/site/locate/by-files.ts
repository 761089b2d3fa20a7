/** Finds a site's root and address by where its URLs lead to files. Any one URL that does is enough. */
import { join, type Uri } from '../../../base/uri';
import { addressFrom, type Address, type Placement } from '../address';
import { pageCandidates } from '../paths';
import type { SiteCache } from '../site-cache';
import { keyOf, outlineOf, ownFolder, type Locs } from './listed-urls';
import { hasAny, leadsToFile, type Mapping } from './mapping';
import { likeliestOf } from './rival-origins';
import { namesAtTopOf, rootsForPages, type PagesRoot } from './roots';
import { foldersAbove, type UrlFolder } from './url-folders';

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

function placed(
  root: Uri,
  { origin, path }: Pick<UrlFolder, 'origin' | 'path'>,
  evidence: Address['evidence'],
): Placement | undefined {
  const address = addressFrom(origin + path, evidence);
  return address && { root, address };
}
