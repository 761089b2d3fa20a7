import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { expectSilent, offers, rss, withValue, withVideo } from '../support/values';

const lastmod = (value: string) => withValue('lastmod', value);

test.each([
  ['0001-01-01T00:00:00Z', 'has no date'],
  ['1970-01-01', 'has no date'],
  ['1970-01-01T01:00:00+01:00', 'has no date'],
  ['1970-01-01T00:00:00-05:00', 'has no date'],
  ['1969-12-31', 'before 1970'],
  ['1900', 'before 1970'],
  ['2025-06-16T12:00:01Z', 'in the future'],
])('%s', (text, words) => {
  expect(offers('date-implausible', lastmod, `⟦${text}⟧`)).toEqual({
    message: expect.stringContaining(words),
    fixes: ['unsafe: Remove <lastmod>', 'unsafe: 2025-06-15'],
  });
});

test.each(['1970-01-02', '2025-06-16', '2025-06-16T12:00:00Z'])('%s is plausible', (text) =>
  expectSilent(lastmod(text)),
);

test('a video’s expiry may be ahead, but not a feed’s date', () => {
  expectSilent(withVideo('<video:expiration_date>2040-01-01</video:expiration_date>'));
  expectProblems('date-implausible', rss('⟦Sun, 01 Jan 2040 00:00:00 GMT⟧'));
});
