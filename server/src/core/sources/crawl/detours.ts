/**
 * Finds a wall that leaves a URL that cannot exist its 404, and asks for no password: an age check, or a maintenance
 * page. Several entries are then sent for now to one page, which is no page of the site.
 */
import { remember } from '../../../base/memo';
import { quote } from '../../../base/words';
import { isSpellingOf } from '../../http/catch-all';
import type { Visit } from '../../http/visit';
import { isPermanent } from '../../pages/redirects';
import type { Url } from '../../sitemap/url';

export class Detours {
  /** By an entry's key, where it was sent. */
  private readonly places = new Map<string, Url>();
  /** By the key of a place, the entries that were sent there. */
  private readonly sent = new Map<string, Set<string>>();

  /** `isOfSite` tells whether a page links to a URL, or a sitemap lists it. */
  constructor(private readonly isOfSite: (url: Url) => boolean) {}

  note(entry: Url, visit: Visit): void {
    const place = detourOf(entry, visit);
    if (!place) return;
    this.places.set(entry.key, place);
    remember(this.sent, place.key, () => new Set<string>()).add(entry.key);
  }

  isWall(url: Url): boolean {
    return (this.sent.get(url.key)?.size ?? 0) > 1 && !this.isOfSite(url);
  }

  /** Worded to follow the entry's URL. */
  whyBehindWall({ key }: Url): string | undefined {
    const place = this.places.get(key);
    if (!place || !this.isWall(place)) return undefined;
    return `redirects for now to ${quote(place.href)}, as other entries do, and no page links there`;
  }
}

/** Where a URL is sent for now, unless that is only another spelling of it. */
export function detourOf(first: Url, { url, redirects }: Visit): Url | undefined {
  return redirects.length > 0 && !isPermanent(redirects) && !isSpellingOf(first, url) ? url : undefined;
}
