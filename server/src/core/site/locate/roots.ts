/** The folders at which a site may begin, where no `root` setting says so. */
import { ancestorsOf, basename, type Uri } from '../../../base/uri';
import { CONFIG_NAME, isPageName } from '../../../protocol/file-kinds';
import { pageCandidates } from '../paths';
import type { SiteCache } from '../site-cache';

/** The names of folders that are deployed, the likeliest first. */
export const BUILD_FOLDERS = 'dist public _site build out docs site www output html public_html htdocs'.split(' ');

/** How far above a sitemap its site may begin. */
const MAX_LEVELS_UP = 2;
const PROJECT_MARKS = ['.git', 'package.json', CONFIG_NAME];

/** A folder and those above it that may be the root of its site, the nearest first. */
export async function possibleRoots({ tree }: SiteCache, folder: Uri): Promise<Uri[]> {
  const folders = ancestorsOf(folder).slice(0, MAX_LEVELS_UP + 1);
  for (const [index, each] of folders.entries()) {
    const entries = await tree.entriesOf(each);
    const isTop = isBuildFolder(each) || PROJECT_MARKS.some((mark) => entries.has(mark));
    if (isTop) return folders.slice(0, index + 1);
  }
  return folders;
}

/** `docs` is as often a section of a site as the whole of one. */
export function isBuildFolder(folder: Uri): boolean {
  return BUILD_FOLDERS.includes(basename(folder)) && basename(folder) !== 'docs';
}

/** A folder that may hold pages, and how the names of the pages that count `start`. */
export interface PagesRoot {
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

/** Past this, a search for all the names at once takes longer to prepare than it saves, so every URL passes. */
const MAX_SEARCHED_NAMES = 500;

/**
 * A URL can lead to a page only if it has the name of a folder or a page at the top of a root. Searching for those few
 * names is ten times as fast as grouping the URLs, and rules out a sitemap that merely lies beside some folders.
 */
export async function namesAtTopOf({ tree }: SiteCache, roots: readonly PagesRoot[]): Promise<RegExp> {
  const beginnings = new Set<string>();
  for (const { root, start } of roots) {
    for (const [name, kind] of start ? ([[start.slice(0, -1), 'folder']] as const) : await tree.entriesOf(root)) {
      // Only the plain beginning of a name is spelt alike in every URL.
      const forms = kind === 'folder' || isPageName(name) ? [name.normalize(), name.normalize('NFD')] : [];
      for (const form of forms)
        beginnings.add(/^\.?[\w-]+/.exec(form)?.[0].replace('.', '\\.').concat('(?![\\w-])') ?? '[^\\w/-]');
      if (beginnings.size > MAX_SEARCHED_NAMES) return /\//;
    }
  }
  return new RegExp(`/(?:${[...beginnings].join('|')})`);
}
