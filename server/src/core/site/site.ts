/**
 * What a request for a URL gets, once the site is deployed. Check, Generate, Diff and the editor all ask `Site.resolve`.
 *
 * The request passes through *handlers*, as in a web server: the host's functions and redirects, the files, a project's
 * routes, and the host's rewrites. A URL that gets no page, file or redirect is `missing` in three cases:
 *
 * - a handler says so: a host's rule gives it a status such as 410, or the host serves `/a` and the URL is `/a/`;
 * - its redirects never end (`followHost`);
 * - no handler answers it, and nothing suggests that a program may (`missingOrUnknown`).
 *
 * It is `unknown` where the answer is up to what cannot be read or run here, such as a rewrite, a route with parameters
 * or a server script. A missing URL is reported and may be dropped from the sitemap, so any doubt makes it unknown.
 * So does the `routes` setting, in each of the three cases.
 */
import { resolveLink, type Page, type Signal } from '../pages/page';
import { isPermanentStatus, RedirectTrail } from '../pages/redirects';
import type { UrlStyle } from '../settings/settings';
import { isSameAddress, type Url } from '../sitemap/url';
import type { GitDates } from '../workspace/git';
import type { PageFile } from './page-store';
import { commonStyle, fileUrl, isSameSite, pageUrl, type FixedStyle } from './paths';
import {
  runHandlers,
  CHECK_ONLINE,
  NO_FILE,
  unknown,
  type Host,
  type Handler,
  type Missing,
  type Project,
  type Redirected,
  type Resolution,
} from './resolution';
import { ServedFolder, UNREADABLE, type FolderFacts } from './served-folder';

/** All that an answer depends on. The entries of a sitemap are not among it, so one never changes the answer for another. */
export interface SiteFacts extends FolderFacts {
  readonly host: Host;
  readonly project: Project | undefined;
  /** Whether the URL matches the `routes` setting, in which the user names what a program serves. */
  readonly isRoute: (url: Url) => boolean;
  /** The `root` setting names the folder as the one that is deployed, so it is the whole site however little is in it. */
  readonly isRootSet: boolean;
  /** `Address.hasRival`, for `base`. */
  readonly hasRivalAddress: boolean;
  /** Jekyll makes more pages from the folder, at URLs that are not known. */
  readonly hasJekyllSource: boolean;
  /** The `sources` setting takes pages from somewhere else too, such as a table. */
  readonly hasOtherSources: boolean;
  readonly urlStyle: UrlStyle;
  /** When each of a project's routes last changed in git, by the URI of its own file. */
  readonly routeHistory?: GitDates | undefined;
}

const NO_ROUTE: Missing = { kind: 'missing', evidence: { reason: 'has no route and no file' } };
const ON_ANOTHER_SITE = unknown('cannot be looked up outside this site’s address', CHECK_ONLINE);
const OF_RIVAL = unknown('may be served from elsewhere, as the site’s address is in doubt', 'Set "baseUrl".');
const IN_ROUTES = unknown('may be served by a program, as "routes" says', CHECK_ONLINE);
const IN_OTHER_SOURCE = unknown('may come from another of the "sources"', CHECK_ONLINE);
const NOT_SEARCHED = unknown('may be in a hidden or a linked folder, which is not searched', CHECK_ONLINE);
const MADE_BY_JEKYLL = unknown('may be made by Jekyll', 'Build the site, and set "root" to the build.');
const CHECK_SOURCE = 'Check the sitemap in the app’s source, where its routes can be read.';
const BEYOND_FOLDER = unknown(
  'may be served from elsewhere, as the folder holds little of a site',
  'Build the site, or set "root" if the folder is all of it.',
);

export class Site extends ServedFolder<SiteFacts> {
  readonly host: Host;
  private readonly handlers: readonly Handler[];

  constructor(facts: SiteFacts) {
    super(facts);
    const { host, project } = facts;
    const routes: Handler = (url) => this.answerByRoutes(url);
    const handlers = [host.functions, host.beforeFiles, host.files, project && routes, host.afterFiles];
    [this.host, this.handlers] = [host, handlers.filter((handler) => handler !== undefined)];
  }

  /** Redirects in a row are given as one, to where they end. A page with a `<meta>` refresh is still a page. */
  resolve(url: Url): Resolution {
    const found = this.followHost(url);
    return found.kind === 'page' ? { kind: 'page', page: this.withHostSignals(found.page) } : found;
  }

  /** The answer of the host, the files, the project and the `routes` setting, if any of them speaks of the URL. */
  answerByHandlers(url: Url): Resolution | undefined {
    if (!isSameSite(url.origin, this.base.origin)) return ON_ANOTHER_SITE;
    const found = runHandlers(this.handlers, url, this, this.facts.project !== undefined);
    return (found?.kind ?? 'missing') === 'missing' && this.facts.isRoute(url) ? IN_ROUTES : found;
  }

  mayBeBuilt(name: string): boolean {
    const found = unlessMissing(this.facts.project?.routes(fileUrl(name, this.base), this));
    return found !== undefined && !(found.kind === 'page' && this.isOnlyInBrowser(found.page));
  }

