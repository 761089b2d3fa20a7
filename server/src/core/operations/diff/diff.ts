/** Compares two sides, and finds what became of each removed URL. */
import { dequal } from 'dequal';
import { ignoringUserError, UserError } from '../../../base/errors';
import { basename, dirname, pathOf, type Uri } from '../../../base/uri';
import { count, someOf } from '../../../base/words';
import { Comparison } from '../../features/compare/comparison';
import type { Diff } from '../../features/compare/diff';
import type { ListedUrl, Outcome, Removal } from '../../features/compare/model';
import { outcomeOf, type Resolver } from '../../features/compare/outcome';
import { MAX_SUGGESTED, suggestSuccessors } from '../../features/compare/suggestions';
import { originOf, ownOrigin } from '../../site/locate/listed-urls';
import { indexAt } from '../../site/indexes';
import { cluesForSitemap, siteOfSitemap } from '../../site/locate';
import { UrlClues } from '../../site/locate/url-clues';
import type { LocatedSite } from '../../site/located-site';
import { SiteCache } from '../../site/site-cache';
import { baseOf } from '../../site/paths';
import { parseUrl, type Url } from '../../sitemap/url';
import { itemsOf, mapLazily, pickLazily, type LazyList } from '../../text/lazy-list';
import { inTurns, pacer } from '../../workspace/turns';
import type { CommandContext } from '../context';
import { FLAG, readOptions, refuseBadOptions, settingsFor } from '../settings';
import { resolverForBuild } from './build';
import { openSide } from './open-side';
import type { AskAddress, SideFile, Side } from './side';

/** The most URLs that a side may have, as the old one is held in memory. */
const MAX_URLS = 5_000_000;

interface DiffOptions {
  readonly ignoreOrigin: boolean;
  readonly online: boolean;
}

export interface DiffContext extends CommandContext {
  /** The editor's cache, so that the site's pages are not read again after each edit. */
  readonly cache?: SiteCache;
  /** Where an editor keeps what the server last answered, so that an edit makes no request. */
  readonly answers?: { resolve?: Resolver };
}

/** Each source is an address, a path or `REF:PATH`, from `folder`. */
export async function diffSources(
  sources: readonly [string, string],
  folder: Uri,
  context: CommandContext,
): Promise<Diff> {
  await refuseBadOptions(context);
  // The new side first: it is mostly a local file, and a slip in its name should cost no download.
  const current = await openSide(sources[1], folder, context);
  return diffSides(await openSide(sources[0], folder, context), current, folder, context);
}

export async function diffSides(old: Side, current: Side, folder: Uri, context: DiffContext): Promise<Diff> {
  const { ignoreOrigin = false, online } = readOptions<DiffOptions>(context, { ignoreOrigin: FLAG, online: FLAG });
  const comparison = new Comparison(ignoreOrigin);
  for await (const [entries] of readSide(old, () => addressOfSide(current, context), context))
    for (const entry of entries) comparison.addOld(entry);
  const { clues, findSite } = await siteFinderFor(current, context);
  for await (const [entries] of readSide(current, () => addressOfSide(old, context), context)) {
    for (const entry of entries) comparison.addNew(entry);
    await clues.add(entries);
  }

  const locs = comparison.removed;
  if (locs.length > 0 && current.table?.skippedCount) {
    throw new UserError(`The new side cannot be read whole. ${current.notes?.join(' ') ?? ''}`);
  }
  const site = locs.length > 0 ? await findSite() : undefined;
  const outcomeAt = await outcomesOf(locs, { old, current, comparison, site, online }, folder, context);
  const successors = suggestSuccessors(locs, comparison.added);
  const outcomes: Outcome[] = [];
  const [lost, moved]: [number[], number[]] = [[], []];
  const newOrigins = new Set(ignoreOrigin ? [] : clues.outline.origins);
  let hasOtherOrigin = false;
  await inTurns(itemsOf(locs), context.task.signal, (loc) => {
    hasOtherOrigin ||= newOrigins.size > 0 && isOutside(newOrigins, loc);
    const [outcome, last] = [outcomeAt(loc), outcomes.at(-1)];
    (outcome.outcome === 'moved' ? moved : lost).push(outcomes.length);
    // Neighbours mostly have the same outcome, and sharing its record saves memory.
    outcomes.push(last && dequal(last, outcome) ? last : outcome);
  });
  const unknownCount = outcomes.reduce((sum, { outcome }) => sum + Number(outcome === 'unknown'), 0);
  const removed = mapLazily(locs, (url, index): Removal => {
    const { outcome, status, target } = outcomes[index] as Outcome;
    return { url, outcome, status, target, suggestion: successors.get(url) };
  });
  const added = mapLazily(comparison.added, (url) => ({ url }));
  const changes = {
    lost: pickLazily(removed, lost),
    moved: pickLazily(removed, moved),
    added,
    redated: comparison.redated,
  };

  const notes = [...(old.notes ?? []), ...(current.notes ?? []), ...sharedParts(old, current)];
  if (locs.length > MAX_SUGGESTED)
    notes.push(`Past ${count(MAX_SUGGESTED, 'removed URL')}, no new URLs are suggested.`);
  return { comparison, removed, changes, unknownCount, notes, hasOtherOrigin };
}

