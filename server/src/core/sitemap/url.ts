import { standardUrl } from '../../base/address';

/** An absolute http(s) URL, normalised as a crawler would. */
export interface Url {
  /** With a lower-case host, no default port, a path, and upper-case escapes. */
  readonly href: string;
  readonly origin: string;
  /** Percent-encoded; starts with `/`. */
  readonly path: string;
  /**
   * The URL's identity, by which every command tells whether two URLs are one page. It is a URL too: `href` with one
   * spelling for each character (`~` for `%7E`), and without a final `index.html`.
   */
  readonly key: string;
}

const NORMAL_ORIGIN = /^https?:\/\/[a-z\d][a-z\d.-]*[a-z](?=\/)/;
/** What the standard or `keyOf` may respell after the origin: all else is its own `href` and `key`, as most URLs are. */
const NOT_NORMAL = /[^\w.~!$&()*+,;=:@/?%-]|\/(?:\.|index\.htm)|%(?!20|[89A-F][\dA-F])/g;
/** The same for a text whose spaces and letters outside ASCII are yet to be escaped, and that has no escapes. */
const NOT_NORMAL_ONCE_ESCAPED = /[^\w.~!$&()*+,;=:@/? \u0080-\uD7FF\uE000-\uFFFF-]|\/(?:\.|index\.htm)| $/g;
/** Of the hosts in `NORMAL_ORIGIN`, the standard may refuse or respell only Punycode and hexadecimal numbers. */
const CODED_HOST = /[/.](?:xn--|0x)/;
const INDEX_FILE = /(?<=^[^?#]*\/)index\.html?(?=$|[?#])/;
/** A character that has two spellings: an escape of printable ASCII, or what a URL should have escaped. */
const TWO_SPELLINGS = /%[2-7][\dA-F]|%(?![\dA-F]{2})|[[\\\]^`{|}]/g;
/** These mean the same whether or not they are escaped. The others, such as `/` in a path and `&` in a query, do not. */
const LITERAL_IN_PATH = /[\w.~!$&'()*+,;=:@-]/;
const LITERAL_IN_QUERY = /[\w.~!$()*,;:@/?-]/;

/** Neighbours mostly share an origin, and one shared string is cheaper to keep and to count. */
let lastOrigin = 'https://localhost';

/** `undefined` unless the text is an http(s) URL with a host. */
export function parseUrl(text: string): Url | undefined {
  const origin = normalOriginOf(text);
  if (origin && !foundAfter(origin, text, NOT_NORMAL)) return normalUrl(text, origin);
  if (origin && !foundAfter(origin, text, NOT_NORMAL_ONCE_ESCAPED)) return normalUrl(encodeURI(text), origin);
  // The URL class alone would accept `https:/a` and `https:a`.
  const url = /^https?:\/\/[^/\\?#]/i.test(text) ? standardUrl(text) : undefined;
  if (!url) return undefined;
  const href = upperCaseEscapes(url.href);
  const path = upperCaseEscapes(url.pathname);
  return { href, origin: url.origin, path, key: keyOf(href) };
}

function normalOriginOf(text: string): string | undefined {
  if (text[lastOrigin.length] === '/' && text.indexOf(lastOrigin) === 0) return lastOrigin;
  const origin = NORMAL_ORIGIN.exec(text)?.[0];
  if (!origin || (CODED_HOST.test(origin) && standardUrl(origin)?.origin !== origin)) return undefined;
  return (lastOrigin = origin);
}

function foundAfter(origin: string, text: string, pattern: RegExp): boolean {
  pattern.lastIndex = origin.length;
  return pattern.test(text);
}

/** A fifth of the cost of the URL class. */
function normalUrl(href: string, origin: string): Url {
  const query = href.indexOf('?');
  const path = query < 0 ? href.slice(origin.length) : href.slice(origin.length, query);
  return { href, origin, path, key: query >= 0 && href.includes('%20', query) ? keyOf(href) : href };
}

/** If so, the text's `href` is that text with its spaces and its letters outside ASCII escaped, and no other change. */
export function lacksOnlyEscapes(text: string): boolean {
  const origin = normalOriginOf(text);
  return origin !== undefined && !foundAfter(origin, text, NOT_NORMAL_ONCE_ESCAPED);
}

export function pathAndQueryOf({ href }: Url): string {
  const fragment = href.indexOf('#');
  return href.slice(href.indexOf('/', 'https://'.length), fragment < 0 ? undefined : fragment);
}

/** The same URL in half the memory, for keeping a million. Its parts are worked out when they are asked for. */
export function compactUrl(url: Url): Url {
  return CompactUrl.canHold(url) ? new CompactUrl(url.href) : url;
}

export class CompactUrl implements Url {
  constructor(readonly href: string) {}

  /** Whether all of the URL can be worked out from its `href`. */
  static canHold({ key, href }: Url): boolean {
    return key === href && !href.includes('@');
  }

  get origin(): string {
    return this.href.slice(0, this.href.indexOf('/', 8));
  }

  get path(): string {
    const end = this.href.search(/[?#]/);
    return this.href.slice(this.href.indexOf('/', 8), end < 0 ? undefined : end);
  }

  get key(): string {
    return this.href;
  }
}

/** The `key` of a listed URL, or only its path and query. A text that is no URL is its own key. */
export function keyOfText(loc: string, ignoreOrigin = false): string {
  const key = parseUrl(loc)?.key;
  if (key === undefined) return loc;
  return ignoreOrigin ? key.slice(key.indexOf('/', 8)) : key;
}

/** Equal for two URLs that make the same request. Unlike `key`, it tells `/a/index.html` from `/a/`, as a server may. */
export function requestKeyOf({ href }: Url): string {
  const fragment = href.indexOf('#');
  return inOneSpelling(fragment < 0 ? href : href.slice(0, fragment));
}

export function isSameAddress(a: Url, b: Url): boolean {
  return a.href === b.href || requestKeyOf(a) === requestKeyOf(b);
}

export function splitAtQuery(url: string): [path: string, query: string] {
  const start = url.indexOf('?');
  return start < 0 ? [url, ''] : [url.slice(0, start), url.slice(start)];
}

function keyOf(href: string): string {
  const key = inOneSpelling(href);
  return key.includes('/index.htm') ? key.replace(INDEX_FILE, '') : key;
}

/** An `href` with one spelling for each character, so that its start can be compared too. */
export function inOneSpelling(href: string): string {
  if (href.search(TWO_SPELLINGS) < 0) return href;
  const pathStart = href.indexOf('/', 8);
  const pathEnd = href.search(/[?#]|$/);
  return href.replace(TWO_SPELLINGS, (found: string, offset: number) => {
    if (offset < pathStart) return found;
    if (found.length === 1) return encodeURIComponent(found);
    const character = decodeURIComponent(found);
    if (offset < pathEnd) return LITERAL_IN_PATH.test(character) ? character : found;
    if (character === ' ') return '+';
    return LITERAL_IN_QUERY.test(character) ? character : found;
  });
}

function upperCaseEscapes(text: string): string {
  return text.replace(/%(?:[a-f][\dA-Fa-f]|[\dA-F][a-f])/g, (escape) => escape.toUpperCase());
}
