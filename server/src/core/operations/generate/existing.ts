import { UserError } from '../../../base/errors';
import { pathOf, type Uri } from '../../../base/uri';
import { indexAt, indexesListing, type LocalIndex } from '../../site/indexes';
import type { LocatedSite } from '../../site/located-site';
import type { SitemapFile } from '../../sitemap/sitemap-file';
import { endingOf, type Target } from './target';

/** What stands where the output goes. */
export interface Existing {
  readonly index: LocalIndex | undefined;
  /** The target is one of the index's parts, and the other parts are not ours to change. */
  readonly isPart: boolean;
  /** The lists of pages that the command is about. */
  readonly lists: readonly SitemapFile[];
  /** The rest of the index's parts: what they list is not added again. */
  readonly neighbours: readonly SitemapFile[];
}

export const NOTHING: Existing = { index: undefined, isPart: false, lists: [], neighbours: [] };

export async function readExisting({ uri, indexUri }: Target, site: LocatedSite, overwrite = false): Promise<Existing> {
  const { cache } = site;
  // The index may still name its parts at an address that the site has left.
  const settings = { root: site.root, baseUrl: undefined };
  const read = async (each: Uri, isRequired: boolean): Promise<SitemapFile | undefined> => {
    const file = (await cache.workspace.stat(each)) && (await cache.sitemapAt(each));
    if (file instanceof UserError && isRequired) throw file;
    return !file || file instanceof UserError || file.isBlank ? undefined : file;
  };
  const soundIndexAt = async (each: Uri): Promise<LocalIndex | undefined> => {
    const index = (await read(each, false))?.readError ? undefined : await indexAt(cache, each, settings);
    // Where its parts are on two sites, the present address tells which are ours.
    const baseUrl = index?.placement?.address.hasRival && site.address?.url.href;
    return baseUrl ? indexAt(cache, each, { ...settings, baseUrl }) : index;
  };

  const file = await read(uri, !overwrite);
  if (file && (file.kind === 'template' || !overwrite)) refuseUnlessUpdatable(file);
  // An earlier run made an index under another name, when text or packed output outgrew one file.
  const other = uri === indexUri ? undefined : await soundIndexAt(indexUri);
  const isAlike = other && other.parts.size > 0 && [...other.parts].every((part) => endingOf(part) === endingOf(uri));
  const own = (file && (await soundIndexAt(uri))) ?? (isAlike && (!file || other.parts.has(uri)) ? other : undefined);
  const index = own ?? (file && (await indexesListing(cache, uri, settings)).find((each) => !each.file.readError));
  if (!index) return { ...NOTHING, lists: file ? [file] : [] };

  const lists: SitemapFile[] = [];
  const neighbours: SitemapFile[] = [];
  for (const partUri of index.parts) {
    const isOurs = own !== undefined || partUri === uri;
    const part = await read(partUri, isOurs && !overwrite);
    if (!part || part.kind === 'index') continue;
    const isList = isOurs && part.kind !== 'template' && part.kind !== 'feed';
    if (isList && !overwrite) refuseUnlessUpdatable(part);
    (isList ? lists : neighbours).push(part);
  }
  return { index, isPart: !own, lists, neighbours };
}

function refuseUnlessUpdatable({ uri, kind, readError }: SitemapFile): void {
  if (readError)
    throw kind === 'template' || readError.remedy === 'fix' ? readError : new UserError(readError.message, 'overwrite');
  if (kind === 'feed') throw new UserError(`${pathOf(uri)} is a feed, not a sitemap that can be updated.`, 'overwrite');
}
