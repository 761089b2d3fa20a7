/** A source's pages, and which of them belong in a sitemap. */
import type { Task } from '../../../base/task';
import { w3cInstant } from '../../../base/w3c-date';
import { formatNumber } from '../../../base/words';
import { indexabilityOf, reasonOf, type NotIndexable } from '../../pages/indexability';
import type { Page, PageSignals } from '../../pages/page';
import { pageMatcher, type PageMatcher } from '../../site/globs';
import type { Robots } from '../../site/robots';
import type { LocatedSite } from '../../site/located-site';
import { FirstEntries } from '../../sitemap/first-entries';
import { MAX_URL_LENGTH } from '../../sitemap/protocol';
import { isSameAddress, parseUrl, type Url } from '../../sitemap/url';
import type { Absence, Explained, PageSource } from '../../sources/page-source';
import { Tally } from '../../text/tally';
import { pacer } from '../../workspace/turns';

/** Why a page gets no entry. */
export type Exclusion =
  | NotIndexable
  | { readonly kind: 'excluded' }
  | { readonly kind: 'too-long' }
  | { readonly kind: 'private'; readonly reason: string };

/** Looking at the clock takes nearly as long as judging a page. */
const PAGES_PER_STEP = 256;

export class Inventory {
  readonly leftOut: Explained[] = [];
  /** How many pages name each URL as their canonical one, in place of their own. */
  readonly canonicalTargets = new Tally<string>();
  private readonly excluded = new Set<Page>();
  private recentPlace = -1;

  private constructor(
    /** Each once, in the source's order. */
    private readonly pages: readonly Page[],
    private readonly byKey: FirstEntries<Url>,
    private readonly source: PageSource,
    private readonly robots: Robots | undefined,
    private readonly isExcluded: PageMatcher,
    private readonly task: Task,
  ) {}

  static async take(source: PageSource, site: LocatedSite, robots: Robots | undefined, task: Task): Promise<Inventory> {
    const pages: Page[] = [];
    for await (const batch of source.pages(task)) for (const page of batch) pages.push(page);
    const inventory = new Inventory(
      pages,
      eachOnce(pages),
      source,
      robots,
      pageMatcher(site.settings.exclude, site),
      task,
    );
    const exclusions: [Page, Exclusion][] = [];
    const pause = pacer(() => task.signal.throwIfAborted());
    for (let start = 0; start < pages.length; start += PAGES_PER_STEP) {
      for (const page of pages.slice(start, start + PAGES_PER_STEP)) {
        const exclusion = inventory.exclusionOf(page);
        if (exclusion) exclusions.push([page, exclusion]);
      }
      await pause();
    }
    exclusions.sort((a, b) => (a[0].url.key < b[0].url.key ? -1 : 1));
    for (const [page, exclusion] of exclusions) inventory.leaveOut(page, exclusion);
    return inventory;
  }

  get chosenCount(): number {
    return this.pages.length - this.excluded.size;
  }

  /** The pages that belong in the sitemap and pass the test, in the order of their URLs. An update sorts only its few. */
  chosen(test: (page: Page) => boolean = () => true): Page[] {
    const pages = this.pages.filter((page) => !this.excluded.has(page) && test(page));
    return pages.sort((a, b) => (a.url.href < b.url.href ? -1 : 1));
  }

  exclusionOf(page: Page): Exclusion | undefined {
    const isExcluded = this.isExcluded(page);
    if (isExcluded) return { kind: 'excluded' };
    const verdict = indexabilityOf(page, this.robots);
    if (verdict.kind !== 'indexable') return verdict;
    // An exception in `exclude` brings back a private route.
    if (isExcluded === undefined && page.route?.whyPrivate) return { kind: 'private', reason: page.route.whyPrivate };
    return page.url.href.length > MAX_URL_LENGTH ? { kind: 'too-long' } : undefined;
  }

  /** `leftOut`, less the pages whose entries stay all the same. */
  leftOutBeside(listed: readonly (Page | undefined)[]): Explained[] {
    if (this.excluded.size === 0) return this.leftOut;
    const kept = listed.filter((page): page is Page => page !== undefined && this.excluded.has(page));
    const subjects = new Set(kept.map(subjectOf));
    return this.leftOut.filter(({ subject }) => !subjects.has(subject));
  }

