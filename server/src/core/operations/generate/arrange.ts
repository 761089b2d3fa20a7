/** Lays entries out in files: one list, or an index with parts. Import it on demand: it loads xmldom. */

import type { Uri } from '../../../base/uri';
import { w3cInstant } from '../../../base/w3c-date';
import { partsOfOtherIndexes, type LocalIndex } from '../../site/indexes';
import { GONE, type EntryChange } from '../../sitemap/entry-edits';
import type { ListStream } from '../../sitemap/list-piece';
import { newList, type NewEntries } from '../../sitemap/new-entry';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import { cutIntoParts, type Limits, type Part } from '../../sitemap/parts';
import { rewriteList } from '../../sitemap/rewrite-list';
import { readSitemapBlocks, type SitemapFile } from '../../sitemap/sitemap-file';
import { parseUrl } from '../../sitemap/url';
import { itemsOf } from '../../text/lazy-list';
import { newIndexWithParts, revisedIndex } from '../parts/index-files';
import { PartNamer, type NamedPart } from '../parts/names';
import type { PlannedFile } from '../plan';
import type { GenerateContext, Revision } from './context';
import { distribute, groupBySection, sectionsOf } from './distribute';
import { endingOf, isNumberedPart, isTextName } from './target';

export interface Arrangement {
  /** The file whose address search engines are given. */
  readonly main: Uri;
  /** In an order that is safe to stop at any point. Some may be as they are already. */
  readonly outputs: readonly PlannedFile[];
  readonly removals: readonly Uri[];
}

export function arrange(revision: Revision, context: GenerateContext): Promise<Arrangement> {
  const { index, isPart } = context.existing;
  return index && (isPart || !context.request.overwrite)
    ? withinIndex(index, revision, context)
    : asWhole(revision, context);
}

/** The target is a single list or is built afresh, and becomes an index if it needs several parts. */
async function asWhole(revision: Revision, context: GenerateContext): Promise<Arrangement> {
  const { request, site, target, existing, tracked } = context;
  const { index, lists } = existing;
  const { uri, indexUri } = target;
  const sections = sectionsOf(revision.locs, context);
  const [list] = request.overwrite ? [] : lists;
  const parts = new Map<string | undefined, Part[]>();
  if (list) parts.set(undefined, await revisedParts(list, revision, context));
  else {
    const groups = sections ? groupBySection(revision.additions, sections) : [[undefined, revision.additions] as const];
    for (const [section, entries] of groups) parts.set(section, await freshParts(entries, uri, context));
  }

  const isOurs = (part: SitemapFile): boolean => sections?.ofPart.has(part) ?? isNumberedPart(part.uri, indexUri);
  const oldParts = index ? lists.filter(isOurs).map((part) => part.uri) : [];
  const [only, other] = [...parts.values()].flat();
  if (only && !other && (uri === indexUri || !index))
    return { main: uri, outputs: [{ ...only, uri }], removals: oldParts };

  if (uri !== indexUri && !index) await tracked.requireWritable(indexUri, request.overwrite);
  // A list that cannot become the index stays as its first part, so that its address goes on working.
  const firstPart = uri !== indexUri && (await tracked.exists(uri)) ? uri : undefined;
  const outputs = await newIndexWithParts(
    {
      uri: indexUri,
      parts,
      ending: endingOf(uri),
      addressOf: (part) => site.addressOf(part).href,
      listed: lists.map((each) => each.uri),
      firstPart,
      mayReplace: (file) => file === firstPart || oldParts.includes(file),
    },
    context,
  );
  const written = new Set(outputs.map((output) => output.uri));
  return { main: indexUri, outputs, removals: oldParts.filter((part) => !written.has(part)) };
}

