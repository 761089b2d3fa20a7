/** A running site as a source of pages. `Crawler` follows the links, and this judges what they led to. */

import { UserError } from '../../../base/errors';
import type { Task } from '../../../base/task';
import { count, formatNumber } from '../../../base/words';
import { isSpellingOf } from '../../http/catch-all';
import { changeOf, resolutionOf, type LiveResolution } from '../../http/live-resolution';
import type { LiveSite, PageVisit, TestedAnswer } from '../../http/live-site';
import type { Download } from '../../http/page-answer';
import { isGone, type Answer } from '../../http/visit';
import { indexabilityOf } from '../../pages/indexability';
import type { Page } from '../../pages/page';
import { isSameAddress, type Url } from '../../sitemap/url';
import type { Absence, PageSource } from '../page-source';
import { CrawlRemarks } from './crawl-remarks';
import { Crawler, type CrawlOptions } from './crawler';
import { detourOf, Detours } from './detours';
import type { Link } from './link';

export interface CrawlSettings extends CrawlOptions {
  /** Whether a `Last-Modified` header dates a page. */
  readonly usesLastModified: boolean;
  /** An option as the user writes it. */
  readonly nameOption: (key: string) => string;
  /** The URLs that the site's own sitemaps list, to start from as well. */
  readonly readLiveSitemaps?: (() => Promise<readonly Url[]>) | undefined;
}

/** A link's page, or why it is left out. A file that is no HTML has neither. */
type Verdict = Page | string | undefined;

const PAST_LIMIT: Answer = { failure: 'was not requested, as the crawl had reached its limit' };
const STAYS = '. Its entry stays: remove it if the page is gone';
const DURING_CHANGE = 'was requested while the site was changing its answers';

export class Crawl implements PageSource {
  readonly remarks: CrawlRemarks;
  /** How many HTML pages it has read. */
  pagesRead = 0;

  private readonly crawler: Crawler;
  /** By their keys, the entries that the crawl may drop or move. */
  private listed: ReadonlyMap<string, Url> = new Map();
  private readonly detours = new Detours((url) => this.isOfSite(url));
  /** Where a catch-all or a gate has led, such as to a login page. */
  private readonly wallTargets = new Set<string>();

  constructor(
    private readonly site: LiveSite,
    private readonly start: Url,
    private readonly first: Download,
    private readonly settings: CrawlSettings,
  ) {
    this.crawler = new Crawler(site, settings);
    this.remarks = new CrawlRemarks(this.crawler, settings.maxPages, settings.nameOption);
  }

  /** Tells it the URLs of the existing sitemap, each of which gets a second look before it counts against its entry. */
  protect(listed: Iterable<Url>): void {
    this.listed = new Map(Array.from(listed, (url) => [url.key, url]));
  }

  /** Whether a page is a view, a wall or part of a trap shows only at the end, so none comes before that. */
  async *pages(task: Task): AsyncGenerator<Page[]> {
    const { crawler, remarks, site, start, first } = this;
    const inLiveSitemaps = first.answer.failure === undefined ? await this.settings.readLiveSitemaps?.() : undefined;
    await crawler.run(start, first, inLiveSitemaps ?? [], task);
    const requested = [...crawler.links.values()].filter(({ answer }) => answer);
    const read = requested.filter(({ answer }) => answer?.length !== undefined);
    this.pagesRead = read.length;
    const [opening] = await this.resolve(start, false);
    if (read.length === 0 || this.isClosed(opening, read)) throw remarks.whyNotStarted(start, opening, site);
    if (await this.isAllSentAway(opening, read)) throw remarks.whyClosed(start, opening.url, site);

    const verdicts: Verdict[] = [];
    await site.client.forEach(
      requested.entries(),
      async ([index, link]) => void (verdicts[index] = await this.judge(link)),
    );
    await this.lookForChange();
    const pages: Page[] = [];
    requested.forEach((link, index) => {
      const verdict = verdicts[index];
      const final = typeof verdict === 'object' ? (this.asPartOfWall(link, verdict, opening) ?? verdict) : verdict;
      if (typeof final === 'string') remarks.leftOut.push({ subject: link.url.href, reason: final });
      else if (final) pages.push(final);
    });
    remarks.noteLinks(read);
    if (!site.options.ignoreRobots) remarks.mayServeRobots = !isGone((await site.robotsAt(start)).visit.status);
    if (remarks.isCutShort && !pages.some(isIndexable)) throw new UserError(remarks.whyIncomplete.join(' '));
    // Of `/a/` and `/a/index.html`, the first stands for both.
    yield pages.filter(isIndexable);
    yield pages.filter((page) => !isIndexable(page));
  }

