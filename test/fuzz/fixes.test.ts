import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/edits';
import { fixAll, SAFE_FIXES, SAFE_OR_PREFERRED_FIXES } from '../../server/src/core/check/fix-all';
import type { CheckResult } from '../../server/src/core/check/result';
import { check } from '../support/check';
import { mutatedSitemap, RUNS, SEED } from './mutations';

const LEVELS = ['hint', 'info', 'warning', 'error'];
const worst = ({ problems }: CheckResult) => Math.max(-1, ...problems.map(({ severity }) => LEVELS.indexOf(severity)));
/** Nothing is known of the text below a root that is no sitemap's. */
const isWellFormed = ({ document, problems }: CheckResult) =>
  document.kind !== 'unknown' && !problems.some(({ rule }) => rule.id === 'xml-syntax');
const holds = (predicate: (text: string) => void) =>
  fc.assert(fc.property(mutatedSitemap, predicate), { seed: SEED, numRuns: RUNS });

test('every problem and every fix lies inside the document', { timeout: 0 }, () => {
  holds((text) => {
    const result = check(text);
    const spans = result.problems.flatMap((problem) => [
      problem,
      ...result.fixesOf(problem).flatMap(({ edits }) => edits),
    ]);
    expect(
      spans
        .filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length))
        .map(({ start, end }) => [start, end]),
    ).toEqual([]);
  });
});

test('what a problem keeps of its fixes is what its rule gives when asked again', { timeout: 0 }, () => {
  holds((text) => {
    const result = check(text);
    for (const problem of result.problems) {
      const safe = result.fixesOf(problem).find((fix) => fix.safe);
      expect([result.hasSafeFix(problem), result.safeEditsOf(problem)]).toEqual([safe !== undefined, safe?.edits]);
    }
  });
});

test('safe fixes settle, add no problem of a higher level, and lose no entry', { timeout: 0 }, () => {
  holds((text) => {
    const before = check(text);
    const { edits, result: after } = fixAll(before, SAFE_FIXES);
    expect(applyEdits(text, edits)).toBe(after.document.text.toString());
    expect(fixAll(after, SAFE_FIXES).edits).toEqual([]);
    expect(worst(after)).toBeLessThanOrEqual(worst(before));
    expect(after.document.entries.length).toBeGreaterThanOrEqual(before.document.entries.length);
    if (isWellFormed(before)) expect(isWellFormed(after)).toBe(true);
  });
});

test('--unsafe-fixes never removes an entry', { timeout: 0 }, () => {
  holds((text) => {
    const before = check(text);
    const after = fixAll(before, SAFE_OR_PREFERRED_FIXES).result;
    expect(after.document.entries.length).toBeGreaterThanOrEqual(before.document.entries.length);
  });
});
