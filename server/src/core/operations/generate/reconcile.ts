/** Decides what becomes of each entry of an existing sitemap. An entry goes only on evidence about its page. */
import { UserError } from '../../../base/errors';
import { formatNumber } from '../../../base/words';
import type { Page } from '../../pages/page';
import type { Gap } from '../../site/coverage';
import type { Evidence } from '../../site/resolution';
import type { ListedEntry } from '../../sitemap/listed-entry';
import { isSameAddress, parseUrl, type Url } from '../../sitemap/url';
import { isMuchOfSitemap, type Absence } from '../../sources/page-source';
import { mapLazily, toArray, type LazyList } from '../../text/lazy-list';
import { reasonFor, type Exclusion, type Inventory } from './inventory';

/** An entry is known by its place among them all, as an object for each of a million would take 50 MB. */
export interface Reconciliation {
  /** For each entry in turn, its page if it stays and has one. That is at the entry's new URL if it moves. */
  readonly pages: readonly (Page | undefined)[];
  readonly moved: ReadonlyMap<number, string>;
  readonly dropped: ReadonlyMap<number, string>;
  /** Entries that go only with the user's consent, and do not have it. */
  readonly doubtful: ReadonlyMap<number, string>;
  /** Some doubtful entries would each be dropped alone, and stay only because so many look stale. */
  readonly isWithheld: boolean;
  /** The entries that stay because nothing here tells what they get. */
  readonly unchecked?: readonly Gap[];
}

export interface SiteState {
  readonly inventory: Inventory;
  readonly base: Url;
  /** An entry's URL at the site's present address. */
  readonly urlOf: (entry: ListedEntry) => Url | undefined;
  /** The page that an entry lists just as a new entry would. There is nothing to decide about such an entry. */
  readonly exactPageOf: (entry: ListedEntry) => Page | undefined;
  readonly isRoute: (url: Url) => boolean;
  /** Whether `ignoreUrls` makes the URL an exception to this rule. */
  readonly isIgnored: (ruleId: string, url: Url) => boolean;
}

/** The rules that report what Update acts on. An entry that the user has made an exception to one of them stays. */
const RULES: Readonly<Partial<Record<Exclusion['kind'] | 'absent', readonly string[]>>> = {
  absent: ['missing-page', 'http-error', 'soft-404'],
  noindex: ['page-noindex'],
  redirect: ['page-redirects'],
  canonical: ['page-not-canonical'],
  blocked: ['blocked-by-robots'],
};

/** What the user has decided. */
export interface Choices {
  readonly prune?: boolean | undefined;
  /** URLs in doubt that are to go. */
  readonly drop?: readonly string[] | undefined;
  /** URLs that are to stay whatever speaks against them. */
  readonly keep?: readonly string[] | undefined;
}

type Outcome =
  | { readonly kind: 'stays'; readonly page?: Page; readonly whyUnchecked?: Evidence }
  | {
      readonly kind: 'leads elsewhere';
      readonly target: Url;
      readonly reason: string;
      readonly file: string | undefined;
    }
  | { readonly kind: 'stale' | 'repeat' | 'shared' | 'doubtful'; readonly reason: string; readonly page?: Page };

export async function reconcile(
  entries: LazyList<ListedEntry>,
  state: SiteState,
  choices: Choices,
): Promise<Reconciliation> {
  const pages = toArray(mapLazily(entries, state.exactPageOf));
  const outcomes = await judgeEntries(entries, pages, state);
  const staleCount = [...outcomes.values()].filter(({ kind }) => kind === 'stale').length;
  const isMass = isMuchOfSitemap(staleCount, entries.length);
  const [toDrop, toKeep] = [new Set(choices.drop), new Set(choices.keep)];
  const [moved, dropped, doubtful] = [new Map<number, string>(), new Map<number, string>(), new Map<number, string>()];
  const unchecked: Gap[] = [];
  let isWithheld = false;

  for (const [place, outcome] of outcomes) {
    const entry = entries.at(place) as ListedEntry;
    const { loc = '', hasComment } = entry;
    if (outcome.kind === 'stays' && outcome.whyUnchecked) unchecked.push({ size: 1, evidence: outcome.whyUnchecked });
    if (outcome.kind !== 'stays' && !toKeep.has(loc)) {
      const isSure = outcome.kind === 'repeat' || (outcome.kind === 'stale' && !isMass);
      if ((isSure && !hasComment) || choices.prune || toDrop.has(loc)) {
        dropped.set(place, outcome.reason);
        continue;
      }
      doubtful.set(place, isSure ? `${outcome.reason}, but its entry has a comment` : outcome.reason);
      isWithheld ||= outcome.kind === 'shared' || (outcome.kind === 'stale' && isMass);
    }
    const page = 'page' in outcome ? outcome.page : undefined;
    const [written, url] = [parseUrl(loc), (outcome.kind === 'stays' && page?.url) || state.urlOf(entry)];
    pages[place] = page;
    if (url && !(written && isSameAddress(written, url)) && outcome.kind !== 'repeat') moved.set(place, url.href);
  }
  return { pages, moved, dropped, doubtful, isWithheld, unchecked };
}

