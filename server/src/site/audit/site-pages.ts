import type { EntryFacts, FileFacts } from '../../sitemap/facts';
import { parseUrl, type Url } from '../../sitemap/url';
import { commonStyle, type FixedStyle } from '../file-to-url';
import { isSameSite, nameOf, pageCandidates, sampleOf } from '../url-to-file';
import { incrementalMap } from './memo';
import type { PageFile, PagesByName } from './page-store';

/** A site's pages, and the address at which they are served. */
export interface SitePages {
  readonly byName: PagesByName;
  readonly origin: string;
  readonly basePath: string;
  /** When pages were last committed, by their names; empty unless a sitemap has dates to compare. */
  readonly gitDates: ReadonlyMap<string, string>;
}

/** A URL that lies below the site's root. */
export interface Location {
  readonly url: Url;
  readonly name: string;
  readonly file: PageFile | undefined;
}

export interface EntryLocation extends Location {
  readonly entry: EntryFacts;
}

export interface EntryList {
  readonly facts: FileFacts;
  readonly entries: readonly EntryFacts[];
}

const STYLE_SAMPLE_SIZE = 200;

export function locate(url: Url | undefined, { byName, origin, basePath }: SitePages): Location | undefined {
  const name = url && isSameSite(url.origin, origin) ? nameOf(url.path, basePath)?.normalize() : undefined;
  if (!url || name === undefined) return undefined;
  const found = pageCandidates(name).find((candidate) => byName.has(candidate));
  return { url, name, file: found === undefined ? undefined : byName.get(found) };
}

const locateAll = incrementalMap((entry: EntryFacts, pages: SitePages): EntryLocation | undefined => {
  const location = locate(parseUrl(entry.loc ?? ''), pages);
  return location && { url: location.url, name: location.name, file: location.file, entry };
});

/** One item for each entry, in order. An item lasts until its entry or a page changes. */
export function locateEntries({ facts, entries }: EntryList, pages: SitePages): readonly (EntryLocation | undefined)[] {
  return locateAll(facts, entries, pages);
}

export function usualStyle(locations: readonly (Location | undefined)[], { origin, basePath }: SitePages): FixedStyle {
  const base = parseUrl(origin + basePath);
  const sample = sampleOf(locations, STYLE_SAMPLE_SIZE);
  const spellings = sample.flatMap((each) => (each?.file ? [[each.file.name, each.url] as const] : []));
  return base ? commonStyle(spellings, base) : 'file';
}

export function countMatches(locations: readonly (Location | undefined)[]): number {
  let matches = 0;
  for (const location of locations) if (location?.file) matches++;
  return matches;
}
