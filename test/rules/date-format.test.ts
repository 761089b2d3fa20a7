import { expect, test } from 'vitest';
import { expectProblems, fixed } from '../support/check';
import { entryWith, SITE, url, urlset } from '../support/sitemaps';
import { atom, expectSilent, offers, rss, ruleIds, withNewsDate, withValue } from '../support/values';

const lastmod = (value: string) => withValue('lastmod', value);
const dated = (...dates: string[]) =>
  urlset(dates.map((date, i) => url(`${SITE}/${i}`, `<lastmod>${date}</lastmod>`)).join(''));
const GIVE_UP = ['unsafe: Remove <lastmod>', 'unsafe: 2025-06-15'];

const SAFE = {
  '2005-07-04': [
    ...[
      '2005-7-4',
      '2005/07/04',
      '2005.07.04',
      '2005. 7. 4.',
      '20050704',
      '2005年7月4日',
      '2005–07–04',
      '２００５-０７-０４',
      '2005-07-04\u200B',
    ],
    ...[
      'July 4, 2005',
      '4 Jul 2005',
      '4th July 2005',
      '04-Jul-2005',
      'Monday, the 4th of July, 2005',
      '2005-JUL-04',
      '2005-07-04Z',
    ],
  ],
  '2023-12-25': ['25/12/2023', '12/25/2023', '25.12.2023', '25-12-2023'],
  '2023-05-05': ['05/05/2023'],
  '2023-08-01': ['August 1st, 2023'],
  '2023-09-01': ['Sept. 1, 2023'],
  '2024-03-05T09:30:00+01:00': [
    ...['2024-03-05 09:30:00 +0100', '2024-03-05T09:30:00+01', '2024-03-05 9:30+1:00', '20240305T093000+0100'],
    ...['Tue, 05 Mar 2024 09:30:00 +0100', 'Tue Mar 05 2024 09:30:00 GMT+0100 (Central European Standard Time)'],
    ...['2024-03-05 09:30:00 +0100 CET', '2024-03-05T09:30+01:00[Europe/Paris]', 'Tue Mar 5 09:30:00 2024 +0100'],
  ],
  '2024-03-05T09:30:00Z': [
    '2024-03-05 09:30:00 UTC',
    '2024-03-05t09:30:00z',
    'Tue Mar  5 09:30:00 UTC 2024',
    '2024-03-05T09:30:00+00:00Z',
    '2024-03-05UTC09:30:00Z',
    '1709631000',
    '1709631000000',
  ],
  '2024-03-05T09:30:00.25+00:00': ['2024-03-05 09:30:00,25+00:00'],
  '2024-03-05T00:30:00-05:00': ['March 5, 2024 at 12:30 AM EST'],
  '2024-03-05T21:30:00Z': ['5 March 2024, 9:30 p.m. GMT'],
};

test.each(Object.entries(SAFE).flatMap(([iso, texts]) => texts.map((text) => [text, iso])))(
  '%s is safely %s',
  (text, iso) => {
    expect(offers('date-format', lastmod, `⟦${text}⟧`)).toEqual({
      message: expect.stringContaining(`Write ${iso}.`),
      fixes: [`safe: ${iso}`],
    });
  },
);

test.each([
  ['03/04/2024', '3 April (2024-04-03) or March 4 (2024-03-04)', ['unsafe: 2024-04-03', 'unsafe: 2024-03-04']],
  ['03.04.2024 09:30', 'could mean', ['unsafe: 2024-04-03', 'unsafe: 2024-03-04']],
  ['25/12/99', 'may mean', ['unsafe: 1999-12-25']],
  ['March 2024', 'may mean', ['unsafe: 2024-03-01']],
  ['1900000000', 'may mean', ['unsafe: 2030-03-17T17:46:40Z']],
  ['2024030509', 'could mean', ['unsafe: 2024-03-05', 'unsafe: 2034-02-20T06:41:49Z']],
  ['2024-03-05T09:30:00', 'no offset', ['preferred: 2024-03-05', 'unsafe: 2024-03-05T09:30:00Z']],
  ['202403050930', 'no offset', ['preferred: 2024-03-05', 'unsafe: 2024-03-05T09:30:00Z']],
  ['2024-03-05 09:30 XYZT', 'time zone that cannot be read', ['preferred: 2024-03-05', 'unsafe: 2024-03-05T09:30:00Z']],
  [
    '2024-03-05 09:30:00 CST',
    '-06:00 in North America or +08:00 in China',
    ['preferred: 2024-03-05', 'unsafe: 2024-03-05T09:30:00-06:00', 'unsafe: 2024-03-05T09:30:00+08:00'],
  ],
  ['Tue Mar 05 09:30:00 JST 2024', '+09:00 in Japan', ['preferred: 2024-03-05T09:30:00+09:00', 'unsafe: 2024-03-05']],
  ['2023-02-30', 'February 2023 has 28 days', GIVE_UP],
  ['31/04/2023', 'April 2023 has 30 days', GIVE_UP],
  ['0000-00-00', 'no month 0', GIVE_UP],
  ['2023-25-12', 'no month 25', ['unsafe: 2023-12-25', ...GIVE_UP]],
  ['2024-03-05T25:00:00Z', 'no time 25:00:00', ['unsafe: 2024-03-05', ...GIVE_UP]],
  ['2024-03-05T09:30:00+15:00', 'no time zone +15:00', ['unsafe: 2024-03-05', ...GIVE_UP]],
  ['yesterday', 'is not a W3C date', GIVE_UP],
  ['2024-03-051', 'is not a W3C date', GIVE_UP],
])('%s is never fixed unasked', (text, words, fixes) => {
  expect(offers('date-format', lastmod, `⟦${text}⟧`)).toEqual({ message: expect.stringContaining(words), fixes });
});

