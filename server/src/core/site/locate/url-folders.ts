/** Sorts a sitemap's URLs into the folders that they lie in. */
import { remember } from '../../../base/memo';
import { splitAtQuery } from '../../sitemap/url';
import { basePathsOf } from '../paths';
import { keyOf, originOf, outlineOf, type Locs } from './listed-urls';

/** A folder that URLs lie in, at which a site may therefore begin. */
export interface UrlFolder {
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

/** The folders above the URLs: the shortest first, and then by name. */
export function foldersAbove(entries: Locs): UrlFolder[] {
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
