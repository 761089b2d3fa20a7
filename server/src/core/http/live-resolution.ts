/** What a running site says of a URL, in the kinds of answer that `Site.resolve` gives for a site on disk. */
import { quote } from '../../base/words';
import { reasonOf } from '../pages/indexability';
import type { Page } from '../pages/page';
import { isPermanent } from '../pages/redirects';
import type { Missing, Redirected, ServedPage, Unknown } from '../site/resolution';
import type { Url } from '../sitemap/url';
import type { Probe } from './catch-all';
import type { PageVisit } from './live-site';
import { failureOf, isGone } from './visit';

/** A PDF or an image is a `page` too, as its headers may keep it out of the index. */
export type LiveResolution = ServedPage | LiveRedirect | Missing | LiveUnknown;

/** `target` is at the end of all the redirects, and answered or was not requested. */
export interface LiveRedirect extends Redirected {
  /** The first URL, as a page that redirects. */
  readonly page: Page;
}

export interface LiveUnknown extends Unknown {
  /** `catch-all` is a gate, or what a URL that cannot exist gets too. Where that is an app's shell, it is `shell`. */
  readonly cause: 'failure' | 'catch-all' | 'shell' | 'robots.txt' | 'not requested';
}

export function resolutionOf(first: Url, visit: PageVisit): LiveResolution {
  const { url, status, redirects, page, indexability, catchAll, gate } = visit;
  const failure = failureOf(visit);
  if (failure !== undefined) {
    const isMissing = isGone(status) && (redirects.length === 0 || isPermanent(redirects));
    return isMissing ? { kind: 'missing', status, evidence: { reason: failure } } : unknown('failure', failure);
  }
  if (catchAll?.isShell && redirects.length === 0) return unknown('shell', SHELL);
  if (catchAll && !catchAll.isShell) return unknown('catch-all', catchAllReason(catchAll));
  if (gate) return unknown('catch-all', `redirects to ${quote(gate.url.origin + gate.url.path)}, which ${gate.sign}`);
  if (redirects.length > 0) {
    const statuses = redirects.flatMap((step) => step.status ?? []);
    const redirect = { from: 'status', href: url.href, statuses, isPermanent: isPermanent(redirects) } as const;
    return { kind: 'redirect', status: statuses[0], target: url, page: { url: first, signals: { redirect } } };
  }
  if (indexability?.kind === 'blocked') return unknown('robots.txt', reasonOf(indexability));
  return page ? { kind: 'page', page } : unknown('not requested', 'was not requested');
}

const SHELL = 'gets the empty shell of an app, as any URL does';

/** Worded to follow the URL that got it. */
export function catchAllReason({ description }: Probe): string {
  return `${description}, as does a URL that cannot exist`;
}

/** A clause on a probe that was answered in another way the second time. */
export function changeOf({ description }: Probe): string {
  return `the site changed its answers on the way, and a URL that cannot exist now ${description}`;
}

function unknown(cause: LiveUnknown['cause'], reason: string): LiveUnknown {
  return { kind: 'unknown', cause, evidence: { reason } };
}