test('an empty date can be filled in or removed', () => {
  const { fixes } = expectProblems('date-format', entryWith('⟦<lastmod/>⟧'));
  expect(fixes.map(({ result }) => result)).toEqual([entryWith(''), lastmod('2025-06-15')]);
});

test('the schema takes a day with a zone, so that is no error', () => {
  expect(expectProblems('date-format', lastmod('⟦2024-03-05+01:00⟧')).severity).toBe('warning');
});

test.each([
  [['25/12/2023'], '2024-04-03'],
  [['12/25/2023'], '2024-03-04'],
  [['25/12/2023', '12/25/2023'], '03/04/2024'],
  [['05/05/2023', '2023-12-25'], '03/04/2024'],
])('beside %j, unsafe fixes give %s', (others, result) => {
  const text = dated('03/04/2024', ...others);
  expect(fixed(text, { unsafe: true })).toContain(`/0</loc><lastmod>${result}<`);
  expect(fixed(text)).toContain('03/04/2024');
});

test('a required date is not offered for removal', () => {
  expect(offers('date-format', withNewsDate, '⟦soon⟧').fixes).toEqual(['unsafe: 2025-06-15']);
});

test.each([
  [rss, '2024-03-05T09:30:00.5+01:00', ['safe: Tue, 05 Mar 2024 09:30:00 +0100']],
  [rss, '2024-03-05', ['preferred: Tue, 05 Mar 2024 00:00:00 GMT']],
  [rss, 'Tue, 05 Mar 2024 09:30:00', ['preferred: Tue, 05 Mar 2024 09:30:00 GMT']],
  [rss, 'Thu, 30 Feb 2023 09:30:00 GMT', ['unsafe: Remove <pubDate>', 'unsafe: Sun, 15 Jun 2025 12:00:00 GMT']],
  [atom, 'Tue, 05 Mar 2024 09:30:00 GMT', ['safe: 2024-03-05T09:30:00Z']],
  [atom, '2024-03-05T09:30Z', ['safe: 2024-03-05T09:30:00Z']],
  [atom, 'soon', ['unsafe: 2025-06-15T12:00:00Z']],
])('a feed’s fix is in its own form: %# ', (feed, text, fixes) =>
  expect(offers('date-format', feed, `⟦${text}⟧`).fixes).toEqual(fixes),
);

test.each([
  lastmod('\n 2024-02-29 '),
  lastmod('2024-03-05T09:30:00.123456789-00:00'),
  rss('Tue, 05 Mar 2024 09:30:00 GMT'),
  rss('5 Mar 24 09:30 PST'),
  rss('5 Mar 24 09:30 -0800'),
  atom('2024-03-05T09:30:00.5+01:00'),
])('valid date %#', (text) => expectSilent(text));

test.each([
  ['2005-7-4', 'month and day need two digits'],
  ['2005/07/04', 'year, month and day need plain hyphens between them'],
  ['25.12.2023', 'the year comes first, with four digits'],
  ['July 4, 2005', 'year, month and day are written as numbers, in that order'],
  ['2024-03-05 09:30:00 +01:00', 'date and time need a capital T between them'],
  ['2024-03-05T09:30:00+0100', 'the time zone is written as Z or as +01:00'],
  ['2024-03-05+01:00', 'a time zone goes only with a time'],
  ['1709631000', 'it is a Unix time'],
])('the fault of %s is named', (text, fault) => {
  expect(offers('date-format', lastmod, `⟦${text}⟧`).message).toContain(`is not a W3C date: ${fault}. Write`);
});

test('a feed’s time in a zone that is not read is never taken as UTC unasked', () => {
  expect(offers('date-format', rss, '⟦Tue, 05 Mar 2024 09:30:00 XYZT⟧').fixes).toEqual([
    'unsafe: Tue, 05 Mar 2024 09:30:00 GMT',
  ]);
});

test.each([
  ...['24', '2024-00', '2024-13-01', '2024-04-31', '1900-02-29'],
  ...['T09Z', 'T09:30', 'T24:00Z', 'T09:60Z', 'T09:30:60Z', 'T09:30:00.Z', 'T09:30+14:01', 'T09:30+01:60'].map(
    (time) => `2024-03-05${time}`,
  ),
])('%s is just outside the W3C form', (text) => expect(ruleIds(lastmod(text))).toContain('date-format'));
