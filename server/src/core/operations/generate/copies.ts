/** The files that repeat a sitemap, and would go stale without it: its gzip copy, and the page for visitors. */
import type { Edit } from '../../../base/edits';
import { ignoringUserError, UserError } from '../../../base/errors';
import { isWithin, join, type Uri } from '../../../base/uri';
import { newUrlsAfter, type Moves } from '../../features/site/moves';
import { isCopy } from '../../site/copies';
import { fileUrl } from '../../site/paths';
import { keysOf } from '../../site/siblings';
import type { SiteSnapshot } from '../../site/snapshot';
import { TextBuffer } from '../../text/text-buffer';
import { readWhole } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';
import type { Arrangement } from './arrange';
import type { GenerateContext } from './context';
import { followMovesInMap, updatedHtmlMap } from './html-map';
import { VISITORS_PAGE } from './target';

interface Copies extends Pick<Arrangement, 'outputs' | 'removals'> {
  /** The gzip copies that list other URLs than their originals do. */
  readonly stale: readonly Uri[];
}

export const NO_COPIES: Copies = { outputs: [], removals: [], stale: [] };

/** The edits to a site's page for visitors, for files that are about to move. */
export async function followMovesForVisitors(
  site: SiteSnapshot,
  moves: Moves,
  workspace: Workspace,
): Promise<{ readonly uri: Uri; readonly text: TextBuffer; readonly edits: readonly Edit[] }> {
  const uri = join(site.root, VISITORS_PAGE);
  const html = (await ignoringUserError(() => readWhole(workspace, uri))) ?? '';
  const newUrlOf = moves.files.some(({ from }) => isWithin(from, uri)) ? undefined : newUrlsAfter(site, moves);
  return { uri, text: new TextBuffer([html]), edits: newUrlOf ? followMovesInMap(html, newUrlOf) : [] };
}

export async function updateCopies({ outputs, removals }: Arrangement, context: GenerateContext): Promise<Copies> {
  const { site, tracked } = context;
  const written = new Set(outputs.map(({ uri }) => uri));
  const stale: Uri[] = [];
  const gzipCopyOf = async (uri: Uri): Promise<Uri[]> => {
    const packed = `${uri}.gz` as Uri;
    if (written.has(packed) || !(await tracked.exists(packed)) || !(await tracked.exists(uri))) return [];
    const [plain, copy] = [await site.cache.sitemapAt(uri), await site.cache.sitemapAt(packed)];
    if (plain instanceof UserError || copy instanceof UserError || copy.readError) return [];
    // A file of that name that lists other URLs is a sitemap of its own.
    const [listed, held] = [new Set(keysOf(plain)), keysOf(copy)];
    const pages = site.cache.hasPages ? await site.read() : undefined;
    if (!isCopy([copy], held, listed, { home: site.address?.url.key, site: pages })) return [];
    if (new Set(held).size !== listed.size || held.some((key) => !listed.has(key))) stale.push(packed);
    return [packed];
  };
  const copies = { outputs: [] as Copies['outputs'][number][], removals: [] as Uri[], stale };
  for (const output of outputs)
    for (const packed of await gzipCopyOf(output.uri)) copies.outputs.push({ ...output, uri: packed });
  for (const uri of removals) copies.removals.push(...(await gzipCopyOf(uri)));

  copies.outputs.push(...(await updatedPageForVisitors(context)));
  return copies;
}

/** A table has no titles to give, and a crawl that was cut short lacks pages. */
async function updatedPageForVisitors({
  request,
  site,
  source,
  inventory,
  tracked,
}: GenerateContext): Promise<Copies['outputs']> {
  const isCrawled = request.sources.some(({ kind }) => kind === 'address');
  const uri = join(site.root, VISITORS_PAGE);
  if (!(site.cache.hasPages || isCrawled) || source.remarks.isCutShort || !(await tracked.exists(uri))) return [];
  const base = site.requireAddress();
  const own = fileUrl(VISITORS_PAGE, base);
  const pages = inventory.chosen(({ file, url }) => file !== VISITORS_PAGE && url.key !== own.key);
  const html = await ignoringUserError(() => readWhole(tracked.workspace, uri));
  const text = html && updatedHtmlMap(html, pages, base);
  return text ? [{ uri, content: () => [text], entryCount: undefined }] : [];
}