  async lookUp(urls: readonly Url[], task: Task): Promise<(Page | Absence)[]> {
    const found: (Page | Absence)[] = [];
    let done = 0;
    await this.site.client.forEach(urls.entries(), async ([index, url]) => {
      found[index] = await this.lookUpOne(url);
      task.report(`Requested ${formatNumber(++done)} of ${count(urls.length, 'unlinked URL')}`, done / urls.length);
    });
    urls.forEach((url, index) => {
      const reason = this.detours.whyBehindWall(url);
      if (reason) this.remarks.addFailure(url, reason + STAYS);
      if (reason) found[index] = { absence: 'unknown', reason };
    });
    if (!found.every(leavesEntryAlone)) await Promise.all([this.lookForChange(), this.askForStartAgain()]);
    const unsure: Absence = { absence: 'unknown', reason: DURING_CHANGE };
    return this.remarks.change ? found.map((each) => (leavesEntryAlone(each) ? each : unsure)) : found;
  }

  /** Whether the crawl would have found the URL if a page linked to it, and did not. */
  isUnlinked(url: Url): boolean {
    return this.crawler.isWithin(url) && !this.crawler.linkAt(url);
  }

  /**
   * Whether the start gets what any URL gets, with no site behind that. A redirect of everything to `/en/` is told from
   * one to a login by the pages that it leads on to, of which the existing sitemap must have some.
   */
  private isClosed({ catchAll, url }: PageVisit, read: readonly Link[]): boolean {
    if (!catchAll || catchAll.isShell || this.isOnePageSite(url)) return false;
    const real = read.filter(({ answer }) => !answer?.catchAll);
    return !real.some((link) => (this.listed.size > 0 ? this.listed.has(link.url.key) : link.url.href !== url.href));
  }

  /** Whether the start and another entry are sent to one place for now, from which no listed page can be reached. */
  private async isAllSentAway(opening: PageVisit, read: readonly Link[]): Promise<boolean> {
    const place = detourOf(this.start, opening);
    if (!place || read.some(({ url }) => this.listed.has(url.key))) return false;
    const other = [...this.listed.values()].find((url) => this.crawler.isWithin(url) && !this.site.isHome(url));
    return other !== undefined && detourOf(other, (await this.resolve(other, false))[0])?.key === place.key;
  }

  private isOfSite(url: Url): boolean {
    const link = this.crawler.linkAt(url);
    return this.listed.has(url.key) || (link !== undefined && (link.timesLinked > 0 || link.isInLiveSitemap === true));
  }

  /** One page for every path looks like maintenance, unless the sitemap has never had another. */
  private isOnePageSite(home: Url): boolean {
    return (
      home.key === this.start.key &&
      this.listed.size === 1 &&
      this.listed.has(home.key) &&
      this.first.answer.indexability?.kind === 'indexable'
    );
  }

  private async lookForChange(): Promise<void> {
    await this.site.probeAgain();
    this.remarks.change ??= this.site.change && changeOf(this.site.change);
  }

