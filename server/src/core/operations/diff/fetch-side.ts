/** A deployed sitemap as one side of a comparison. */
import type { SitemapDocument } from '../../check/document';
import { parseAddress } from '../../http/address';
import { parseRobots } from '../../site/robots';
import { baseOf } from '../../site/url-to-file';
import { formatOf } from '../../sitemap/recognise';
import { parseUrl } from '../../sitemap/url';
import { quote, someOf } from '../../text/words';
import { UserError } from '../../workspace/errors';
import { EncodingError, withTexts } from '../../workspace/text-file';
import { piecesInTurns } from '../../workspace/turns';
import type { Uri } from '../../workspace/uri';
import type { CommandContext } from '../context';
import { fetchAddress } from '../online/commands';
import type { FetchedFile } from '../online/fetch-sitemaps';
import { settingsFor } from '../settings';
import { sitemapList, type EntryList, type Side } from './side';

/** The sitemap at an address, with its parts, or those that a site's robots.txt names. */
export async function fetchSide(source: string, folder: Uri, context: CommandContext): Promise<Side> {
  const typed = parseAddress(source);
  const settings = await settingsFor(folder, context);
  // `servedAt` is where the new build runs. The deployed sitemap must not be taken from there.
  const isServed = settings.servedAt !== undefined && parseAddress(settings.servedAt).url.origin === typed.url.origin;
  const files = await fetchAddress(source, context, isServed ? settings : { ...settings, servedAt: undefined });
  files.forEach(refuseIfPartial);

  const pageLists = files.filter(({ document: { kind } }) => kind !== 'robots' && kind !== 'index');
  if (pageLists.length === 0) throw new UserError(`${typed.url.href} leads to no list of pages.`);
  const origins = new Set(pageLists.map(({ document }) => parseUrl(document.uri)?.origin));
  const home = ((isServed && baseOf(settings)) || typed.url).origin;
  const elsewhere = [...origins].flatMap((origin) => (origin === home ? [] : (origin ?? [])));
  return {
    address: typed,
    lists: pageLists.map(({ document }) => listOf(document, context)),
    notes:
      elsewhere.length > 0 ? [`${typed.url.href} led to sitemaps at ${someOf(elsewhere)}, which were compared.`] : [],
  };
}

function refuseIfPartial({ document, encodingFault, live }: FetchedFile): void {
  const { uri, kind } = document;
  if (encodingFault) throw new EncodingError(uri, encodingFault);
  const refusal = (what: string): UserError => new UserError(`${uri} cannot be read whole: ${what}.`);
  for (const { url, failure, isIndex } of live.pages) {
    if (failure ?? isIndex)
      throw refusal(`${quote(url.href)} ${failure?.reason ?? 'is an index, which no index may list'}`);
  }
  for (const [origin, { cause }] of live.unreachable) throw refusal(`${quote(origin)} cannot be reached, as ${cause}`);
  if (kind === 'robots') {
    const line = parseRobots(document.text.toString()).sitemaps.find(({ value }) => !parseUrl(value));
    if (line) throw refusal(`${quote(line.value)} is not a full URL`);
  }
  if (kind !== 'index') return;
  if (!document.blocks.every(({ isSound }) => isSound)) throw refusal('its XML is damaged');
  for (const { loc = '', key } of document.entries) if (!key) throw refusal(`${quote(loc)} is not a full URL`);
}

function listOf({ uri, kind, text }: SitemapDocument, { workspace, task }: CommandContext): EntryList {
  // The reader knows a text sitemap by its name.
  const name = kind === 'text' && formatOf(uri, '') !== 'text' ? (`${uri}.txt` as Uri) : uri;
  return sitemapList(name, { workspace: withTexts(workspace, () => piecesInTurns(text.pieces(), task.signal)), task });
}
