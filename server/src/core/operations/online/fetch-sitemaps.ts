import { keepUserError, UserError } from '../../../base/errors';
import { gunzip } from '../../../base/gzip';
import { concatBytes } from '../../../base/strings';
import { toUri, type Uri } from '../../../base/uri';
import { count, megabytes, quote } from '../../../base/words';
import { SitemapDocument, type Checker } from '../../check/document';
import type { Reply, RequestOptions } from '../../http/client';
import type { LiveSite } from '../../http/live-site';
import { ServedAt } from '../../http/served-at';
import { failureOf, followRedirects, type Visit } from '../../http/visit';
import { resolveUrl } from '../../pages/page';
import { isPrivate } from '../../rules/values/origins';
import type { LiveResults } from '../../site/live';
import { ROBOTS_NAME } from '../../site/robots';
import { nameOf } from '../../site/paths';
import { MAX_BYTES } from '../../sitemap/protocol';
import { languageOfUnnamed } from '../../sitemap/recognise';
import { parseUrl, type Url } from '../../sitemap/url';
import { decodeText, type EncodingFault } from '../../workspace/text-file';
import { checkerFor, type CommandContext } from '../context';
import { LiveFindings } from './findings';
import { possibleOrigins } from '../../site/locate/listed-urls';
import { distinctUrls, urlListOf } from './listed-urls';

/** A sitemap or a robots.txt from the web. Its document's URI is the URL that it came from. */
export interface FetchedFile {
  readonly document: SitemapDocument;
  readonly encodingFault: EncodingFault | undefined;
  /** The address that its URLs must lie under, to check it with as `baseUrl`. */
  readonly scope: string;
  /** What is amiss with the URLs that it lists. */
  readonly live: LiveResults;
  /** The index that lists it. */
  readonly lister?: Uri | undefined;
}

/** Twice the protocol's limit, so that an oversized sitemap can be reported as that. */
const SITEMAP: RequestOptions = { maxBytes: 2 * MAX_BYTES, timeout: 120_000 };
const MAX_LISTED = 1000;
const MAX_TOTAL_BYTES = 2 ** 29;
const NARROW_DOWN = 'the most that is fetched at once. Give the address of one of its sitemaps.';
const NOTHING_AMISS: LiveResults = { pages: [], checked: new Map(), unreachable: new Map() };
/** Where generators and content management systems put a sitemap, for a site whose robots.txt names none. */
const USUAL_NAMES = ['sitemap.xml', 'sitemap_index.xml', 'sitemap-index.xml', 'wp-sitemap.xml', 'sitemap.xml.gz'];

/** The bytes are unpacked, and absent after a failure. */
type SitemapVisit = Visit & { readonly bytes?: Uint8Array };

export interface FetchOptions {
  /** The one origin that may be requested, for a crawl, which never leaves its own. */
  readonly onlyOrigin?: string;
  /** A development or staging server, whose sitemap may list the URLs of the public site. */
  readonly localOrigin?: string | undefined;
  /** The `baseUrl` setting, which may give that site a path that it does not have on the local server. */
  readonly base?: Url | undefined;
}

export class SitemapFetcher {
  /** The public address that `localOrigin` turned out to stand in for. */
  standsFor: Url | undefined;

  /** The sitemaps that an index or a robots.txt has named so far. */
  private readonly listed = new Set<string>();
  /** The addresses, after redirects, of those that were read. */
  private readonly done = new Set<string>();
  private bytes = 0;
  private readonly checker: Checker;

  constructor(
    private readonly site: LiveSite,
    private readonly context: CommandContext,
    private readonly options: FetchOptions = {},
  ) {
    this.checker = checkerFor(context);
  }

  /**
   * The sitemap at an address or, for a site's address, those that its robots.txt names.
   * Each index is followed by its parts, and a robots.txt comes last.
   */
  async fetchAll(address: Url): Promise<FetchedFile[]> {
    if (address.href === `${address.origin}/` || address.path === `/${ROBOTS_NAME}`) return this.fetchSite(address);
    const visit = await this.visit(address);
    // A page at `/sitemap.xml` is a fault to report, and one at `/docs/` is the way to a site.
    if (isWebPage(visit) && !/sitemap|\.(xml|gz|txt)$/i.test(address.path)) return this.fetchSite(address, visit.url);
    const [first, ...parts] = await this.readRequired(address, visit);
    if (!first) return [];
    const [asked, found] = [this.site.client.toPublic(address), this.site.client.toPublic(visit.url)];
    const hasStrays = first.document.entries.some(({ loc }) => loc?.startsWith(first.scope) === false);
    const speaksForHost =
      hasStrays && first.scope !== `${found.origin}/` && (await this.isNamedByRobotsOrIndex(asked, found));
    return [speaksForHost ? { ...first, scope: found.origin } : first, ...parts];
  }

  /** The parts of an index that is at hand. */
  fetchParts(urls: readonly Url[], findings: LiveFindings): Promise<FetchedFile[]> {
    return this.fetchListed(urls, [...new Set(urls.map(({ origin }) => origin))], findings, false);
  }