  /** The build of a single-page app has a file for none of its routes but the home page. */
  private isOnlyInBrowser({ route }: Page): boolean {
    return this.facts.project?.isSinglePage === true && route?.path !== '/';
  }

  /** A route's page comes with the date of its last commit. */
  private answerByRoutes(url: Url): Resolution | undefined {
    const { host, project, routeHistory } = this.facts;
    // The host may still redirect or rewrite a URL for which the project has no route.
    const found = unlessMissing(project?.routes(url, this));
    if (found?.kind !== 'page') return found;
    // A host's rule that gives way to a file does not give way to a route that has none.
    const byRule = this.isOnlyInBrowser(found.page) ? host.afterFiles?.(url, this) : undefined;
    if (byRule?.kind === 'redirect' && !byRule.isCatchAll) return byRule;
    const changed = routeHistory?.dates.get(found.page.route?.uri ?? '');
    return changed ? { kind: 'page', page: { ...found.page, changed } } : found;
  }

  /** One request, with no redirect followed. */
  private request(url: Url): Resolution {
    return this.answerByHandlers(url) ?? this.missingOrUnknown(url);
  }

  /** Nothing has answered the URL. It is missing, unless one of these facts says that a program may answer it. */
  private missingOrUnknown(url: Url): Resolution {
    const { project, hasJekyllSource, hasOtherSources, hasRivalAddress, isRootSet } = this.facts;
    const name = this.nameOf(url);
    if (name === undefined) return ON_ANOTHER_SITE;
    if (hasRivalAddress) return OF_RIVAL;
    const skipped = this.skippedPlaceOf(name);
    if (skipped) return skipped.cause === 'unreadable' ? UNREADABLE : NOT_SEARCHED;
    // A project's own `missing`, which gives the cause, was held back until the host's rewrites had had their turn.
    if (project) return project.routes(url, this) ?? NO_ROUTE;
    if (hasOtherSources) return IN_OTHER_SOURCE;
    const script = this.scriptFor(name);
    if (script) return unknown('may be answered by a server script', CHECK_ONLINE, { uri: script, line: 0 });
    if (hasJekyllSource) return MADE_BY_JEKYLL;
    const shell = this.appShellFor(name);
    if (shell)
      return unknown('may be served by an app, whose index.html is an empty shell', CHECK_SOURCE, {
        uri: shell,
        line: 0,
      });
    // A folder without a home page and one more page may be only a part of what the server holds.
    if (isRootSet || this.holds === 'a site') return NO_FILE;
    return this.holds === 'little' && this.looksLikeOwnPage(name) ? NO_FILE : BEYOND_FOLDER;
  }

  /** Requests the URL, and follows the host's redirects to their end. */
  private followHost(url: Url): Resolution {
    const first = this.request(url);
    if (first.kind !== 'redirect') return first;
    const trail = new RedirectTrail(url);
    let joined = first;
    let next: Resolution = first;
    while (next.kind === 'redirect') {
      joined = asOneRedirect(joined, next);
      if (!trail.follow(next.status, next.target)) {
        const evidence = { reason: `is redirected in a loop by ${this.host.name}`, at: joined.at };
        return this.facts.isRoute(url) ? IN_ROUTES : { kind: 'missing', evidence, isLoop: true };
      }
      next = next.target.origin === url.origin ? this.request(next.target) : ON_ANOTHER_SITE;
    }
    return joined.isRespelling && next.kind === 'missing' ? next : joined;
  }

  /** The page with what its host adds: a `noindex` header, and a redirect that leads its canonical link back to it. */
  private withHostSignals(page: Page): Page {
    const { url, signals } = page;
    const rule = this.host.noindexRule?.(url);
    const canonical = signals.canonical && resolveLink(page, signals.canonical.href);
    const answer = canonical && !isSameAddress(canonical, url) ? this.followHost(canonical) : undefined;
    const correctUrl = answer?.kind === 'redirect' && answer.isRespelling ? answer.target : correctUrlOf(answer);
    const isOwn = correctUrl !== undefined && isSameAddress(correctUrl, url);
    if (!rule && !isOwn) return page;
    const noindex: Signal | undefined = rule ? { from: 'header', at: { ...rule, character: 0 } } : signals.noindex;
    return { ...page, signals: { ...signals, noindex, canonical: isOwn ? undefined : signals.canonical } };
  }

  /**
   * The answer as a `Page`, for judging whether it can be indexed. A redirect becomes a page with only that signal.
   * One that an option in the host's dashboard may have turned off is passed over.
   */
  pageAt(url: Url, found = this.resolve(url)): Page | undefined {
    if (found.kind !== 'redirect') return found.kind === 'page' ? found.page : undefined;
    const { target, status, at, isRespelling, assumes } = found;
    const file = isRespelling ? this.fileAt(url)?.name : undefined;
    if (assumes && file !== undefined) {
      const served = this.serve(file, url);
      return served.kind === 'page' ? this.withHostSignals(served.page) : undefined;
    }
    const redirect = {
      from: 'status' as const,
      at: at && { ...at, character: 0 },
      href: target.href,
      statuses: status ? [status] : [],
      // A host always prefers its own spelling, though Cloudflare Workers says so with a 307.
      isPermanent: isRespelling === true || isPermanentStatus(status),
    };
    return { url, file, signals: { redirect } };
  }

