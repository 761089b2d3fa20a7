/** The address that a site's own files state: its robots.txt, its canonical links, its CNAME or its package.json. */
import { ignoringUserError } from '../../../base/errors';
import { dirname, join, nameUnder, type Uri } from '../../../base/uri';
import { parseUrl } from '../../sitemap/url';
import { readWhole } from '../../workspace/text-file';
import { addressFrom, domainInCname, type Address, type Placement } from '../address';
import type { PageFile, SiteFiles } from '../page-store';
import { basePathsOf, isUnder, nameOf, pageCandidates } from '../paths';
import type { SiteCache } from '../site-cache';
import { hasUrlAmong, type Locs } from './listed-urls';

/** Places a sitemap by the `Sitemap:` line that names it, in the robots.txt of one of `roots`. `entries` are its own. */
export async function placeByRobots(
  cache: SiteCache,
  uri: Uri,
  roots: readonly Uri[],
  entries: Locs,
): Promise<Placement | undefined> {
  for (const root of roots) {
    const name = nameUnder(root, uri);
    for (const line of (await cache.robotsIn(root))?.rules.sitemaps ?? []) {
      const named = parseUrl(line.value);
      const basePath = named && basePathsOf(named.path).find((each) => nameOf(named.path, each) === name);
      const url = basePath ? parseUrl(named.origin + basePath) : undefined;
      // A sitemap may be hosted elsewhere than its pages, and another folder may hold a file of the same name.
      if (url && (hasUrlAmong(entries, (each) => isUnder(each, url)) || !hasUrlAmong(entries)))
        return { root, address: { url, evidence: 'robots.txt' } };
    }
  }
  return undefined;
}

/**
 * A canonical link that leads back to its own file gives the address: `https://a.test/v2/faq` in `faq.html` gives
 * `https://a.test/v2/`. The home page's counts if any other page agrees. Otherwise all the other pages must agree.
 */
export function addressByCanonicalLinks({ pages }: SiteFiles): Address | undefined {
  const baseOfPage = ({ name, signals }: PageFile): string | undefined => {
    const url = parseUrl(signals?.canonical?.href ?? '');
    const leadsBack = (basePath: string): boolean =>
      pageCandidates(nameOf(url?.path ?? '', basePath) ?? '.').includes(name.normalize());
    const basePath = url && basePathsOf(url.path).find(leadsBack);
    return basePath && url.origin + basePath;
  };
  const homePage = pages.get('index.html');
  const home = homePage && baseOfPage(homePage);
  const others = new Set<string>();
  for (const page of pages.values()) {
    const base = page === homePage ? undefined : baseOfPage(page);
    if (base !== undefined && base === home) return addressFrom(home, 'the pages’ canonical links');
    if (base !== undefined) others.add(base);
  }
  return others.size > 1 ? undefined : addressFrom([...others][0] ?? home, 'the pages’ canonical links');
}

/** By CNAME or package.json, which may be stale and so only suggest. A build lies in its project, so the folder above counts too. */
export async function addressByProjectFiles({ workspace }: SiteCache, root: Uri): Promise<Address | undefined> {
  for (const folder of [root, dirname(root)]) {
    const read = async (name: string): Promise<string> =>
      (await ignoringUserError(() => readWhole(workspace, join(folder, name)))) ?? '';
    const host = domainInCname(await read('CNAME'));
    const homepage = /"homepage"\s*:\s*"([^"#?]+)"/.exec(await read('package.json'))?.[1];
    const isRepository = /^https?:\/\/(www\.)?git(hub|lab)\.com\//.test(homepage ?? '');
    const found =
      addressFrom(host && `https://${host}`, 'CNAME') ??
      addressFrom(isRepository ? undefined : homepage, 'package.json');
    if (found) return found;
  }
  return undefined;
}
