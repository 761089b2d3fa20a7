/** The sitemaps that an index or a robots.txt names, and those that a robots.txt should. */
import { UserError } from '../../base/errors';
import { memoised } from '../../base/memo';
import { basename, dirname, foldersOf, isGzipName, type Uri } from '../../base/uri';
import { w3cInstant } from '../../base/w3c-date';
import { isRobotsName } from '../../protocol/file-kinds';
import type { Settings } from '../settings/settings';
import type { SitemapFile } from '../sitemap/sitemap-file';
import { parseUrl, type Url } from '../sitemap/url';
import { itemsOf } from '../text/lazy-list';
import { addressFrom } from './address';
import { indexAt, indexesListing, locateNamed } from './indexes';
import { siteAt, siteOfSitemap } from './locate';
import { possibleOrigins, spellingOfOneSite } from './locate/listed-urls';
import type { LocatedSite } from './located-site';
import { isSameSite, isUnder } from './paths';
import type { SiteCache } from './site-cache';
import { isNamedAsSitemap, readSitemaps } from './sitemaps';
import type { NamedSitemap, SitemapBeside } from './snapshot';

/** The local files behind the URLs that an index or a robots.txt names. */
export async function namedSitemaps(
  cache: SiteCache,
  lister: Uri,
  locs: readonly string[],
  settings: Settings,
  withDates = false,
): Promise<Map<string, NamedSitemap>> {
  const { placement, children, parts: present } = await locateNamed(cache, lister, locs, settings);
  const dated = withDates ? await readSitemaps(cache, present) : [];
  const newest = new Map(dated.flatMap((file) => (file ? [[file.uri, newestDateIn(file)]] : [])));
  const located = placement && (await siteAt(cache, dirname(lister), settings, placement));
  const isAllHere = present.size > 0 || located?.configured.root !== undefined;

  const named = new Map<string, NamedSitemap>();
  for (const [loc, child] of children) {
    const index = present.has(child.uri) ? await indexAt(cache, child.uri, settings) : undefined;
    const name = basename(child.uri);
    const isBeside = !child.exists && name !== basename(lister) && (await cache.tree.hasFile(dirname(lister), name));
    const url = child.exists ? undefined : parseUrl(loc);
    const isMissing =
      url &&
      located &&
      (isRobotsName(lister)
        ? await isMissingFromSite(located, url)
        : (isAllHere || isBeside) && (await isMissingPart(located, url)));
    const fault = isMissing ? (isBeside ? 'misplaced' : 'missing') : undefined;
    named.set(loc, { ...child, nested: index?.file.entries, newest: newest.get(child.uri), fault });
  }
  return named;
}

/** Gives the correct URL of each part that an index lists without the base path of the pages that it is deployed with. */
export function withCorrectUrls(named: Map<string, NamedSitemap>, site: LocatedSite): Map<string, NamedSitemap> {
  const base = site.found?.evidence === 'the existing sitemap' ? site.found.url : undefined;
  if (!base || site.configured.root) return named;
  return new Map(
    Array.from(named, ([loc, child]) => {
      const url = parseUrl(loc);
      const lacksPath = child.exists && url && isSameSite(url.origin, base.origin) && !isUnder(url, base);
      return [loc, lacksPath ? { ...child, correctUrl: site.addressOf(child.uri, base) } : child];
    }),
  );
}

/**
 * An index's parts are static files even where a script or an app serves the pages. So one with no file is missing,
 * unless the `routes` setting, the host or a project answers its URL.
 */
async function isMissingPart(located: LocatedSite, url: Url): Promise<boolean> {
  return ((await located.read()).answerByHandlers(url)?.kind ?? 'missing') === 'missing';
}

/** A sitemap that robots.txt names is missing as any URL is, unless it is in a folder that is not here, or has a template. */
async function isMissingFromSite(located: LocatedSite, url: Url): Promise<boolean> {
  if (!/\.(xml|txt|gz)$/i.test(url.path) || located.project || !(await located.mayHavePages())) return false;
  const site = await located.read();
  const name = site.nameOf(url) ?? '';
  const [folder] = foldersOf(name);
  const hasTemplate = [...site.files.others].some((each) => each.startsWith(name));
  return !hasTemplate && (!folder || site.folders.has(folder)) && site.resolve(url).kind === 'missing';
}

const newestDateIn = memoised(({ lazyEntries, kind }: SitemapFile): string | undefined => {
  let [newest, instant] = [undefined as string | undefined, 0];
  for (const { lastmod = '' } of kind === 'index' ? [] : itemsOf(lazyEntries)) {
    const each = w3cInstant(lastmod);
    if (each > instant && lastmod.length >= 'YYYY-MM-DD'.length) [newest, instant] = [lastmod, each];
  }
  return newest;
});

/** The sitemaps that a robots.txt in the folder should name: not an index's parts, nor a packed copy. */
export async function sitemapsBeside(cache: SiteCache, folder: Uri, settings: Settings): Promise<SitemapBeside[]> {
  const uris = new Set(await cache.tree.filesIn(folder, isNamedAsSitemap));
  const found: SitemapBeside[] = [];
  for (const uri of uris) {
    const twins = [uri, `${uri}.gz` as Uri];
    const indexes = await Promise.all(twins.map((each) => indexesListing(cache, each, settings)));
    if (indexes.flat().length > 0 || (isGzipName(uri) && uris.has(uri.slice(0, -'.gz'.length) as Uri))) continue;
    const file = await cache.sitemapAt(uri, true);
    if (file instanceof UserError || file.kind === 'unknown') continue;
    if (file.kind === 'text' && !file.entries.some(({ key }) => key)) continue;
    const site = await siteOfSitemap(cache, file, settings);
    const origin = site.suggestion && spellingOfOneSite([site.suggestion.url.origin, ...possibleOrigins(file.entries)]);
    const base = (site.address ?? addressFrom(origin, 'the sitemap’s URLs'))?.url;
    const top = base && (await site.robots(base));
    // The site's own robots.txt is the one to name it.
    if (!top || dirname(top.uri) === folder) found.push({ uri, url: base && site.addressOf(uri, base) });
  }
  return found;
}
