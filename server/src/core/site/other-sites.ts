/** Where a project may hold other sites than a given one. */
import { CONFIG_NAME, isSitemapName } from '../sitemap/recognise';
import { ancestorsOf, join, type Uri } from '../workspace/uri';
import type { SiteCache } from './site-cache';

/** As deep as `apps/shop/dist`. */
const MAX_DEPTH = 3;

/** The first sitemap of each folder in the project around `root`, outside it. A site's own folders are not searched. */
export async function sitemapsOutside({ tree }: SiteCache, root: Uri): Promise<Uri[]> {
  const search = async (folder: Uri, depth: number): Promise<Uri[]> => {
    if (folder === root) return [];
    const entries = await tree.entriesOf(folder);
    const found = (await tree.filesIn(folder, (name) => isSitemapName(name) && /\.xml$/i.test(name))).slice(0, 1);
    if (depth === MAX_DEPTH || (depth > 0 && found.length > 0)) return found;
    for (const [name, kind] of entries) {
      if (kind === 'folder' && !/^\.|^node_modules$/.test(name))
        found.push(...(await search(join(folder, name), depth + 1)));
    }
    return found;
  };
  for (const folder of ancestorsOf(root).slice(0, MAX_DEPTH + 1)) {
    const entries = await tree.entriesOf(folder);
    if (entries.has(CONFIG_NAME) || entries.has('.git')) return search(folder, 0);
  }
  return [];
}
