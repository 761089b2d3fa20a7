/** What a crawl tells the user beside its pages: what it left out, which links are broken, and why it is incomplete. */

import { UserError } from '../../../base/errors';
import { count, megabytes, quote, someOf } from '../../../base/words';
import { catchAllReason } from '../../http/live-resolution';
import type { LiveSite, PageVisit } from '../../http/live-site';
import { MAX_PAGE_BYTES } from '../../http/page-answer';
import { failureOf } from '../../http/visit';
import { reasonOf } from '../../pages/indexability';
import type { Url } from '../../sitemap/url';
import type { Explained, Remarks } from '../page-source';
import type { Crawler } from './crawler';
import type { Link } from './link';

const MAX_BROKEN_LINKS_NAMED = 5;

export class CrawlRemarks implements Remarks {
  readonly leftOut: Explained[] = [];
  readonly hasLostManyPages = false;
  mayServeRobots = true;
  /** A clause on how the site's answers changed during the crawl, if they did. */
  change: string | undefined;

  /** What kept pages from being read: by URL, a reason that is worded to follow it. */
  private readonly failures = new Map<string, string>();
  private readonly broken: string[] = [];
  private readonly linkWarnings: string[] = [];
  private readonly trapNotes: string[] = [];

  constructor(
    private readonly crawler: Crawler,
    private readonly maxPages: number,
    private readonly nameOption: (key: string) => string,
  ) {}

  get isCutShort(): boolean {
    return this.whyIncomplete.length > 0;
  }

  get warnings(): string[] {
    return [...this.linkWarnings, ...this.whyIncomplete];
  }

  get notes(): string[] {
    return [this.brokenLinks ?? [], this.trapNotes].flat();
  }

  /** A sentence on the links that lead to no page. Behind a wall that went up on the way, they may all be sound. */
  get brokenLinks(): string | undefined {
    const { broken, change } = this;
    if (broken.length === 0 || change) return undefined;
    const named = someOf(broken.toSorted(), MAX_BROKEN_LINKS_NAMED);
    return `${count(broken.length, 'link leads', 'links lead')} to no page: ${named}.`;
  }

  get whyIncomplete(): string[] {
    const { failures, crawler, change } = this;
    const [first] = failures;
    const others = failures.size > 1 ? ` ${count(failures.size - 1, 'other URL')} failed too.` : '';
    const limit = `it stopped at the limit of ${count(this.maxPages, 'page')}. ${this.nameOption('maxPages')} raises it.`;
    return [
      change && `${change}, so no entry is dropped or moved.`,
      first && `${quote(first[0])} ${first[1]}.${others}`,
      crawler.hasReachedLimit && limit,
    ].flatMap((cause) => (cause ? `The crawl is incomplete: ${cause}` : []));
  }

  private lockedOut(cause: string): UserError {
    return new UserError(`${cause}. ${this.nameOption('header')} can give a password or a token.`, 'header');
  }

  addFailure({ href }: Url, reason: string): void {
    this.failures.set(href, reason);
  }

  addBrokenLink({ href }: Url, page: Url): void {
    this.broken.push(`${href} (on ${page.href})`);
  }

  /** Once all links are followed. `read` are those that gave an HTML page. */
  noteLinks(read: readonly Link[]): void {
    const { links, refused, cut } = this.crawler;
    const [only] = read;
    if (only && read.length === 1 && [...links.values()].every(({ from }) => from !== only)) {
      this.linkWarnings.push(
        only.answer?.page?.signals.nofollow
          ? `${only.url.href} says nofollow, so none of its links was followed.`
          : `${only.url.href} has no links to other pages of the site. If scripts draw them, a crawl cannot see them: give a table of the URLs.`,
      );
    }
    const locked = [...links.values()].filter(({ answer }) => isLocked(answer?.status));
    if (locked[0]) {
      const example = quote(locked[0].url.href);
      this.linkWarnings.push(`The server refused access to ${count(locked.length, 'linked URL')}, such as ${example}.`);
    }
    for (const { url } of cut)
      this.addFailure(url, `is over ${megabytes(MAX_PAGE_BYTES)} MB, and its later links were not read`);
    const trap = refused[0] ?? read.find((link) => this.crawler.isInTrap(link));
    if (trap)
      this.trapNotes.push(
        `Stopped following links that led only to more of their kind, such as ${quote(trap.url.href)}.`,
      );
  }

  /** For a site that sends its start and its other pages to one `place`. */
  whyClosed(start: Url, place: Url, site: LiveSite): UserError {
    const cause = `${site.client.toServed(start).href} redirects for now to ${quote(place.href)}, as does another listed page`;
    return this.lockedOut(`${cause}, so the site may be closed`);
  }

  /** For a crawl that got no further than its start, of which this is the `visit`. */
  whyNotStarted(start: Url, visit: PageVisit, site: LiveSite): UserError {
    const { url, status, indexability, catchAll } = visit;
    const subject = site.client.toServed(start).href;
    if (catchAll) return this.lockedOut(`${subject} ${catchAllReason(catchAll)}, so the site may be closed`);
    if (indexability?.kind === 'blocked') {
      const cause = `${site.client.toServed(url).href} ${reasonOf(indexability)}`;
      return new UserError(`${cause}, so nothing can be crawled.`, 'ignoreRobots');
    }
    if (!this.crawler.isWithin(url)) {
      return new UserError(
        `${subject} redirects to ${url.href}, which is outside it. Crawl that address, if it is the site.`,
      );
    }
    const cause = failureOf(visit) ?? 'is no HTML page, so a crawl cannot start there';
    return isLocked(status) ? this.lockedOut(`${subject} ${cause}`) : new UserError(`${subject} ${cause}.`);
  }
}

function isLocked(status: number | undefined): boolean {
  return status === 401 || status === 403;
}
