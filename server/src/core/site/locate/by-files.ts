/** Finds a site's root and address by where its URLs lead to files. Any one URL that does is enough. */
import { remember } from '../../../base/memo';
import { join, type Uri } from '../../../base/uri';
import { addressFrom, withRival, type Address, type Placement } from '../address';
import { isSameSite, pageCandidates } from '../paths';
import type { SiteCache } from '../site-cache';
import { keyOf, narrowed, outlineOf, ownFolder, type Locs } from './listed-urls';
import { hasAny, leadsToFile, withOwnFile, type Mapping } from './mapping';
import { likeliestOf } from './rival-addresses';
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
  const namesAtTop = await namesAtTopOf(cache, candidates);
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
  const isListed = home && outlineOf(entries).listsFolderOn(home.origin);
  const byHomePage = isListed ? placed(nearest, home, 'the existing sitemap') : undefined;
  return byHomePage && { ...byHomePage, isByHomePage: true };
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

/**
 * Each origin has the first of the mappings that leads to a file. If a folder beside that one does too, as `/fr/` may
 * beside `/en/`, it is the only one with a file of its own, or else in doubt.
 */
async function placeBy(
  cache: SiteCache,
  evidence: Address['evidence'],
  mappings: readonly Mapping[],
): Promise<Placement | undefined> {
  const byOrigin = new Map<string, Mapping[]>();
  for (const mapping of mappings) {
    const first = byOrigin.get(mapping.folder.origin)?.[0];
    if ((!first || areSideBySide(first, mapping)) && (await leadsToFile(cache, mapping)))
      remember(byOrigin, mapping.folder.origin, () => []).push(mapping);
  }
  const [all, inDoubt] = [[] as Mapping[], new Set<Mapping>()];
  for (const found of byOrigin.values()) {
    const fuller = found.length > 1 ? await withOwnFile(cache, found) : undefined;
    const [best, other] = narrowed(found, (each) => fuller?.has(each) === true) as [Mapping, Mapping?];
    all.push(best);
    if (other) inDoubt.add(best);
  }
  const [own, ...rivals] = all.length > 1 ? await likeliestOf(cache, all, evidence === 'the existing sitemap') : all;
  const placement = own && placed(own.root, own.folder, evidence);
  if (!placement) return undefined;
  // A twin with or without `www.` leaves open only how the address is spelt.
  const hasRival = inDoubt.has(own) || rivals.some(({ folder }) => !isSameSite(folder.origin, own.folder.origin));
  return hasRival ? withRival(placement) : { ...placement, isInDoubt: rivals.length > 0 };
}

function areSideBySide(a: Mapping, b: Mapping): boolean {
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
