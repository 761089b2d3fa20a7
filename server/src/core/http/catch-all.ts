/**
 * The one test of whether a site's answers mean anything: asking for a URL that cannot exist. An honest site answers
 * 404. Whatever else comes back is a *catch-all*, such as a not-found page that answers 200, an app's shell, a redirect
 * to a login, a maintenance page or a challenge. A real URL that gets the same shows nothing.
 */
import { remember } from '../../base/memo';
import { decodeName } from '../../base/uri';
import { quote } from '../../base/words';
import { contentOf, outlineOf, wordsAndNumbersOf, wordsOf } from '../pages/content';
import { linksIn } from '../pages/links';
import { resolveUrl } from '../pages/page';
import { parseUrl, pathAndQueryOf, type Url } from '../sitemap/url';
import type { HttpClient, Reply } from './client';
import type { Download, PageAnswer, PageBody } from './page-answer';
import { failureOf, followRedirects, isGone, type Visit } from './visit';

/** Many 404s can get a visitor banned. Past this many folders, the probe at the site's top stands for the others. */
const MAX_FOLDERS = 100;
/** The end of a path that a host may go by. */
const ENDING = /(?:\/|\.html?)$/;
/** As much of a file as tells it from another. */
const BEGINNING = { maxBytes: 64, timeout: 30_000 };

/** A way to compare two pages: what is read of each, and the form in which that must be equal. */
interface Reading {
  readonly textOf: (html: string) => string;
  readonly simplify: (text: string) => string;
}

const BY_HEADING: Reading = { textOf: (html) => contentOf(html).heading ?? outlineOf(html), simplify: wordsOf };

/** From the strictest to the loosest, for a page whose numbers, or whose very words, differ at each request. */
const READINGS: readonly Reading[] = [
  { textOf: outlineOf, simplify: wordsAndNumbersOf },
  { textOf: outlineOf, simplify: wordsOf },
  BY_HEADING,
];

/** The URLs that cannot exist which one command has asked for, with what each got. */
export class Probes {
  /** A probe that got another answer when it was asked again, as when maintenance has begun. */
  changed: Probe | undefined;

  /** By the folder with its numbers left out, and the ending. */
  private readonly byPlace = new Map<string, Promise<Probe>>();
  private readonly byFolder = new Map<string, Promise<Probe>>();
  private readonly beforeChanges = new Map<string, Promise<Probe>>();

  constructor(private readonly download: (url: Url) => Promise<Download>) {}

  /** A probe at the site's `top`, and one in the URL's folder. Folders that differ only in their numbers share one. */
  async beside(url: Url, top: string): Promise<Probe[]> {
    const { folder, ending } = placeOf(url, top);
    const place = `${url.origin} ${folder.slice(url.origin.length).replace(/\d+/g, '0')} ${ending}`;
    const atTop = await remember(this.byPlace, top, () => this.ask(top, ''));
    if ((folder === top && !ending) || (this.byPlace.size > MAX_FOLDERS && !this.byPlace.has(place))) return [atTop];
    const inFolder = remember(this.byPlace, place, () => {
      const probe = this.ask(folder, ending);
      this.byFolder.set(folder, probe);
      return probe;
    });
    return [atTop, await inFolder];
  }

  /** The URL with a made-up value in its last parameter. A script may have a wall of its own, which no other path meets. */
  inQueryOf(url: Url): Promise<Probe> | undefined {
    const [start] = /^[^?]*\?.*=/.exec(url.href) ?? [];
    const place = start?.replace(/=[^&]*/g, '');
    if (!start || !place || (this.byPlace.size > MAX_FOLDERS && !this.byPlace.has(place))) return undefined;
    return remember(this.byPlace, place, () => this.askOnce(start, ''));
  }

  /** The probe in the folder that the URL names, if that has one. */
  below({ origin, path }: Url): Promise<Probe> | undefined {
    return this.byFolder.get(origin + path.replace(/\/?$/, '/'));
  }

  /** A fresh probe in the URL's very folder, whatever the limit, for a URL whose entry is about to be dropped or moved. */
  beforeChangeOf(url: Url, top: string): Promise<Probe> {
    const { folder, ending } = placeOf(url, top);
    return remember(this.beforeChanges, `${folder} ${ending}`, () => this.ask(folder, ending));
  }

  /** The probes to ask again at the end. */
  all(): Promise<Probe[]> {
    return Promise.all(this.byPlace.values());
  }

