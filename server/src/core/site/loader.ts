import { dirname, type Uri } from '../../base/uri';
import { isSitemapName } from '../../protocol/file-kinds';
import type { Settings } from '../settings/settings';
import { parseUrl, type Url } from '../sitemap/url';
import type { Workspace } from '../workspace/workspace';
import { auditOf, type CheckedSitemap } from './audit';
import { foldersUpToRoot, indexAt, indexesListing, filesNamedInRobots } from './indexes';
import { siteAt, siteOfSitemap } from './locate';
import { possibleOrigins, spellingOfOneSite } from './locate/listed-urls';
import type { LocatedSite } from './located-site';
import { namedSitemaps, sitemapsBeside, withCorrectUrls } from './named-sitemaps';
import { isSameSite } from './paths';
import { MAX_ROBOTS_LENGTH, sitemapLines } from './robots';
import { compareSitemaps } from './siblings';
import { SiteCache, type RobotsFile } from './site-cache';
import type { SiteSnapshot } from './snapshot';

/** Reads what the rules need to know of the site around a file, and keeps it for the next check. */
export class SiteLoader {
  readonly cache: SiteCache;

  /** An `editor` also needs what no rule would report: pages to complete, and those of a sitemap that is just begun. */
  constructor(
    workspace: Workspace,
    private readonly purpose: 'check' | 'editor' = 'check',
  ) {
    this.cache = new SiteCache(workspace);
  }

  async load(sitemap: CheckedSitemap, settings: Settings): Promise<SiteSnapshot | undefined> {
    const { uri, root, entries } = sitemap;
    if (root.kind === 'unknown' || (root.isTemplate && root.kind !== 'robots')) return undefined;
    if (root.kind === 'robots') return this.loadRobots(sitemap, settings);
    const site = await siteOfSitemap(this.cache, { uri, kind: root.kind, entries }, settings);
    if (root.kind !== 'index') return this.loadList(sitemap, site);
    const scope = site.configured.root && site.address && (await this.scopeOf(uri, site, site.address.url));
    const locs = entries.flatMap(({ loc }) => loc ?? []);
    const named = await namedSitemaps(this.cache, uri, locs, settings, comparesDates(sitemap, settings));
    const children = withCorrectUrls(named, site);
    const base = baseOfUrls(sitemap, site);
    return { ...basicsOf(site), scope, children, robots: base && (await robotsOf(site, base, false)) };
  }

  /** Whether a local index, or the robots.txt of its site, names this file as a sitemap. */
  async isListed(uri: Uri, settings: Settings): Promise<boolean> {
    if ((await indexesListing(this.cache, uri, settings)).length > 0) return true;
    for (const folder of await foldersUpToRoot(this.cache, dirname(uri), settings)) {
      if ((await filesNamedInRobots(this.cache, await this.cache.robotsIn(folder), settings)).has(uri)) return true;
    }
    return false;
  }

  /** The files in a folder that are named as sitemaps, those that its robots.txt names, and their parts. */
  async sitemapsIn(folder: Uri, settings: Settings): Promise<Set<Uri>> {
    const uris = new Set(await filesNamedInRobots(this.cache, await this.cache.robotsIn(folder), settings));
    for (const uri of await this.cache.tree.filesIn(folder, isSitemapName)) uris.add(uri);
    for (const uri of uris) for (const part of (await indexAt(this.cache, uri, settings))?.parts ?? []) uris.add(part);
    return uris;
  }

  private async loadRobots({ uri, text }: CheckedSitemap, settings: Settings): Promise<SiteSnapshot> {
    const locs = sitemapLines(text.slice(0, MAX_ROBOTS_LENGTH)).map(({ value }) => value);
    return {
      ...basicsOf(await siteAt(this.cache, dirname(uri), settings)),
      children: await namedSitemaps(this.cache, uri, locs, settings),
      sitemapsBeside: await sitemapsBeside(this.cache, dirname(uri), settings),
    };
  }

  private async loadList(sitemap: CheckedSitemap, located: LocatedSite): Promise<SiteSnapshot> {
    const { uri, facts } = sitemap;
    const [index] = await indexesListing(this.cache, uri, located.settings);
    const parts = index && (await compareSitemaps(located, [index.file.uri], uri));
    const base = baseOfUrls(sitemap, located);
    if (!base) return { ...basicsOf(located), parts, compared: parts };

    const { lastmod } = located.settings;
    const withGitDates = comparesDates(sitemap, located.settings) && (lastmod === 'auto' || lastmod === 'git');
    const site = (await located.mayHavePages()) ? await located.read(base, withGitDates) : undefined;
    const lists = [sitemap, ...(parts?.files ?? [])];
    const isCompared = site !== undefined && lists.some(({ entries }) => located.isDescribedBy(site, entries));
    const robots = await robotsOf(located, base, isCompared);
    const { others, named } = await this.othersToCompare(located, index?.file.uri ?? uri, isCompared, robots);
    const compared = others.length > 1 ? await compareSitemaps(located, others, uri, site, named) : parts;
    // An address in doubt may be that of only one of the sitemap's folders.
    const isPlaced = isCompared && located.suggestion?.evidence !== 'the existing sitemap';
    const scope = !index && isPlaced ? await this.scopeOf(uri, located, base) : undefined;
    const namedElsewhere = await addressOnOtherSite(uri, located, base);
    const known = { ...basicsOf(located), parts, compared, robots, scope, namedElsewhere };
    const isForEditor = this.purpose === 'editor';
    // The one URL may be half typed.
    const isJustBegun = isForEditor && facts.entryCount <= 1;
    if (!site || !(isCompared || isJustBegun)) return known;
    return { ...known, audit: await auditOf(sitemap, { located, site, index, known, isCompared }, isForEditor) };
  }

