/** One online check of some sitemaps of a site. */
import { count, formatNumber, list } from '../../../base/words';
import { hostOf } from '../../http/address';
import { changeOf } from '../../http/live-resolution';
import type { LiveSite } from '../../http/live-site';
import type { Coverage } from '../../reports/totals';
import { coverageFrom } from '../../site/coverage';
import type { LiveResults } from '../../site/live';
import { possibleOrigins } from '../../site/locate/listed-urls';
import type { LinkedFile } from '../../sitemap/linked-files';
import type { Url } from '../../sitemap/url';
import type { CommandContext } from '../context';
import { FLAG, readOptions } from '../settings';
import { checkFiles } from './check-files';
import { checkSitemapUrls, checkUrls, type UrlCounts } from './check-urls';
import { SitemapFetcher, type FetchedFile } from './fetch-sitemaps';
import { LiveFindings } from './findings';
import { auditLinks, type LinkAudit } from './link-audit';
import { distinctUrls, filesOf, urlListOf, type OnlineSubject } from './listed-urls';
import { openLiveSite, servedAtOf, siteAddressOf } from './open-site';

export interface OnlineReport extends Coverage {
  readonly live: LiveResults;
  /** The parts that are only on the server. */
  readonly fetched: readonly FetchedFile[];
}

const MAX_HOSTS_SHOWN = 10;
const FILES = ['image, video or stylesheet', 'images, videos or stylesheets'] as const;

/** Nothing is requested before `run`. */
export class OnlineCheck {
  /** Where the site's own requests go. */
  readonly server: Url | undefined;

  private openedSite: LiveSite | undefined;
  private readonly address: Url | undefined;
  private readonly crawls: boolean;
  private readonly pages: Url[];
  private readonly parts: Url[];

  constructor(
    private readonly subject: OnlineSubject,
    private readonly context: CommandContext,
  ) {
    const { lists, settings, typed } = subject;
    this.crawls = readOptions<{ crawl: boolean }>(context, { crawl: FLAG }).crawl === true;
    this.pages = distinctUrls(lists.flatMap(({ urls, isIndex }) => (isIndex ? [] : urls)));
    this.parts = distinctUrls(lists.flatMap(({ urls, isIndex }) => (isIndex ? urls : [])));
    this.address = typed?.standsFor ?? siteAddressOf([...this.pages, ...this.parts], settings, context);
    this.server = servedAtOf(settings)?.url ?? typed?.url ?? this.address;
  }

  private get site(): LiveSite {
    const { lists, settings, typed } = this.subject;
    const origins = (): string[] =>
      lists.flatMap(({ urls, isFetched }) => (isFetched ? [] : urls.map(({ origin }) => origin)));
    return (this.openedSite ??= openLiveSite(this.context, settings, {
      origins: new Set(origins()),
      address: this.address,
      typed,
    }));
  }

  get isEmpty(): boolean {
    return this.pages.length + this.parts.length === 0;
  }

  /** What is going to be requested: "1,200 URLs on shop.test and cdn.shop.test". */
  get summary(): string {
    const { pages, parts, subject, crawls } = this;
    const urls = `${count(pages.length + parts.length, 'URL')} on ${this.hostsOf([...pages, ...parts])}`;
    const absent = subject.absent.size > 0 ? [`the pages of ${count(subject.absent.size, 'sitemap')} not on disk`] : [];
    const files = this.ownFiles(subject.files).length;
    const media = files > 0 ? [count(files, ...FILES)] : [];
    return list([urls, ...media, ...absent, ...(crawls ? ['every page that the site links to'] : [])], 'and');
  }