  /** Repeats a probe under a new name, which no cache has an answer for, and sets `changed`. */
  async askAgain(probe: Probe): Promise<void> {
    if (this.changed || (probe.visit.failure !== undefined && !isGone(probe.visit.status))) return;
    const later = await this.askOnce(probe.prefix, probe.ending);
    if (later.summary !== probe.summary) this.changed ??= later;
  }

  /** A page is asked for twice, to learn what in it stays the same. */
  private async ask(folder: string, ending: string): Promise<Probe> {
    const probe = await this.askOnce(folder, ending);
    if (probe.isPage) probe.learnFrom(await this.askOnce(folder, ending));
    return probe;
  }

  private async askOnce(prefix: string, ending: string): Promise<Probe> {
    const name = madeUpName();
    const first = parseUrl(prefix + name + ending) as Url;
    let last: Download = { answer: {} };
    const visit = await followRedirects(first, async (url) => {
      last = url.origin === first.origin ? await this.download(url) : { answer: {} };
      return last.answer;
    });
    return new Probe(prefix, name, ending, visit, last.body);
  }
}

/** What one URL that cannot exist got. */
export class Probe {
  /** Where it was sent, if that place does not depend on its name. */
  readonly target: Url | undefined;

  /** The strictest reading by which its page is the same at each request, and what that reads of it. */
  private steady: { readonly reading: Reading; readonly text: string } | undefined;
  /** The words that its page begins with at each request. A site may give all its pages one title and one heading. */
  private opening = '';

  constructor(
    /** All of its URL before the made-up name. */
    readonly prefix: string,
    private readonly name: string,
    readonly ending: string,
    readonly visit: Visit<PageAnswer>,
    private readonly body: PageBody | undefined,
  ) {
    const isSentAway = visit.redirects.length > 0 && visit.failure === undefined && !visit.url.path.includes(name);
    this.target = isSentAway ? visit.url : undefined;
  }

  /** It was served a page, with no redirect to a fixed place. */
  get isPage(): boolean {
    return !this.target && this.body !== undefined;
  }

  /** Where the links of its page lead, on the server that sent it. */
  get links(): Url[] {
    const { body } = this;
    return body ? linksIn(body.html).flatMap((href) => resolveUrl(href, body.base) ?? []) : [];
  }

  /** It got the empty shell of an app, which may draw any page. A challenge has another status, or says noindex. */
  get isShell(): boolean {
    const { status, page } = this.visit;
    return this.isPage && status === 200 && page?.signals.isShell === true && !page.signals.noindex;
  }

  /** Worded to follow "a URL that cannot exist". */
  get description(): string {
    const { target, visit } = this;
    const title = visit.page?.signals.title?.replace(new RegExp(this.name, 'gi'), '…');
    if (target) return `redirects to ${quote(target.origin + target.path)}`;
    return failureOf(visit) ?? `gets a page${title ? ` with the title ${quote(title)}` : ''}`;
  }

  /** Equal for two probes that got the same kind of answer. */
  get summary(): string {
    const { status, indexability } = this.visit;
    return isGone(status) ? 'gone' : [status, indexability?.kind, wordsOf(this.description)].join(' ');
  }

  /** `twin` was asked for in the same place. */
  learnFrom(twin: Probe): void {
    const [own, other] = [this.body?.html ?? '', twin.body?.html.replace(new RegExp(twin.name, 'gi'), this.name) ?? ''];
    const reading = READINGS.find(({ textOf, simplify }) => simplify(textOf(own)) === simplify(textOf(other)));
    this.steady = reading && { reading, text: reading.textOf(own) };
    if (reading === BY_HEADING) this.opening = sharedOpening(own, other, this.name);
  }

  /** Whether a URL was served this probe's page. */
  hasPageOf(url: Url, answer: PageAnswer, html: string): boolean {
    if (!this.isPage || !this.resembles(url, answer)) return false;
    // A challenge may say anything. That it has the same fixed title, and keeps itself out of the index, is enough.
    const hasFixedTitle = !answer.page?.signals.title || answer.page.signals.title === this.visit.page?.signals.title;
    if (answer.indexability?.kind !== 'indexable' && hasFixedTitle) return true;
    if (!this.steady || (this.opening && !wordsOf(outlineOf(html)).startsWith(this.opening))) return false;
    const { reading, text } = this.steady;
    return this.asSaidOf(url, text)
      .map(reading.simplify)
      .includes(reading.simplify(reading.textOf(html)));
  }

