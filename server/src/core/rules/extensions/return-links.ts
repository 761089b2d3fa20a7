/** Finds the `hreflang` links that are not returned. After an edit, it looks only where the answer may have changed. */

import { memoised, remember, sharedEnds } from '../../../base/memo';
import type { EntryFacts, FileFacts } from '../../sitemap/facts';
import type { ListedAlternate } from '../../sitemap/listed-alternates';

export interface OneWayLink {
  readonly source: EntryFacts;
  readonly link: ListedAlternate;
  readonly target: EntryFacts;
}

interface PreviousSearch {
  readonly entries: readonly EntryFacts[];
  /** The links of all other entries stay returned until a partner goes, or a page that they name comes. */
  readonly withOneWayLink: ReadonlySet<EntryFacts>;
}

/** Past this many links, a set is quicker than a search. */
const MAX_SEARCHED = 32;

const memoOf = memoised<FileFacts, { previous?: PreviousSearch }>(() => ({}));

export function oneWayLinks(facts: FileFacts, entries: readonly EntryFacts[]): OneWayLink[] {
  const found: OneWayLink[] = [];
  const withOneWayLink = new Set<EntryFacts>();
  const linksBack = returnTest(facts);
  for (const source of outsideClosedGroups(entriesToRecheck(facts, entries))) {
    const { key, alternates } = source;
    if (key === undefined || !alternates) continue;
    let reported: Set<string> | undefined;
    for (const [index, targetKey] of alternates.keys.entries()) {
      if (targetKey === key) continue;
      const [target] = facts.entriesWith(targetKey);
      if (!target || linksBack(target, targetKey, key) || reported?.has(targetKey)) continue;
      (reported ??= new Set()).add(targetKey);
      found.push({ source, link: alternates.at(index), target });
    }
    if (reported) withOneWayLink.add(source);
  }
  memoOf(facts).previous = { entries, withOneWayLink };
  return found;
}

/** The new entries, those that had a one-way link, those to which an entry that is gone had linked, and those that link to a new page. */
function entriesToRecheck(facts: FileFacts, entries: readonly EntryFacts[]): readonly EntryFacts[] {
  const last = memoOf(facts).previous;
  if (!last) return entries;
  const [before, after] = sharedEnds(last.entries, entries);

  const found = new Set(last.withOneWayLink);
  const partners = new Set<string>();
  const added = entries.slice(before, entries.length - after);
  const newPages = new Set(added.map(({ key }) => key));
  for (const gone of last.entries.slice(before, last.entries.length - after)) {
    found.delete(gone);
    newPages.delete(gone.key);
    for (const key of linkedKeys(gone)) partners.add(key);
  }
  for (const key of partners) for (const partner of facts.entriesWith(key)) found.add(partner);
  for (const entry of added) found.add(entry);
  const isToNewPage = (key: string): boolean => newPages.has(key);
  if (newPages.size > 0) for (const entry of entries) if (linkedKeys(entry).some(isToNewPage)) found.add(entry);
  return [...found];
}

/** Neighbours that share one list of links, and are exactly the pages on it, return each other's. They need no lookup. */
function outsideClosedGroups(entries: readonly EntryFacts[]): EntryFacts[] {
  const outside: EntryFacts[] = [];
  for (let start = 0, end = 0; start < entries.length; start = end) {
    const { alternates } = entries[start] as EntryFacts;
    while (end < entries.length && entries[end]?.alternates?.keys === alternates?.keys) end++;
    if (!alternates) continue;
    const group = entries.slice(start, end);
    if (!areExactly(group, alternates.keys)) for (const entry of group) outside.push(entry);
  }
  return outside;
}

function areExactly(group: readonly EntryFacts[], keys: readonly string[]): boolean {
  if (group.length < 2) return false;
  const unlisted = new Set<string | undefined>(keys);
  return group.every(({ key }) => unlisted.delete(key)) && unlisted.size === 0;
}

/** Of a page that is listed twice, either entry may return the link. */
function returnTest(facts: FileFacts): (target: EntryFacts, targetKey: string, sourceKey: string) => boolean {
  const linkedBy = new Map<string, Set<string>>();
  return (target, targetKey, sourceKey) => {
    const keys = linkedKeys(target);
    if (keys.length <= MAX_SEARCHED && !facts.duplicatedKeys.has(targetKey)) return keys.includes(sourceKey);
    const linked = (): Set<string> => new Set([...facts.entriesWith(targetKey)].flatMap(linkedKeys));
    return remember(linkedBy, targetKey, linked).has(sourceKey);
  };
}

function linkedKeys({ alternates }: EntryFacts): readonly string[] {
  return alternates?.keys ?? [];
}
