/** The steps of Generate and Update for a sitemap: what becomes of its entries, what is added, and into which files. */
import { memoised } from '../../../base/memo';
import type { Page } from '../../pages/page';
import { coverageFrom, mainReasons } from '../../site/coverage';
import { excludeGlob, routeGlob, urlMatcher } from '../../site/globs';
import { dateOf, entryMaker, type PageDate } from '../../site/new-entries';
import { isInSubfolder, urlOfEntry } from '../../site/paths';
import { GONE, type NewUrl } from '../../sitemap/entry-edits';
import type { ListedEntry } from '../../sitemap/listed-entry';
import type { NewEntries } from '../../sitemap/new-entry';
import { MAX_ENTRIES } from '../../sitemap/protocol';
import type { SitemapFile } from '../../sitemap/sitemap-file';
import { compactUrl, type Url } from '../../sitemap/url';
import { concatLazily, mapLazily, sliceLazily, toArray, type LazyList } from '../../text/lazy-list';
import type { PlannedFile } from '../plan';
import { alternatesOf, type Alternates } from './alternates';
import { arrange, type Arrangement } from './arrange';
import type { Listed } from './content-dates';
import type { GenerateContext, Revision } from './context';
import { findNewDates, type NewDates } from './dates';
import { findNewPages, isInScope, type NewPages } from './new-pages';
import { alternatesNote, missingPartsWarning, undatedNote, withheldWarning } from './notes';
import { rebaseFor, UNMOVED, type Rebase } from './rebase';
import { reconcile, replaceAll, type Reconciliation, type SiteState } from './reconcile';
import type { Change, GenerateSummary } from './report';

export interface Proposal extends Arrangement {
  readonly datesFile?: PlannedFile | undefined;
  /** The pages of the existing entries that stay. */
  readonly keptPages?: Reconciliation['pages'];
  readonly summary: Omit<GenerateSummary, 'main' | 'baseUrl' | 'added' | 'leftOut' | 'robots' | 'isCutShort'> & {
    readonly added: LazyList<Change>;
  };
}

/** All that has been decided, before any text is made. */
interface Decisions extends Reconciliation {
  /** The entries of all the lists in turn. */
  readonly entries: LazyList<ListedEntry>;
  readonly locs: Revision['locs'];
  readonly urlOf: SiteState['urlOf'];
  readonly dateFor: (page: Page) => PageDate | undefined;
  readonly newPages: NewPages;
  readonly newDates: NewDates;
}

export async function planSitemap(context: GenerateContext): Promise<Proposal> {
  const { request, site, contentDates, task } = context;
  const rebase = request.only ? UNMOVED : rebaseFor(site);
  const decisions = await decide(context, rebase);
  const { locs, newDates } = decisions;

  task.report('Writing entries');
  const alternates = await linksFor(decisions, context);
  const additions = additionsFor(decisions, alternates, context);
  const newUrlOf = newLinkUrls(decisions, rebase);
  return {
    ...(await arrange({ locs, dates: newDates.dates, newUrlOf, additions }, context)),
    summary: await summarise(decisions, alternates, context),
    keptPages: decisions.pages,
    datesFile: contentDates?.fileFor(listedAfter(decisions, context)),
  };
}

async function decide(context: GenerateContext, rebase: Rebase): Promise<Decisions> {
  const { request, site, target, existing, inventory, contentDates } = context;
  const { overwrite, settings, only } = request;
  const base = site.requireAddress();
  // An entry does not know its file, so those that are no full URL are looked up among the files below the root.
  const relativeBelowRoot = memoised((lists: readonly SitemapFile[]) => {
    const below = lists.filter(({ uri }) => isInSubfolder(site.root, uri));
    return new Set(below.flatMap((list) => list.entries.flatMap(({ loc, key }) => (key === undefined ? loc : []))));
  });
  const urlOf = ({ loc, key }: ListedEntry): Url | undefined => {
    const url = urlOfEntry(loc, base, key === undefined && relativeBelowRoot(existing.lists).has(loc));
    return url && compactUrl(rebase(url));
  };
  const exactPageOf = ({ loc = '' }: ListedEntry): Page | undefined => {
    const page = inventory.chosenAt(loc);
    return page && rebase(page.url) === page.url ? page : undefined;
  };
  const entries = concatLazily(existing.lists.map((list) => list.lazyEntries));
  const exceptions = new Map(Object.entries(settings.ignoreUrls).map(([id, globs]) => [id, urlMatcher(globs, base)]));
  const isIgnored = (ruleId: string, url: Url): boolean => exceptions.get(ruleId)?.(url) ?? false;
  const state = { inventory, base, urlOf, exactPageOf, isRoute: urlMatcher(settings.routes, base), isIgnored };
  const all = await (overwrite ? replaceAll(entries, state) : reconcile(entries, state, request));
  const reconciliation = only ? withoutDropsOrMoves(all) : all;
  const locs = newLocsIn(existing.lists, reconciliation);
  const newPages = await findNewPages(context, urlOf, all.pages, locs);

  const now = site.cache.workspace.now();
  const dateFor = (page: Page): PageDate | undefined =>
    isInScope(page, context) ? (dateOf(page, settings.lastmod, now) ?? contentDates?.dateOf(page)) : undefined;
  const newDates = findNewDates(overwrite || target.format === 'text' ? [] : existing.lists, all.pages, dateFor);
  return { ...reconciliation, entries, locs, urlOf, dateFor, newPages, newDates };
}

