/** What the live site says of each listed URL. */
import type { Task } from '../../../base/task';
import { count, formatNumber } from '../../../base/words';
import type { HttpClient } from '../../http/client';
import { resolutionOf } from '../../http/live-resolution';
import type { LiveSite } from '../../http/live-site';
import { indexabilityOf } from '../../pages/indexability';
import type { Gap } from '../../site/coverage';
import type { Evidence } from '../../site/resolution';
import { parseUrl, type Url } from '../../sitemap/url';
import type { LiveFindings } from './findings';

export interface UrlCounts {
  /** How many URLs the server sent a status for, of any kind. */
  answered: number;
  /** How many led to a page. */
  served: number;
  /** How many robots.txt kept us from requesting. */
  blocked: number;
  /** The URLs whose answer shows nothing about them, such as a login page. */
  readonly undecided: Gap[];
}

const SHELL: Evidence = {
  reason: 'may be drawn by scripts, as the site sends one empty shell for any URL',
  remedy: 'Check the sitemap in the project’s source, where its routes can be read.',
};
const LONE_HOME_PAGE: Evidence = { reason: 'may be a maintenance page, as the site sends that page for any URL' };
const CHANGED: Evidence = {
  reason: 'cannot be judged, as the site changed its answers during the check',
  remedy: 'Check again when it is back to normal.',
};
const BLOCKED: Evidence = { reason: 'cannot be requested, as robots.txt forbids it' };

/** `isOrphan` is asked of each page that can be indexed. */
export async function checkUrls(
  urls: readonly Url[],
  site: LiveSite,
  findings: LiveFindings,
  task: Task,
  isOrphan?: (url: Url) => boolean,
): Promise<UrlCounts> {
  let done = 0;
  await site.client.forEach(urls, async (url) => {
    await site.visit(withoutFragment(url));
    task.report(`${formatNumber(++done)} of ${count(urls.length, 'URL')}`, done / urls.length);
  });
  // The site may have put up a login or a maintenance page meanwhile, so no answer is judged before that is known.
  await site.probeAgain();

  const counts: UrlCounts = { answered: 0, served: 0, blocked: 0, undecided: [] };
  const leaveUndecided = (url: Url, evidence: Evidence): void => {
    counts.undecided.push({ size: 1, evidence });
    findings.setUnchecked(url, evidence);
  };
  await site.client.forEach(urls, async (url) => {
    const visit = await site.visit(withoutFragment(url));
    const resolution = resolutionOf(url, visit);
    findings.setChecked(url);
    if (visit.status !== undefined || visit.redirects.length > 0) counts.answered++;
    if (findings.addFailure(url, visit)) return;
    if (site.mayBeNewWall(url, visit)) {
      leaveUndecided(url, CHANGED);
    } else if (resolution.kind === 'page' || resolution.kind === 'redirect') {
      counts.served++;
      const indexability = indexabilityOf(resolution.page);
      const target = 'target' in indexability ? indexability.target : undefined;
      const isTargetIndexable = target?.origin === url.origin && (await canBeListed(target, site));
      if (indexability.kind !== 'indexable') findings.add({ url, indexability, isTargetIndexable });
      else if (isOrphan?.(url)) findings.add({ url, isOrphan: true });
    } else if (visit.indexability?.kind === 'blocked' && visit.redirects.length === 0) {
      counts.blocked++;
      findings.add({ url, indexability: visit.indexability });
      findings.setUnchecked(url, BLOCKED);
    } else if (visit.catchAll?.isShell) {
      leaveUndecided(url, SHELL);
    } else if (site.isHome(url) && visit.redirects.length === 0) {
      leaveUndecided(url, LONE_HOME_PAGE);
    } else {
      findings.add({ url, catchAll: resolution.evidence.reason });
    }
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
    const resolution = findings.addFailure(url, visit) ? undefined : resolutionOf(url, visit);
    const indexability = resolution?.kind === 'redirect' ? indexabilityOf(resolution.page) : undefined;
    if (indexability?.kind === 'redirect') findings.add({ url, indexability });
  });
}

async function canBeListed(url: Url, site: LiveSite): Promise<boolean> {
  const { indexability, catchAll } = await site.visit(url, async (each) => (each === url ? site.request(url) : {}));
  return indexability?.kind === 'indexable' && !catchAll;
}

function withoutFragment(url: Url): Url {
  return url.href.includes('#') ? (parseUrl(url.href.replace(/#.*/, '')) ?? url) : url;
}
