/** The commands that check a running site. */
import { ignoringUserError, UserError } from '../../../base/errors';
import { remember } from '../../../base/memo';
import { dirname, type Uri } from '../../../base/uri';
import { count } from '../../../base/words';
import type { SitemapDocument } from '../../check/document';
import { CheckResult } from '../../check/result';
import { hostOf, parseAddress, type TypedAddress } from '../../http/address';
import type { Coverage } from '../../reports/totals';
import { isPrivate } from '../../rules/values/origins';
import type { Settings } from '../../settings/settings';
import { possibleOrigins } from '../../site/locate/listed-urls';
import { SiteCache } from '../../site/site-cache';
import { readSitemaps } from '../../site/sitemaps';
import { baseOf } from '../../site/paths';
import type { LinkedFile } from '../../sitemap/linked-files';
import type { CheckPipeline } from '../check/pipeline';
import type { CommandContext } from '../context';
import { readWithParts, siteOfFile } from '../reading';
import { settingsFor } from '../settings';
import { SitemapFetcher, type FetchedFile } from './fetch-sitemaps';
import { filesOf, urlListOf } from './listed-urls';
import { OnlineCheck, type OnlineReport } from './online-check';
import { openLiveSite, servedAtOf, settleHeaderOrigin, siteAddressOf } from './open-site';

export interface OnlineCheckPlan {
  /** What is going to be requested: "1,200 URLs on shop.test". */
  readonly summary: string;
  /** The local files whose URLs these are. */
  readonly files: readonly Uri[];
  readonly run: () => Promise<OnlineReport>;
}

/** For each fetched document, the address that the user gave. */
const typedAddresses = new WeakMap<SitemapDocument, TypedAddress>();

/** The sitemap at an address, with its parts, or those that a site's robots.txt names. */
export async function fetchAddress(text: string, context: CommandContext, given?: Settings): Promise<FetchedFile[]> {
  const typed = parseAddress(text);
  const settings = given ?? (await settingsFor(context.workingFolder, context));
  const base = baseOf(settings);
  const served = servedAtOf(settings)?.url;
  const isServed = typed.url.origin === served?.origin;
  const isOfBase = base && (isServed || typed.url.origin === base.origin);
  const address = isOfBase ? base : base || isServed ? undefined : siteAddressOf([typed.url], settings, context);
  // `servedAt` says nothing of a site other than that of `baseUrl`.
  const site = openLiveSite(context, address || isServed ? settings : { ...settings, servedAt: undefined }, {
    typed,
    address,
  });
  const url = site.client.toPublic(typed.url);
  if (served && address) context.inform(`Requesting ${hostOf(url.origin)} at ${served.href}.`);
  const isLocal = !(served && address) && (isServed || isPrivate(url.origin));
  const fetcher = new SitemapFetcher(site, context, { localOrigin: isLocal ? url.origin : undefined, base });
  const files = await fetcher.fetchAll(url);
  for (const { document } of files) typedAddresses.set(document, { ...typed, standsFor: fetcher.standsFor });
  return files;
}

/** A part that fails is a problem like any other, unless parts were skipped or none could be had. */
export function coverageOfFetch(files: readonly FetchedFile[]): Coverage {
  const failed = files.flatMap(({ live }) => live.pages.filter(({ failure }) => failure)).length;
  const hosts = files.flatMap(({ live }) => [...live.unreachable.values()]);
  const skipped = hosts.reduce((sum, host) => sum + host.skipped.size, 0);
  if (failed + skipped === 0) return { summary: '', warnings: [], reach: 'whole' };
  const hasUrls = files.some(({ document: { kind } }) => kind !== 'index' && kind !== 'robots');
  const warning = `${count(failed + skipped, 'sitemap')} could not be fetched, and went unchecked.`;
  return { summary: '', warnings: [warning], reach: skipped === 0 && hasUrls ? 'whole' : 'partial' };
}

