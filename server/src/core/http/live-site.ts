import { remember } from '../../base/memo';
import { resolveUrl, type ReadOptions } from '../pages/page';
import { MAX_ROBOTS_LENGTH, parseRobots, ROBOTS_NAME, type Robots } from '../site/robots';
import { parseUrl, requestKeyOf, type Url } from '../sitemap/url';
import { decodeText } from '../workspace/text-file';
import { isSpellingOf, Probes, type Probe } from './catch-all';
import type { HttpClient, Reply, RequestOptions } from './client';
import { gateOf, type Gate } from './gate';
import { downloadPage, type Download, type PageAnswer } from './page-answer';
import { failureOf, followRedirects, type Visit } from './visit';

export interface LiveSiteOptions extends ReadOptions {
  readonly ignoreRobots?: boolean | undefined;
  /** The site's address, with a final slash, if it is below the top of its host. */
  readonly folder?: string | undefined;
}

export interface TestedAnswer extends PageAnswer {
  /** A URL that cannot exist, and that got the same. */
  readonly catchAll?: Probe | undefined;
  /** The login or consent page that the redirects led to, where no `catchAll` shows it. */
  readonly gate?: Gate | undefined;
}

/** Where a page's URL led. */
export type PageVisit = Visit<TestedAnswer>;

export interface LiveRobots {
  readonly url: Url;
  readonly visit: Visit<Reply>;
  readonly text: string;
  readonly rules: Robots;
  /** Why its rules are not known, worded to follow its URL. A file that is not there simply has none. */
  readonly failure: string | undefined;
}

const ROBOTS: RequestOptions = { maxBytes: MAX_ROBOTS_LENGTH, timeout: 15_000 };

/** The pages of running sites, as one command sees them: each is requested once, and only if robots.txt allows it. */
export class LiveSite {
  /** By `requestKeyOf`. */
  private readonly answers = new Map<string, TestedAnswer | Promise<TestedAnswer>>();
  private readonly robots = new Map<string, Promise<LiveRobots>>();
  private readonly probes = new Probes((url) => this.peek(url));
  private readonly homePageTests = new Map<Probe, Promise<boolean>>();

  constructor(
    readonly client: HttpClient,
    readonly options: LiveSiteOptions = {},
  ) {}

  /** A URL that cannot exist which was answered in one way at first, and in another later on. */
  get change(): Probe | undefined {
    return this.probes.changed;
  }

  /** Follows redirects. A caller that keeps to a part of the site gives its own `request`. */
  async visit(first: Url, request = (url: Url) => this.request(url)): Promise<PageVisit> {
    const visit = await followRedirects(first, request);
    if (visit.failure !== undefined) return visit;
    const beside = visit.redirects.length > 0 ? await this.probesAround(first) : [];
    const redirect = beside.find((probe) => probe.hasTargetOf(first, visit));
    if (redirect) return { ...visit, catchAll: redirect };
    const isRealHomePage = visit.catchAll && this.isHome(visit.url) && (await this.isHomePage(visit.catchAll));
    const tested = isRealHomePage ? { ...visit, catchAll: undefined } : visit;
    return visit.redirects.length === 0 || tested.catchAll
      ? tested
      : { ...tested, gate: await this.gateOf(first, visit) };
  }

  /** For a URL whose entry is about to be dropped or moved. Its page may have been a challenge that has since ended. */
  async visitAgain(url: Url, request?: (url: Url) => Promise<TestedAnswer>): Promise<PageVisit> {
    const probe = await this.probes.beforeChangeOf(url, this.topOf(url));
    if ((await this.request(url)).page) await this.download(url, url, [probe]);
    const visit = await this.visit(url, request);
    return visit.failure === undefined && probe.hasTargetOf(url, visit) ? { ...visit, catchAll: probe } : visit;
  }

  /** Asks once more for URLs that cannot exist, and sets `change`. */
  async probeAgain(): Promise<void> {
    await this.client.forEach(await this.probes.all(), (probe) => this.probes.askAgain(probe));
  }

