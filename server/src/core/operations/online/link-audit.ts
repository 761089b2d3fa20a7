/** What only a site's links can tell: which pages are linked but not listed, and which are listed but not linked. */
import { keepUserError } from '../../../base/errors';
import { basename } from '../../../base/uri';
import type { LiveSite } from '../../http/live-site';
import { indexabilityOf } from '../../pages/indexability';
import type { Page } from '../../pages/page';
import { urlMatcher } from '../../site/globs';
import type { LiveResults } from '../../site/live';
import type { Url } from '../../sitemap/url';
import type { Crawl } from '../../sources/crawl/crawl';
import { collect } from '../../workspace/text-file';
import type { CommandContext } from '../context';
import type { SitemapFetcher } from './fetch-sitemaps';
import { urlListOf, type OnlineSubject, type UrlList } from './listed-urls';
import { crawlFrom, downloadStart } from './open-crawl';

export interface LinkAudit {
  readonly pagesRead: number;
  readonly unlisted: LiveResults['unlisted'];
  /** Absent if pages were missed, whose links might have led to any other. */
  readonly isOrphan: ((url: Url) => boolean) | undefined;
  readonly warnings: readonly string[];
  /** A sentence on the links that lead to no page. */
  readonly brokenLinks?: string | undefined;
  readonly isCutShort: boolean;
  /** robots.txt kept the crawl from starting. */
  readonly isBlocked?: boolean;
}

export async function auditLinks(
  subject: OnlineSubject,
  address: Url,
  site: LiveSite,
  fetcher: SitemapFetcher,
  context: CommandContext,
): Promise<LinkAudit> {
  const { lists, settings } = subject;
  let crawl: Crawl;
  let found: Page[];
  try {
    crawl = crawlFrom(site, address, await downloadStart(site, address), settings, context);
    found = (await collect(crawl.pages(context.task))).flat();
  } catch (error) {
    const { message, remedy } = keepUserError(error);
    const [warnings, isBlocked] = [[`No links were checked. ${message}`], remedy === 'ignoreRobots'];
    return { pagesRead: 0, unlisted: undefined, isOrphan: undefined, warnings, isCutShort: true, isBlocked };
  }

  const isExcluded = urlMatcher(settings.exclude, address);
  const unlisted = new Map<string, Url>();
  for (const page of found)
    if (indexabilityOf(page).kind === 'indexable' && !isExcluded(page.url)) unlisted.set(page.url.key, page.url);
  const strike = ({ urls }: UrlList): void => urls.forEach(({ key }) => unlisted.delete(key));
  lists.forEach(strike);
  if (unlisted.size > 0) for (const key of (await subject.listedBeside?.()) ?? []) unlisted.delete(key);
  if (unlisted.size > 0) {
    const known = new Set(lists.map(({ uri }) => basename(uri)));
    for (const { document } of await fetcher.fetchOthers(address, known)) strike(urlListOf(document));
  }

  const writer = await import('../../sitemap/new-entry');
  const { warnings, isCutShort } = crawl.remarks;
  const [largest] = lists.toSorted((a, b) => b.urls.length - a.urls.length);
  return {
    pagesRead: crawl.pagesRead,
    brokenLinks: crawl.remarks.brokenLinks,
    unlisted: largest && {
      uri: largest.uri,
      writer,
      urls: [...unlisted.values()].sort((a, b) => (a.href < b.href ? -1 : 1)),
    },
    isOrphan: isCutShort || crawl.pagesRead < 2 ? undefined : (url) => crawl.isUnlinked(url),
    warnings: isCutShort ? [...warnings, 'Pages that no link leads to were not looked for.'] : warnings,
    isCutShort,
  };
}
