/** What a request for a URL gets, and the parts that work it out. `Site.resolve` puts them together. */
import type { Uri } from '../../base/uri';
import type { Page } from '../pages/page';
import type { Url } from '../sitemap/url';

export type Resolution = ServedPage | ServedFile | Redirected | Missing | Unknown;

/** An HTML file, or a route with no parameter. */
export interface ServedPage {
  readonly kind: 'page';
  readonly page: Page;
}

/** Any other file, such as an image or a PDF. */
export interface ServedFile {
  readonly kind: 'file';
  readonly uri: Uri;
}

export interface Redirected {
  readonly kind: 'redirect';
  /** Absent where either of two hosts may serve the site, and only one would make the redirect permanent. */
  readonly status: number | undefined;
  readonly target: Url;
  /** The rule, or the option, that redirects. */
  readonly at?: LineInFile | undefined;
  /** It only adds or removes a slash or `.html`. Such forms of one page's URL are its *spellings*. */
  readonly isRespelling?: boolean;
  /** A wildcard sends every URL that it matches to this one target, so no page has moved there. */
  readonly isCatchAll?: boolean;
  /** The host's option that it rests on, which is on by default and is turned off in a dashboard. */
  readonly assumes?: string | undefined;
}

/** All that could answer the URL was read, and nothing does. */
export interface Missing {
  readonly kind: 'missing';
  readonly evidence: Evidence;
  /** The status that a rule of the host gives it. */
  readonly status?: number;
  /** Where the host does serve the page that the URL was meant for. */
  readonly correctUrl?: Url;
  /** Its redirects never end. */
  readonly isLoop?: boolean;
}

/** A program may answer the URL. It is never reported or dropped, and counts as not checked. */
export interface Unknown {
  readonly kind: 'unknown';
  readonly evidence: Evidence;
  /** A rewrite to an app's home page. It says nothing where the app's own routes are known. */
  readonly isAppFallback?: boolean;
}

/** The fact that an answer rests on. */
export interface Evidence {
  /**
   * Worded to follow the URL: "has no route". For `unknown` it also follows a number of URLs, which are counted by it,
   * so it starts with "may" or "cannot" and does not quote the URL: "may be answered by middleware.ts".
   */
  readonly reason: string;
  /** A sentence on what would let the URL be checked. */
  readonly remedy?: string | undefined;
  readonly at?: LineInFile | undefined;
}

export interface LineInFile {
  readonly uri: Uri;
  /** Counted from zero. */
  readonly line: number;
}

/**
 * One step in answering a request, like a web server's middleware. It gives `undefined` to leave the URL to the next.
 * After `unknown` the search goes on, but only for a page or a file. A handler does not follow its own redirects.
 */
export type Handler = (url: Url, folder: DeployedFolder) => Resolution | undefined;

/** The site's files, as a handler sees them. A *name* is a path below the folder, decoded and with forward slashes. */
export interface DeployedFolder {
  /** The folder's address, with a final slash. */
  readonly base: Url;
  /** `''` for the home page, `a/` for `/a/`, and `undefined` for a URL outside `base`. */
  nameOf(url: Url): string | undefined;
  has(name: string): boolean;
  /** Whether a project's build may add a file or a folder of this name. */
  mayBeBuilt?(name: string): boolean;
  /** The names of the folders that hold a file at any depth, with no final slash. */
  readonly folders: ReadonlySet<string>;
  /** The HTML file that the name would spell if letter case did not count. */
  fileInAnyCase(name: string): { readonly name: string } | undefined;
  /** The answer when the file of this name is sent for the URL. */
  serve(name: string, url: Url): Resolution;
}