  /** The sitemaps that a site's robots.txt leads to, but for those at its top with one of the `known` names. */
  async fetchOthers(address: Url, known: ReadonlySet<string>): Promise<FetchedFile[]> {
    const isOther = (url: Url): boolean => !known.has(nameOf(url.path, address.path) ?? '');
    const named = (await this.sitemapsInRobots(address)).filter(isOther);
    const files = await this.fetchListed(named, [], new LiveFindings(this.site.client), true);
    return files.filter(({ document }) => isOther(parseUrl(document.uri) ?? address));
  }

  /**
   * The sitemaps that a site's robots.txt names, or else the first with a usual name.
   * `landing` is where the address redirects to, which shows whether `/docs` is a folder.
   */
  async fetchSite(address: Url, landing = address): Promise<FetchedFile[]> {
    const { url, visit, text, rules } = await this.site.robotsAt(address);
    if (visit.status === undefined) throw failureAt(url, visit);
    const listed = await this.sitemapsInRobots(address);
    const robotsWith = (live: LiveResults): FetchedFile => {
      const document = new SitemapDocument(url.href as Uri, [text], this.checker);
      return { document, encodingFault: undefined, scope: this.site.client.toPublic(visit.url).origin, live };
    };

    if (listed.length === 0) {
      const [usual, guess] = await this.guess(address);
      const failure = failureOf(guess);
      // Lines that lead nowhere, such as `Sitemap: /sitemap.xml`, are faults to report.
      const faulty = rules.sitemaps.length > 0 ? [robotsWith(NOTHING_AMISS)] : [];
      if (!failure) return [...(await this.readRequired(usual, guess)), ...faulty];
      if (landing.href === `${address.href}/`) return this.fetchSite(landing);
      const lack = failureOf(visit) ?? 'names none by its full URL';
      throw new UserError(
        `Found no sitemap: ${url.href} ${lack}, and ${usual.href} ${failure}. No other usual name has one.`,
      );
    }

    const findings = new LiveFindings(this.site.client);
    const files = await this.fetchListed(
      listed,
      [address, visit.url].map((each) => this.site.client.toPublic(each).origin),
      findings,
      true,
    );
    const live = findings.results;
    if (files.length > 0) return [...files, robotsWith(live)];
    throw new UserError(`${url.href} names no sitemap to be had: ${firstFault(live) ?? 'none was read'}.`);
  }

  private async sitemapsInRobots(address: Url): Promise<Url[]> {
    const { rules } = await this.site.robotsAt(address);
    const urls = rules.sitemaps.flatMap(({ value }) => parseUrl(value) ?? []);
    this.notePublicSite(urls, address);
    return urls;
  }

  /** The first usual name that has a sitemap. With none, what `sitemap.xml` gave. */
  private async guess(address: Url): Promise<[Url, SitemapVisit]> {
    let first: [Url, SitemapVisit] | undefined;
    for (const name of USUAL_NAMES) {
      const url = resolveUrl(name, address) ?? address;
      const visit = await this.visit(url);
      if (visit.bytes?.length && !isWebPage(visit)) return [url, visit];
      first ??= [url, visit];
    }
    return first as [Url, SitemapVisit];
  }

  /** A local server that lists only a public site's URLs stands in for that site, and gets the requests for it. */
  private notePublicSite(listed: readonly Url[], lister: Url): void {
    const { localOrigin, base } = this.options;
    if (this.standsFor || lister.origin !== localOrigin || listed.some(({ origin }) => origin === localOrigin)) return;
    const origin = listed.find((url) => !isPrivate(url.origin))?.origin;
    this.standsFor =
      base && base.origin === origin && !lister.path.startsWith(base.path) ? base : parseUrl(origin ?? '');
    if (this.standsFor) this.site.client.serveAt(new ServedAt(this.standsFor, parseUrl(localOrigin) as Url));
  }

  /** Whether the live robots.txt names the sitemap, or an index that does. */
  private async isNamedByRobotsOrIndex(...spellings: [Url, Url]): Promise<boolean> {
    const isIt = (loc = ''): boolean => spellings.some(({ href }) => href === parseUrl(loc)?.href);
    const named = await this.sitemapsInRobots(spellings[1]);
    if (named.some(({ href }) => isIt(href))) return true;
    const files = await this.fetchListed(named, [], new LiveFindings(this.site.client), false);
    return files.some(({ document }) => document.kind === 'index' && document.entries.some(({ loc }) => isIt(loc)));
  }

  private readRequired(url: Url, visit: SitemapVisit): Promise<FetchedFile[]> {
    if (!visit.bytes) throw failureAt(url, visit);
    if (visit.redirects.length > 0 && isWebPage(visit)) throw failureAt(url, { ...visit, failure: NO_SITEMAP });
    return this.read(visit.url, visit.bytes, undefined, true);
  }

