/**
 * From a URL to the file that a static host serves for it, and back. A *name* is a path below the site's root,
 * with forward slashes; a *base path* is the URL path of that root, and ends in a slash.
 */

import { basename, decodeName, dirname, nameUnder, type Uri } from '../../base/uri';
import { isPageName } from '../../protocol/file-kinds';
import type { Settings, UrlStyle } from '../settings/settings';
import { encodeName } from '../sitemap/encode-url';
import { parseUrl, type Url } from '../sitemap/url';

/** How many folders of a URL may lie above the root, as in `/docs/v2/`. */
const MAX_BASE_DEPTH = 4;

/** In a decoded segment, these would lead to another folder, drive or stream. */
const UNSAFE_SEGMENT = /[/\\\0]|^\.\.?$|^[a-z]:/i;

const RELATIVE_PATH = /^(?:\.?\/(?!\/)|(?!None|undefined|null)[\w-]+(?:\/|\.html?$))\S*$/;

/** The name that a URL path spells. It has none outside the base path, or if it would climb out of the root. */
export function nameOf(urlPath: string, basePath: string): string | undefined {
  if (!urlPath.startsWith(basePath)) return `${urlPath}/` === basePath ? '' : undefined;
  const rest = urlPath.slice(basePath.length);
  if (!/[%:\\]|(?:^|\/)[./]/.test(rest)) return rest;
  const segments = rest.split('/').map(decodeName);
  if (segments.some((segment) => UNSAFE_SEGMENT.test(segment))) return undefined;
  return segments.filter((segment, index) => segment || index === segments.length - 1).join('/');
}

/** The HTML files that may answer to a name in any URL style, the likeliest first. */
export function pageCandidates(name: string): string[] {
  if (isPageName(name)) return [name];
  if (name === '') return ['index.html', 'index.htm'];
  if (!name.endsWith('/')) return [`${name}.html`, `${name}/index.html`, `${name}.htm`, `${name}/index.htm`];
  const bare = name.slice(0, -1);
  return [`${name}index.html`, `${bare}.html`, `${name}index.htm`, `${bare}.htm`];
}

/** The folder in which `folder` has this name: `dist`, for `dist/en` and `en/`. */
export function folderAbove(folder: Uri, name: string): Uri | undefined {
  let top = folder;
  for (const segment of name.split('/').filter(Boolean).reverse()) {
    if (basename(top) !== segment) return undefined;
    top = dirname(top);
  }
  return top;
}

/** `/`, `/a/` and `/a/b/` for `/a/b/c`. */
export function basePathsOf(urlPath: string): string[] {
  const folders = urlPath.split('/', MAX_BASE_DEPTH + 2).slice(0, -1);
  return folders.map((_, index) => `${folders.slice(0, index + 1).join('/')}/`);
}

/** The folder's address that a `baseUrl` stands for: with a final slash, and with no password or `index.html`. */
export function baseOf({ baseUrl }: Pick<Settings, 'baseUrl'>): Url | undefined {
  const url = parseUrl(baseUrl ?? '');
  return url && parseUrl(url.origin + url.path.replace(/(\/index\.html?|\/)?$/i, '/'));
}

/** Whether two origins are one site, whose scheme or `www.` is spelt in two ways. */
export function isSameSite(a: string, b: string): boolean {
  const bare = (origin: string): string => origin.replace(/^https?:\/\/(www\.)?/, '');
  return a === b || bare(a) === bare(b);
}

/** At or below a folder's address, on the same site. */
export function isUnder(url: Url, folder: Url): boolean {
  return isSameSite(url.origin, folder.origin) && `${url.path}/`.startsWith(folder.path);
}

export type FixedStyle = Exclude<UrlStyle, 'auto'>;

/** On a tie, the style that more hosts serve comes first. */
const STYLES: readonly FixedStyle[] = ['file', 'clean', 'slash', 'bare'];
const INDEX_FILE = /(?<=^|\/)index\.html?$/;

/** The URL of any file below the root; `base` ends in a slash. */
export function fileUrl(name: string, base: Url): Url {
  return parseUrl(base.href + encodeName(name)) ?? base;
}

export function pageUrl(name: string, base: Url, style: FixedStyle): Url {
  return fileUrl(spell(name, style), base);
}

/** The style that spells most of these URLs' files as the URLs do. */
export function commonStyle(urls: Iterable<Url>, base: Url, fileAt: (url: Url) => string | undefined): FixedStyle {
  const tallies = STYLES.map((style) => ({ style, count: 0 }));
  for (const url of urls) {
    const [name, written] = [fileAt(url), nameOf(url.path, base.path)];
    if (name !== undefined) for (const tally of tallies) if (spell(name, tally.style) === written) tally.count++;
  }
  return tallies.reduce((best, tally) => (tally.count > best.count ? tally : best)).style;
}

export function withoutPageEnding(path: string): string {
  return path.replace(/(?:\/index)?\.html?$|\/$/i, '');
}

export function isIndexFile(name: string): boolean {
  return INDEX_FILE.test(name);
}

function spell(name: string, style: FixedStyle): string {
  const folder = name.replace(INDEX_FILE, '');
  if (folder !== name) return style === 'bare' ? folder.slice(0, -1) : folder;
  // Hosts supply only this ending, so `old.htm` keeps its own.
  return style === 'file' ? name : name.replace(/\.html$/, style === 'slash' ? '/' : '');
}

/** The address of `path` on the site at `base`. The base's folder is added unless the path has it. */
export function underBase(base: Url, path: string): string {
  const folder = base.path.slice(0, -1);
  const written = [folder, decodeName(folder)].find(
    (each) => path.startsWith(each) && /^(?:$|[/?#])/.test(path.slice(each.length)),
  );
  return base.origin + folder + path.slice(written?.length);
}

export function isInSubfolder(root: Uri, file: Uri): boolean {
  return nameUnder(root, file)?.includes('/') ?? false;
}

/**
 * An entry's URL. One that is written as `/a`, `./a`, `a/b` or `a.html` starts at `base`; `shop.test/a` is no path.
 * In a sitemap that lies below the site's root, all but the first may as well start at its own folder, and so have no URL.
 */
export function urlOfEntry(loc = '', base: Url | undefined, isBelowRoot = false): Url | undefined {
  const url = parseUrl(loc);
  if (url || !base || !RELATIVE_PATH.test(loc) || (isBelowRoot && !loc.startsWith('/'))) return url;
  return parseUrl(underBase(base, loc.replace(/^\.?\/?/, '/')));
}
