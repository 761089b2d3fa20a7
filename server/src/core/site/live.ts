import type { Uri } from '../../base/uri';
import type { NotIndexable } from '../pages/indexability';
import type { EntryFacts, FileFacts } from '../sitemap/facts';
import { parseUrl, type Url } from '../sitemap/url';
import type { Evidence } from './resolution';
import type { PageAudit } from './snapshot';

/** What is amiss with one URL on the live site. No text here holds a control character. */
export interface LiveResult {
  readonly url: Url;
  /** The page could not be had, at the URL or at the end of its redirects. */
  readonly failure?: {
    /** Completes a sentence about the URL: "answers 404 Not Found". */
    readonly reason: string;
    /** The status of the last answer, if there was one. */
    readonly status: number | undefined;
  };
  /** It gets what a URL that cannot exist gets. Completes a sentence about the URL. */
  readonly catchAll?: string;
  /** Why the page cannot be indexed. It is absent where `failure` or `catchAll` is set. */
  readonly indexability?: NotIndexable;
  /** Whether the page that it redirects to, or names as canonical, was seen to be indexable. */
  readonly isTargetIndexable?: boolean;
  /** A whole crawl found no link to it. */
  readonly isOrphan?: boolean;
  /** The URL is an index's child, and an index itself. */
  readonly isIndex?: boolean;
}

/** What is amiss with an image, a video or a stylesheet. */
export interface LiveFile extends Pick<LiveResult, 'failure'> {
  /** The line of the live robots.txt that blocks the file, counted from zero. */
  readonly blockingLine?: number;
}

/** What an online check found. It is kept by URL and not by place, so it follows edits. */
export interface LiveResults {
  /** Only the URLs with something amiss. */
  readonly pages: readonly LiveResult[];
  /** By its key, each page that the check was about: `true` if the site's answer was judged, or why not. */
  readonly checked: ReadonlyMap<string, true | Evidence>;
  /** By `href`, only the files with something amiss. */
  readonly files?: ReadonlyMap<string, LiveFile>;
  /** By origin, the hosts that were given up on. */
  readonly unreachable: ReadonlyMap<string, UnreachableHost>;
  /** After a crawl: the pages that no sitemap lists, the file that reports them, and the writer for its fix. */
  readonly unlisted?:
    { readonly urls: readonly Url[]; readonly uri: Uri; readonly writer: PageAudit['writer'] } | undefined;
}

export interface UnreachableHost {
  /** The request that showed it. */
  readonly url: Url;
  /** A clause: "the connection is refused". */
  readonly cause: string;
  /** The `href` of each URL that was left unchecked. */
  readonly skipped: ReadonlySet<string>;
}

/** Each entry that still has a URL with something amiss. */
export function* liveEntries(file: {
  readonly live?: LiveResults | undefined;
  readonly facts: FileFacts;
}): Generator<[EntryFacts, LiveResult], void> {
  for (const result of file.live?.pages ?? []) {
    for (const entry of file.facts.entriesWith(result.url.key)) {
      // `/a/index.html` shares its key with `/a/`, to which it may well redirect.
      if (entry.loc === result.url.href || parseUrl(entry.loc ?? '')?.href === result.url.href) yield [entry, result];
    }
  }
}
