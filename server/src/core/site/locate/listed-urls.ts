/** What the URLs of a sitemap show by themselves, with no look at any file. */
import { memoised } from '../../../base/memo';
import { parseUrl, type Url } from '../../sitemap/url';
import { basePathsOf, isSameSite, nameOf } from '../paths';

/** Entries, of which only the URL matters. `key` saves parsing it again. */
export type Locs = readonly { readonly loc?: string | undefined; readonly key?: string | undefined }[];

export function hasUrlAmong(entries: Locs, test: (url: Url) => boolean = () => true): boolean {
  return entries.some(({ loc = '' }) => {
    const url = parseUrl(loc);
    return url !== undefined && test(url);
  });
}

/** The deepest folder that holds every URL. There is none if they are on several origins. */
export const commonFolder = memoised((entries: Locs): Url | undefined => {
  let folder: Url | undefined;
  for (const entry of entries) {
    // `startsWith` takes three times as long.
    const url = folder && (entry.key ?? entry.loc)?.indexOf(folder.href) === 0 ? undefined : parseUrl(entry.loc ?? '');
    if (!url || (folder && url.key.indexOf(folder.href) === 0)) continue;
    if (folder && url.origin !== folder.origin) return undefined;
    const path = basePathsOf((folder ?? url).path).findLast((each) => nameOf(url.path, each) !== undefined);
    folder = parseUrl(url.origin + (path ?? '/'));
  }
  return folder;
});

/**
 * The origins that may be the site's own: those whose home page is listed with another page, or else all. One alone is
 * settled. A home page by itself may be a link to another site.
 */
export function possibleOrigins(entries: Locs): string[] {
  const common = commonFolder(entries);
  if (common) return [common.origin];
  const [all, withHome, withPages] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const key of entries.map(keyOf)) {
    if (key === undefined) continue;
    const origin = originOf(key);
    all.add(origin);
    (key === `${origin}/` ? withHome : withPages).add(origin);
  }
  return withoutInsecureTwins(narrowed([...all], (origin) => withHome.has(origin) && withPages.has(origin)));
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

/** The entries on the site's own origin. There are none if that is in doubt. */
export function onOwnOrigin(entries: Locs): Locs {
  const [own, rival] = possibleOrigins(entries);
  return onOrigin(entries, rival ? undefined : own);
}

export function onOrigin(entries: Locs, origin: string | undefined): Locs {
  if (commonFolder(entries)?.origin === origin) return origin ? entries : [];
  return entries.filter((entry) => originOf(keyOf(entry) ?? '') === origin);
}

export function keyOf({ loc = '', key }: Locs[number]): string | undefined {
  return key ?? parseUrl(loc)?.key;
}

/** It is cut from the key, as parsing 50,000 would slow a check. */
export function originOf(key: string): string {
  return key.slice(0, key.indexOf('/', 'https://'.length));
}