  async run(): Promise<OnlineReport> {
    const { site, subject, context } = this;
    const findings = new LiveFindings(site.client);
    const isAbsent = ({ href }: Url): boolean => subject.absent.has(href);
    const onDisk = this.parts.filter((url) => !isAbsent(url));
    await checkSitemapUrls(onDisk, site.client, findings);
    const fetcher = new SitemapFetcher(site, context);
    const fetched = await fetcher.fetchParts(this.parts.filter(isAbsent), findings);
    const lists = [...subject.lists, ...fetched.map(({ document }) => urlListOf(document))].filter(
      ({ isIndex }) => !isIndex,
    );
    const pages = distinctUrls(lists.flatMap(({ urls }) => urls));

    const links =
      this.crawls && this.address
        ? await auditLinks({ ...subject, lists }, this.address, site, fetcher, context)
        : undefined;
    const counts = await checkUrls(pages, site, findings, context.task, links?.isOrphan);
    const files = this.ownFiles([...subject.files, ...fetched.flatMap(({ document }) => filesOf(document))]);
    const { faulty, unanswered } = await checkFiles(files, site, context.task);
    const live = { ...findings.results, files: faulty, unlisted: links?.unlisted };
    const coverage = await this.coverageOf(pages, counts, live, links);
    const unseen = unanswered > 0 ? [`${count(unanswered, ...FILES)} got no answer.`] : [];
    return {
      live,
      fetched: fetched.map((file) => ({ ...file, live })),
      ...coverage,
      warnings: [...coverage.warnings, ...unseen],
    };
  }

  /** The images, videos and stylesheets on the site's own host, each once. Others are not requested. */
  private ownFiles(files: readonly LinkedFile[]): LinkedFile[] {
    const origins = this.address ? [this.address.origin, this.server?.origin] : possibleOrigins(this.pages);
    return [
      ...new Map(files.flatMap((file) => (origins.includes(file.url.origin) ? [[file.url.href, file]] : []))).values(),
    ];
  }

  private async coverageOf(
    pages: readonly Url[],
    counts: UrlCounts,
    live: LiveResults,
    links?: LinkAudit,
  ): Promise<Coverage> {
    const { site, parts, subject } = this;
    const { answered, served, blocked, undecided } = counts;
    const all = [...pages, ...parts];
    const failed = new Set(live.pages.flatMap(({ url, failure }) => (failure ? url.href : [])));
    const isSkipped = ({ origin, href }: Url): boolean => live.unreachable.get(origin)?.skipped.has(href) === true;
    const checked = all.length - blocked - undecided.length - all.filter(isSkipped).length;
    const unread = parts.filter((url) => subject.absent.has(url.href) && (isSkipped(url) || failed.has(url.href)));
    const hasReachedPage = served > 0 || (undecided.length > 0 && undecided.length === answered);

    const warnings: string[] = [];
    for (const { url, cause, skipped } of live.unreachable.values()) {
      warnings.push(`Skipped ${count(skipped.size, 'URL')} on ${this.hostsOf([url])}, as ${cause}.`);
    }
    if (blocked > 0) warnings.push(`Skipped ${count(blocked, 'URL')} that robots.txt blocks.`);
    if (site.change) warnings.push(`The check is incomplete: ${changeOf(site.change)}.`);
    warnings.push(...coverageFrom(served, undecided).reasons);
    if (unread.length > 0) {
      warnings.push(`The pages of ${count(unread.length, 'sitemap')} that could not be fetched were not checked.`);
    }
    for (const { url, failure } of served > 0 ? await site.allRobots() : []) {
      if (failure) warnings.push(`The rules of ${url.href} were not checked, as it ${failure}.`);
    }
    warnings.push(...(links?.warnings ?? []), ...(hasReachedPage ? [] : ['No page was reached.']));

    const amount = `${checked < all.length ? `${formatNumber(checked)} of ` : ''}${count(all.length, 'URL')}`;
    const crawled = links ? `, and the links of ${count(links.pagesRead, 'page')}` : '';
    const summary = [`Checked ${amount} on ${this.hostsOf(all)}${crawled}.`, links?.brokenLinks ?? []].flat().join(' ');
    const isWhole = hasReachedPage && !links?.isCutShort && !site.change;
    const isBlocked = blocked > 0 || links?.isBlocked;
    return { summary, warnings, isBlocked, reach: answered === 0 ? 'none' : isWhole ? 'whole' : 'partial' };
  }

  /** The hosts that get the requests for these URLs, as a list in words. */
  private hostsOf(urls: readonly Url[]): string {
    const oneForEach = new Map(urls.map((url) => [url.origin, url])).values();
    const hosts = [...new Set(Array.from(oneForEach, (url) => hostOf(this.site.client.toServed(url).origin)))];
    const others = hosts.splice(MAX_HOSTS_SHOWN).length;
    return list(others > 0 ? [...hosts, count(others, 'other host')] : hosts, 'and');
  }
}