  /** Whether a URL may have got what the site began to answer at its `change`. Its text is gone by then. */
  mayBeNewWall(first: Url, visit: PageVisit): boolean {
    const { change } = this;
    return change !== undefined && (change.hasTargetOf(first, visit) || change.resembles(visit.url, visit));
  }

  /** Many hosts answer any unknown path with the home page. It is no wall if a page that it links to differs from it. */
  isHomePage(probe: Probe): Promise<boolean> {
    return remember(this.homePageTests, probe, async () => {
      const home = parseUrl(this.topOf(parseUrl(probe.prefix) as Url)) as Url;
      const inSite = async (url: Url): Promise<TestedAnswer> =>
        url.href.startsWith(home.href) ? this.request(url) : {};
      const { catchAll: atHome } = await this.request(home);
      if (probe.target ? !this.isHome(probe.target) : atHome?.summary !== probe.summary) return false;
      for (const link of probe.links) {
        const { url, length, catchAll } = await followRedirects(this.client.toPublic(link), inSite);
        if (length && !catchAll && url.key !== home.key) return true;
      }
      return false;
    });
  }

  async request(url: Url): Promise<TestedAnswer> {
    return remember(this.answers, requestKeyOf(url), async () => (await this.download(url)).answer);
  }

  hasRequested(url: Url): boolean {
    return this.answers.has(requestKeyOf(url));
  }

  /** Requests the page afresh, for its text. It is asked for at `alias`, if given. */
  async download(url: Url, alias = url, moreProbes: readonly Probe[] = []): Promise<Download<TestedAnswer>> {
    const { answer: served, body } = await this.peek(url, alias);
    const probes = body ? [...(await this.probes.beside(url, this.topOf(url))), ...moreProbes] : [];
    const catchAll = body && probes.find((probe) => probe.hasPageOf(url, served, body.html));
    const answer = catchAll ? { ...served, catchAll } : served;
    this.answers.set(requestKeyOf(url), answer);
    return { answer, body };
  }

  /** Requests a page for a test, and keeps nothing of it. */
  async peek(url: Url, alias = url): Promise<Download> {
    const line = this.options.ignoreRobots ? undefined : (await this.robotsAt(url)).rules.blockingLine(alias);
    if (line === undefined) return downloadPage(this.client, url, alias, this.options);
    return { answer: { page: { url, signals: {} }, indexability: { kind: 'blocked', line } } };
  }

  isHome(url: Url): boolean {
    return isSpellingOf(url, parseUrl(this.topOf(url)) as Url);
  }

  robotsAt(url: Url): Promise<LiveRobots> {
    return remember(this.robots, url.origin, () => this.fetchRobots(resolveUrl(`/${ROBOTS_NAME}`, url) ?? url));
  }

  /** Those that were asked for so far. */
  allRobots(): Promise<LiveRobots[]> {
    return Promise.all(this.robots.values());
  }

  private topOf({ href, origin }: Url): string {
    const { folder } = this.options;
    return folder && `${href}/`.startsWith(folder) ? folder : `${origin}/`;
  }

  private gateOf(first: Url, visit: PageVisit): Promise<Gate | undefined> {
    const home = parseUrl(this.topOf(first)) as Url;
    return gateOf(first, visit, {
      toPublic: (url) => this.client.toPublic(url),
      asksEverywhere: async () => this.isHome(first) || (await this.request(home)).asksForPassword === true,
    });
  }

  /** For a URL that redirects. A wall before `/shop/…` mostly stands before `/shop/` too. */
  private async probesAround(url: Url): Promise<Probe[]> {
    const { probes } = this;
    const further = await Promise.all(
      [probes.below(url), probes.inQueryOf(url)].filter((probe) => probe !== undefined),
    );
    return [...(await probes.beside(url, this.topOf(url))), ...further];
  }

  private async fetchRobots(url: Url): Promise<LiveRobots> {
    const visit = await this.client.visit(url, ROBOTS);
    const { status = 500, response } = visit;
    const text = response ? (await decodeText(response.body)).pieces.join('') : '';
    const isUnknown = status >= 500 || status === 429;
    return { url, visit, text, rules: parseRobots(text), failure: isUnknown ? failureOf(visit) : undefined };
  }
}