/** Each part keeps its entries as far as they fit, and gives up the rest only once the index lists their new parts. */
async function withinIndex(index: LocalIndex, revision: Revision, context: GenerateContext): Promise<Arrangement> {
  const { request, site, target, existing, tracked } = context;
  const sections = sectionsOf(revision.locs, context);
  const shares = distribute(revision, existing, index, sections);
  const namer = new PartNamer(tracked);
  const namesake = existing.isPart ? target.uri : index.file.uri;
  const revised: NamedPart[] = [];
  const added: NamedPart[] = [];
  const emptied = new Set<Uri>();

  for (const list of existing.lists) {
    const additions = shares.ofParts.get(list) ?? [];
    if (!request.overwrite && additions.length === 0 && staysAsItIs(list, revision, request.settings)) continue;
    const [first, ...overflow] = await (request.overwrite
      ? freshParts(additions, list.uri, context)
      : revisedParts(list, { ...revision, additions }, context));
    const own = first && { ...first, uri: list.uri };
    if (own && !(await tracked.holds(own))) revised.push(own);
    if (!own && list.lazyEntries.length > 0) emptied.add(list.uri);
    const section = sections?.ofPart.get(list);
    const names = { namesake, section, ending: endingOf(list.uri), firstNumber: section === undefined ? 1 : 2 };
    added.push(...(await namer.name(overflow, names)));
  }
  const like = existing.lists.at(-1)?.uri ?? target.uri;
  for (const [section, additions] of shares.ofNewParts) {
    const parts = await freshParts(additions, like, context);
    added.push(...(await namer.name(parts, { namesake, section, ending: endingOf(like) })));
  }

  const fileOf = (loc = ''): Uri => index.children.get(loc)?.uri ?? index.file.uri;
  const newest = new Map([...revised, ...added].map(({ uri, lastmod }) => [uri, lastmod]));
  const changeOf = ({ entry }: ParsedBlock): EntryChange => {
    const file = fileOf(entry?.loc?.text);
    if (emptied.has(file)) return { loc: GONE };
    const address = entry?.loc?.url && revision.newUrlOf(entry.loc.url);
    const date = newest.get(file);
    const isCurrent = date === undefined || w3cInstant(entry?.lastmod?.text ?? '') >= w3cInstant(date);
    return { loc: address === GONE ? undefined : address, lastmod: isCurrent ? undefined : date };
  };
  // The index may still list a part that had gone missing.
  const known = new Set(index.file.entries.map(({ loc }) => fileOf(loc)));
  const additions = added
    .filter(({ uri }) => !known.has(uri))
    .map(({ uri, lastmod }) => ({ loc: site.addressOf(uri).href, lastmod }));
  const indexFile = await revisedIndex(index.file.uri, { changeOf, additions }, context);
  // The index's gzip copy is kept in step with it.
  const shared = await partsOfOtherIndexes(
    site.cache,
    [index.file.uri, `${index.file.uri}.gz`],
    emptied,
    site.settings,
  );
  return {
    main: index.file.uri,
    outputs: [...added, indexFile, ...revised],
    removals: [...emptied].filter((part) => !shared.includes(part)),
  };
}

function staysAsItIs(list: SitemapFile, { locs, dates, newUrlOf }: Revision, limits: Limits): boolean {
  const { bytes, lazyEntries } = list;
  if (locs.has(list) || dates.has(list) || lazyEntries.length > limits.maxUrls || bytes > limits.maxBytes) return false;
  const linksAway = (key: string): boolean => {
    const url = parseUrl(key);
    return url !== undefined && newUrlOf(url) !== undefined;
  };
  for (const { alternates } of itemsOf(lazyEntries)) if (alternates?.some(linksAway)) return false;
  return true;
}

/** In the format of the file `like`. */
function freshParts(entries: NewEntries, like: Uri, { request, texts }: GenerateContext): Promise<Part[]> {
  return cutIntoParts(
    { pieces: () => newList(isTextName(like) ? 'text' : 'urlset', entries) },
    request.settings,
    texts,
  );
}

function revisedParts(list: SitemapFile, revision: Revision, context: GenerateContext): Promise<Part[]> {
  const { request, tracked, texts, task } = context;
  const { newUrlOf, additions } = revision;
  const [locs, dates] = [revision.locs.get(list), revision.dates.get(list)];
  const changeOf = (_: ParsedBlock, position: number): EntryChange => ({
    loc: locs?.[position],
    lastmod: dates?.[position],
    newUrlOf,
  });
  const pieces = (): ListStream =>
    rewriteList(readSitemapBlocks(tracked.workspace, list.uri, task), { changeOf, additions });
  return cutIntoParts({ pieces }, request.settings, texts);
}
