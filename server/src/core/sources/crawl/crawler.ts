/** Follows a site's links, breadth first. */

import { detached } from '../../../base/strings';
import type { Task } from '../../../base/task';
import { count, formatNumber } from '../../../base/words';
import type { LiveSite } from '../../http/live-site';
import type { Download, PageBody } from '../../http/page-answer';
import { followRedirects } from '../../http/visit';
import { contentOf, isAttachmentPage, type Content } from '../../pages/content';
import { linksIn } from '../../pages/links';
import { resolveUrl, type PageSignals } from '../../pages/page';
import { MAX_URL_LENGTH } from '../../sitemap/protocol';
import { parseUrl, requestKeyOf, type Url } from '../../sitemap/url';
import { EndlessSeries } from './endless-series';
import type { Link } from './link';
import { RepeatingPaths } from './repeating-paths';
import { Sessions } from './sessions';
import { hasQuery } from './url-shapes';
import { Views } from './views';

export interface CrawlOptions {
  /** Only what is at or below it is requested. It ends in a slash. */
  readonly folder: string;
  readonly maxPages: number;
}

/** Links that lead to the same place from every page, such as those of a menu. */
const FROM_THE_TOP = /^(?:\/|https?:\/\/)/;
/** A page can link to any number of URLs, so those that are remembered have a limit of their own. */
const MAX_LINKS_PER_PAGE_REQUESTED = 10;
const MAX_WRITTEN_HREFS = 50_000;

export class Crawler {
  /** By `requestKeyOf`, in the order in which they were found. */
  readonly links = new Map<string, Link>();
  /** Those that were not requested, as they led into a trap. */
  readonly refused: Link[] = [];
  /** The pages that were too long to read whole. */
  readonly cut: Link[] = [];
  readonly sessions: Sessions;
  readonly views: Views;
  /** Whether `maxPages` ended the crawl. */
  hasReachedLimit = false;

  private requested = 0;
  private readonly startedAt = performance.now();
  private readonly queue: Link[] = [];
  private taken = 0;
  /** From a link as written to where it leads; `null` if that is off the site. */
  private readonly byWrittenHref = new Map<string, Link | null>();
  private readonly series = new EndlessSeries();
  private readonly paths = new RepeatingPaths();

  constructor(
    private readonly site: LiveSite,
    private readonly options: CrawlOptions,
  ) {
    this.sessions = new Sessions(site);
    this.views = new Views(site, this.links);
  }

  /** The start page has been downloaded already. `inLiveSitemaps` come last, so that a page is first seen by a link if any leads to it. */
  async run(start: Url, first: Download, inLiveSitemaps: readonly Url[], task: Task): Promise<void> {
    const link: Link = { url: start, from: undefined, timesLinked: 1 };
    this.links.set(requestKeyOf(start), link);
    this.requested++;
    this.follow(link, await this.pastSession(link, first));
    await this.emptyQueue(task);
    for (const url of inLiveSitemaps) {
      const listed = this.add(url, undefined);
      if (listed) listed.isInLiveSitemap = true;
    }
    await this.emptyQueue(task);
    this.views.finish();
  }

  linkAt(url: Url): Link | undefined {
    return this.links.get(requestKeyOf(this.sessions.bare(url)));
  }

  isWithin({ href }: Url): boolean {
    const { folder } = this.options;
    return href.startsWith(folder) || `${href}/` === folder || href.startsWith(`${folder.slice(0, -1)}?`);
  }

  /** Counts one more request, unless that would pass `maxPages`. */
  mayRequest(): boolean {
    if (this.requested < this.options.maxPages) return ++this.requested > 0;
    this.hasReachedLimit = true;
    return false;
  }

  isInTrap(link: Link): boolean {
    return this.series.holds(link) || this.paths.holds(link);
  }

  private emptyQueue(task: Task): Promise<void> {
    return new Promise((finish, fail) => {
      // More than the client sends at a time, so that the next request goes out before the last page is read.
      const ahead = 2 * this.site.client.concurrency;
      let running = 0;
      const visit = async (next: Link): Promise<void> => {
        await this.read(next);
        task.signal.throwIfAborted();
        running--;
        const [done, queued] = [this.requested - running, this.queue.length - this.taken + running];
        const rate = Math.round((1000 * done) / (performance.now() - this.startedAt));
        task.report(`Crawled ${count(done, 'page')}, ${formatNumber(queued)} queued, ${formatNumber(rate)} a second`);
        fill();
      };
      const fill = (): void => {
        for (let next; running < ahead && (next = this.take()); running++) visit(next).catch(fail);
        if (running === 0) finish();
      };
      fill();
    });
  }