  /** A deployment that has been taken down answers 404 to everything, which looks honest. */
  private async askForStartAgain(): Promise<void> {
    const { failure } = (await this.site.peek(this.start)).answer;
    this.remarks.change ??= failure && `the site changed its answers on the way, and ${this.start.href} now ${failure}`;
  }

  private async judge(link: Link): Promise<Verdict> {
    const [visit, resolution] = await this.resolve(link.url, this.listed.has(link.url.key));
    if (resolution.kind === 'redirect') return resolution.page;
    if (resolution.kind === 'page') return this.judgePage(link, resolution.page, visit);
    // An app's shell may draw any page, and the site's own link says that it draws this one.
    const isDrawn = visit.catchAll?.isShell && (visit.indexability?.kind === 'indexable' || link.url === this.start);
    if ((isDrawn || this.isOnePageSite(link.url)) && visit.page) return this.judgePage(link, visit.page, visit);
    return this.whyNoPage(link, visit, resolution.evidence.reason);
  }

  private async judgePage(link: Link, page: Page, visit: PageVisit): Promise<Verdict> {
    if (visit.length === undefined) return undefined;
    if (visit.length === 0) return 'is empty';
    if (this.crawler.isInTrap(link)) return 'is one of a series of URLs that has no end';
    return (isIndexable(page) ? await this.crawler.views.whyNotListed(link) : undefined) ?? this.dated(page, visit);
  }

  private whyNoPage(link: Link, visit: PageVisit, reason: string): string {
    const { status, failure, redirects, indexability, catchAll, gate } = visit;
    if (gate ?? catchAll?.target) for (const { to } of redirects) this.wallTargets.add(to.href);
    if (catchAll && indexability?.kind === 'canonical') this.wallTargets.add(indexability.target.href);
    // A redirect to a failure is counted where it ends.
    if (failure !== undefined && redirects.length === 0 && isTransient(status))
      this.remarks.addFailure(link.url, reason);
    const linker = linkerOf(link)?.url;
    if (!linker || (failure === undefined && !catchAll)) return reason;
    const isBroken = isGone(status) || (catchAll?.isPage && !catchAll.isShell && !this.crawler.isInTrap(link));
    if (isBroken && link.timesLinked > 0) this.remarks.addBrokenLink(link.url, linker);
    return `${reason} (linked from ${linker.href})`;
  }

  /** Why a page is part of a wall after all, if it is. `opening` is where the start led. */
  private asPartOfWall(
    { url, timesLinked, isInLiveSitemap, answer }: Link,
    page: Page,
    opening: PageVisit,
  ): string | undefined {
    const { site } = this;
    if (site.change && (!isIndexable(page) || site.mayBeNewWall(url, { ...answer, url, redirects: [] })))
      return DURING_CHANGE;
    const isOnlyTarget =
      this.wallTargets.has(url.href) && timesLinked === 0 && !isInLiveSitemap && url.href !== opening.url.href;
    return isOnlyTarget || this.detours.isWall(url)
      ? 'is only where visitors are sent in place of a page'
      : this.detours.whyBehindWall(url);
  }

  private async lookUpOne(url: Url): Promise<Page | Absence> {
    const { crawler, site, remarks } = this;
    if (!crawler.isWithin(url)) return { absence: 'unknown', reason: 'is outside what was crawled' };
    const bare = await crawler.sessions.ofEntry(url);
    if (bare && crawler.linkAt(bare)?.answer?.indexability?.kind === 'indexable') {
      return { absence: 'gone', reason: `is ${bare.href} with a session in it` };
    }
    const [visit, resolution] = await this.resolve(url, true);
    if (resolution.kind === 'page' && this.isLikeLoneStart(url, visit))
      return { absence: 'unknown', reason: 'is the same as the start page, which links to nothing' };
    if (resolution.kind === 'page') return this.dated(resolution.page, visit);
    if (resolution.kind === 'redirect') return resolution.page;
    const { reason } = resolution.evidence;
    if (resolution.kind === 'missing') return { absence: 'gone', reason };
    // A staging server's robots.txt need not be the public one.
    if (resolution.cause === 'robots.txt') return { absence: 'doubtful', reason };
    if (visit.catchAll && (await site.isHomePage(visit.catchAll))) return { absence: 'doubtful', reason };
    if (resolution.cause === 'catch-all' && !site.isHome(url)) {
      remarks.addFailure(url, reason + STAYS);
    } else if (resolution.cause === 'failure' && !isGone(visit.status) && visit.failure !== PAST_LIMIT.failure) {
      remarks.addFailure(url, reason);
    }
    return { absence: 'unknown', reason };
  }

