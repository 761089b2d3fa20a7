/** A sitemap's entries against its site: what each leads to, and which pages are in no sitemap. */
import { incrementalSearch, memoised } from '../../base/memo';
import type { Source } from '../../base/span';
import type { Uri } from '../../base/uri';
import { indexabilityOf } from '../pages/indexability';
import type { Page } from '../pages/page';
import type { EntryFacts, FileFacts } from '../sitemap/facts';
import type { Root } from '../sitemap/parsed-block';
import type { Url } from '../sitemap/url';
import { pageMatcher } from './globs';
import type { LocalIndex } from './indexes';
import { spellingOfOneSite } from './locate/listed-urls';
import type { LocatedSite } from './located-site';
import { entryMaker } from './new-entries';
import type { FixedStyle } from './paths';
import type { Resolution } from './resolution';
import { pagesListedBy, siblingsOf, type ComparedSitemaps } from './siblings';
import { identityOf, type Site } from './site';
import type { PageAudit, SiteSnapshot } from './snapshot';

export interface EntryList {
  readonly uri: Uri;
  readonly facts: FileFacts;
  readonly entries: readonly EntryFacts[];
}

export interface ResolvedEntry {
  readonly entry: EntryFacts;
  readonly url: Url;
  readonly found: Resolution;
  /** The `identityOf` the page that the entry stands for. */
  readonly identity: string | undefined;
}

/** A sitemap or a robots.txt as it is being checked. */
export interface CheckedSitemap extends EntryList {
  readonly root: Root;
  readonly text: Source;
}

interface AuditContext {
  readonly located: LocatedSite;
  readonly site: Site;
  readonly index: LocalIndex | undefined;
  readonly known: SiteSnapshot;
  readonly isCompared: boolean;
}

const searchEntries = incrementalSearch((entry: EntryFacts, site: Site, _, sitemap: Uri): ResolvedEntry | undefined => {
  const url = site.urlOf(entry.loc, sitemap);
  const found = url && site.resolve(url);
  return url && found && { entry, url, found, identity: site.identityAt(url, found) };
});

/** Each entry that has a URL. Every rule asks, so an answer lasts until the entry or the site changes. */
export function resolvedEntries({ uri, facts, entries }: EntryList, site: Site): readonly ResolvedEntry[] {
  return searchEntries(facts, entries, site, uri);
}

export async function auditOf(
  sitemap: CheckedSitemap,
  context: AuditContext,
  isForEditor: boolean,
): Promise<PageAudit> {
  const { located, site, known, isCompared } = context;
  const { uri, root, facts } = sitemap;
  const style = site.styleOf(resolvedEntries(sitemap, site).map(({ url }) => url));
  const isGeneral = root.kind !== 'feed' && facts.newsCount === 0;
  const takesNewPages = isGeneral && (!known.parts || partForNewPages(known.parts)(site) === uri);
  const isWanted = isForEditor || (takesNewPages && located.settings.rules['unlisted-page'] !== 'off');
  const unlisted = isWanted ? await findUnlisted(sitemap, context, style) : [];
  const writer = unlisted.length > 0 ? await import('../sitemap/new-entry') : undefined;
  const entryFor = entryMaker(located, site.base);
  return { site, isCompared, style, unlisted, takesNewPages, writer, entryFor };
}

/** The part of an index that takes new pages: the last one that lists any of the site's, and has no news. */
const partForNewPages = memoised(({ files }: ComparedSitemaps) =>
  memoised((site: Site) => files.findLast((file) => file.newsCount === 0 && pagesListedBy(file, site).length > 0)?.uri),
);

/** No page counts as unlisted while some sitemap of the site cannot be read, or is not here: it may list anything. */
async function findUnlisted(sitemap: CheckedSitemap, context: AuditContext, style: FixedStyle): Promise<Page[]> {
  const { located, site, index, known } = context;
  // Any of several sites may be this one, and list the page.
  const { origins } = sitemap.facts;
  const hasOtherSites =
    site.facts.hasRivalAddress || (origins.distinct > 1 && !spellingOfOneSite([...origins.values()]));
  if (!located.address && hasOtherSites) return [];
  const listed = new Set(resolvedEntries(sitemap, site).flatMap(({ identity }) => identity ?? []));
  for (const part of known.parts?.files ?? []) {
    if (part.uri !== sitemap.uri) for (const identity of pagesListedBy(part, site)) listed.add(identity);
  }
  const candidates = listablePages(
    context,
    style,
    site.slashOfRoutes(resolvedEntries(sitemap, site).map(({ url }) => url)),
  );
  const unlisted = candidates.filter(
    (page) => !listed.has(identityOf(page)) && page.url.path.startsWith(known.scope ?? '/'),
  );
  if (unlisted.length === 0 || index?.file.entries.some(({ loc = '' }) => !index.children.get(loc)?.exists)) return [];
  const own = new Set([sitemap.uri, ...(known.parts?.starts.keys() ?? [])]);
  const siblings = await siblingsOf(located, site, own, () => listed);
  const { main } = await located.sitemaps();
  // Of sitemaps that repeat each other, the main one takes new pages, or else the first.
  const comesFirst = (copy: Uri): boolean => (main ? copy === main : copy < sitemap.uri);
  const isCopy = known.compared !== undefined && !known.compared.starts.has(sitemap.uri);
  if (!siblings.isComplete || isCopy || siblings.copies.some(comesFirst)) return [];
  return unlisted.filter((page) => !siblings.hold(page));
}

/** The pages that Generate would list. They are kept, as an editor asks again after every pause in typing. */
function listablePages({ located, site, known }: AuditContext, style: FixedStyle, withSlash?: boolean): Page[] {
  const { exclude } = located.settings;
  const robots = known.robots?.rules;
  return located.cache.keep(`listable ${located.root} ${style}`, [site, robots, withSlash, ...exclude], () => {
    const isExcluded = pageMatcher(exclude, located, site.base);
    // An exception in `exclude` brings back a private route.
    const isWanted = (page: Page): boolean => !(isExcluded(page) ?? page.route?.whyPrivate);
    return [...site.pages(style, withSlash)].filter(
      (page) => isWanted(page) && indexabilityOf(page, robots).kind === 'indexable',
    );
  });
}
