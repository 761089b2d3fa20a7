/** What the URLs of a sitemap show by themselves, with no look at any file. Their order makes no difference. */
import { memoised } from '../../../base/memo';
import { parseUrl, type Url } from '../../sitemap/url';
import { basePathsOf, isSameSite } from '../paths';

/** Entries, of which only the URL matters. `key` saves parsing it again. */
export type Locs = readonly { readonly loc?: string | undefined; readonly key?: string | undefined }[];

/** All the URLs on one origin, summed up. */
interface OriginOutline {
  /** The address of the deepest folder that holds them all. `/a` counts as in `/a/`. */
  readonly folder: string;
  /** That folder is itself among them. */
  readonly isListed: boolean;
  /** False while all of them are that folder's address without its final slash, which may as well be a page. */
  readonly isFolder: boolean;
  readonly hasHomePage: boolean;
  readonly hasOtherPage: boolean;
}

/** Sums up URLs as they go by, in memory that grows only with the number of their origins. */
export class UrlOutline {
  private readonly byOrigin = new Map<string, OriginOutline>();
  private last: OriginOutline | undefined;
  /** The last URL that was parsed, up to its `?`, if it has one. Another query on that path changes nothing. */
  private beforeQuery = '';

  /** Those whose home page is listed come first, and then the alphabet decides. */
  get origins(): string[] {
    const rank = (origin: string): number => (this.hasHomePage(origin) ? 0 : 1);
    return [...this.byOrigin.keys()].sort().sort((a, b) => rank(a) - rank(b));
  }

  /** Takes a `Url.key`, and tells whether that changed the outline. */
  add(key: string): boolean {
    if (this.beforeQuery && key.indexOf(this.beforeQuery) === 0) return false;
    if (isNothingNew(key, this.last) || isNothingNew(key, (this.last = this.byOrigin.get(originOf(key))))) return false;
    const url = parseUrl(key);
    if (!url) return false;
    this.beforeQuery = key.slice(0, key.indexOf('?') + 1);
    const old = this.byOrigin.get(url.origin);
    const next = (this.last = outlineWith(url, old));
    this.byOrigin.set(url.origin, next);
    return !old || (Object.keys(old) as (keyof OriginOutline)[]).some((field) => old[field] !== next[field]);
  }

  /** The deepest folder that holds every URL on the origin. */
  folderOn(origin: string | undefined): Url | undefined {
    const { folder = '', isFolder } = this.byOrigin.get(origin ?? '') ?? {};
    return parseUrl(isFolder ? folder : folder.replace(/[^/]*\/$/, ''));
  }

  /** Whether the `folderOn` the origin is among the URLs, as a site's home page is. */
  listsFolderOn(origin: string | undefined): boolean {
    const { isListed = false, isFolder = false } = this.byOrigin.get(origin ?? '') ?? {};
    return isListed && isFolder;
  }

  hasHomePage(origin: string): boolean {
    return this.byOrigin.get(origin)?.hasHomePage ?? false;
  }

  hasHomeAndOtherPage(origin: string): boolean {
    const { hasHomePage = false, hasOtherPage = false } = this.byOrigin.get(origin) ?? {};
    return hasHomePage && hasOtherPage;
  }
}

/** Most URLs are just one more page inside the folder, and need no parsing. `startsWith` takes three times as long. */
function isNothingNew(key: string, known: OriginOutline | undefined): boolean {
  if (!known?.isFolder || !known.hasOtherPage) return false;
  return key.indexOf(known.folder) === 0 && !'?#'.includes(key.charAt(known.folder.length));
}

function outlineWith({ origin, path, key }: Url, old: OriginOutline | undefined): OriginOutline {
  const asFolder = path.endsWith('/') ? path : `${path}/`;
  const shared = basePathsOf(asFolder).findLast((each) => old?.folder.startsWith(origin + each) ?? true) ?? '/';
  const kept = old?.folder === origin + shared ? old : undefined;
  return {
    folder: origin + shared,
    isListed: asFolder === shared || (kept?.isListed ?? false),
    isFolder: path.startsWith(shared) || (kept?.isFolder ?? old !== undefined),
    hasHomePage: key === `${origin}/` || (old?.hasHomePage ?? false),
    hasOtherPage: key !== `${origin}/` || (old?.hasOtherPage ?? false),
  };
}

export const outlineOf = memoised((entries: Locs): UrlOutline => {
  const outline = new UrlOutline();
  for (const entry of entries) outline.add(keyOf(entry) ?? '');
  return outline;
});

export function hasUrlAmong(entries: Locs, test: (url: Url) => boolean = () => true): boolean {
  return entries.some(({ loc = '' }) => {
    const url = parseUrl(loc);
    return url !== undefined && test(url);
  });
}

/**
 * The origins that may be the site's own: those whose home page is listed with another page, or else all. One alone is
 * settled. A home page by itself may be a link to another site.
 */
export function possibleOrigins(entries: Locs): string[] {
  const outline = outlineOf(entries);
  return withoutInsecureTwins(narrowed(outline.origins, (origin) => outline.hasHomeAndOtherPage(origin)));
}

/** The site's own origin, unless the URLs leave it in doubt. */
export function ownOrigin(entries: Locs): string | undefined {
  const [own, rival] = possibleOrigins(entries);
  return rival ? undefined : own;
}

/** The deepest folder that holds every URL on the site's own origin. */
export function ownFolder(entries: Locs): Url | undefined {
  return outlineOf(entries).folderOn(ownOrigin(entries));
}

/** A host that is listed with both schemes is served over https. */
export function withoutInsecureTwins(origins: readonly string[]): string[] {
  const all = new Set(origins);
  return origins.filter((origin) => origin.startsWith('https:') || !all.has(origin.replace('http:', 'https:')));
}

/** The items that pass the test, or all of them if none does. */
export function narrowed<Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  const passed = items.filter(test);
  return passed.length > 0 ? passed : items;
}

/** The first of the origins, if they differ only in their scheme or `www.`. Pages can be looked up by any of those. */
export function spellingOfOneSite(origins: readonly string[]): string | undefined {
  const [first = ''] = origins;
  return origins.every((origin) => isSameSite(origin, first)) ? origins[0] : undefined;
}

export function keyOf(entry: Locs[number]): string | undefined {
  return entry.key ?? parseUrl(entry.loc ?? '')?.key;
}

/** It is cut from the key, as parsing 50,000 would slow a check. */
export function originOf(key: string): string {
  return key.slice(0, key.indexOf('/', 'https://'.length));
}
