import type { Http, HttpResponse } from '../../ports/http';
import type { Task } from '../../ports/task';
import type { LiveResult, LiveResults } from '../../site/live';
import { resolveLink } from '../../site/page';
import { readPage } from '../../site/page-reader';
import type { EntryFacts } from '../../sitemap/facts';
import { parseUrl, type Url } from '../../sitemap/url';
import { count, formatNumber, list } from '../../text/words';
import { Findings } from './findings';
import { canonicalLinkIn, headerSaysNoindex } from './headers';
import { hostOf, resolveHeaderLink, Visitor, type Visit, type Wish } from './visitor';

const REQUESTS_AT_ONCE = 4;
const MAX_HOSTS_SHOWN = 10;
const PAGE: Wish = { maxBytes: 2 ** 20, bodyType: /html|^$/i, timeout: 15_000 };

/** The URLs that an online check is going to request, each once. */
export class Itinerary {
  private readonly byHref = new Map<string, Url>();
  readonly origins = new Set<string>();

  get urls(): Url[] {
    return [...this.byHref.values()];
  }

  /** "1,200 URLs on shop.test and cdn.shop.test". */
  get summary(): string {
    const hosts = [...new Set(Array.from(this.origins, hostOf))];
    const others = hosts.splice(MAX_HOSTS_SHOWN).length;
    if (others > 0) hosts.push(count(others, 'other host'));
    return `${count(this.byHref.size, 'URL')} on ${list(hosts, 'and')}`;
  }

  add(entries: Iterable<Pick<EntryFacts, 'loc'>>): this {
    for (const { loc = '' } of entries) {
      const url = parseUrl(loc);
      if (!url) continue;
      this.byHref.set(url.href, url);
      this.origins.add(url.origin);
    }
    return this;
  }
}

/**
 * Requests each URL, a few at a time. `namedOrigins` are those that the user chose, which alone may be private:
 * all in a file of their own, but for a fetched sitemap only the address that they gave.
 */
export async function checkUrls(
  urls: readonly Url[],
  namedOrigins: Iterable<string>,
  http: Http,
  task: Task,
): Promise<LiveResults> {
  const visitor = new Visitor(http, namedOrigins, task.signal);
  const findings = new Findings();
  const queue = urls.values();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const url of queue) {
      if (!findings.hasGivenUpOn(url)) {
        const visit = await visitor.visit(url, PAGE);
        const response = findings.admit(url, visit);
        const faults = response && faultsOf(visit, response);
        if (faults) findings.add({ url, ...faults });
      }
      task.report(`${formatNumber(++done)} of ${count(urls.length, 'URL')}`, done / urls.length);
    }
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
  return findings.results;
}

function faultsOf(
  { url, redirectStatus }: Visit,
  { headers, body }: HttpResponse,
): Omit<LiveResult, 'url'> | undefined {
  if (redirectStatus !== undefined) return { redirect: { status: redirectStatus, to: url } };
  const page = readPage(body, { charset: /charset="?([\w-]+)/i.exec(headers['content-type']?.[0] ?? '')?.[1] });
  const ownKey = url.key.replace(/#.*/, '');

  const refresh = page.redirect && resolveLink(page, page.redirect.href, url.href);
  if (refresh && refresh.key !== ownKey) return { redirect: { status: undefined, to: refresh } };

  const noindex = headerSaysNoindex(headers) ? 'header' : page.noindex && 'tag';
  const inHeader = canonicalLinkIn(headers);
  const canonical = [
    page.canonical && resolveLink(page, page.canonical.href, url.href),
    inHeader === undefined ? undefined : resolveHeaderLink(inHeader, url.href),
  ].find((target) => target && target.key !== ownKey);
  return noindex || canonical ? { noindex, canonical } : undefined;
}
