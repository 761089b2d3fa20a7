/**
 * A *gate* is a login or a consent page that a URL redirects to. Most frameworks find a URL's page before they ask who
 * the visitor is, so a URL that cannot exist gets an honest 404 there, and the redirect itself has to show what it is.
 */
import { decodeName } from '../../base/uri';
import { isPermanent } from '../pages/redirects';
import { parseUrl, splitAtQuery, type Url } from '../sitemap/url';
import { isSpellingOf } from './catch-all';
import type { PageAnswer } from './page-answer';
import type { Visit } from './visit';

export interface Gate {
  readonly url: Url;
  /** What shows it to be one. Worded to follow "which". */
  readonly sign: string;
}

export interface GatedSite {
  toPublic(url: Url): Url;
  /** Whether the home page has a password field too, as where every page has a form to sign in. */
  asksEverywhere(): Promise<boolean>;
}

export async function gateOf(first: Url, visit: Visit<PageAnswer>, site: GatedSite): Promise<Gate | undefined> {
  const { url, redirects, asksForPassword, indexability } = visit;
  if (url.origin === first.origin && isSpellingOf(first, url)) return undefined;
  if (redirects.some(({ to }) => holdsWayBack(to, first, site)))
    return { url, sign: 'is given an address to return to, as a login is' };
  // A login page that has moved asks for a password too.
  if (isPermanent(redirects)) return undefined;
  if (indexability?.kind === 'blocked') return { url, sign: 'is closed to crawlers' };
  return asksForPassword && !(await site.asksEverywhere()) ? { url, sign: 'asks for a password' } : undefined;
}

/** `/login?next=/orders` does. Another site's login may be given any address of this one to return to. */
function holdsWayBack(target: Url, first: Url, site: GatedSite): boolean {
  return [...new URLSearchParams(splitAtQuery(target.href)[1]).values()].some((value) => {
    const written = parseUrl(value.startsWith('/') ? first.origin + value : value);
    const back = written && site.toPublic(written);
    if (back?.origin !== first.origin) return false;
    return (
      decodeName(back.path) === decodeName(first.path) || (target.origin !== first.origin && !value.startsWith('/'))
    );
  });
}
