/** What the running site answers for each removed URL. */
import { count, formatNumber, someOf } from '../../../base/words';
import type { Comparison } from '../../features/compare/comparison';
import { STATES, type Destination, type Resolver } from '../../features/compare/outcome';
import { hostOf } from '../../http/address';
import { changeOf, resolutionOf } from '../../http/live-resolution';
import type { PageVisit } from '../../http/live-site';
import { isGone } from '../../http/visit';
import { isPermanent } from '../../pages/redirects';
import type { Settings } from '../../settings/settings';
import { parseUrl, type Url } from '../../sitemap/url';
import type { CommandContext } from '../context';
import { openLiveSite, siteAddressOf } from '../online/open-site';
import type { Side } from './side';

/** Requests each URL, at `servedAt` if that is set. */
export async function resolverForLiveSite(
  locs: Iterable<string>,
  sides: readonly [Side, Side],
  comparison: Comparison,
  settings: Settings,
  context: CommandContext,
): Promise<Resolver> {
  const [old, current] = sides;
  const urls = [...locs].flatMap((loc) => parseUrl(loc) ?? []);
  const origins = new Set(urls.map(({ origin }) => origin));
  const typed = [current.address, old.address].find((each) => each && origins.has(each.url.origin));
  // The hosts in a file from the web are not the user's choice.
  const site = openLiveSite(context, settings, {
    origins: old.address ? [] : origins,
    address: siteAddressOf(urlsOfSite(urls, comparison), settings, context),
    typed,
  });
  const hosts = new Set(urls.map((url) => hostOf(site.client.toServed(url).origin)));
  context.inform(`Requesting ${count(urls.length, 'removed URL')} from ${someOf([...hosts])}.`);

  const visits = new Map<string, PageVisit>();
  await site.client.forEach(urls, async (url) => {
    visits.set(url.href, await site.visit(url));
    context.task.report(
      `Requested ${formatNumber(visits.size)} of ${count(urls.length, 'URL')}`,
      visits.size / urls.length,
    );
  });
  await site.probeAgain();
  if (site.change) context.inform(`Some removed URLs were not judged: ${changeOf(site.change)}.`);
  return (url) => {
    const visit = visits.get(url.href);
    return visit && !site.mayBeNewWall(url, visit) ? endOf(url, visit) : { state: 'unknown' };
  };
}

/** The old URLs that tell whose site it is: those that are still listed, as the removed ones may all be a partner's. */
function urlsOfSite(removed: readonly Url[], comparison: Comparison): readonly Url[] {
  const kept = [...comparison.keysOn('old')].flatMap((key) => (comparison.isInNew(key) && parseUrl(key)) || []);
  return kept.length > 0 ? kept : removed;
}

/** The page at the end of the server's redirects may go on by a refresh. */
function endOf(first: Url, visit: PageVisit): Destination {
  const { url, redirects, status, failure, indexability, catchAll, gate } = visit;
  const state = failure !== undefined && !isGone(status) ? 'failing' : STATES[resolutionOf(first, visit).kind];
  const refresh = indexability?.kind === 'redirect' ? indexability : undefined;
  if (redirects.length === 0 && !refresh) return { state, status };
  const redirect = {
    target: refresh?.target ?? url,
    isPermanent: (redirects.length === 0 || isPermanent(redirects)) && refresh?.signal.isPermanent !== false,
    isCatchAll: gate !== undefined || (catchAll !== undefined && !catchAll.isShell),
  };
  return { state, status: redirects[0]?.status, redirect };
}
