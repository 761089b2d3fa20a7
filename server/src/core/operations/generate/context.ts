import type { Task } from '../../../base/task';
import type { LocatedSite } from '../../site/located-site';
import type { NewUrl } from '../../sitemap/entry-edits';
import type { ListTexts } from '../../sitemap/list-texts';
import type { NewEntries } from '../../sitemap/new-entry';
import type { SitemapFile } from '../../sitemap/sitemap-file';
import type { Url } from '../../sitemap/url';
import type { PageSource } from '../../sources/page-source';
import type { TrackedFiles } from '../tracked-files';
import type { ContentDates } from './content-dates';
import type { Existing } from './existing';
import type { Inventory } from './inventory';
import type { GenerateRequest } from './request';
import type { Target } from './target';

/** What Generate has read before it decides anything: the site, its pages and the existing sitemap. */
export interface GenerateContext {
  readonly request: GenerateRequest;
  readonly site: LocatedSite;
  readonly target: Target;
  readonly existing: Existing;
  readonly source: PageSource;
  readonly inventory: Inventory;
  /** Under `lastmod: content`, for an XML sitemap. */
  readonly contentDates: ContentDates | undefined;
  readonly tracked: TrackedFiles;
  readonly texts: ListTexts;
  readonly task: Task;
}

/** What changes in the sitemap. */
export interface Revision {
  /** For each list in which entries move or go, what becomes of each entry in turn. */
  readonly locs: ReadonlyMap<SitemapFile, readonly NewUrl[]>;
  /** For each list that has new dates, those of its entries in turn. */
  readonly dates: ReadonlyMap<SitemapFile, readonly (string | undefined)[]>;
  /** For the URLs in links and images. */
  readonly newUrlOf: (url: Url) => NewUrl;
  readonly additions: NewEntries;
}