/** All files are read first, so that the hosts and the count are named once for a site, and no URL is requested twice. */
export async function* withLiveResults<Other>(
  all: readonly (CheckResult | Other)[],
  pipeline: CheckPipeline,
  context: CommandContext,
  onCoverage: (coverage: Coverage) => void,
): AsyncGenerator<CheckResult | Other> {
  const sites = new Map<string, { settings: Settings; documents: SitemapDocument[] }>();
  const checked = all.flatMap((result) => (result instanceof CheckResult ? result.document : [])).filter(needsRequests);
  const siteOrigins = context.options.crawl ? possibleOrigins(checked.flatMap(({ entries }) => entries)) : undefined;
  for (const document of checked) {
    const typed = typedAddresses.get(document);
    const settings = await pipeline.settingsFor(typed ? undefined : document.uri);
    // A crawl covers one origin, and an address that was typed may have a password of its own.
    const { origins } = document.facts;
    const candidates = siteOrigins ? [baseOf(settings)?.origin ?? '', ...siteOrigins, ...origins.values()] : [];
    const origin = candidates.find((each) => origins.count(each) > 0);
    const key = [settings.baseUrl, settings.servedAt, typed?.url.origin, origin].join(' ');
    remember(sites, key, () => ({ settings, documents: [] as SitemapDocument[] })).documents.push(document);
  }

  const checks = new Map<OnlineCheck, SitemapDocument[]>();
  for (const { settings, documents } of sites.values()) {
    const check = await checkOf(documents, settings, pipeline, context);
    if (!check.isEmpty) checks.set(check, documents);
  }
  settleHeaderOrigin(
    context,
    Array.from(checks.keys(), ({ server }) => server),
  );

  const reports = new Map<SitemapDocument, OnlineReport>();
  for (const [check, documents] of checks) {
    context.inform(`Requesting ${check.summary}.`);
    const report = await check.run();
    onCoverage(report);
    for (const document of documents) reports.set(document, report);
  }
  if (reports.size === 0) onCoverage({ summary: '', warnings: [NOTHING_TO_CHECK], reach: 'none' });

  for (const result of all) {
    const report = result instanceof CheckResult ? reports.get(result.document) : undefined;
    yield report && result instanceof CheckResult
      ? new CheckResult(result.document, { ...result.file, live: report.live })
      : result;
  }
  for (const { fetched } of new Set(reports.values())) for (const file of fetched) yield pipeline.checkFetched(file);
}

const NOTHING_TO_CHECK = 'There is no full http(s) URL of a page to check.';

/** Of a file and, for an index, its parts; or of documents that are no files. It requests nothing until it is run. */
export async function planOnlineCheck(
  source: Uri | readonly { readonly document: SitemapDocument }[],
  pipeline: CheckPipeline,
  context: CommandContext,
): Promise<OnlineCheckPlan> {
  const isFile = typeof source === 'string';
  const settings = await settingsFor(isFile ? dirname(source) : undefined, context);
  const files = isFile ? await readWithParts(new SiteCache(context.workspace), source, settings) : [];
  const loaded = isFile ? await Promise.all(files.map(({ uri }) => pipeline.load(uri))) : source;
  const documents = loaded.map(({ document }) => document);
  for (const document of documents) await pipeline.advance(document, context.task);
  const check = await checkOf(documents, settings, pipeline, context);
  if (check.isEmpty) throw new UserError(NOTHING_TO_CHECK);
  return { summary: check.summary, files: files.map(({ uri }) => uri), run: () => check.run() };
}

async function checkOf(
  documents: readonly SitemapDocument[],
  settings: Settings,
  pipeline: CheckPipeline,
  context: CommandContext,
): Promise<OnlineCheck> {
  const lists = documents.map(urlListOf);
  const files: LinkedFile[][] = [];
  for (const document of documents) {
    const isLocal = !typedAddresses.has(document) && document.root.head?.text.includes('xml-stylesheet');
    files.push(filesOf(document, isLocal ? (await pipeline.siteOf(document, true)).site : undefined));
  }
  const typed = documents[0] && typedAddresses.get(documents[0]);
  const absent = new Set<string>();
  for (const { uri, urls } of lists.filter(({ isIndex }) => isIndex)) {
    const hrefs = urls.map(({ href }) => href);
    const parts = await pipeline.locateParts(uri, hrefs);
    for (const href of hrefs) if (!lists.some((list) => list.uri === parts.get(href)?.uri)) absent.add(href);
  }
  const local = lists.find(({ isFetched }) => !isFetched);
  const listedBeside = local && ((): Promise<string[]> => keysListedBeside(local.uri, settings, context));
  return new OnlineCheck({ lists, files: files.flat(), absent, settings, typed, listedBeside }, context);
}

/** What all the sitemaps of a local sitemap's site list. */
async function keysListedBeside(uri: Uri, settings: Settings, { workspace, task }: CommandContext): Promise<string[]> {
  const cache = new SiteCache(workspace, task);
  const site = await ignoringUserError(() => siteOfFile(cache, uri, settings));
  const files = await readSitemaps(cache, (await site?.sitemaps())?.all ?? []);
  return files.flatMap((each) => each?.entries.flatMap(({ key }) => key ?? []) ?? []);
}

/** What a fetched index lists has been requested already. */
function needsRequests(document: SitemapDocument): boolean {
  return document.kind !== 'robots' && !(document.kind === 'index' && typedAddresses.has(document));
}
