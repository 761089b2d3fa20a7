/** The one record of a page, whether it comes from a file, a server's reply or a row of a table. */
import { standardUrl } from '../../base/address';
import type { Position } from '../../base/lines';
import type { Uri } from '../../base/uri';
import type { Settings } from '../settings/settings';
import { encodeForbidden } from '../sitemap/encode-url';
import type { ChangeFrequency } from '../sitemap/protocol';
import { parseUrl, type Url } from '../sitemap/url';

export interface Page {
  /** Where it is served. What the page says is judged from there. */
  readonly url: Url;
  /** Its path below the site's root, if it is a file. */
  readonly file?: string | undefined;
  /** Where a project's source defines it, if it is no file. */
  readonly route?: PageRoute | undefined;
  readonly signals: PageSignals;
  /** When git, the disk or a server says that it changed. A date that the page states is in `signals`. */
  readonly changed?: string | undefined;
}

export interface PageRoute {
  /** The same for each spelling of the page's URL, and different for any other page. */
  readonly path: string;
  readonly uri: Uri;
  /** Counted from zero. */
  readonly line: number;
  /** Why it is not offered for a sitemap, though an entry for it stays: "is behind a guard". */
  readonly whyPrivate?: string | undefined;
}

/** What a page, and the server that sends it, tell a crawler. */
export interface PageSignals {
  readonly title?: string | undefined;
  readonly description?: string | undefined;
  /** The `lang` of its root element. */
  readonly language?: string | undefined;
  /** It is empty, or a piece of HTML for other pages to include. */
  readonly isFragment?: boolean;
  /** It is the empty shell of an app: it loads a script, and shows nothing without it. */
  readonly isShell?: boolean;
  readonly noindex?: Noindex | undefined;
  /** None of its links is to be followed. */
  readonly nofollow?: boolean | undefined;
  readonly redirect?: Redirect | undefined;
  /** None if several disagree, as Google then ignores them all. */
  readonly canonical?: LinkSignal | undefined;
  /** The `href` of its `<link rel="next">`. */
  readonly next?: string | undefined;
  /** The `href` of its `<base>`. */
  readonly base?: string | undefined;
  /** A W3C date that every reader of sitemaps accepts. */
  readonly modified?: string | undefined;
  /** `modified` comes from a column such as `created_at`, so the page may have changed since. */
  readonly mayBeCreationDate?: boolean | undefined;
  readonly alternates?: readonly HreflangLink[];
  /** Only if they were asked for. */
  readonly images?: readonly string[];
  /** A hash of its title and main text, if that was asked for. */
  readonly fingerprint?: string | undefined;
  /** From a table's columns of these names. */
  readonly changefreq?: ChangeFrequency | undefined;
  readonly priority?: number | undefined;
}

/** What to read of a page, beyond what is always read. */
export interface ReadOptions {
  readonly images?: boolean | undefined;
  readonly fingerprint?: boolean | undefined;
  /** The time at which to judge whether a page has expired, if not the present. */
  readonly now?: number | undefined;
}

export function readOptionsOf({ images, lastmod }: Settings): ReadOptions {
  return { images, fingerprint: lastmod === 'content' };
}

export interface Signal {
  readonly from: 'tag' | 'header' | 'status';
  /** In the page's own file, unless `uri` names another, such as a host's list of redirects. */
  readonly at?: (Position & { readonly uri?: Uri }) | undefined;
}

export interface Noindex extends Signal {
  /** The day in its `unavailable_after`, if that is the cause. */
  readonly expiredOn?: string | undefined;
}

export interface LinkSignal extends Signal {
  /** As written; see `resolveLink`. */
  readonly href: string;
}

export interface Redirect extends LinkSignal {
  /** Of each step, where they are known. A refresh has none. */
  readonly statuses?: readonly number[] | undefined;
  /** Google takes a refresh with no delay for permanent. */
  readonly isPermanent: boolean;
}

export interface HreflangLink {
  readonly hreflang: string;
  readonly href: string;
}

/** Where a link on the page leads, without a fragment or a password; `undefined` unless that is http(s). */
export function resolveLink({ url, signals }: Page, href: string): Url | undefined {
  const base = signals.base === undefined ? undefined : resolveUrl(signals.base, url);
  return resolveUrl(href, base ?? url);
}

export function resolveUrl(href: string, base: Url): Url | undefined {
  const absolute = parseUrl(href);
  if (absolute?.key === href && !/[#@]/.test(href)) return absolute;
  const url = standardUrl(href, base.href);
  if (!url) return undefined;
  if (/[#@]/.test(url.href)) url.hash = url.username = url.password = '';
  // A browser lets pass a few characters in a link that a sitemap must have encoded.
  return parseUrl(encodeForbidden(url.href));
}
