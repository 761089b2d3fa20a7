/** Series of URLs that a program can go on making for ever: the pages, orders and filters of a list, and calendars. */

import { remember } from '../../../base/memo';
import { hashOf } from '../../../base/strings';
import { wordsOf, type Content } from '../../pages/content';
import type { Url } from '../../sitemap/url';
import { haveSameTitle, titleOf, type Link } from './link';
import {
  hasQuery,
  isCounted,
  isScript,
  namedPageOf,
  roleOfQuery,
  rolesOf,
  seriesOfPath,
  type QueryRole,
} from './url-shapes';

/** `counted`: its paths count dates or pages. */
type SeriesKind = QueryRole | 'counted';

/** How many pages in a row may show nothing new. The likelier the pages are to be real, the more. */
const MAX_WITH_NOTHING_NEW: Readonly<Record<SeriesKind, number>> = {
  arranging: 50,
  paging: 100,
  unknown: 200,
  counted: 200,
  naming: 5000,
};

class Series {
  /** How many of its latest pages, in a row, led to no new page and had no new words. */
  pagesWithNothingNew = 0;
  isCut = false;
  /** The pages outside the series that it links to. */
  readonly exits = new Set<Link>();
  /** A hash of each title and passage that its pages have had. */
  readonly wordings = new Set<number>();

  constructor(readonly kind: SeriesKind) {}
}

/** A series is followed for as long as it leads to other pages or says something new. */
export class EndlessSeries {
  private readonly byName = new Map<string, Series>();
  private readonly byLink = new Map<Link, Series | undefined>();
  private readonly withSomethingNew = new Set<Link>();

  /** Whether to request the link, now that its turn has come. */
  admits(link: Link): boolean {
    const series = this.seriesOf(link);
    if (!series || series.pagesWithNothingNew < MAX_WITH_NOTHING_NEW[series.kind]) return true;
    // A list's filters must not end the series before its later pages are read.
    const { url, from } = link;
    if (from && rolesOf(url).includes('paging') && (this.withSomethingNew.has(from) || !hasQuery(from.url)))
      return true;
    if (series.kind !== 'arranging' && !this.isLinkedFromWithin(link, series)) return true;
    series.isCut = true;
    return false;
  }

  note(link: Link, targets: readonly Link[], read: () => Content): void {
    const series = this.seriesOf(link);
    if (!series) return;
    const known = series.exits.size;
    for (const target of targets) {
      const other = this.seriesOf(target);
      if (!other || (other.kind === 'naming' && other !== series)) series.exits.add(target);
    }
    const isInner = this.isLinkedFromWithin(link, series);
    const hasNewExit = series.exits.size > known;
    const isNew = !hasNewExit && (isInner ? this.saysSomethingNew(link, series, read) : isWanted(link, series));
    if (hasNewExit || (isNew && series.kind === 'naming')) this.withSomethingNew.add(link);
    series.pagesWithNothingNew = hasNewExit || isNew ? 0 : series.pagesWithNothingNew + 1;
  }

  /** Whether the page is one of those that led nowhere, in a series that had no end. */
  holds(link: Link): boolean {
    const series = this.seriesOf(link);
    return (
      series?.isCut === true &&
      this.isLinkedFromWithin(link, series) &&
      (series.kind === 'arranging' || !this.withSomethingNew.has(link))
    );
  }

  private saysSomethingNew(link: Link, { kind, wordings }: Series, read: () => Content): boolean {
    const { url, from } = link;
    const mayBeFilter = rolesOf(url).length > 2 || (!isScript(url) && from && haveSameTitle(link, from));
    if (kind === 'paging' || kind === 'arranging' || (kind === 'unknown' && mayBeFilter)) return false;
    // The empty pages of a series differ only in their numbers, and in the names of days and months.
    const { heading = '', passages, images } = read();
    const known = wordings.size;
    for (const text of [`${titleOf(link) ?? ''} ${heading}`, ...passages]) wordings.add(hashOf(wordsOf(text)));
    for (const image of images) wordings.add(hashOf(image));
    return wordings.size > known;
  }

  private isLinkedFromWithin({ url, from }: Link, series: Series): boolean {
    if (!from) return false;
    if (series.kind === 'counted') return this.seriesOf(from) === series;
    return from.url.path === url.path && (series.kind === 'arranging' || hasQuery(from.url));
  }

  private seriesOf(link: Link): Series | undefined {
    return remember(this.byLink, link, ({ url }) => {
      const kind = kindOf(url);
      return kind && remember(this.byName, `${kind} ${seriesNameOf(url, kind)}`, () => new Series(kind));
    });
  }
}

/** Another page's link vouches for a URL, unless it only arranges a list and does not claim to be a page. */
function isWanted({ answer }: Link, { kind }: Series): boolean {
  return (
    kind !== 'arranging' || (answer?.indexability?.kind === 'indexable' && answer.page?.signals.canonical !== undefined)
  );
}

function kindOf(url: Url): SeriesKind | undefined {
  if (hasQuery(url)) return roleOfQuery(url);
  return isCounted(url) ? 'counted' : undefined;
}

/** What the URLs of one series share. */
function seriesNameOf(url: Url, kind: SeriesKind): string {
  if (kind === 'counted') return seriesOfPath(url);
  return kind === 'naming' ? url.path : namedPageOf(url).href;
}
