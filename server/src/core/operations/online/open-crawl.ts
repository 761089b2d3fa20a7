/** Finds where a crawl starts, and under which public address its pages go. */
import { ignoringUserError, UserError } from '../../../base/errors';
import { parseAddress, withOrigin } from '../../http/address';
import type { LiveSite } from '../../http/live-site';
import type { Download } from '../../http/page-answer';
import { folderAt } from '../../http/served-at';
import { isPrivate } from '../../rules/values/origins';
import type { Settings } from '../../settings/settings';
import type { LocatedSite } from '../../site/located-site';
import { isSameSite } from '../../site/paths';
import { parseUrl, type Url } from '../../sitemap/url';
import { Crawl } from '../../sources/crawl/crawl';
import type { CommandContext, Project } from '../context';
import { SitemapFetcher } from './fetch-sitemaps';
import { urlListOf } from './listed-urls';
import { openLiveSite } from './open-site';

export interface OpenCrawl {
  readonly crawl: Crawl;
  /** The site's public address. */
  readonly address: Url;
}

const MAX_MOVES = 3;

/**
 * The public address of the pages to crawl. `baseUrl` always holds. An address that the site's files give holds only for
 * a crawl of that host or of a development server, as any other may be another site.
 */
export function addressForCrawl(typed: string, { configured, found }: LocatedSite): Url | undefined {
  if (configured.address) return configured.address.url;
  const { url } = parseAddress(typed);
  if (!found || isPrivate(url.origin) || isSameSite(url.origin, found.url.origin)) return found?.url;
  const doubt = `This site is at ${found.url.href}, going by ${found.evidence}, and ${url.href} may be another.`;
  throw new UserError(doubt, 'baseUrl', found.url.href);
}

/** `known` is the site's public address. Without it, the site itself has to tell. */
export async function openCrawl(
  text: string,
  known: Url | undefined,
  settings: Settings,
  context: CommandContext,
): Promise<OpenCrawl> {
  const typed = parseAddress(text);
  let [requested, base] = [typed.url, known];
  for (let moves = 0; ; moves++) {
    const address = base ?? parseUrl(folderAt(requested)) ?? requested;
    const servedAt = requested.origin === address.origin ? undefined : requested;
    const site = openLiveSite(context, settings, {
      typed,
      address,
      servedAt,
      folder: servedAt ? undefined : folderAt(requested),
    });
    const start = servedAt ? site.client.toPublic(requested) : requested;
    if (moves === 0) context.inform(`Crawling ${site.client.toServed(start).href}.`);
    const first = await downloadStart(site, start);

    const moved = moves < MAX_MOVES ? trueStart(requested, start, first, base) : undefined;
    const stated = moves < MAX_MOVES && !base ? statedAddress(start, first) : undefined;
    if (moved ?? stated) {
      [requested, base] = [moved ?? requested, stated ?? base];
      continue;
    }
    if (!base && isPrivate(address.origin) && first.answer.failure === undefined) {
      throw new UserError(`The public address of the site at ${requested.href} is not known.`, 'baseUrl');
    }
    const readLiveSitemaps = (): Promise<Url[]> => urlsInLiveSitemaps(site, start, context);
    return { crawl: crawlFrom(site, start, first, settings, context, readLiveSitemaps), address };
  }
}

/** A crawler must take a robots.txt that fails for one that forbids everything. */
export async function downloadStart(site: LiveSite, start: Url): Promise<Download> {
  const robots = site.options.ignoreRobots ? undefined : await site.robotsAt(start);
  if (robots?.failure && robots.visit.status !== undefined) {
    const cause = `${site.client.toServed(robots.url).href} ${robots.failure}, so it is not known what may be crawled`;
    throw new UserError(`${cause}.`, 'ignoreRobots');
  }
  const first = await site.download(start);
  if (robots?.failure && first.answer.failure === undefined) {
    throw new UserError(`${robots.url.href} ${robots.failure}.`, 'ignoreRobots');
  }
  return first;
}

export function crawlFrom(
  site: LiveSite,
  start: Url,
  first: Download,
  settings: Settings,
  context: Project,
  readLiveSitemaps?: () => Promise<Url[]>,
): Crawl {
  return new Crawl(site, start, first, {
    folder: folderAt(start),
    maxPages: settings.maxPages,
    readLiveSitemaps,
    usesLastModified: settings.lastmod === 'mtime',
    nameOption: context.nameOption,
  });
}

/** A live sitemap only adds to what the links lead to, so one that cannot be had is passed over. */
async function urlsInLiveSitemaps(site: LiveSite, start: Url, context: CommandContext): Promise<Url[]> {
  const fetcher = new SitemapFetcher(site, context, { onlyOrigin: start.origin });
  const files = await ignoringUserError(() => fetcher.fetchSite(parseUrl(folderAt(start)) ?? start));
  const lists = (files ?? []).map(({ document }) => urlListOf(document)).filter(({ isIndex }) => !isIndex);
  return lists.flatMap(({ urls }) => urls.map((url) => site.client.toPublic(url)));
}

/** A redirect of the start page may show that the site is under `https:`, `www.` or its base path. */
function trueStart(
  requested: Url,
  start: Url,
  { answer: { location } }: Download,
  base: Url | undefined,
): Url | undefined {
  if (!location) return undefined;
  const isRespelled = location.origin !== start.origin || location.href === start.href;
  if (isRespelled && location.origin !== requested.origin && isSameSite(location.origin, requested.origin)) {
    return withOrigin(requested, location.origin);
  }
  // A development server sends its top to the base path, which then reads as that path twice.
  const isAboveBase = base && base.path !== '/' && requested.path === '/' && requested.origin !== base.origin;
  return isAboveBase && `${location.path}/`.startsWith(base.path + base.path.slice(1))
    ? parseUrl(requested.origin + base.path)
    : undefined;
}

/** The start page's canonical link, if it is to the same path on another origin. */
function statedAddress(start: Url, { answer: { indexability } }: Download): Url | undefined {
  const target = indexability?.kind === 'canonical' ? indexability.target : undefined;
  const folder = target && parseUrl(folderAt(target));
  const isSamePlace = folder?.path === parseUrl(folderAt(start))?.path;
  return folder && folder.origin !== start.origin && isSamePlace && !isPrivate(folder.origin) ? folder : undefined;
}
