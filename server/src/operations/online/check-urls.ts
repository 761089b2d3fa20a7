import type { Http, HttpResponse } from '../../ports/http';
import type { Task } from '../../ports/task';
import type { LiveResult, LiveResults } from '../../site/live';
import { resolveLink } from '../../site/page';
import { readPage } from '../../site/page-reader';
import type { Url } from '../../sitemap/url';
import { count, formatNumber } from '../../text/words';
import { Findings } from './findings';
import { canonicalLinkIn, headerSaysNoindex } from './headers';
import type { Itinerary } from './itinerary';
import { resolveHeaderLink, Visitor, type Visit, type Wish } from './visitor';

type Faults = Omit<LiveResult, 'url'>;

const REQUESTS_AT_ONCE = 4;
const PAGE: Wish = { maxBytes: 2 ** 20, bodyType: /html|^$/i, timeout: 15_000 };

/** Requests each URL, a few at a time. */
export async function checkUrls({ stops, namedOrigins }: Itinerary, http: Http, task: Task): Promise<LiveResults> {
  const visitor = new Visitor(http, namedOrigins, task.signal);
  const findings = new Findings();
  const queue = stops.values();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const { url, isPage } of queue) {
      if (!findings.hasGivenUpOn(url)) {
        const visit = await visitor.visit(url, PAGE);
        const response = findings.admit(url, visit);
        const faults = response && (redirectOf(visit) ?? (isPage ? faultsOf(url, response) : undefined));
        if (faults) findings.add({ url, ...faults });
      }
      task.report(`${formatNumber(++done)} of ${count(stops.size, 'URL')}`, done / stops.size);
    }
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
  return findings.results;
}

function redirectOf({ url, redirectStatus: status }: Visit): Faults | undefined {
  return status === undefined ? undefined : { redirect: { status, to: url } };
}

function faultsOf(url: Url, { headers, body }: HttpResponse): Faults | undefined {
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
