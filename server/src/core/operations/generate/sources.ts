/** From the sources that the user named to one source of pages. */
import { keepUserError, UserError } from '../../../base/errors';
import { pathOf, type Uri } from '../../../base/uri';
import { someOf } from '../../../base/words';
import type { NamedSource } from '../../settings/settings';
import { isTableName } from '../../settings/sources';
import type { Address } from '../../site/address';
import type { LocatedSite } from '../../site/located-site';
import { parseUrl, type Url } from '../../sitemap/url';
import { CombinedSources } from '../../sources/combined';
import { FolderSource, requirePages } from '../../sources/folder';
import type { PageSource } from '../../sources/page-source';
import { replayed } from '../../sources/replayed';
import type { Workspace } from '../../workspace/workspace';
import type { CommandContext } from '../context';
import { rebaseFor } from './rebase';

export type ResolvedSource =
  { readonly kind: 'folder' | 'table'; readonly uri: Uri } | Exclude<NamedSource, { kind: 'path' }>;

/** Those that know more of a page come first, and speak for it. */
const PRECEDENCE: Record<ResolvedSource['kind'], number> = { folder: 0, address: 1, table: 2, input: 3 };

/** `listed` gives the URLs of the existing sitemap. */
type Open = (site: LocatedSite, listed: () => readonly Url[], withDates: boolean) => Promise<PageSource> | PageSource;

interface Prepared {
  /** Where the source takes the site to be. It counts only if nothing else tells. */
  readonly address?: Address | undefined;
  /** Called once the site's address is settled. */
  readonly open: Open;
}

/** Each once. A path with nothing there is taken for a folder that has yet to be built, unless it is named as a table. */
export async function classifySources(named: readonly NamedSource[], workspace: Workspace): Promise<ResolvedSource[]> {
  const sources = new Map<string, ResolvedSource>();
  for (const source of named) {
    if (source.kind !== 'path') sources.set(JSON.stringify(source), source);
    else {
      const isFolder = (await workspace.stat(source.uri))?.isFolder ?? !isTableName(source.uri);
      sources.set(source.uri, { kind: isFolder ? 'folder' : 'table', uri: source.uri });
    }
  }
  return [...sources.values()].sort((a, b) => PRECEDENCE[a.kind] - PRECEDENCE[b.kind]);
}

export function firstFolderOf(sources: readonly ResolvedSource[]): Uri | undefined {
  return sources.flatMap((source) => (source.kind === 'folder' ? source.uri : []))[0];
}

export function nameOfSource(source: ResolvedSource): string {
  if (source.kind === 'address') return parseUrl(source.address)?.origin ?? 'the site';
  return source.kind === 'input' ? 'the table' : pathOf(source.uri);
}

/** Gives the site with the address that a source has told, if it had none. */
export async function prepareSources(
  sources: readonly ResolvedSource[],
  located: LocatedSite,
  context: CommandContext,
): Promise<{
  readonly site: LocatedSite;
  readonly open: (listed: () => readonly Url[], withDates: boolean) => Promise<PageSource>;
}> {
  let site = located;
  const all: Prepared[] = [];
  for (const source of sources) {
    const prepared = await prepare(source, site, context);
    const { address } = prepared;
    if (address && (!site.address || address.evidence === 'the table’s paths')) site = site.foundAt(address);
    all.push(prepared);
  }
  const open = async (listed: () => readonly Url[], withDates: boolean): Promise<PageSource> => {
    const opened: PageSource[] = [];
    for (const prepared of all) opened.push(await prepared.open(site, listed, withDates));
    return new CombinedSources(opened);
  };
  return { site, open };
}

function prepare(source: ResolvedSource, site: LocatedSite, context: CommandContext): Promise<Prepared> {
  switch (source.kind) {
    case 'folder':
      return prepareFolder(source.uri, site);
    case 'table':
    case 'input':
      return prepareTable('uri' in source ? source.uri : undefined, site, context);
    case 'address':
      return prepareCrawl(source.address, site, context);
  }
}

/** Several folders are deployed on top of each other. */
async function prepareFolder(folder: Uri, { cache, project }: LocatedSite): Promise<Prepared> {
  if (folder !== project?.publicFolder) await requirePages(cache, folder);
  return {
    open: (site, listed, withDates) => FolderSource.open(site.asSource(folder), listed(), withDates),
  };
}

async function prepareCrawl(typed: string, site: LocatedSite, context: CommandContext): Promise<Prepared> {
  const { addressForCrawl, openCrawl } = await import('../online/open-crawl');
  const known = addressForCrawl(typed, site);
  const key = JSON.stringify(['crawl', typed, known?.href, context.options.header]);
  if (context.kept?.has(key)) return context.kept.get(key) as Prepared;
  const { crawl, address } = await openCrawl(typed, known, site.settings, context);
  const source = context.kept ? replayed(crawl) : crawl;
  const open: Open = (_, listed) => {
    crawl.protect(listed());
    return source;
  };
  const prepared: Prepared = { address: { url: address, evidence: 'the running site' }, open };
  context.kept?.set(key, prepared);
  return prepared;
}

async function prepareTable(file: Uri | undefined, site: LocatedSite, context: CommandContext): Promise<Prepared> {
  const [{ inputTable, tableAt }, { TableSource }] = [
    await import('../tables'),
    await import('../../sources/table/source'),
  ];
  // A table's URLs say nothing of where a folder is served.
  const base = site.cache.hasPages ? site.requireAddress() : site.address?.url;
  const table = file ? tableAt(file, base, site.settings, context) : inputTable(base, site.settings, context);
  const source = await TableSource.read(table, context.task).catch((error: unknown) => {
    // The site's own error suggests an address.
    if (keepUserError(error).remedy === 'baseUrl' && site.suggestion) site.requireAddress();
    throw error;
  });
  const [origin = '', rival] = source.origins;
  if (rival && !site.address) {
    throw new UserError(
      `${table.name} has URLs on ${someOf(source.origins)}, and any may be the site.`,
      'baseUrl',
      origin,
    );
  }
  const url = parseUrl(origin);
  // A sitemap of only /products/ leaves open whether that folder is the site. Paths that name it start above it.
  const folder = site.configured.address ? undefined : site.suggestion?.url;
  const isSettledByPaths = base && folder && table.hasPaths && source.hasPageUnder(folder);
  return {
    address: isSettledByPaths
      ? { url: base, evidence: 'the table’s paths' }
      : url && { url, evidence: 'the table’s URLs' },
    open: (settled) => source.listedAt(settled.requireAddress(), rebaseFor(settled)),
  };
}
