/** How many of a sitemap's pages were compared with the site, in numbers and in words. "No problems" means no more than that. */
import { remember } from '../../base/memo';
import { count, formatNumber } from '../../base/words';
import type { Evidence } from './resolution';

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
export function coverageSentences(coverage: PageCoverage): string[] {
  const { checked, unchecked } = coverage;
  const share = unchecked > 0 ? `${formatNumber(checked)} of ` : '';
  return [`Compared ${share}${count(checked + unchecked, 'URL')} with the site.`, ...mainReasons(coverage)];
}

/** The commonest reasons, and how many URLs have others. */
export function mainReasons({ gaps, reasons }: PageCoverage): string[] {
  if (reasons.length <= MAX_REASONS) return [...reasons];
  const others = gaps.slice(MAX_REASONS).reduce((sum, { size }) => sum + size, 0);
  return [
    ...reasons.slice(0, MAX_REASONS),
    `${count(others, 'more URL has another reason', 'more URLs have other reasons')}.`,
  ];
}
