import { ignoringUserError } from '../../../base/errors';
import { nameUnder } from '../../../base/uri';
import { readWhole } from '../../workspace/text-file';
import type { GenerateContext } from './context';
import { htmlMap, updatedHtmlMap } from './html-map';
import type { Proposal } from './plan-sitemap';

export async function planHtmlMap({
  request,
  site,
  target: { uri },
  inventory,
  tracked,
}: GenerateContext): Promise<Proposal> {
  const base = site.requireAddress();
  const pages = inventory.chosen(({ file }) => file === undefined || file !== nameUnder(site.root, uri));
  const existed = await tracked.exists(uri);
  const before = existed ? await ignoringUserError(() => readWhole(tracked.workspace, uri)) : undefined;
  const updated = before === undefined || request.overwrite ? undefined : updatedHtmlMap(before, pages, base);
  if (updated === undefined) await tracked.requireWritable(uri, request.overwrite);
  const text = updated ?? htmlMap(pages, base);
  const nothing = {
    added: [],
    addedCount: 0,
    dropped: [],
    doubtful: [],
    unchecked: [],
    warnings: [],
    notes: [],
    redatedCount: 0,
    movedCount: 0,
  };
  const summary = { ...nothing, existed, urlCount: pages.length, isStale: text !== before };
  return { main: uri, outputs: [{ uri, content: () => [text], entryCount: undefined }], removals: [], summary };
}