  /** `listerOrigins` are the origins of the index and the robots.txt that led here, which widen the scope. */
  private async read(
    url: Url,
    bytes: Uint8Array,
    listerOrigins: readonly string[] | undefined,
    mayBeIndex: boolean,
  ): Promise<FetchedFile[]> {
    this.done.add(url.href);
    const { pieces, encodingFault } = await decodeText(bytes);
    const document = new SitemapDocument(url.href as Uri, pieces, this.checker, languageOfUnnamed(pieces[0]));
    if (url.origin === this.options.localOrigin) this.notePublicSite(urlListOf(document).urls, url);
    const own = this.site.client.toPublic(url);
    const scope = listerOrigins
      ? (listerOrigins.find((origin) => possibleOrigins(document.entries).includes(origin)) ?? own.origin)
      : (resolveUrl('.', own) ?? own).href;

    const listed = mayBeIndex && document.kind === 'index' ? urlListOf(document).urls : [];
    const findings = new LiveFindings(this.site.client);
    if (listed.some(({ href }) => href === own.href)) findings.add({ url: own, isIndex: true });
    this.done.add(own.href);
    const parts = await this.fetchListed(listed, [...(listerOrigins ?? []), own.origin], findings, false);
    const file = { document, encodingFault, scope, live: findings.results };
    return [file, ...parts.map((part) => ({ ...part, lister: document.uri }))];
  }

  private async fetchListed(
    urls: readonly Url[],
    listerOrigins: readonly string[],
    findings: LiveFindings,
    mayBeIndexes: boolean,
  ): Promise<FetchedFile[]> {
    for (const { href } of urls) this.listed.add(href);
    if (this.listed.size > MAX_LISTED) {
      throw new UserError(`That address leads to over ${count(MAX_LISTED, 'sitemap')}, ${NARROW_DOWN}`);
    }
    const wanted = distinctUrls(urls).filter(({ href }) => !this.done.has(href));
    const visits = new Map<Url, SitemapVisit>();
    await this.site.client.forEach(wanted, async (url) => void visits.set(url, await this.visit(url)));

    const files: FetchedFile[] = [];
    for (const url of wanted) {
      const visit = visits.get(url);
      visits.delete(url);
      if (!visit || findings.addFailure(url, isWebPage(visit) ? { ...visit, failure: NO_SITEMAP } : visit)) continue;
      if (!visit.bytes || this.done.has(visit.url.href)) continue;
      const found = await this.read(visit.url, visit.bytes, listerOrigins, mayBeIndexes);
      if (!mayBeIndexes && found[0]?.document.kind === 'index') findings.add({ url, isIndex: true });
      files.push(...found);
    }
    return files;
  }

  private async visit(url: Url): Promise<SitemapVisit> {
    this.context.task.report(`Fetching ${quote(url.href)}`);
    const { client } = this.site;
    const { onlyOrigin } = this.options;
    const { response, ...visit } = await followRedirects(withoutPassword(url), async (each): Promise<Reply> =>
      onlyOrigin && client.toPublic(each).origin !== onlyOrigin
        ? { failure: 'is on another site' }
        : client.send(each, SITEMAP),
    );
    if (!response || visit.failure !== undefined) return visit;
    const bytes = response.isCut ? TOO_LARGE : await unpacked(response.body);
    if (typeof bytes === 'string') return { ...visit, failure: bytes };
    if ((this.bytes += bytes.length) > MAX_TOTAL_BYTES) {
      throw new UserError(`That address leads to over ${megabytes(MAX_TOTAL_BYTES)} MB of text, ${NARROW_DOWN}`);
    }
    return { ...visit, bytes };
  }
}

const NO_SITEMAP = 'is a web page, and not a sitemap';
const TOO_LARGE = `holds over ${megabytes(SITEMAP.maxBytes)} MB, twice what a sitemap may, so it was not read`;

/** A gzip file's content, whatever its name; or the failure, worded to follow its URL. */
async function unpacked(body: Uint8Array): Promise<Uint8Array | string> {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body;
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const piece of gunzip([body], toUri('memory:/reply'))) {
      if ((size += piece.length) > SITEMAP.maxBytes) return TOO_LARGE;
      pieces.push(piece);
    }
  } catch (error) {
    return `cannot be read: ${keepUserError(error).message.replace(/^.*?: |\.$/g, '')}`;
  }
  return concatBytes(pieces);
}

/** The URL becomes the file's name in reports. */
function withoutPassword(url: Url): Url {
  return resolveUrl(url.href, url) ?? url;
}

function isWebPage({ bytes }: SitemapVisit): boolean {
  return /^\s*<(!doctype\s+)?html/i.test(new TextDecoder().decode(bytes?.subarray(0, 1024)));
}

function failureAt(url: Url, visit: Visit): UserError {
  return new UserError(`${url.href} ${failureOf(visit) ?? ''}.`);
}

/** A clause on the first listed sitemap that could not be read, if any. */
export function firstFault({ pages: [page], unreachable: [host] }: LiveResults): string | undefined {
  if (page) return `${quote(page.url.href)} ${page.failure?.reason ?? 'is an index, which no index may list'}`;
  return host && `${quote(host[0])} cannot be reached, as ${host[1].cause}`;
}
