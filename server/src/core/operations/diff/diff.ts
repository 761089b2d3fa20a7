/** Compares two sides, and finds what became of each removed URL. */
import { dequal } from 'dequal';
import { ignoringUserError, UserError } from '../../../base/errors';
import { detached } from '../../../base/strings';
import { basename, dirname, pathOf, type Uri } from '../../../base/uri';
import { count, someOf } from '../../../base/words';
import { Comparison } from '../../features/compare/comparison';
import type { Diff } from '../../features/compare/diff';
import type { ListedUrl, Outcome, Removal } from '../../features/compare/model';
import { outcomeOf, type Resolver } from '../../features/compare/outcome';
import { MAX_SUGGESTED, suggestSuccessors } from '../../features/compare/suggestions';
import { hasUrlAmong, type Locs } from '../../site/locate/listed-urls';
import { indexAt } from '../../site/indexes';
import { siteOfSitemap } from '../../site/locate';
import type { LocatedSite } from '../../site/located-site';
import { SiteCache } from '../../site/site-cache';
import { baseOf } from '../../site/paths';
import { MAX_ENTRIES } from '../../sitemap/protocol';
import { parseUrl, type Url } from '../../sitemap/url';
import { itemsOf, mapLazily, pickLazily, sliceLazily, type LazyList } from '../../text/lazy-list';
import { inTurns, pacer } from '../../workspace/turns';
import type { CommandContext } from '../context';
import { FLAG, readOptions, refuseBadOptions, settingsFor } from '../settings';
import { resolverForBuild } from './build';
import { openSide } from './open-side';
import type { SideFile, Side } from './side';

/** The most URLs that a side may have, as the old one is held in memory. */
const MAX_URLS = 5_000_000;
/** So many removed URLs are looked at for the hint that the two sides are on different origins. */
const MAX_HINTED_URLS = 1000;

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
  const newBase = current.table ? await addressOfSide(old, context) : undefined;
  await readSide(old, old.table ? await addressOfSide(current, context) : undefined, context, (entry) =>
    comparison.addOld(entry),
  );
  const firstEntries: { loc: string }[] = [];
  await readSide(current, newBase, context, (entry) => {
    comparison.addNew(entry);
    if (firstEntries.length < MAX_ENTRIES) firstEntries.push({ loc: detached(entry.loc) });
  });

  const locs = comparison.removed;
  if (locs.length > 0 && current.table?.skippedCount) {
    throw new UserError(`The new side cannot be read whole. ${current.notes?.join(' ') ?? ''}`);
  }
  const outcomeAt = await outcomesOf(locs, { old, current, comparison, firstEntries, online }, folder, context);
  const successors = suggestSuccessors(locs, comparison.added);
  const outcomes: Outcome[] = [];
  const [lost, moved]: [number[], number[]] = [[], []];
  await inTurns(itemsOf(locs), context.task.signal, (loc) => {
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
  return {
    comparison,
    removed,
    changes,
    unknownCount,
    notes,
    hasOtherOrigin: !ignoreOrigin && hasOtherOrigin(locs, firstEntries),
  };
}

export async function readSide(
  side: Side,
  base: Url | undefined,
  { task }: CommandContext,
  take: (entry: ListedUrl, list: SideFile) => void,
): Promise<void> {
  const pause = pacer(() => task.signal.throwIfAborted());
  let total = 0;
  for (const list of side.lists) {
    for await (const entries of list.entries(base)) {
      if ((total += entries.length) > MAX_URLS) {
        throw new UserError(
          `${pathOf(list.uri)} takes its side past ${count(MAX_URLS, 'URL')}, the most that is compared.`,
        );
      }
      for (const entry of entries) take(entry, list);
      await pause();
    }
  }
}

/** Where the site of a side is served, for a table of paths on the other side. */
export async function addressOfSide(side: Side, context: CommandContext): Promise<Url | undefined> {
  const entries = await ignoringUserError(async () => {
    for await (const batch of side.lists[0]?.entries() ?? []) if (batch.length > 0) return batch;
    return undefined;
  });
  const site = side.file && (await siteAround(side.file, entries ?? [], context));
  return site?.address?.url ?? parseUrl(entries?.flatMap(({ loc }) => parseUrl(loc) ?? [])[0]?.origin ?? '');
}

async function siteAround(uri: Uri, entries: Locs, context: DiffContext): Promise<LocatedSite> {
  const { cache = new SiteCache(context.workspace, context.task) } = context;
  const settings = await settingsFor(dirname(uri), context);
  const index = await indexAt(cache, uri, settings);
  return siteOfSitemap(cache, index?.file ?? { uri, kind: 'urlset', entries }, settings);
}

interface Compared {
  readonly old: Side;
  readonly current: Side;
  readonly comparison: Comparison;
  /** The new side's first entries, to find its site by: as many as one sitemap may hold. */
  readonly firstEntries: Locs;
  readonly online: boolean | undefined;
}

async function outcomesOf(
  locs: LazyList<string>,
  compared: Compared,
  folder: Uri,
  context: DiffContext,
): Promise<(loc: string) => Outcome> {
  const { old, current, comparison, firstEntries, online } = compared;
  const site = locs.length > 0 && current.file ? await siteAround(current.file, firstEntries, context) : undefined;
  const settings = site?.settings ?? (await settingsFor(folder, context));
  let resolve: Resolver | undefined;
  if (online && locs.length > 0)
    resolve = await (
      await import('./online')
    ).resolverForLiveSite(itemsOf(locs), [old, current], comparison, settings, context);
  else if (site) resolve = await resolverForBuild(site, firstEntries, comparison);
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

function hasOtherOrigin(removed: LazyList<string>, current: Locs): boolean {
  const origins = new Set(
    Array.from(itemsOf(sliceLazily(removed, 0, MAX_HINTED_URLS)), (loc) => parseUrl(loc)?.origin),
  );
  return (
    hasUrlAmong(current) &&
    [...origins].some((origin) => origin !== undefined && !hasUrlAmong(current, (url) => url.origin === origin))
  );
}
