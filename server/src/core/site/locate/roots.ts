/** The folders at which a site may begin, where no `root` setting says so. */
import { ancestorsOf, basename, type Uri } from '../../../base/uri';
import { CONFIG_NAME } from '../../../protocol/file-kinds';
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