/** The `hreflang` links of the new entries, if any new page has some. */
async function linksFor(
  { entries, pages, dropped, newPages }: Decisions,
  { request: { overwrite }, site, target, existing, inventory }: GenerateContext,
): Promise<Alternates | undefined> {
  const { toWrite, elsewhere } = newPages;
  if (target.format === 'text' || !toWrite.some(({ signals }) => signals.alternates?.length)) return undefined;
  const listed = [...(overwrite ? [] : pages.filter((page) => page !== undefined)), ...elsewhere];
  const kept = overwrite ? [] : toArray(entries).filter((_, place) => !dropped.has(place));
  const others = existing.neighbours.flatMap((list) => list.entries);
  return alternatesOf(toWrite, listed, [...kept, ...others], inventory, site.requireAddress());
}

function additionsFor(
  { newPages: { toWrite }, dateFor }: Decisions,
  alternates: Alternates | undefined,
  { site }: GenerateContext,
): NewEntries {
  const entryFor = entryMaker(site, site.requireAddress(), dateFor);
  return {
    ...mapLazily(toWrite, (page) => entryFor(page, alternates?.byPage.get(page))),
    needsNoExtension: !alternates && !toWrite.some(({ signals }) => signals.images?.length),
  };
}

async function summarise(
  { entries, moved, dropped, doubtful, isWithheld, unchecked = [], dateFor, newPages, newDates }: Decisions,
  alternates: Alternates | undefined,
  { request: { overwrite, settings }, site, target, existing, source, contentDates, tracked }: GenerateContext,
): Promise<Proposal['summary']> {
  const { toWrite, added } = newPages;
  const explained = ([place, reason]: [number, string]): Change => {
    const loc = entries.at(place)?.loc ?? '';
    return { subject: loc, reason, glob: routeGlob(loc, site.requireAddress()) };
  };
  const mayHaveDates =
    target.format !== 'text' && settings.lastmod !== 'none' && !contentDates && source.whyUndated?.() !== undefined;
  const undated = mayHaveDates ? toWrite.reduce((sum, page) => sum + Number(!dateFor(page)), 0) : 0;
  const partsWarning = missingPartsWarning(existing, overwrite);
  const changeCount = added.length + dropped.size + moved.size + (overwrite ? partsWarning.length : 0);
  const looksIncomplete = isWithheld || source.remarks.hasLostManyPages;
  return {
    existed: existing.index !== undefined || (await tracked.exists(target.uri)),
    urlCount: (overwrite ? 0 : entries.length - dropped.size) + toWrite.length,
    addedCount: added.length,
    added: mapLazily(sliceLazily(added, 0, MAX_ENTRIES), (page) => ({
      subject: page.url.href,
      reason: 'is not listed',
      glob: excludeGlob(page, site),
    })),
    dropped: Array.from(dropped, explained),
    doubtful: Array.from(doubtful, explained),
    unchecked: mainReasons(coverageFrom(0, unchecked)),
    movedCount: moved.size,
    redatedCount: newDates.count,
    isStale: changeCount > 0 || newDates.hasOwn || looksIncomplete,
    warnings: [...withheldWarning(looksIncomplete), ...partsWarning],
    notes: [...undatedNote(undated, source, site.project !== undefined), ...alternatesNote(alternates)],
  };
}

/** The entries that the sitemap will have. */
function* listedAfter(decisions: Decisions, context: GenerateContext): Generator<Listed> {
  const { pages, locs, urlOf, dateFor, newPages, newDates } = decisions;
  let place = 0;
  for (const list of context.request.overwrite ? [] : context.existing.lists) {
    for (const [position, entry] of list.entries.entries()) {
      const page = pages[place++];
      const loc = locs.get(list)?.[position] ?? urlOf(entry)?.href;
      const lastmod = newDates.dates.get(list)?.[position] ?? entry.lastmod;
      if (loc && loc !== GONE) yield { loc, lastmod, page: page && isInScope(page, context) ? page : undefined };
    }
  }
  for (const page of newPages.toWrite) yield { loc: page.url.href, lastmod: dateFor(page)?.text, page };
}

function withoutDropsOrMoves({ pages }: Reconciliation): Reconciliation {
  return { pages, moved: new Map(), dropped: new Map(), doubtful: new Map(), isWithheld: false };
}

function newLocsIn(lists: readonly SitemapFile[], { moved, dropped }: Reconciliation): Revision['locs'] {
  const locs = new Map<SitemapFile, NewUrl[]>();
  let place = 0;
  for (const list of moved.size + dropped.size > 0 ? lists : []) {
    const own = Array.from({ length: list.lazyEntries.length }, (_, position): NewUrl =>
      dropped.has(place + position) ? GONE : moved.get(place + position),
    );
    if (own.some(Boolean)) locs.set(list, own);
    place += own.length;
  }
  return locs;
}

/** A link follows its page, unless another entry still has the URL. */
function newLinkUrls({ entries, moved, dropped }: Decisions, rebase: Rebase): (url: Url) => NewUrl {
  const keyAt = (place: number): string | undefined => entries.at(place)?.key;
  const newUrls = new Map<string | undefined, NewUrl>();
  for (const place of dropped.keys()) newUrls.set(keyAt(place), GONE);
  for (let place = 0; newUrls.size > 0 && place < entries.length; place++)
    if (!dropped.has(place)) newUrls.delete(keyAt(place));
  for (const [place, href] of moved) newUrls.set(keyAt(place), href);
  return (url) => {
    const next = newUrls.get(url.key) ?? rebase(url).href;
    return next === url.href ? undefined : next;
  };
}
