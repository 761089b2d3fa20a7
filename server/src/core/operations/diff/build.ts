/** What the site around the new sitemap will answer once it is deployed. */
import type { Comparison } from '../../features/compare/comparison';
import { STATES, type Destination, type Resolver } from '../../features/compare/outcome';
import { withOrigin } from '../../http/address';
import { indexabilityOf } from '../../pages/indexability';
import { RedirectTrail } from '../../pages/redirects';
import type { LocatedSite } from '../../site/located-site';
import type { Site } from '../../site/site';
import type { Url } from '../../sitemap/url';

/** With `ignoreOrigin`, each URL is looked for on the site's own host. */
export async function resolverForBuild(located: LocatedSite, comparison: Comparison): Promise<Resolver | undefined> {
  if (!located.address) return undefined;
  const site = await located.read();
  let isDescribed: boolean | undefined;
  function* listed(): Generator<{ loc: string }> {
    for (const key of comparison.keysOn('new'))
      yield { loc: comparison.ignoreOrigin && key.startsWith('/') ? site.base.origin + key : key };
  }
  return (url) => {
    const end = endOfRedirects(site, comparison.ignoreOrigin ? withOrigin(url, site.base.origin) : url);
    // A folder that is not this sitemap's site may still hold the host's rules, but its lack of a file shows nothing.
    if (end.state !== 'missing') return end;
    isDescribed ??= located.isDescribedBy(site, listed());
    return isDescribed ? end : { ...end, state: 'unknown' };
  };
}

/** Follows the host's redirects and the pages' refreshes. */
function endOfRedirects(site: Site, first: Url): Destination {
  const trail = new RedirectTrail(first);
  let [isPermanent, isCatchAll] = [true, false];
  for (;;) {
    const found = site.resolve(trail.url);
    const page = site.pageAt(trail.url, found);
    const next = page && indexabilityOf(page);
    if (next?.kind === 'redirect' && trail.follow(next.signal.statuses?.[0], next.target)) {
      isPermanent &&= next.signal.isPermanent;
      isCatchAll ||= found.kind === 'redirect' && found.isCatchAll === true;
      continue;
    }
    const redirect = trail.steps.length > 0 ? { target: trail.url, isPermanent, isCatchAll } : undefined;
    return {
      state: next?.kind === 'redirect' ? 'failing' : STATES[found.kind],
      status: trail.steps[0]?.status,
      redirect,
    };
  }
}