  /** The sitemaps in which to look for duplicates, the main one first: those that robots.txt names, or that share the site's pages. */
  private async othersToCompare(
    site: LocatedSite,
    own: Uri,
    hasPages: boolean,
    robots: RobotsFile | undefined,
  ): Promise<{ others: Uri[]; named: ReadonlySet<Uri> }> {
    const { cache } = this;
    return cache.derive(['others', site.root, own, hasPages, robots?.uri], async () => {
      const named = await filesNamedInRobots(cache, robots, site.settings);
      const { all = [], main } = hasPages ? await site.sitemaps() : {};
      const uris = new Set([main ?? [], ...named, ...all].flat());
      for (const uri of uris)
        for (const part of (await indexAt(cache, uri, site.settings))?.parts ?? []) uris.delete(part);
      return { others: uris.has(own) ? [...uris] : [], named };
    });
  }

  /** The URL path of the sitemap's folder, which is all that it may list unless a robots.txt names it. */
  private async scopeOf(uri: Uri, site: LocatedSite, base: Url): Promise<string | undefined> {
    const { path } = site.addressOf(uri, base);
    const scope = path.slice(0, path.lastIndexOf('/') + 1);
    if (scope === '/') return undefined;
    for (const folder of new Set([site.topFolder(base) ?? site.root, site.root, dirname(uri)])) {
      const robots = await this.cache.robotsIn(folder);
      if (robots?.rules.sitemaps.some(({ value }) => parseUrl(value)?.path === path)) return undefined;
    }
    return scope;
  }
}

function basicsOf({ root, configured, address, project }: LocatedSite): SiteSnapshot {
  return { root, base: configured.address?.url, address, framework: project?.name };
}

/**
 * The root's address as the sitemap's own URLs have it. `outside-scope` reports one that differs from `baseUrl`.
 * Where the address is in doubt, an origin whose URLs lead to pages will do. Among others, none is picked.
 */
function baseOfUrls({ entries, facts: { origins, entryCount } }: CheckedSitemap, site: LocatedSite): Url | undefined {
  const { configured, project } = site;
  const set = configured.address?.url;
  const own = (site.found ?? site.addressByPages)?.url;
  const isOnSetOrigin = set && (entryCount <= 1 || origins.count(set.origin) > 0);
  const origin =
    (isOnSetOrigin ? set : own)?.origin ??
    spellingOfOneSite(origins.distinct > 1 ? possibleOrigins(entries) : [...origins.values()]) ??
    set?.origin;
  const path =
    (configured.root || project ? set?.path : undefined) ?? own?.path ?? set?.path ?? project?.basePath ?? '/';
  return origin === undefined ? undefined : parseUrl(origin + path);
}

function comparesDates({ facts }: CheckedSitemap, { rules }: Settings): boolean {
  return facts.datedCount > 0 && rules['stale-lastmod'] !== 'off';
}

/** The site's robots.txt. Where no URL leads to a page beside it, one that names only other hosts may be another site's. */
async function robotsOf(site: LocatedSite, base: Url, hasPages: boolean): Promise<SiteSnapshot['robots']> {
  const robots = await site.robots(base);
  const hosts = robots?.rules.sitemaps.flatMap(({ value }) => parseUrl(value)?.origin ?? []) ?? [];
  const isForeign = !hasPages && hosts.length > 0 && !hosts.some((host) => isSameSite(host, base.origin));
  return robots && !isForeign ? { ...robots, origin: base.origin } : undefined;
}

/** Where robots.txt says that this sitemap is served, if it names no sitemap on the site of the sitemap's URLs. */
async function addressOnOtherSite(uri: Uri, site: LocatedSite, base: Url): Promise<Url | undefined> {
  const named = (await site.robots(base))?.rules.sitemaps.flatMap(({ value }) => parseUrl(value) ?? []) ?? [];
  if (named.some(({ origin }) => isSameSite(origin, base.origin))) return undefined;
  return named.find(({ path }) => path === site.addressOf(uri, base).path);
}
