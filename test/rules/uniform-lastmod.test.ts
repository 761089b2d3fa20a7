import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { numbered, SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, ruleIds } from '../support/values';

const DATE = '<lastmod>2024-03-05</lastmod>';
const tenDated = (date: (i: number) => string) =>
  urlset(Array.from({ length: 10 }, (_, i) => url(`${SITE}/${i}`, `<lastmod>${date(i)}</lastmod>`)).join(''));

test('is reported once, on the first date', () => {
  expect(expectProblems('uniform-lastmod', numbered(10, DATE).replace('2024-03-05', '⟦$&⟧')).message).toContain(
    'All 10 pages',
  );
});

test('times a moment apart are one build, but hours apart are not', () => {
  expect(ruleIds(tenDated((i) => `2024-03-05T09:30:0${i}Z`))).toEqual(['uniform-lastmod']);
  expectSilent(tenDated((i) => `2024-03-05T0${i}:30:00Z`));
});

test('needs ten entries, each with a valid date', () => {
  expectSilent(numbered(9, DATE));
  expectSilent(numbered(11, DATE).replace(DATE, ''));
  expect(ruleIds(tenDated(() => 'soon'))).not.toContain('uniform-lastmod');
});
