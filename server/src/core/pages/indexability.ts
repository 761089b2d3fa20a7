/** The one judgement of whether a search engine will index a page under its URL. */
import { formatNumber } from '../../base/words';
import { isSameAddress, type Url } from '../sitemap/url';
import { nonPageAt, type NonPage } from './not-a-page';
import { resolveLink, resolveUrl, type LinkSignal, type Noindex, type Page, type Redirect, type Signal } from './page';

export type Indexability = { readonly kind: 'indexable' } | NotIndexable;

export type NotIndexable =
  | { readonly kind: 'not-a-page'; readonly what: NonPage }
  | { readonly kind: 'redirect'; readonly signal: Redirect; readonly target: Url }
  | { readonly kind: 'noindex'; readonly signal: Noindex }
  | { readonly kind: 'canonical'; readonly signal: Signal; readonly target: Url }
  /** The line of robots.txt, from 0. */
  | { readonly kind: 'blocked'; readonly line: number };

export interface CrawlRules {
  blockingLine(url: Url): number | undefined;
}

const INDEXABLE = { kind: 'indexable' } as const;

/** The first cause alone counts: a redirect stub often says noindex and names its target as canonical too. */
export function indexabilityOf(page: Page, robots?: CrawlRules): Indexability {
  const { url, file, signals } = page;
  const { redirect, noindex, canonical } = signals;
  const what = nonPageAt(file ?? url.path);
  if (what) return { kind: 'not-a-page', what };

  const destination = redirect && elsewhere(page, redirect);
  if (redirect && destination) return { kind: 'redirect', signal: redirect, target: destination };
  if (noindex) return { kind: 'noindex', signal: noindex };
  const target = canonical && elsewhere(page, canonical);
  if (canonical && target) return { kind: 'canonical', signal: canonical, target };
  if (signals.isFragment) return { kind: 'not-a-page', what: 'empty or a fragment of HTML' };

  const line = robots?.blockingLine(url);
  return line === undefined ? INDEXABLE : { kind: 'blocked', line };
}

/** Worded to follow the page's name: "says noindex". */
export function reasonOf(indexability: NotIndexable, show = ({ href }: Url): string => href): string {
  switch (indexability.kind) {
    case 'not-a-page':
      return `is ${indexability.what}`;
    case 'redirect':
      return `redirects${indexability.signal.isPermanent ? '' : ' for now'} to ${show(indexability.target)}`;
    case 'noindex':
      return indexability.signal.expiredOn ? `expired on ${indexability.signal.expiredOn}` : 'says noindex';
    case 'canonical':
      return `has the canonical URL ${show(indexability.target)}`;
    case 'blocked':
      return `is blocked by line ${formatNumber(indexability.line + 1)} of robots.txt`;
  }
}

function elsewhere(page: Page, { href, from }: LinkSignal): Url | undefined {
  const target = from === 'tag' ? resolveLink(page, href) : resolveUrl(href, page.url);
  return target && !isSameAddress(target, page.url) ? target : undefined;
}
