import { expect, test } from 'vitest';
import { expectSilent, offers, ruleIds, withNewsDate, withValue } from '../support/values';

const lastmod = (value: string) => withValue('lastmod', value);

test.each([
  ['2024-03-05T09:30+01:00', 'safe: 2024-03-05T09:30:00+01:00'],
  ['2024-03-05T09:30Z', 'safe: 2024-03-05T09:30:00Z'],
  ['2024-05', 'preferred: 2024-05-01'],
  ['2024', 'preferred: 2024-01-01'],
])('%s', (text, fix) => expect(offers('date-portability', lastmod, `⟦${text}⟧`).fixes).toEqual([fix]));

test('a news date needs a day, but no seconds', () => {
  expectSilent(withNewsDate('2025-06-15T09:30Z'));
  expect(ruleIds(withNewsDate('2025-06'))).toContain('date-portability');
});
