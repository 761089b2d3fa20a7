/** Where Generate gets a site's pages. Judging, reconciling, dating and writing them is the same for every source. */
import type { Task } from '../../base/task';
import type { Page } from '../pages/page';
import type { Evidence } from '../site/resolution';
import type { Url } from '../sitemap/url';

export interface PageSource {
  /** In batches, each at the URL under which it would be listed. Those that cannot be indexed come too. */
  pages(task: Task): AsyncIterable<readonly Page[]> | Iterable<readonly Page[]>;
  /** The URL among them of the page that another source names in its own way, as `/a` for `/a.html`. */
  spellingOf?(url: Url): Url | undefined;
  /** What each listed URL that was not among them leads to, in the same order. */
  lookUp(urls: readonly Url[], task: Task): Promise<(Page | Absence)[]>;
  /** Why some pages have no date, as a clause. */
  whyUndated?(): string | undefined;
  /** Complete once the pages and the lookups are. */
  readonly remarks: Remarks;
}

export interface Absence {
  /** `gone` drops the entry, `doubtful` drops it only with consent, and `unknown` keeps it. */
  readonly absence: 'gone' | 'doubtful' | 'unknown';
  /** Worded to follow the URL: "has no file". For `unknown`, empty unless something went wrong. */
  readonly reason: string;
  /** For `unknown`: why the site's files cannot tell what the URL gets. */
  readonly evidence?: Evidence;
  /** The URL of the page that its file has become. The entry moves there, unless that page is listed or left out. */
  readonly movedTo?: Url | undefined;
}

export interface Remarks {
  /** What gives no page at all, such as a folder that cannot be read or a row without a URL. */
  readonly leftOut: Explained[];
  readonly warnings: string[];
  readonly notes: string[];
  /** So many listed pages are gone that the source is more likely at fault. `--check` then fails. */
  hasLostManyPages: boolean;
  /** A failure or a limit kept pages from being read: what was found is written, and the run fails. */
  isCutShort: boolean;
  /** A running site may have a robots.txt that a program makes, which a new file would hide. */
  mayServeRobots: boolean;
}

/** A file, a folder or a URL, with a reason that is worded to follow it. */
export interface Explained {
  readonly subject: string;
  readonly reason: string;
}

export function noRemarks(): Remarks {
  return { leftOut: [], warnings: [], notes: [], hasLostManyPages: false, isCutShort: false, mayServeRobots: false };
}

/** The one guard against a source that is at fault: a write does not drop or move this many entries unasked. */
export function isMuchOfSitemap(changed: number, all: number): boolean {
  return 2 * changed > all || (changed > 10 && 5 * changed > all);
}
