/** What the live site says of each listed URL. */
import type { HttpClient } from '../../http/client';
import { pageAt, type LiveSite } from '../../http/live-site';
import { indexabilityOf } from '../../pages/indexability';
import { parseUrl, type Url } from '../../sitemap/url';
import { count, formatNumber } from '../../text/words';
import type { Task } from '../../workspace/task';
import type { LiveFindings } from './findings';

export interface UrlCounts {
  /** They led to a page. */
  served: number;
  /** robots.txt kept us from requesting them. */
  blocked: number;
}

/** `isOrphan` is asked of each page that can be indexed. */
export async function checkUrls(
  urls: readonly Url[],
  site: LiveSite,
  findings: LiveFindings,
  task: Task,
  isOrphan?: (url: Url) => boolean,
): Promise<UrlCounts> {
  const counts = { served: 0, blocked: 0 };
  let done = 0;
  await site.client.forEach(urls, async (url) => {
    const visit = await site.visit(withoutFragment(url));
    if (!findings.addTrouble(url, visit)) {
      const page = visit.redirects.length > 0 ? pageAt(url, visit) : undefined;
      const indexability = page ? indexabilityOf(page) : visit.indexability;
      counts[indexability?.kind === 'blocked' ? 'blocked' : 'served']++;
      if (indexability && indexability.kind !== 'indexable') {
        const target = 'target' in indexability ? indexability.target : undefined;
        const isTargetFit = target?.origin === url.origin && (await canBeListed(target, site));
        findings.add({ url, indexability, isTargetIndexable: isTargetFit });
      } else if (isOrphan?.(url)) {
        findings.add({ url, isOrphan: true });
      }
    }
    task.report(`${formatNumber(++done)} of ${count(urls.length, 'URL')}`, done / urls.length);
  });
  return counts;
}

/** A sitemap is no page: many are served with `noindex`, and rightly so. */
export async function checkSitemapUrls(
  urls: readonly Url[],
  client: HttpClient,
  findings: LiveFindings,
): Promise<void> {
  await client.forEach(urls, async (url) => {
    const visit = await client.visit(url, { maxBytes: 0, timeout: 30_000 });
    const page = findings.addTrouble(url, visit) ? undefined : pageAt(url, visit);
    const indexability = page && indexabilityOf(page);
    if (indexability?.kind === 'redirect') findings.add({ url, indexability });
  });
}

async function canBeListed(url: Url, site: LiveSite): Promise<boolean> {
  return (await site.request(url)).indexability?.kind === 'indexable';
}

function withoutFragment(url: Url): Url {
  return url.href.includes('#') ? (parseUrl(url.href.replace(/#.*/, '')) ?? url) : url;
}