/** Building afresh keeps no entry, but we still tell which URLs go. */
export async function replaceAll(entries: LazyList<ListedEntry>, state: SiteState): Promise<Reconciliation> {
  const { inventory, urlOf, exactPageOf } = state;
  const pages = toArray(mapLazily(entries, exactPageOf));
  const places = [...pages.keys()].filter((place) => !pages[place]);
  const others = places.map((place) => ({ place, entry: entries.at(place) as ListedEntry }));
  const asked = others.filter(({ entry }) => urlOf(entry));
  const answers = await inventory.find(asked.map(({ entry }) => urlOf(entry) as Url));
  const dropped = new Map(places.map((place) => [place, 'is not the URL of a listed page']));
  asked.forEach(({ entry, place }, index) => {
    const found = answers[index] as Page | Absence;
    if ('absence' in found) {
      if (found.absence !== 'unknown' || !found.reason) return;
      throw new UserError(`The page for ${entry.loc ?? ''} ${found.reason}, so a new sitemap would lose its entry.`);
    }
    const exclusion = inventory.exclusionOf(found);
    if (exclusion) dropped.set(place, reasonFor(exclusion));
    else if (inventory.isChosen(found) && found.url.href === entry.loc && dropped.delete(place)) pages[place] = found;
  });
  return { pages, dropped, moved: new Map(), doubtful: new Map(), isWithheld: false };
}

/** The outcomes of the entries that have no exact page, by their places. */
async function judgeEntries(
  entries: LazyList<ListedEntry>,
  exactPages: Reconciliation['pages'],
  state: SiteState,
): Promise<Map<number, Outcome>> {
  const { inventory, urlOf, isRoute, isIgnored } = state;
  const outcomes = new Map<number, Outcome>();
  const asked: { place: number; url: Url }[] = [];
  exactPages.forEach((page, place) => {
    if (page) return;
    const entry = entries.at(place) as ListedEntry;
    const url = urlOf(entry);
    outcomes.set(
      place,
      url || entry.loc === undefined ? { kind: 'stays' } : { kind: 'doubtful', reason: 'is not a URL' },
    );
    if (url) asked.push({ place, url });
  });
  const answers = await inventory.find(asked.map(({ url }) => url));
  const unmoved: string[] = [];
  const changing: { place: number; url: Url; outcome: Outcome }[] = [];
  asked.forEach(({ place, url }, index) => {
    const answer = answers[index] as Page | Absence;
    const found = 'absence' in answer || answer.url.href === url.href ? answer : { ...answer, url };
    const fault = 'absence' in found ? 'absent' : inventory.exclusionOf(found)?.kind;
    const isKept = isRoute(url) || (fault !== undefined && RULES[fault]?.some((id) => isIgnored(id, url)));
    const outcome = isKept ? staying(found) : judge(found, state);
    const isRebased = url.key !== entries.at(place)?.key;
    outcomes.set(place, outcome);
    if (outcome.kind === 'leads elsewhere' || isRebased) changing.push({ place, url, outcome });
    else unmoved.push(url.key);
  });
  if (changing.length === 0) return outcomes;

  // An entry moves only to a page that belongs in the sitemap and is not in it yet.
  const targets = changing.map(({ url, outcome }) => (outcome.kind === 'leads elsewhere' ? outcome.target : url));
  const wanted = new Set(targets.map(({ key }) => key));
  const listed = new Set(unmoved);
  for (const page of exactPages) if (page && wanted.has(page.url.key)) listed.add(page.url.key);
  const arrivals = await inventory.find(targets);
  changing.forEach(({ place, outcome }, index) => {
    const [target, found] = [targets[index] as Url, arrivals[index] as Page | Absence];
    const page = 'absence' in found || inventory.exclusionOf(found) ? undefined : found;
    const isSamePage = outcome.kind !== 'leads elsewhere' || (page?.file !== undefined && page.file === outcome.file);
    if (listed.has(target.key) && isSamePage)
      outcomes.set(place, { kind: 'repeat', reason: `is listed as ${target.href} too` });
    else if (outcome.kind !== 'leads elsewhere') listed.add(target.key);
    else if (outcome.file === undefined && 'absence' in found && found.absence === 'unknown')
      outcomes.set(place, { kind: 'stays' });
    else if (!page || listed.has(target.key)) outcomes.set(place, { kind: 'stale', reason: outcome.reason });
    else {
      outcomes.set(place, { kind: 'stays', page });
      listed.add(target.key);
    }
  });
  return outcomes;
}

function staying(found: Page | Absence): Outcome {
  return 'absence' in found ? { kind: 'stays', whyUnchecked: found.evidence } : { kind: 'stays', page: found };
}

function judge(found: Page | Absence, { inventory, base }: SiteState): Outcome {
  if ('absence' in found) {
    const { absence, reason, movedTo } = found;
    if (movedTo) return { kind: 'leads elsewhere', target: movedTo, reason, file: undefined };
    return absence === 'unknown' ? staying(found) : { kind: absence === 'gone' ? 'stale' : 'doubtful', reason };
  }
  const exclusion = inventory.exclusionOf(found);
  if (!exclusion || exclusion.kind === 'too-long' || exclusion.kind === 'private') return staying(found);
  const reason = reasonFor(exclusion);
  if (exclusion.kind === 'not-a-page') return { kind: 'doubtful', reason };
  if (exclusion.kind === 'redirect' && !exclusion.signal.isPermanent) return { kind: 'doubtful', reason };
  if (exclusion.kind !== 'redirect' && exclusion.kind !== 'canonical') return { kind: 'stale', reason, page: found };

  const { target } = exclusion;
  if (exclusion.kind === 'canonical') {
    if (target.origin !== base.origin) return { kind: 'shared', reason: `${reason}, on another origin` };
    const sharers = inventory.canonicalTargets.count(target.key);
    if (sharers > 1)
      return { kind: 'shared', reason: `${reason}, as ${formatNumber(sharers)} pages do: a template may be at fault` };
  }
  return target.origin === base.origin
    ? { kind: 'leads elsewhere', target, reason, file: found.file }
    : { kind: 'stale', reason };
}
