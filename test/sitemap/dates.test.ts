import { expect, test } from 'vitest';
import { DAY, startOfDay } from '../../server/src/base/calendar';
import { currentTime, today, w3cInstant } from '../../server/src/base/w3c-date';
import { instantIn, writeIn } from '../../server/src/core/sitemap/dates/forms';
import { NOW } from '../support/check';

test('an instant is in UTC, to the whole second', () => {
  expect(w3cInstant('2024-03-05T09:30:15.5-05:30')).toBe(Date.UTC(2024, 2, 5, 15, 0, 15));
});

test.each([
  ...['2024', '2024-03', '2000-02-29', '0001-01-01'],
  ...['2024-03-05T09:30Z', '2024-03-05T09:30+14:00', '2024-12-31T23:59:59-12:00'],
])('%s is the instant that the platform reads', (text) => expect(w3cInstant(text)).toBe(Date.parse(text)));

test('the calendar and both feed forms agree with the platform across four centuries', () => {
  for (let instant = Date.UTC(1800, 0, 1); instant < Date.UTC(2200, 0, 1); instant += 173 * DAY) {
    const date = new Date(instant);
    expect(startOfDay(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate())).toBe(instant);
    expect(writeIn('rfc822', { date: today(instant) })).toBe(date.toUTCString());
    expect(instantIn('rfc822', date.toUTCString(), NOW)).toBe(instant);
    expect(instantIn('rfc3339', currentTime(instant), NOW)).toBe(instant);
  }
});
