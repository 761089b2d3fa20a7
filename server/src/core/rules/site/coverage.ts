/** How many of a sitemap's pages were compared with the site. "No problems" means no more than that. */
import { memoised, remember } from '../../../base/memo';
import { count, formatNumber } from '../../../base/words';
import { resolvedEntries } from '../../site/audit';
import type { LiveResults } from '../../site/live';
import { possibleOrigins, spellingOfOneSite } from '../../site/locate/listed-urls';
import { CHECK_ONLINE, type Evidence } from '../../site/resolution';
import type { Site } from '../../site/site';
import type { CheckedFile } from '../rule';
import { pageAuditOf, pageSearch } from './page-checks';

export interface PageCoverage {
  readonly checked: number;
  readonly unchecked: number;
  /** The unchecked URLs by reason, the most first. */
  readonly gaps: readonly Gap[];
  /** Each gap in words: why those URLs were not compared, and what would let them be. */
  readonly reasons: readonly string[];
}

/** A number of URLs that were not compared, for one reason. */
export interface Gap {
  readonly size: number;
  readonly evidence: Evidence;
}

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
  if (site.framework) {
    const remedy = 'Set "baseUrl" if the site has a base path, or check online.';
    return { reason: `may be another site’s, as none leads to a route of this ${site.framework} project`, remedy };
  }
  const remedy = 'Set "root" to the folder of the built pages, or check online.';
  return { reason: 'cannot be looked up, as none leads to a page around the sitemap', remedy };
}

/** Joins the gaps that have one reason. */
export function coverageFrom(checked: number, all: readonly Gap[]): PageCoverage {
  const byReason = new Map<string, { size: number; evidence: Evidence }>();
  for (const { size, evidence } of all) remember(byReason, evidence.reason, () => ({ size: 0, evidence })).size += size;
  const gaps = [...byReason.values()].filter(({ size }) => size > 0).sort((a, b) => b.size - a.size);
  return {
    checked,
    unchecked: gaps.reduce((sum, { size }) => sum + size, 0),
    gaps,
    reasons: gaps.map(
      ({ size, evidence: { reason, remedy } }) => `${count(size, 'URL')} ${reason}.${remedy ? ` ${remedy}` : ''}`,
    ),
  };
}

/** One line has room for no more reasons. JSON gives them all. */
const MAX_REASONS = 3;

/** "Compared 12 of 15 URLs with the site. 3 URLs may be…" */
export function coverageLine(coverage: PageCoverage): string {
  return coverageSentences(coverage).join(' ');
}

/** The count, and then the reasons. */
export function coverageSentences({ checked, unchecked, reasons }: PageCoverage): string[] {
  const share = unchecked > 0 ? `${formatNumber(checked)} of ` : '';
  return [`Compared ${share}${count(checked + unchecked, 'URL')} with the site.`, ...reasons.slice(0, MAX_REASONS)];
}
