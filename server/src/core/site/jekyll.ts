/** Whether a folder of HTML files is also a source for Jekyll, which any host may run. */
import { ignoringUserError } from '../../base/errors';
import { join, type Uri } from '../../base/uri';
import { readBeginning } from '../workspace/text-file';
import type { SiteFiles } from './page-store';
import type { SiteCache } from './site-cache';

/** Jekyll's config lies beside a file with front matter, which may give that file any URL. */
export function hasJekyllSource(cache: SiteCache, root: Uri, { pages, others }: SiteFiles): Promise<boolean> {
  return cache.untilFilesChange(['Jekyll', root], async () => {
    if (!others.has('_config.yml')) return false;
    const fragments = [...pages.values()].flatMap(({ name, signals }) => (signals?.isFragment ? name : []));
    for (const name of [...others].filter((each) => /\.(?:md|markdown)$/.test(each)).concat(fragments)) {
      const beginning = await ignoringUserError(() => readBeginning(cache.workspace, join(root, name), 16));
      if (beginning?.startsWith('---')) return true;
    }
    return false;
  });
}