  /** The patterns of `exclude` that match no page, nor any URL that the source has left out by itself. */
  unmatchedExclusions(): string[] {
    for (const { subject } of this.isExcluded.unmatched().length > 0 ? this.source.remarks.leftOut : []) {
      const url = parseUrl(subject);
      if (url) this.isExcluded({ url, signals: {} });
    }
    return this.isExcluded.unmatched();
  }

  /** What each URL leads to. The source is asked only about those that it has not given. */
  async find(urls: readonly Url[]): Promise<(Page | Absence)[]> {
    const given = (url: Url): Page | undefined => {
      const page = this.pageAt(url);
      return page && isSameAddress(page.url, url) ? page : undefined;
    };
    const answers = await this.source.lookUp(
      urls.filter((url) => !given(url)),
      this.task,
    );
    let next = 0;
    return urls.map((url) => {
      const answer = given(url) ?? (answers[next++] as Page | Absence);
      // `/a/index.html` is the page that the source has as `/a/`.
      return 'absence' in answer ? (this.pageAt(url) ?? answer) : answer;
    });
  }

  /** The page that belongs in the sitemap at just this URL, as is the case for nearly every entry. */
  chosenAt(href: string): Page | undefined {
    const page = this.pages[this.placeOf(href)];
    return page && page.url.href === page.url.key && !this.excluded.has(page) ? page : undefined;
  }

  isChosen(page: Page): boolean {
    return this.pageAt(page.url) === page && !this.excluded.has(page);
  }

  /** Tells whether one of the inventory's pages is among these, at any of its URLs. */
  membershipIn(pages: Iterable<Page | undefined>): (page: Page) => boolean {
    const sources = new Set<string>();
    const isAtPlace = new Uint8Array(this.pages.length);
    const sourceOf = (page: Page | undefined): string | undefined => page?.file ?? page?.route?.path;
    for (const page of pages) {
      const source = sourceOf(page);
      if (source !== undefined) sources.add(source);
      else if (page) isAtPlace[this.placeOf(page.url.key)] = 1;
    }
    const hasPlaces = isAtPlace.includes(1);
    return (page) => {
      const source = sourceOf(page);
      return source === undefined ? hasPlaces && isAtPlace[this.placeOf(page.url.key)] === 1 : sources.has(source);
    };
  }

  private pageAt({ key }: Url): Page | undefined {
    return this.pages[this.placeOf(key)];
  }

  /** -1 if no page has the key. Many lookups come in the source's order, so the place after the last one found is tried first. */
  private placeOf(key: string): number {
    if (this.pages[this.recentPlace + 1]?.url.key === key) return ++this.recentPlace;
    const place = this.byKey.placeOf(key);
    if (place >= 0) this.recentPlace = place;
    return place;
  }

  private leaveOut(page: Page, exclusion: Exclusion): void {
    this.excluded.add(page);
    this.leftOut.push({ subject: subjectOf(page), reason: reasonFor(exclusion) });
    if (exclusion.kind === 'canonical') this.canonicalTargets.add(exclusion.target.key);
  }
}

/** Leaves only the first page with each key, and gives the table of their places. */
function eachOnce(pages: Page[]): FirstEntries<Url> {
  const byKey = new FirstEntries({ length: pages.length, at: (place) => pages[place]?.url });
  let length = 0;
  for (const page of pages) {
    pages[length] = page;
    if (byKey.add(length)) length++;
    else {
      const place = byKey.placeOf(page.url.key);
      pages[place] = completed(pages[place] as Page, page.signals);
    }
  }
  pages.length = length;
  return byKey;
}

/** Merges a second source's values for a page. The first source wins, but a later date replaces one that is not from a file. */
function completed(page: Page, more: PageSignals): Page {
  const { modified = more.modified, changefreq = more.changefreq, priority = more.priority } = page.signals;
  const isLater = page.file === undefined && w3cInstant(more.modified ?? '') > w3cInstant(modified ?? '');
  const { modified: date, mayBeCreationDate } = isLater || !page.signals.modified ? more : page.signals;
  return { ...page, signals: { ...page.signals, modified: date, mayBeCreationDate, changefreq, priority } };
}

export function reasonFor(exclusion: Exclusion): string {
  if (exclusion.kind === 'excluded') return 'matches the exclude setting';
  if (exclusion.kind === 'private') return exclusion.reason;
  return exclusion.kind === 'too-long'
    ? `has a URL of over ${formatNumber(MAX_URL_LENGTH)} characters`
    : reasonOf(exclusion);
}

function subjectOf({ file, url }: Page): string {
  return file ?? url.href;
}