export async function* readSide(
  side: Side,
  askAddress: AskAddress | undefined,
  { task }: CommandContext,
): AsyncGenerator<[readonly ListedUrl[], SideFile]> {
  const pause = pacer(() => task.signal.throwIfAborted());
  let total = 0;
  for (const list of side.lists) {
    for await (const entries of list.entries(askAddress)) {
      if ((total += entries.length) > MAX_URLS) {
        throw new UserError(
          `${pathOf(list.uri)} takes its side past ${count(MAX_URLS, 'URL')}, the most that is compared.`,
        );
      }
      yield [entries, list];
      await pause();
    }
  }
}

/** Where the site of a side is served, for a table of paths on the other side. Or else the top of its URLs' own origin. */
export async function addressOfSide(side: Side, context: CommandContext): Promise<Url | undefined> {
  const { clues, findSite } = await siteFinderFor(side, context);
  return ignoringUserError(async () => {
    for await (const [entries] of readSide(side, undefined, context)) await clues.add(entries);
    return (await findSite())?.address?.url ?? parseUrl(ownOrigin(clues.entries) ?? '');
  });
}

interface SiteFinder {
  readonly clues: UrlClues;
  /** Once `clues` has had all the side's entries. A side that is no file in the workspace has no site. */
  readonly findSite: () => Promise<LocatedSite | undefined>;
}

async function siteFinderFor(side: Side, context: DiffContext): Promise<SiteFinder> {
  const { file: uri } = side;
  const { cache = new SiteCache(context.workspace, context.task) } = context;
  if (!uri) return { clues: await UrlClues.for(cache, []), findSite: () => Promise.resolve(undefined) };
  const settings = await settingsFor(dirname(uri), context);
  const index = (await indexAt(cache, uri, settings))?.file;
  const clues = await cluesForSitemap(cache, uri, settings, index !== undefined);
  const findSite = async (): Promise<LocatedSite> => {
    const pages = await clues.finish(async function* () {
      for (const list of side.lists) yield* list.entries();
    });
    const file = index
      ? { kind: index.kind, entries: index.entries, pages }
      : { kind: 'urlset' as const, entries: pages };
    return siteOfSitemap(cache, { uri, ...file }, settings);
  };
  return { clues, findSite };
}

interface Compared {
  readonly old: Side;
  readonly current: Side;
  readonly comparison: Comparison;
  /** The new side's site. */
  readonly site: LocatedSite | undefined;
  readonly online: boolean | undefined;
}

async function outcomesOf(
  locs: LazyList<string>,
  compared: Compared,
  folder: Uri,
  context: DiffContext,
): Promise<(loc: string) => Outcome> {
  const { old, current, comparison, site, online } = compared;
  const settings = site?.settings ?? (await settingsFor(folder, context));
  let resolve: Resolver | undefined;
  if (online && locs.length > 0)
    resolve = await (
      await import('./online')
    ).resolverForLiveSite(itemsOf(locs), [old, current], comparison, settings, context);
  else if (site) resolve = await resolverForBuild(site, comparison);
  const { answers } = context;
  if (answers && online) answers.resolve = resolve;
  else if (answers?.resolve) resolve = firstKnown(answers.resolve, resolve);
  const homePath = (site?.address?.url ?? baseOf(settings))?.path ?? '/';
  return (loc) => {
    const url = resolve && parseUrl(loc);
    return url && resolve ? outcomeOf(url, resolve(url), comparison, homePath) : { outcome: 'unknown' };
  };
}

function firstKnown(first: Resolver, second: Resolver | undefined): Resolver {
  return (url) => {
    const answer = first(url);
    return second && answer.state === 'unknown' && !answer.redirect ? second(url) : answer;
  };
}

/** A downloaded index that lies beside the new one leads to the new parts. */
function sharedParts(old: Side, current: Side): string[] {
  if (!old.file || !current.file || old.file === current.file) return [];
  const own = new Set(current.lists.map(({ uri }) => uri));
  const shared = old.lists.flatMap(({ uri }) => (own.has(uri) ? basename(uri) : []));
  if (shared.length === 0) return [];
  return [`Both sides lead to ${someOf(shared)}, so no change within ${shared.length > 1 ? 'them' : 'it'} is seen.`];
}

function isOutside(origins: ReadonlySet<string>, loc: string): boolean {
  const origin = origins.has(originOf(loc)) ? undefined : parseUrl(loc)?.origin;
  return origin !== undefined && !origins.has(origin);
}
