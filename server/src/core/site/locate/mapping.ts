/** Tries whether a folder on disk is served at a folder of URLs. */
import { memoised, remember } from '../../../base/memo';
import { decodeName, type Uri } from '../../../base/uri';
import { basePathsOf, nameOf } from '../paths';
import type { SiteCache } from '../site-cache';
import type { UrlFolder } from './url-folders';

/** A way in which URLs may lead to files: `root` is served at `folder`. */
export interface Mapping {
  readonly root: Uri;
  readonly folder: UrlFolder;
  /** The files that could serve a path below `folder`, as paths below `root`. */
  readonly filesFor: (name: string) => readonly string[];
}

/**
 * Whether any URL has a file under this mapping. One that also has a file under a shorter address does not count:
 * `/en/a.html` is `en/a.html` at `/` before it is `a.html` at `/en/`.
 */
export async function leadsToFile(cache: SiteCache, { root, folder, filesFor }: Mapping): Promise<boolean> {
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

/** The mappings that lead to a file which no other lists. Folders that are `alike` count as one. */
export async function withOwnFile(
  cache: SiteCache,
  mappings: readonly Mapping[],
  alike = (a: UrlFolder, b: UrlFolder): boolean => a === b,
): Promise<Set<Mapping>> {
  const [firstListers, shared] = [new Map<string | undefined, UrlFolder>(), new Set<string | undefined>()];
  for (const { folder } of mappings) {
    for (const href of folder.groups.flatMap(({ hrefs }) => hrefs)) {
      const name = nameOf(href, folder.origin + folder.path);
      const first = remember(firstListers, name, () => folder);
      if (!alike(first, folder)) shared.add(name);
    }
  }
  const found = new Set<Mapping>();
  for (const each of mappings) {
    const filesFor = (name: string): readonly string[] => (shared.has(name) ? [] : each.filesFor(name));
    if (await leadsToFile(cache, { ...each, filesFor })) found.add(each);
  }
  return found;
}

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

export async function hasAny({ tree }: SiteCache, root: Uri, names: readonly string[]): Promise<boolean> {
  for (const name of names) if (await tree.hasFile(root, name)) return true;
  return false;
}