/** A service that serves a folder, such as Netlify. Its handlers are in the order in which they are asked. */
export interface Host {
  /** As a message calls it. */
  readonly name: string;
  /** The URLs that the site's own code may answer, whatever the rules say. */
  readonly functions?: Handler;
  /** The rules that come before any file. */
  readonly beforeFiles?: Handler;
  /** The file for a URL, or the host's redirect to its own spelling of that URL. */
  readonly files: Handler;
  /** Rewrites and other rules for a URL that has no file and no route. */
  readonly afterFiles?: Handler;
  /** The rule that sends the URL with `X-Robots-Tag: noindex`. */
  readonly noindexRule?: (url: Url) => LineInFile | undefined;
  /** The only domain at which the host serves the site. */
  readonly domain?: { readonly name: string; readonly uri: Uri } | undefined;
  /** A file of its rules that could not be read. Here `reason` follows the file's name: "is not UTF-8". */
  readonly unreadable?: (LineInFile & { readonly reason: string }) | undefined;
}

/**
 * The source of an app or of a site generator, whose pages are routes. A URL that neither the host nor the project
 * answers is `missing`, so a project gives `unknown` for whatever it could not read.
 */
export interface Project {
  /** The framework, as a message calls it. */
  readonly name: string;
  readonly folder: Uri;
  /** The folder that is deployed as it is. It is the site's root, and need not exist. */
  readonly publicFolder: Uri;
  /** With a slash at both ends, if the config sets one. */
  readonly basePath?: string | undefined;
  /** The site's address, if the config names it. */
  readonly address?: string | undefined;
  /** Its routes are not read at all, so its pages can come only from a build or a crawl. */
  readonly isUnread?: boolean | undefined;
  /** Its routes run in the browser, so the build has a file for the home page alone. */
  readonly isSinglePage?: boolean | undefined;
  /** The code or the plugin by which it makes a sitemap of its own. */
  readonly sitemapMaker?: LineInFile | undefined;
  /** The same for robots.txt. */
  readonly robotsMaker?: LineInFile | undefined;
  /** The files that hold one of its `pages` each. */
  readonly pageFiles: readonly Uri[];
  /** The files and folders that the build copies to the top of the site from outside the public folder, by their names there. */
  readonly otherAssets?: ReadonlyMap<string, Uri> | undefined;
  /** Whether the build is known to copy a file as it is. */
  copies(uri: Uri): boolean;
  /** Whether it does, or some script or config may. */
  mayPublish(uri: Uri): boolean;
  /** Asked after the public files, and before the host's `afterFiles`. A route with parameters is `unknown`. */
  readonly routes: Handler;
  /** Each route with no parameter, at the URL that the framework serves. `withSlash` counts if it takes both forms. */
  pages(base: Url, withSlash?: boolean): Iterable<Page>;
  /** What `pages` lacks: the routes with parameters, and a clause on each place where routes could not be read. */
  unlistable(): { readonly withParameters: readonly string[]; readonly unread: readonly string[] };
}

export const NO_FILE: Missing = { kind: 'missing', evidence: { reason: 'has no file' } };
export const CHECK_ONLINE = 'Check online to see what the server answers.';

export function unknown(reason: string, remedy?: string, at?: LineInFile): Unknown {
  return { kind: 'unknown', evidence: { reason, remedy, at } };
}

/**
 * The first answer of these handlers. One that gives `unknown` leaves a doubt, which only a page or a file further on
 * removes. `knowsRoutes` passes over a rewrite to the app, since a project's routes say what the app does.
 */
export function runHandlers(
  handlers: readonly Handler[],
  url: Url,
  folder: DeployedFolder,
  knowsRoutes = false,
): Resolution | undefined {
  let doubt: Unknown | undefined;
  for (const handler of handlers) {
    const found = handler(url, folder);
    if (found?.kind === 'unknown') {
      if (!(knowsRoutes && found.isAppFallback)) doubt ??= found;
    } else if (found) {
      // A redirect to another spelling, or a 404 that names one, shows that the page is there.
      const hasFile = found.kind === 'redirect' ? found.isRespelling : found.kind !== 'missing' || found.correctUrl;
      return hasFile ? found : (doubt ?? found);
    }
  }
  return doubt;
}
