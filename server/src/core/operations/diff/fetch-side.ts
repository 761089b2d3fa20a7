/** A deployed sitemap as one side of a comparison. */
import { UserError } from '../../../base/errors';
import type { Uri } from '../../../base/uri';
import { quote, someOf } from '../../../base/words';
import type { SitemapDocument } from '../../check/document';
import { parseAddress } from '../../http/address';
import type { Settings } from '../../settings/settings';
import { parseRobots } from '../../site/robots';
import { baseOf } from '../../site/paths';
import { formatOf } from '../../sitemap/recognise';
import { parseUrl } from '../../sitemap/url';
import { EncodingError, withTexts } from '../../workspace/text-file';
import { piecesInTurns } from '../../workspace/turns';
import type { CommandContext } from '../context';
import { fetchAddress } from '../online/commands';
import { firstFault, type FetchedFile } from '../online/fetch-sitemaps';
import { servedAtOf, settleHeaderOrigin } from '../online/open-site';
import { settingsFor } from '../settings';
import { sitemapList, type SideFile, type Side } from './side';

export async function fetchSide(source: string, folder: Uri, context: CommandContext): Promise<Side> {
  const typed = parseAddress(source);
  const settings = await settingsFor(folder, context);
  // `servedAt` is where the new build runs. The deployed sitemap must not be taken from there.
  const served = servedAtOf(settings)?.url;
  const isServed = served?.origin === typed.url.origin;
  if (served && context.options.online) settleHeaderOrigin(context, [served]);
  const lists = await fetchLists(source, isServed ? settings : { ...settings, servedAt: undefined }, context);
  const origins = new Set(lists.flatMap(({ uri }) => parseUrl(uri)?.origin ?? []));
  origins.delete(((isServed && baseOf(settings)) || typed.url).origin);
  const note = `${typed.url.href} led to sitemaps at ${someOf([...origins])}, which were compared.`;
  return { address: typed, lists, notes: origins.size > 0 ? [note] : [] };
}

/** All the lists of pages that an address leads to. One that cannot be had, or read whole, fails them all. */
export async function fetchLists(address: string, settings: Settings, context: CommandContext): Promise<SideFile[]> {
  const files = await fetchAddress(address, context, settings);
  files.forEach(refuseIfPartial);
  const pageLists = files.filter(({ document: { kind } }) => kind !== 'robots' && kind !== 'index');
  if (pageLists.length === 0) throw new UserError(`${parseAddress(address).url.href} leads to no list of pages.`);
  return pageLists.map(({ document }) => listOf(document, context));
}

function refuseIfPartial({ document, encodingFault, live }: FetchedFile): void {
  const { uri, kind } = document;
  if (encodingFault) throw new EncodingError(uri, encodingFault);
  const unreadable = (what: string): UserError => new UserError(`${uri} cannot be read whole: ${what}.`);
  const fault = firstFault(live);
  if (fault) throw unreadable(fault);
  if (kind === 'robots') {
    const line = parseRobots(document.text.toString()).sitemaps.find(({ value }) => !parseUrl(value));
    if (line) throw unreadable(`${quote(line.value)} is not a full URL`);
  }
  if (kind !== 'index') return;
  if (!document.isSound) throw unreadable('its XML is damaged');
  for (const { loc = '', key } of document.entries) if (!key) throw unreadable(`${quote(loc)} is not a full URL`);
}

function listOf({ uri, kind, text }: SitemapDocument, { workspace, task }: CommandContext): SideFile {
  // A text sitemap is recognised by its name, so the download has to end in `.txt`.
  const name = kind === 'text' && formatOf(uri, '') !== 'text' ? (`${uri}.txt` as Uri) : uri;
  return sitemapList(name, { workspace: withTexts(workspace, () => piecesInTurns(text.pieces(), task.signal)), task });
}