  /** Each file and each route, at the URL that it should be listed under. Those that cannot be indexed come too. */
  *pages(style: FixedStyle, withSlash?: boolean): Generator<Page> {
    for (const file of this.files.pages.values()) {
      const page = this.pageOfFile(file, style);
      if (page) yield page;
    }
    yield* this.pagesOfRoutes(withSlash);
  }

  /** The pages of a project's routes, but for those whose URL a public file takes. */
  *pagesOfRoutes(withSlash?: boolean): Generator<Page> {
    for (const { url } of this.facts.project?.pages(this.base, withSlash) ?? []) {
      const page = this.pageAt(this.asServed(url));
      if (page && page.file === undefined) yield page;
    }
  }

  /**
   * The file's page at the URL of its canonical link, if that leads back to it and `urlStyle` names no style, and as the
   * host spells it. There is none where another file takes that URL, as `a.html` may take `/a`.
   */
  pageOfFile(file: PageFile, usualStyle: FixedStyle): Page | undefined {
    const { urlStyle } = this.facts;
    const own = this.canonicalUrlOf(file);
    const styled = (): Url => pageUrl(file.name.normalize(), this.base, usualStyle);
    const wanted = own && urlStyle === 'auto' ? own : styled();
    const found = this.resolve(wanted);
    const url = this.asServed(wanted, found);
    if (url !== own && this.fileAt(url) !== file) return undefined;
    const page = url === wanted ? this.pageAt(url, found) : this.pageAt(url);
    return page && own && urlStyle !== 'auto' ? { ...page, signals: { ...page.signals, canonical: undefined } } : page;
  }

  /** The `urlStyle` setting, or else the style in which most of these URLs spell their files. New entries follow it. */
  styleOf(urls: Iterable<Url>): FixedStyle {
    const { urlStyle } = this.facts;
    return urlStyle === 'auto' ? commonStyle(urls, this.base, (url) => this.fileAt(url)?.name.normalize()) : urlStyle;
  }

  /** Whether a route's URL is to end in a slash: as `urlStyle` says, or else as all the routes among these URLs do. */
  slashOfRoutes(urls: readonly Url[]): boolean | undefined {
    const { project, urlStyle } = this.facts;
    if (urlStyle !== 'auto') return urlStyle === 'slash';
    if (!project) return undefined;
    const [withSlash, without] = [true, false].map((hasSlash) =>
      urls.some((url) => url.path.endsWith('/') === hasSlash && (this.pageAt(url)?.route?.path ?? '/') !== '/'),
    );
    return withSlash === without ? undefined : withSlash;
  }

  /** The URL with or without its slash or `.html`, where the host takes only one of the two. */
  private asServed(url: Url, found = this.resolve(url)): Url {
    if (found.kind === 'redirect') return found.isRespelling && !found.assumes ? found.target : url;
    return correctUrlOf(found) ?? url;
  }

  /** The `identityOf` the file or the route that an entry with this URL stands for, even where that spelling redirects. */
  identityAt(url: Url, found = this.resolve(url)): string | undefined {
    if (found.kind === 'page') return identityOf(found.page);
    const respelt = found.kind === 'redirect' && found.isRespelling ? this.request(found.target) : undefined;
    return this.fileAt(url)?.name ?? (respelt?.kind === 'page' ? identityOf(respelt.page) : undefined);
  }

  /** Whether a sitemap with this URL is about this site: the URL leads to a page, or a project's route may answer it. */
  recognises(url: Url): boolean {
    if (this.identityAt(url) !== undefined) return true;
    return this.nameOf(url) !== undefined && unlessMissing(this.facts.project?.routes(url, this)) !== undefined;
  }
}

/** A key for a page that is the same at all of its URLs. */
export function identityOf({ file, route, url }: Page): string {
  return file ?? route?.path ?? url.key;
}

function unlessMissing(found: Resolution | undefined): Resolution | undefined {
  return found?.kind === 'missing' ? undefined : found;
}

function correctUrlOf(found: Resolution | undefined): Url | undefined {
  return found?.kind === 'missing' ? found.correctUrl : undefined;
}

/** Two redirects in a row are permanent only if both are. The one to blame is that which moves the page. */
function asOneRedirect(first: Redirected, next: Redirected): Redirected {
  const cause = first.isRespelling && !next.isRespelling ? next : first;
  const temporary = [first, next].find(({ status }) => !isPermanentStatus(status));
  const isCatchAll = first.isCatchAll === true || next.isCatchAll === true;
  return { ...cause, target: next.target, status: (temporary ?? cause).status, isCatchAll };
}
