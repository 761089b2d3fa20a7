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
  const isInClosedGroup = closedGroupTest(facts);
  for (const source of entriesToRecheck(facts, entries)) {
    const { key, alternates } = source;
    if (key === undefined || !alternates) continue;
    if (isInClosedGroup(source)) continue;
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
function entriesToRecheck(facts: FileFacts, entries: readonly EntryFacts[]): Iterable<EntryFacts> {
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
  return found;
}

/** Versions that share one list of links, and are all on it, return each other's. That is looked up once for them all. */
function closedGroupTest(facts: FileFacts): (entry: EntryFacts) => boolean {
  let links: readonly string[] | undefined;
  let members: EntryFacts[] = [];
  return (entry) => {
    if (linkedKeys(entry) !== links) {
      links = linkedKeys(entry);
      members = [];
      for (const key of links) {
        const [member] = facts.entriesWith(key);
        if (!member || linkedKeys(member) !== links) break;
        members.push(member);
      }
    }
    return members.length === links.length && members.includes(entry);
  };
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
