/** Which part of an index takes which new page. */
import { remember } from '../../../base/memo';
import { outlineOf } from '../../site/locate/listed-urls';
import type { LocalIndex } from '../../site/indexes';
import { withoutCopies } from '../../site/siblings';
import { basePathsOf } from '../../site/paths';
import { languageFolderOf } from '../../sitemap/languages';
import type { NewEntry } from '../../sitemap/new-entry';
import { OTHER_PAGES, Sections } from '../../sitemap/sections';
import type { SitemapFile } from '../../sitemap/sitemap-file';
import { parseUrl, type Url } from '../../sitemap/url';
import { itemsOf, mapLazily, pickLazily, toArray, type LazyList } from '../../text/lazy-list';
import { sectionsNamedBy } from '../parts/names';
import type { GenerateContext, Revision } from './context';
import type { Existing } from './existing';
import { isNumberedPart } from './target';

interface PartFolder {
  readonly list: SitemapFile;
  /** The deepest folder that holds all its URLs. */
  readonly folder: Url;
}

/** An index that has a part for each section, as `split --by section` makes it. */
export interface SectionedIndex {
  readonly sections: Sections;
  readonly ofPart: ReadonlyMap<SitemapFile, string>;
}

export interface Shares {
  readonly ofParts: ReadonlyMap<SitemapFile, LazyList<NewEntry>>;
  /** The entries that no part takes: by section, or under `undefined` in an index without sections. */
  readonly ofNewParts: ReadonlyMap<string | undefined, LazyList<NewEntry>>;
}

/** An index has sections if each of its parts is named after a top folder that it lists, or holds the other pages. */
export function sectionsOf(locs: Revision['locs'], { site, existing }: GenerateContext): SectionedIndex | undefined {
  const { index, isPart } = existing;
  if (!index || isPart) return undefined;
  const sections = new Sections(site.addressOf(index.file.uri), site.requireAddress());
  const ofPart = new Map<SitemapFile, string>();
  for (const list of generalLists(existing)) {
    const lists = (section: string): boolean => {
      for (const { loc = '' } of itemsOf(urlsAfter(list, locs)))
        if (sections.folderOf(parseUrl(loc)).name === section) return true;
      return false;
    };
    const section = sectionsNamedBy(list.uri, index.file.uri).find((each) => each === OTHER_PAGES || lists(each));
    if (section === undefined) return undefined;
    ofPart.set(list, section);
  }
  return [...ofPart.values()].some((section) => section !== OTHER_PAGES) ? { sections, ofPart } : undefined;
}

export function groupBySection(
  entries: LazyList<NewEntry>,
  { sections }: SectionedIndex,
  isSection?: (name: string) => boolean | undefined,
): Map<string, LazyList<NewEntry>> {
  const places = Array.from({ length: entries.length }, (_, place) => place);
  const groups = sections.group(places, (place) => parseUrl(entries.at(place)?.loc ?? ''), isSection);
  return new Map(Array.from(groups, ([section, picked]) => [section, pickLazily(entries, picked)]));
}

export function distribute(
  revision: Revision,
  existing: Existing,
  index: LocalIndex,
  sectioned: SectionedIndex | undefined,
): Shares {
  const ofParts = new Map<SitemapFile, LazyList<NewEntry>>();
  const ofNewParts = new Map<string | undefined, LazyList<NewEntry>>();
  const shares = sectioned ? bySection(revision, sectioned) : byFolder(revision, generalLists(existing), index);
  for (const [taker, entries] of revision.additions.length > 0 ? shares : []) {
    if (typeof taker === 'object') ofParts.set(taker, entries);
    else ofNewParts.set(taker, entries);
  }
  return { ofParts, ofNewParts };
}

/** The parts that may take any page, unlike a news sitemap or a copy of another part. */
function generalLists({ lists, isPart }: Existing): readonly SitemapFile[] {
  return isPart ? lists : withoutCopies(lists);
}

/** A section's last part takes its pages. A folder whose pages are among the other pages stays there, so as not to be torn. */
function bySection({ additions }: Revision, index: SectionedIndex): Map<SitemapFile | string, LazyList<NewEntry>> {
  const lastParts = new Map(Array.from(index.ofPart, ([list, section]) => [section, list]));
  const withoutPart = new Set<string>();
  for (const [{ lazyEntries }, section] of index.ofPart) {
    if (section !== OTHER_PAGES) continue;
    for (const { loc = '' } of itemsOf(lazyEntries)) withoutPart.add(index.sections.folderOf(parseUrl(loc)).name);
  }
  const isSection = (name: string): boolean | undefined =>
    lastParts.has(name) || (withoutPart.has(name) ? false : undefined);
  const groups = groupBySection(additions, index, isSection);
  return new Map(Array.from(groups, ([section, entries]) => [lastParts.get(section) ?? section, entries]));
}

/**
 * A part that has a folder of the site to itself, such as a language's, takes that folder's pages. The others go to
 * the only part or the last numbered one. Those under `undefined` need a new part.
 */
function byFolder(
  { additions, locs }: Revision,
  general: readonly SitemapFile[],
  { file }: LocalIndex,
): Map<SitemapFile | undefined, LazyList<NewEntry>> {
  const isNumbered = ({ uri }: SitemapFile): boolean => isNumberedPart(uri, file.uri);
  const usual = general.length === 1 ? general[0] : general.findLast(isNumbered);
  if (general.length === 1 || general.every(isNumbered) || additions.length === 0) return new Map([[usual, additions]]);

  const origin = parseUrl(additions.at(0)?.loc ?? '')?.origin;
  const partsWithin = new Map<string, PartFolder[]>();
  for (const list of general) {
    const outline = outlineOf(toArray(urlsAfter(list, locs)));
    const [only, other] = outline.origins;
    const folder = outline.folderOn(other ? origin : only);
    if (folder) for (const each of foldersAbove(folder)) remember(partsWithin, each, () => []).push({ list, folder });
  }
  const indexes = new Map<SitemapFile | undefined, number[]>();
  for (let index = 0; index < additions.length; index++) {
    const url = parseUrl(additions.at(index)?.loc ?? '');
    const owner = url && ownerOf(url, partsWithin);
    remember(indexes, owner && !isNumbered(owner) ? owner : usual, () => []).push(index);
  }
  return new Map(Array.from(indexes, ([list, picked]) => [list, pickLazily(additions, picked)]));
}

/** Goes by the nearest folder that has parts: the only one within it, or else the only one that spans it. */
function ownerOf(url: Url, partsWithin: ReadonlyMap<string, readonly PartFolder[]>): SitemapFile | undefined {
  const nearest = foldersAbove(url).findLast((folder) => partsWithin.has(folder)) ?? '';
  const within = partsWithin.get(nearest) ?? [];
  if (within.length === 1) return within[0]?.list;
  const [spanning, rival] = within.filter(({ folder }) => folder.href === nearest);
  // The part of a language that has no folder, such as a site's first, is not that of a new language.
  return rival || languageFolderOf(url.href.slice(nearest.length - 1)) ? undefined : spanning?.list;
}

/** The list's URLs once they have moved. */
function urlsAfter(list: SitemapFile, locs: Revision['locs']): LazyList<{ readonly loc: string | undefined }> {
  return mapLazily(list.lazyEntries, ({ loc }, position) => {
    const next = locs.get(list)?.[position];
    return { loc: typeof next === 'string' ? next : loc };
  });
}

function foldersAbove({ origin, path }: Url): string[] {
  return basePathsOf(path).map((folder) => origin + folder);
}
