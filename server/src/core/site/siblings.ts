/** How a site's sitemaps stand to each other: a copy repeats another, and a sibling has pages of its own. */
import { memoised } from '../../base/memo';
import { dirname, foldersOf, nameUnder, type Uri } from '../../base/uri';
import type { Page } from '../pages/page';
import { FirstEntries } from '../sitemap/first-entries';
import type { ListedEntry } from '../sitemap/listed-entry';
import type { SitemapFile } from '../sitemap/sitemap-file';
import { concatLazily } from '../text/lazy-list';
import { isCopy } from './copies';
import { indexAt } from './indexes';
import type { LocatedSite } from './located-site';
import { identityOf, type Site } from './site';
import { isForExtension, isRecentOnly, readSitemaps } from './sitemaps';

export interface ComparedSitemaps {
  /** Where each one's entries start among those of all. Copies, which are meant to repeat the others, are left out. */
  readonly starts: ReadonlyMap<Uri, number>;
  readonly files: readonly SitemapFile[];
  readonly firstByKey: FirstEntries<ListedEntry>;
}

export interface Siblings {
  /** Whether a sibling lists the page, or the page is in the folder of another site. */
  hold(page: Page): boolean;
  readonly copies: readonly Uri[];
  /** Whether every sitemap could be read. */
  readonly isComplete: boolean;
}

/** `sitemaps` are indexes and lists, the main one first. An index stands for its parts. `named` are in robots.txt. */
export function compareSitemaps(
  { cache, settings, address }: LocatedSite,
  sitemaps: readonly Uri[],
  edited: Uri,
  site?: Site,
  named: ReadonlySet<Uri> = new Set(),
): Promise<ComparedSitemaps> {
  const read = async (): Promise<ComparedSitemaps> => {
    const groups: Group[] = [];
    const seen = new Set<Uri>();
    for (const uri of sitemaps) {
      const members = [...((await indexAt(cache, uri, settings))?.parts ?? [uri])].filter((each) => !seen.has(each));
      for (const member of members) seen.add(member);
      const files = (await readSitemaps(cache, members, edited)).filter((file) => file !== undefined);
      groups.push({ files, isOmittedByRobots: named.size > 0 && ![uri, ...members].some((each) => named.has(each)) });
    }
    const inputs = [...groups.flatMap(({ files }) => files), site, ...named];
    return cache.keep(sitemaps.join('\n'), inputs, () => compare(groups, address?.url.key, site));
  };
  // Another one may have been read while it was edited, and so be out of date.
  return cache.hasOutdated ? read() : cache.derive(['compared', site?.base.href, named.size, ...sitemaps], read);
}

/** A list, or the parts of an index. */
interface Group {
  readonly files: readonly SitemapFile[];
  readonly isOmittedByRobots: boolean;
}

function compare(groups: readonly Group[], home: string | undefined, site?: Site): ComparedSitemaps {
  const files: SitemapFile[] = [];
  const listGroups = groups.map((group) => ({ ...group, files: withoutCopies(group.files) }));
  const firstByKey = new FirstEntries(
    concatLazily(listGroups.flatMap((group) => group.files).map(({ lazyEntries }) => lazyEntries)),
  );
  const listed = {
    has: (key: string) => firstByKey.has(key),
    *[Symbol.iterator]() {
      for (const file of files) yield* keysOf(file);
    },
  };
  const starts = new Map<Uri, number>();
  let end = 0;
  for (const { files: lists, isOmittedByRobots } of listGroups) {
    const start = end;
    for (const { lazyEntries } of lists) end += lazyEntries.length;
    if (files.length > 0 && isCopy(lists, lists.flatMap(keysOf), listed, { home, site, isOmittedByRobots })) continue;
    let place = start;
    for (const file of lists) {
      files.push(file);
      starts.set(file.uri, place);
      firstByKey.addAll(place, (place += file.lazyEntries.length));
    }
  }
  return { files, starts, firstByKey };
}

/** Among the parts of one index, a repeat is a fault, unless the part is for news, or adds an image or the like to every entry. */
export function withoutCopies(parts: readonly SitemapFile[]): SitemapFile[] {
  const lists = parts.filter((file) => file.kind !== 'index' && !isRecentOnly(file));
  if (!lists.some(isForExtension)) return lists;
  const keys = new Set(lists.flatMap((file) => (isForExtension(file) ? [] : keysOf(file))));
  return lists.filter((file) => !isForExtension(file) || !isCopy([file], keysOf(file), keys));
}

export function keysOf({ entries }: SitemapFile): (string | undefined)[] {
  return entries.map(({ key }) => key);
}

/** The `identityOf` each page of the site that the file lists. */
export function pagesListedBy(file: SitemapFile, site: Site): readonly string[] {
  return identitiesIn(site)(file);
}

const identitiesIn = memoised((site: Site) =>
  memoised(({ uri, kind, entries }: SitemapFile): string[] =>
    (kind === 'index' ? [] : entries).flatMap(({ loc }) => {
      const url = site.urlOf(loc, uri);
      return (url && site.identityAt(url)) ?? [];
    }),
  ),
);

/**
 * The site's sitemaps but for `own`, the files of one sitemap. `listed` gives the `identityOf` each page in those, or
 * its `Url.key`. There is no `site` where the pages are not on disk.
 */
export async function siblingsOf(
  located: LocatedSite,
  site: Site | undefined,
  own: ReadonlySet<Uri>,
  listed: () => Iterable<string | undefined>,
): Promise<Siblings> {
  const others = (await located.sitemaps()).all.filter((uri) => !own.has(uri));
  const files = await readSitemaps(located.cache, others);
  const lists = files
    .filter((file) => file !== undefined)
    .filter((file) => file.kind !== 'index' && !isRecentOnly(file));
  const ours = new Set(lists.length > 0 ? listed() : []);
  const [held, otherSites, copies] = [new Set<string | undefined>(), new Set<string>(), [] as Uri[]];
  const home = site ? site.identityAt(site.base) : located.address?.url.key;
  for (const file of lists) {
    const pages = site ? pagesListedBy(file, site) : [];
    const keys = keysOf(file);
    if (isCopy([file], pages.length > 0 ? pages : keys, ours, { home })) copies.push(file.uri);
    else for (const each of [...pages, ...keys]) held.add(each);
    // A sitemap that leads to none of our pages makes its folder a site of its own.
    if (keys.length > 0 && pages.length === 0) otherSites.add(nameUnder(located.root, dirname(file.uri)) ?? '');
  }
  const hold = (page: Page): boolean =>
    lists.length > 0 &&
    (held.has(identityOf(page)) || foldersOf(page.file ?? '').some((folder) => otherSites.has(folder)));
  return { hold, copies, isComplete: !files.includes(undefined) };
}
