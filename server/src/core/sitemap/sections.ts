/** A section is a top folder of a site. With a part for each, Search Console reports on each. */

import { remember } from '../../base/memo';
import { decodeName } from '../../base/uri';
import { endTagFor, type ListPiece } from './list-piece';
import { parseUrl, type Url } from './url';

/** The section of the pages that are in no other. A folder `/pages/` shares it. */
export const OTHER_PAGES = 'pages';

const MAX_NAME_LENGTH = 50;

export interface TopFolder {
  /** As it stands in a part's file name. Folders that differ only in case or punctuation share a name. */
  readonly name: string;
  /** `/blog/` and `/blog/a` are in the folder. `/blog` is its front page, but only if there is such a folder. */
  readonly isInside: boolean;
}

export class Sections {
  /** The paths below which a folder is a top one, the deepest first: that of the index's folder, then the site's. */
  private readonly tops: readonly string[];

  constructor(index: Url, site: Url) {
    this.tops = [index.path.slice(0, index.path.lastIndexOf('/') + 1), site.path];
  }

  folderOf(url: Url | undefined): TopFolder {
    const top = this.tops.find((each) => url?.path.startsWith(each));
    const [segment = '', rest] = url && top ? url.path.slice(top.length).split('/', 2) : [];
    return { name: fileNameFor(segment) || OTHER_PAGES, isInside: rest !== undefined };
  }

  /**
   * The items by section, with the other pages first and then in the order of the items. A folder is a section if it
   * has several pages, unless `isSection` knows better.
   */
  group<T>(
    items: readonly T[],
    urlOf: (item: T) => Url | undefined,
    isSection: (name: string) => boolean | undefined = () => undefined,
  ): Map<string, T[]> {
    const folders = new Map<string, { readonly name: string; pageCount: number; isFolder: boolean }>();
    const homes = items.map((item) => {
      const { name, isInside } = this.folderOf(urlOf(item));
      const folder = remember(folders, name, () => ({ name, pageCount: 0, isFolder: false }));
      folder.pageCount++;
      folder.isFolder ||= isInside;
      return folder;
    });
    const groups = new Map<string, T[]>([[OTHER_PAGES, []]]);
    homes.forEach(({ name, pageCount, isFolder }, index) => {
      const section = (isSection(name) ?? (isFolder && pageCount > 1)) ? name : OTHER_PAGES;
      remember(groups, section, () => []).push(items[index] as T);
    });
    if (groups.get(OTHER_PAGES)?.length === 0) groups.delete(OTHER_PAGES);
    return groups;
  }

  /** A whole list for each section of a list. What is no entry goes with the next entry, or else with the last. */
  divide(list: readonly ListPiece[]): Map<string, ListPiece[]> {
    const head = list.filter(({ role }) => role === 'head');
    const runs: ListPiece[][] = [];
    let runStart = head.length;
    list.forEach(({ role }, index) => role === 'entry' && runs.push(list.slice(runStart, (runStart = index + 1))));
    const usualEnd: ListPiece = { role: 'other', text: endTagFor(head[0], runs[0]?.[0]?.text ?? '') };
    const groups = this.group(runs, (run) => parseUrl(run.at(-1)?.loc ?? ''));
    const endOf = (group: ListPiece[][]): ListPiece[] =>
      group.at(-1) === runs.at(-1) ? list.slice(runStart) : [usualEnd];
    return new Map(Array.from(groups, ([section, group]) => [section, head.concat(group.flat(), endOf(group))]));
  }
}

/** In lower case, and with nothing that a file system or a host might refuse. */
function fileNameFor(segment: string): string {
  const words = (
    decodeName(segment)
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []
  ).join('-');
  return words.length > MAX_NAME_LENGTH ? Array.from(words).slice(0, MAX_NAME_LENGTH).join('') : words;
}