  /** Whether a URL was redirected to where this probe was. Another spelling of that place has really moved there. */
  hasTargetOf(first: Url, { url, redirects, page }: Visit<PageAnswer>): boolean {
    const { target } = this;
    if (!target || (isSpellingOf(first, target) && !(first.href.includes('?') && target.href.includes('?'))))
      return false;
    const isThere = ({ origin, path }: Url): boolean => origin === target.origin && path === target.path;
    // One script may serve every page, and its query then tells them apart.
    const title = this.visit.page?.signals.title;
    const isOtherPage = isThere(url) && title !== undefined && page && page.signals.title !== title;
    return redirects.some(({ to }) => isThere(to)) && !isOtherPage;
  }

  /** Whether a URL's answer is like this probe's, as far as can be told without the page's text. */
  resembles(url: Url, { status, page, indexability }: PageAnswer): boolean {
    const own = this.visit;
    if (!page || status !== own.status || indexability?.kind !== own.indexability?.kind) return false;
    const targets = [indexability, own.indexability].map((each) => each && 'target' in each && each.target.path);
    const titles = this.asSaidOf(url, own.page?.signals.title ?? '').map(wordsOf);
    return targets[0] === targets[1] && titles.includes(wordsOf(page.signals.title ?? ''));
  }

  /** A not-found page may repeat what was asked for. Gives what the text may then be for another URL. */
  private asSaidOf(url: Url, text: string): string[] {
    const name = new RegExp(this.name + this.ending.replace('.', '\\.'), 'gi');
    const rest = pathAndQueryOf(url).slice(this.prefix.length - url.origin.length);
    const [path = ''] = rest.split('?');
    const echoes = [rest, path, /[^/]*\/?$/.exec(path)?.[0] ?? ''].flatMap((echo) => [echo, decodeName(echo)]);
    const bare = new RegExp(this.name, 'gi');
    return Array.from(new Set(bare.test(text) ? echoes : ['']), (echo) =>
      text.replace(name, () => echo).replace(bare, () => echo.replace(ENDING, '')),
    );
  }
}

/**
 * The test for a file that is no page: whether it gets a 404, or what a made-up file beside it gets, which is the home
 * page on many hosts and a 403 on S3. A login does the same to every file. So where no file could be read, `home` is
 * given, and only an answer in place or a redirect to that page counts.
 */
export async function isAbsentFile(url: Url, client: HttpClient, home: Url | undefined): Promise<boolean> {
  const visit = await client.visit(url, BEGINNING);
  const { status = 500 } = visit;
  if (isGone(status)) return true;
  if (status >= 500 || status === 429) return false;
  if (home && (status !== 200 || (visit.url.key !== url.key && visit.url.key !== home.key))) return false;
  const madeUp = resolveUrl(madeUpName() + (/\.\w+$/.exec(url.path)?.[0] ?? ''), url) ?? url;
  const answerOf = (each: Visit<Reply>): string => `${each.status} ${new TextDecoder().decode(each.response?.body)}`;
  return answerOf(await client.visit(madeUp, BEGINNING)) === answerOf(visit);
}

/** One word of letters, so that it can be found again however a page repeats it. */
function madeUpName(): string {
  return `sitemaptools${Array.from({ length: 8 }, () => String.fromCharCode(97 + 26 * Math.random())).join('')}`;
}

/** Whether two URLs differ in no more than their origin, their query, a final slash, `.html` or an index file's name. */
export function isSpellingOf(a: Url, b: Url): boolean {
  const [first, second] = [a, b].map(({ path }) => path.replace(/\/(?:index|default)\.\w+$|\.html?$|\/$/i, ''));
  return first === second;
}

/** The words that two pages begin with, as far as they agree and do not repeat the `name` that was asked for. */
function sharedOpening(one: string, other: string, name: string): string {
  const [words = [], others = []] = [one, other].map((html) => wordsOf(outlineOf(html)).split(' '));
  const end = words.findIndex((word, index) => word !== others[index] || word.includes(name));
  // The word before may be the folder of that name, or the "The" of two suggestions.
  return words.slice(0, Math.max(0, end - 1)).join(' ');
}

function placeOf({ origin, path }: Url, top: string): { folder: string; ending: string } {
  const folder = origin + path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
  const isBelowTop = path !== '/' && folder.startsWith(top);
  return isBelowTop ? { folder, ending: ENDING.exec(path)?.[0] ?? '' } : { folder: top, ending: '' };
}
