/** Which of a site's pages belong in a sitemap, and are in none. */

import { dirname } from 'node:path';
import { parseUrl } from '../../sitemap/url';
import { pageUrl, type FixedStyle } from '../file-to-url';
import type { LocalIndex } from '../local-index';
import { pageMatcher, standingOf } from '../page-standing';
import type { Settings } from '../settings';
import type { SiteSnapshot, UnlistedPage } from '../snapshot';
import { fileUnder, isEvidentlySite, nameOf, nameUnder } from '../url-to-file';
import type { Listing, Parts } from './listing';
import { memoised } from './memo';
import type { PageFile } from './page-store';
import type { SiteCache } from './site-cache';
import { locate, type Location, type SitePages } from './site-pages';

interface Context {
  readonly cache: SiteCache;
  /** Of the sitemap that asks. */
  readonly path: string;
  readonly site: SiteSnapshot;
  readonly pages: SitePages;
  readonly style: FixedStyle;
  readonly index: LocalIndex | undefined;
  readonly settings: Settings;
}

const pagesListedBy = memoised((pages: SitePages) =>
  memoised(({ urls }: Listing): PageFile[] => urls.flatMap(({ key }) => locate(parseUrl(key), pages)?.file ?? [])),
);

/** The part that takes an index's new pages: the last one that describes the site's files. */
export function isChosenPart(path: string, { listings }: Parts, pages: SitePages): boolean {
  const takesPages = (listing: Listing): boolean =>
    !listing.isRecentOnly && isEvidentlySite(pagesListedBy(pages)(listing).length, listing.urls.length);
  return listings.findLast(takesPages)?.path === path;
}

/** `own` is what the sitemap that asks lists. There are none while some sitemap of the site cannot be read. */
export async function findUnlisted(own: readonly (Location | undefined)[], context: Context): Promise<UnlistedPage[]> {
  const { site, pages, style, settings } = context;
  const base = parseUrl(pages.origin + pages.basePath);
  if (!base) return [];
  const rest = new Set(pages.byName.values());
  for (const location of own) if (location?.file) rest.delete(location.file);
  for (const listing of site.parts?.listings ?? []) {
    if (listing.path !== context.path) for (const file of pagesListedBy(pages)(listing)) rest.delete(file);
  }

  const isExcluded = await pageMatcher(settings.exclude);
  const exists = (name: string): boolean => pages.byName.has(name.normalize());
  const unlisted = [...rest].flatMap((file) => {
    if (!file.page || isExcluded(file.name)) return [];
    const { objection, ownUrl } = standingOf(file.name, file.page, base, exists);
    const url = (settings.urlStyle === 'auto' ? ownUrl : undefined) ?? pageUrl(file.name.normalize(), base, style);
    const isBlocked = site.robots?.rules.blockingLine(url) !== undefined;
    const isInScope = url.path.startsWith(site.scope ?? '/');
    // `a/index.html` has no URL of its own where `a.html` takes it.
    const isHidden = locate(url, pages)?.file !== file;
    return objection === undefined && isInScope && !isBlocked && !isHidden ? [{ file, href: url.href }] : [];
  });
  return unlisted.length > 0 ? withoutOthers(unlisted, context) : unlisted;
}

/** Leaves out what the site's other sitemaps list, and all of a folder that is a site of its own. */
async function withoutOthers(unlisted: readonly UnlistedPage[], context: Context): Promise<UnlistedPage[]> {
  const { cache, path, site, pages } = context;
  const others = await otherSitemaps(context);
  if (!others) return [];
  const listed = new Set<PageFile>();
  const otherSites: string[] = [];
  for (const listing of await cache.listingsOf(others, path)) {
    if (!listing) return [];
    const files = pagesListedBy(pages)(listing);
    const folder = `${nameUnder(site.root, dirname(listing.path)) ?? ''}/`;
    const isAboutItsFolder = files.some(({ name }) => name.startsWith(folder));
    if (folder !== '/' && listing.urls.length > 0 && !isAboutItsFolder) otherSites.push(folder);
    for (const file of files) listed.add(file);
  }
  return unlisted.filter(({ file }) => !listed.has(file) && !otherSites.some((folder) => file.name.startsWith(folder)));
}

/** `undefined` if this sitemap's index has a part that is not here, and may list anything. */
async function otherSitemaps({ cache, path, site, pages, index, settings }: Context): Promise<string[] | undefined> {
  const paths = new Set(await cache.sitemapsUnder(site.root));
  for (const { value } of site.robots?.rules.sitemaps ?? []) {
    const name = nameOf(parseUrl(value)?.path ?? '', pages.basePath);
    if (name && cache.tree.mayHoldFile(site.root, name)) paths.add(fileUnder(site.root, name));
  }
  if (index) {
    if (index.entries.some(({ loc }) => !index.children.get(loc)?.exists)) return undefined;
    paths.add(index.path);
  }
  await cache.addParts(paths, settings);
  // A packed copy of this sitemap is as good as itself.
  return [...paths].filter((each) => each !== path && each !== `${path}.gz`);
}
