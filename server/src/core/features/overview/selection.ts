import { hostOf } from '../../http/address';
import { Tally } from '../../text/tally';
import type { Pause } from '../../workspace/turns';
import type { Filter, Section } from './model';
import type { Row } from './rows';
import type { Sheet } from './sheet';
import { forEachInSlices } from './slices';

/** What a filter leaves of a sheet. Each tally ignores its own filter, so that its chart still offers the other choices. */
export interface Selection {
  readonly rows: readonly Row[];
  readonly folders: Tally<string>;
  readonly days: Tally<string>;
}

const latest = new WeakMap<Sheet, { readonly key: string; readonly selection: Selection }>();

/** The last answer for each sheet is kept, so that an edit to one part of an index costs nothing in the others. */
export async function select(sheet: Sheet, filter: Filter, pause: Pause): Promise<Selection> {
  const { search = '', section, period, rule, change } = filter;
  const key = JSON.stringify([search, section, period, rule, change]);
  const known = latest.get(sheet);
  if (known?.key === key) return known.selection;

  const searches = (search.toLowerCase().match(/\S+/g) ?? []).map((word) => searchFor(word, sheet.origin));
  const rows: Row[] = [];
  const selection = { rows, folders: new Tally<string>(), days: new Tally<string>() };
  await forEachInSlices(sheet.rows, pause, (row) => {
    if (rule !== undefined && !row.problems.some((problem) => problem.rule === rule)) return;
    if (change !== undefined && row.change?.kind !== change) return;
    if (!searches.every((finds) => finds(row))) return;
    const { day } = row.lastmod;
    const isInPeriod = !period || (period.from <= day && day <= period.to);
    const isInSection = !section || holds(section, row.folder);
    if (isInPeriod) selection.folders.add(row.folder);
    if (isInSection) selection.days.add(day);
    if (isInPeriod && isInSection) rows.push(row);
  });
  latest.set(sheet, { key, selection });
  return selection;
}

/** The site's own host is left out, or `shop` would find every page of shop.test. A pasted URL is still found. */
function searchFor(word: string, origin: string): (row: Row) => boolean {
  const isAddress = word.includes('//') || word.includes(hostOf(origin));
  const home = `${origin}/`;
  const isIn = (url: string): boolean =>
    url.toLowerCase().includes(word, !isAddress && url.startsWith(home) ? origin.length : 0);
  return ({ loc, readableLoc }) => isIn(loc) || (readableLoc !== loc && isIn(readableLoc));
}

function holds({ folder, isDeep }: Section, other: string): boolean {
  return isDeep ? other.startsWith(folder) : other === folder;
}
