/** Which of a sitemap's entries a check could not compare with the site, and why. */
import { memoised } from '../../../base/memo';
import { resolvedEntries } from '../../site/audit';
import { coverageFrom, type Gap, type PageCoverage } from '../../site/coverage';
import type { LiveResults } from '../../site/live';
import { possibleOrigins, spellingOfOneSite } from '../../site/locate/listed-urls';
import { CHECK_ONLINE, type Evidence } from '../../site/resolution';
import type { Site } from '../../site/site';
import type { CheckedFile } from '../rule';
import { pageAuditOf, pageSearch } from './page-checks';

const NOT_A_URL = { reason: 'cannot be read as an address' };
const NOT_REQUESTED = { reason: 'may have been added since the online check', remedy: 'Check online again.' };

const unknownEntries = pageSearch(({ found }) =>
  found.kind === 'unknown' ? { size: 1, evidence: found.evidence } : undefined,
);

/** `undefined` for a file that lists no pages, such as an index, a robots.txt or a template. */
export const coverageOf = memoised((file: CheckedFile): PageCoverage | undefined => {
  const { root, facts } = file;
  if (root.isTemplate || !['urlset', 'text', 'feed'].includes(root.kind)) return undefined;
  const site = pageAuditOf(file)?.site;
  if (file.live?.checked.size) return coverageOnline(file, file.live, site);
  if (!site) return coverageFrom(0, [{ size: facts.entryCount, evidence: whyNoSite(file) }]);
  const [withUrl, unknown] = [resolvedEntries(file, site).length, unknownEntries(file)];
  return coverageFrom(withUrl - unknown.length, [
    ...unknown,
    { size: facts.entryCount - withUrl, evidence: NOT_A_URL },
  ]);
});

/** After an online check, a page counts as compared if the server or the disk has settled it. */
function coverageOnline(file: CheckedFile, live: LiveResults, site: Site | undefined): PageCoverage {
  const onDisk = site ? resolvedEntries(file, site) : [];
  const settled = new Set(onDisk.flatMap(({ entry, found }) => (found.kind === 'unknown' ? [] : entry)));
  const gaps = file.entries.flatMap((entry): Gap[] => {
    const evidence = entry.key === undefined ? NOT_A_URL : (live.checked.get(entry.key) ?? NOT_REQUESTED);
    return evidence === true || settled.has(entry) ? [] : [{ size: 1, evidence }];
  });
  return coverageFrom(file.entries.length - gaps.length, gaps);
}

function whyNoSite({ site, facts, entries }: CheckedFile): Evidence {
  if (!site) return { reason: 'cannot be looked up, as the sitemap is in no folder', remedy: CHECK_ONLINE };
  if (!site.address && facts.origins.distinct > 1 && !spellingOfOneSite(possibleOrigins(entries)))
    return { reason: 'cannot be looked up, as any of several origins may be the site’s', remedy: 'Set "baseUrl".' };
  if (!site.address && facts.origins.distinct === 0)
    return { reason: 'cannot be looked up, as the site’s address is not known', remedy: 'Set "baseUrl".' };
  if (site.framework) {
    const remedy = 'Set "baseUrl" if the site has a base path, or check online.';
    return { reason: `may be another site’s, as none leads to a route of this ${site.framework} project`, remedy };
  }
  const remedy = 'Set "root" to the folder of the built pages, or check online.';
  return { reason: 'cannot be looked up, as none leads to a page around the sitemap', remedy };
}