  /** A maintenance page may stand in for each page that exists, and leave the other URLs their 404. */
  private isLikeLoneStart(url: Url, { length, page }: PageVisit): boolean {
    const { answer } = this.first;
    const isAlike = length === answer.length && page?.signals.title === answer.page?.signals.title;
    return this.pagesRead === 1 && isAlike && !isSpellingOf(url, this.start);
  }

  /** With `isListed`, an answer that would cost the URL its entry has to be given twice. */
  private async resolve(url: Url, isListed: boolean): Promise<[PageVisit, LiveResolution]> {
    const request = (each: Url): Promise<TestedAnswer> => this.request(each);
    let visit = await this.site.visit(url, request);
    if (isListed && isUnfit(visit)) {
      const before = visit.indexability?.kind;
      visit = await this.site.visitAgain(url, request);
      if (visit.indexability?.kind !== before) this.remarks.addFailure(url, 'gave two different answers');
    }
    // A wiki sends `/` to its start page, whose canonical link leads back.
    const { page, indexability, redirects, catchAll } = visit;
    const leadsBack =
      redirects.length > 0 && indexability?.kind === 'canonical' && isSameAddress(indexability.target, url);
    if (page && leadsBack && !catchAll?.isPage)
      return [
        { ...visit, catchAll: undefined },
        { kind: 'page', page: { ...page, url } },
      ];
    const resolution = resolutionOf(url, visit);
    if (isListed && resolution.kind === 'redirect') this.detours.note(url, visit);
    return [visit, resolution];
  }

  /** A redirect that leaves the site is followed no further. */
  private async request(url: Url): Promise<TestedAnswer> {
    const { crawler, site } = this;
    if (!crawler.isWithin(url)) return {};
    const answer = site.hasRequested(url) || crawler.mayRequest() ? await site.request(url) : PAST_LIMIT;
    const location = answer.location && crawler.sessions.bare(answer.location);
    return location && location.href !== url.href ? { ...answer, location } : answer;
  }

  private dated(page: Page, { lastModified = '' }: PageVisit): Page {
    const instant = this.settings.usesLastModified ? Date.parse(lastModified) : NaN;
    return instant > 0 ? { ...page, changed: new Date(instant).toISOString().replace('.000Z', 'Z') } : page;
  }
}

function isIndexable(page: Page): boolean {
  return indexabilityOf(page).kind === 'indexable';
}

function leavesEntryAlone(found: Page | Absence): boolean {
  return 'absence' in found ? found.absence === 'unknown' : isIndexable(found);
}

/** It was answered with a redirect, or with a page that cannot be indexed, and that seems to be its own. */
function isUnfit({ status, redirects, indexability, failure, catchAll, gate }: PageVisit): boolean {
  if (failure !== undefined || catchAll || gate) return false;
  return redirects.length > 0 || (status !== undefined && indexability?.kind !== 'indexable');
}

/** The page that has the link, past any redirects. */
function linkerOf({ from }: Link): Link | undefined {
  return from?.answer?.location ? linkerOf(from) : from;
}

/** Whether a failure may hide a page that is there. Any other shows that there is none. */
function isTransient(status: number | undefined): boolean {
  return status === undefined || status >= 500 || status === 408 || status === 429;
}
