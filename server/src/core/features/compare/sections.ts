import { remember } from '../../../base/memo';
import { splitAtQuery } from '../../sitemap/url';
import { itemsOf, pickLazily, type LazyList } from '../../text/lazy-list';
import { Tally } from '../../text/tally';
import type { Comparison, SideName } from './comparison';

/** Fewer URLs are quicker to read one by one. */
const MIN_WHOLE_SECTION = 3;
const MAX_DEPTH = 6;

export interface SectionChanges<Change> {
  /** Ends in a slash. It is a URL, or a path where origins are ignored, and empty for texts that are no URLs. */
  readonly folder: string;
  /** The side has no other URL below the folder. */
  readonly isWhole: boolean;
  readonly changes: LazyList<Change>;
}

/**
 * Each change goes with the widest folder in which every URL of that side changed, or else with its top-level folder.
 * Whole sections come first, and then the largest.
 */
export function groupBySection<Change extends { readonly url: string }>(
  changes: LazyList<Change>,
  comparison: Comparison,
  side: SideName,
): SectionChanges<Change>[] {
  const keyOf = ({ url }: Change): string => comparison.keyOf(url);
  const [changed, listed] = [new Tally<string>(), new Tally<string>()];
  for (const change of itemsOf(changes)) for (const folder of foldersAbove(keyOf(change))) changed.add(folder);
  const isLarge = (folder: string): boolean => changed.count(folder) >= MIN_WHOLE_SECTION;
  if (changes.length >= MIN_WHOLE_SECTION) {
    for (const key of comparison.keysOn(side)) {
      for (const folder of foldersAbove(key)) if (isLarge(folder)) listed.add(folder);
    }
  }

  const sections = new Map<string, { isWhole: boolean; indexes: number[] }>();
  for (let index = 0; index < changes.length; index++) {
    const key = keyOf(changes.at(index) as Change);
    const above = foldersAbove(key);
    // `/docs` is the front page of `/docs/`.
    const whole = [...above, `${key}/`].find((each) => isLarge(each) && listed.count(each) === changed.count(each));
    const folder = whole ?? above.slice(0, 2).findLast(isLarge) ?? above[0] ?? '';
    remember(sections, folder, () => ({ isWhole: whole !== undefined, indexes: [] })).indexes.push(index);
  }
  return Array.from(sections, ([folder, { isWhole, indexes }]) => ({
    folder,
    isWhole,
    changes: pickLazily(changes, indexes),
  })).sort((a, b) => Number(b.isWhole) - Number(a.isWhole) || b.changes.length - a.changes.length);
}

/** From the top of the site down. A folder's own page, `/docs/`, lies in it. */
function foldersAbove(key: string): string[] {
  const [path] = splitAtQuery(key);
  const folders: string[] = [];
  let slash = path.startsWith('/') ? 0 : path.startsWith('http') ? path.indexOf('/', 8) : -1;
  for (; slash >= 0 && folders.length < MAX_DEPTH; slash = path.indexOf('/', slash + 1)) {
    folders.push(path.slice(0, slash + 1));
  }
  return folders;
}
