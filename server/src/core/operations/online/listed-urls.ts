/** What an online check is about. */
import { hasWebScheme } from '../../../base/address';
import type { Uri } from '../../../base/uri';
import type { SitemapDocument } from '../../check/document';
import type { TypedAddress } from '../../http/address';
import { stylesheetIn } from '../../rules/site/linked-files';
import type { Settings } from '../../settings/settings';
import type { SiteSnapshot } from '../../site/snapshot';
import { filesIn, type LinkedFile } from '../../sitemap/linked-files';
import { parseUrl, type Url } from '../../sitemap/url';

/** The URLs of one sitemap or index. */
export interface UrlList {
  readonly uri: Uri;
  readonly isIndex: boolean;
  readonly urls: readonly Url[];
  /** A file of the user's own names its hosts, which may then be private. A fetched one does not. */
  readonly isFetched: boolean;
}

export interface OnlineSubject {
  readonly lists: readonly UrlList[];
  /** The images, videos and stylesheets of those lists. */
  readonly files: readonly LinkedFile[];
  /** The parts of an index that are not on disk, by `href`. */
  readonly absent: ReadonlySet<string>;
  readonly settings: Settings;
  /** What the user typed to fetch the lists, which may hold a password. */
  readonly typed?: TypedAddress | undefined;
  /** The keys that the site's other local sitemaps list. */
  readonly listedBeside?: (() => Promise<Iterable<string>>) | undefined;
}

export function urlListOf({ uri, kind, entries }: SitemapDocument): UrlList {
  const urls = kind === 'template' ? [] : entries.flatMap(({ loc = '' }) => parseUrl(loc) ?? []);
  return { uri, isIndex: kind === 'index', urls, isFetched: hasWebScheme(uri) };
}

/** `site` is the one around a local sitemap, which tells its address. */
export function filesOf(document: SitemapDocument, site?: SiteSnapshot): LinkedFile[] {
  const { uri, root, entries } = document;
  const media = entries.flatMap(({ start, hasFiles }) => (hasFiles ? filesIn(document.parsedBlockAt(start)) : []));
  return [stylesheetIn({ uri, root, entries, site }) ?? [], media].flat();
}

export function distinctUrls(urls: readonly Url[]): Url[] {
  return [...new Map(urls.map((url) => [url.href, url])).values()];
}