  private take(): Link | undefined {
    for (let link; (link = this.queue[this.taken]);) {
      const isAdmitted = this.paths.admits(link) && this.series.admits(link);
      if (isAdmitted && !this.mayRequest()) return undefined;
      this.taken++;
      if (isAdmitted) return link;
      this.refused.push(link);
    }
    return undefined;
  }

  private async read(link: Link): Promise<void> {
    const { url, from, timesLinked } = link;
    const bare = hasQuery(url) ? await this.sessions.withoutSession(url) : url;
    if (bare === url) {
      this.follow(link, await this.pastSession(link, await this.site.download(url)));
      return;
    }
    // The URL without its session takes this one's place.
    this.requested--;
    const page = this.add(bare, from);
    if (page) page.timesLinked += timesLinked;
  }

  /** A server that gets no cookie may send us to the same URL with a session in it. */
  private async pastSession({ url }: Link, download: Download): Promise<Download> {
    await followRedirects(url, async (next) => {
      if (next !== url) download = await this.site.download(url, next);
      const { location } = download.answer;
      return location && this.sessions.isAddedBy(url, location) ? { location } : {};
    });
    return download;
  }

  private follow(link: Link, { answer, body }: Download): void {
    link.answer = answer;
    // What robots.txt forbids took no request.
    if (answer.page && answer.status === undefined) this.requested--;
    if (answer.location) this.add(answer.location, link);
    if (!answer.page) return;
    const { signals } = answer.page;
    for (const href of namedIn(signals)) if (href !== link.url.href) this.add(parseUrl(href), link);
    const original = answer.indexability?.kind === 'canonical' ? this.linkAt(answer.indexability.target) : undefined;
    if (original) original.isCanonicalOfAnother = true;
    if (!body) return;

    if (body.isCut) this.cut.push(link);
    if (isAttachmentPage(body.html)) link.isAttachment = true;
    const hrefs = signals.nofollow ? [] : linksIn(body.html);
    const targets = this.paths.note(link, hrefs) ? this.addAll(hrefs, body, link) : [];
    for (const target of targets) target.timesLinked++;
    if (targets.length > 0) this.noteNext(link, signals, body);
    let content: Content | undefined;
    const read = (): Content => (content ??= contentOf(body.html, (href) => this.leadsAway(href, body, link)));
    this.series.note(link, targets, read);
    this.views.note(link, targets, read);
  }

  private leadsAway(href: string, { base }: PageBody, from: Link): boolean {
    const url = resolveUrl(href, base);
    const target = url && this.linkAt(this.site.client.toPublic(url));
    return target !== undefined && target !== from;
  }

  private noteNext(link: Link, { next }: PageSignals, body: PageBody): void {
    const inBody = /\brel=["']?[\w ]{0,20}next/i.test(body.html)
      ? this.addAll(linksIn(body.html, 'next'), body, link)
      : [];
    const inHead = next === undefined ? undefined : this.add(parseUrl(next), link);
    for (const target of inHead ? [inHead, ...inBody] : inBody) target.isNext = true;
  }

  private addAll(hrefs: readonly string[], { base }: PageBody, from: Link): Link[] {
    const { client } = this.site;
    const isBasedHere = base.origin === client.toServed(from.url).origin;
    const targets: Link[] = [];
    if (this.byWrittenHref.size > MAX_WRITTEN_HREFS) this.byWrittenHref.clear();
    for (const href of hrefs) {
      let target = isBasedHere ? this.byWrittenHref.get(href) : undefined;
      if (target === undefined && !href.startsWith('#')) {
        const written = detached(href);
        const url = resolveUrl(written, base);
        target = this.add(url && client.toPublic(url), from) ?? null;
        if (isBasedHere && FROM_THE_TOP.test(written)) this.byWrittenHref.set(written, target);
      }
      if (target) targets.push(target);
    }
    return targets;
  }

  private add(found: Url | undefined, from: Link | undefined): Link | undefined {
    if (!found || !this.isWithin(found) || found.href.length >= MAX_URL_LENGTH) return undefined;
    const url = this.sessions.bare(found);
    const key = requestKeyOf(url);
    let link = this.links.get(key);
    if (link) return link;
    if (this.links.size >= Math.max(this.options.maxPages, 10_000) * MAX_LINKS_PER_PAGE_REQUESTED) {
      this.hasReachedLimit = true;
      return undefined;
    }
    this.links.set(key, (link = { url, from, timesLinked: 0 }));
    this.queue.push(link);
    return link;
  }
}

/** The other URLs that a page gives for itself. */
function namedIn({ canonical, redirect, alternates = [] }: PageSignals): string[] {
  return [canonical, redirect, ...alternates].flatMap((signal) => signal?.href ?? []);
}
