import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { numbered } from '../support/sitemaps';
import { expectSilent, ruleIds } from '../support/values';

const PRIORITY = '<priority>0.5</priority>';

test('is reported once, however the number is spelt', () => {
  expect(expectProblems('uniform-priority', numbered(10, PRIORITY).replace('0.5', '⟦.50⟧')).severity).toBe('hint');
});

test('needs ten entries that agree on a valid priority', () => {
  expectSilent(numbered(9, PRIORITY));
  expectSilent(numbered(11, PRIORITY).replace('0.5', '1'));
  expect(ruleIds(numbered(10, '<priority>5</priority>'))).not.toContain('uniform-priority');
});
