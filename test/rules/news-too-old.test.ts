import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { entryWith } from '../support/sitemaps';
import { expectSilent, ruleIds, withNewsDate } from '../support/values';

// The tests' clock stands at noon UTC on 15 June 2025.
test.each(['2025-06-13T11:59:00Z', '2025-06-13T13:00+02:00', '2025-06-12'])('%s is too old', (date) => {
  const { severity, fixes } = expectProblems('news-too-old', withNewsDate(`⟦${date}⟧`));
  expect(severity).toBe('info');
  expect(fixes).toMatchObject([{ safe: false, result: entryWith('') }]);
});

test.each(['2025-06-13T12:00:00Z', '2025-06-13'])('%s is not', (date) => expectSilent(withNewsDate(date)));

test.each([
  ['2020/01/01', 'date-format'],
  ['2020', 'date-portability'],
  ['1970-01-01', 'date-implausible'],
])('%s is left to %s', (date, rule) => expect(ruleIds(withNewsDate(date))).toEqual([rule]));
