import type { Uri } from '../../base/uri';
import type { Page } from '../pages/page';
import type { ListedEntry } from '../sitemap/listed-entry';
import type { Url } from '../sitemap/url';
import type { Address } from './address';
import type { EntryMaker } from './new-entries';
import type { FixedStyle } from './paths';
import type { LocalChild } from './indexes';
import type { ComparedSitemaps } from './siblings';
import type { RobotsFile } from './site-cache';
import type { Site } from './site';

/** What is known of the site around one sitemap or robots.txt. `SiteLoader` makes it; reading it takes no I/O. */
export interface SiteSnapshot {
  readonly root: Uri;
  /** The `baseUrl` setting, unless it belongs to a `root` that the file is not in. */
  readonly base: Url | undefined;
  /** The root's address: from the settings, or else from the site's files. */
  readonly address: Address | undefined;
  /** The framework, if the site is a project's. */
  readonly framework: string | undefined;
  /** The URL path of the sitemap's own folder, where that is known and nothing names the sitemap. */
  readonly scope?: string | undefined;
  /** The sitemap's address in robots.txt, where that is on another domain than its URLs. */
  readonly namedElsewhere?: Url | undefined;
  readonly robots?: (RobotsFile & { readonly origin: string }) | undefined;
  /** The entries against the site's pages. Absent where no URL of the sitemap leads to a page here, and no `root` says that they should. */
  readonly audit?: PageAudit | undefined;
  /** The parts of the index that lists this sitemap. */
  readonly parts?: ComparedSitemaps | undefined;
  /** Those parts and the site's other sitemaps, in which a duplicate or a return link may be. */
  readonly compared?: ComparedSitemaps | undefined;
  /** The local files that an index or a robots.txt names, by the URL as written. */
  readonly children?: ReadonlyMap<string, NamedSitemap> | undefined;
  /** The sitemaps beside a robots.txt that no index lists. */
  readonly sitemapsBeside?: readonly SitemapBeside[] | undefined;
}

export interface PageAudit {
  readonly site: Site;
  /** Whether the sitemap is about this site. If not, it is only just begun, and the site serves to complete its URLs. */
  readonly isCompared: boolean;
  /** The `urlStyle` setting, or else the one that most of the sitemap's URLs have. */
  readonly style: FixedStyle;
  /** The indexable pages that no sitemap listed when the snapshot was made. */
  readonly unlisted: readonly Page[];
  /** Of a site's sitemaps, only one reports an unlisted page. */
  readonly takesNewPages: boolean;
  readonly entryFor: EntryMaker;
  /** The XML writer, which is slow to load and so comes only with pages to add. */
  readonly writer: typeof import('../sitemap/new-entry') | undefined;
}

export interface NamedSitemap extends LocalChild {
  /** What it lists, if it is an index. */
  readonly nested: readonly ListedEntry[] | undefined;
  /** The newest `lastmod` in it, if the index has dates to compare. */
  readonly newest: string | undefined;
  /** Set for a file that should be on this disk and is not. A `misplaced` one has a namesake beside the file that names it. */
  readonly fault: 'missing' | 'misplaced' | undefined;
  /** Where the file is served, if its URL lacks the base path that the site's pages have. */
  readonly correctUrl?: Url;
}

export interface SitemapBeside {
  readonly uri: Uri;
  /** Its public address, where that is known. */
  readonly url: Url | undefined;
}
