import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { news } from '../support/extensions';
import { entryWith } from '../support/sitemaps';
import { expectSilent, offers, withVideo } from '../support/values';

const videoWith = (name: string) => (value: string) => {
  const attribute = name === 'platform' || name === 'restriction' ? ' relationship="deny"' : '';
  return withVideo(`<video:${name}${attribute}>${value}</video:${name}>`);
};
const inLanguage = (code: string) => entryWith(news('2025-06-15', code));

test.each([
  ['duration', 'PT2M5S', 'safe: 125'],
  ['duration', '2:05', 'safe: 125'],
  ['duration', '1:02:05', 'safe: 3725'],
  ['duration', '125.4', 'preferred: 125'],
  ['duration', '0', 'unsafe: Remove <video:duration>'],
  ['duration', '28801', 'unsafe: Remove <video:duration>'],
  ['rating', '4,5', 'safe: 4.5'],
  ['rating', '5.1', 'unsafe: Remove <video:rating>'],
  ['view_count', '1,234', 'safe: 1234'],
  ['view_count', '1.000', 'unsafe: Remove <video:view_count>'],
  ['live', 'true', 'safe: yes'],
  ['family_friendly', '0', 'safe: no'],
  ['platform', 'Web, TV', 'safe: web tv'],
  ['platform', 'desktop', 'unsafe: Remove <video:platform>'],
  ['restriction', 'us,uk', 'safe: US GB'],
  ['restriction', 'US EU', 'unsafe: Remove <video:restriction>'],
])('%s %s', (name, value, fix) => expect(offers('invalid-value', videoWith(name), `⟦${value}⟧`).fixes).toEqual([fix]));

test.each([
  ['duration', '\n 28800 '],
  ['rating', '<![CDATA[5.0]]>'],
  ['view_count', '0'],
  ['live', 'NO'],
  ['platform', 'web\n mobile'],
  ['restriction', 'IE XK'],
  ['uploader', '🎄'.repeat(255)],
  ['tag', ''],
])('a valid %s', (name, value) => expectSilent(videoWith(name)(value)));

test.each([
  ['EN', 'Write en.', 'safe: en'],
  ['zh_CN', 'Write zh-cn.', 'safe: zh-cn'],
  ['en-US', 'Did you mean en?', 'preferred: en'],
  ['zh-Hant', 'Did you mean zh-tw?', 'preferred: zh-tw'],
])('the news language %s', (code, words, fix) => {
  expect(offers('invalid-value', inLanguage, `⟦${code}⟧`)).toEqual({
    message: expect.stringContaining(words),
    fixes: [fix],
  });
});

test('a description has a limit, and a title has none', () => {
  expectSilent(
    withVideo('')
      .replace('>T<', `>${'t'.repeat(300)}<`)
      .replace('>D<', `>${'&amp;'.repeat(2048)}<`),
  );
  const { message } = expectProblems('invalid-value', withVideo('').replace('>D<', `>⟦${'d'.repeat(2049)}⟧<`));
  expect(message).toContain('2,049 characters');
});

test('an empty value shows on its element', () => {
  const required = withVideo('').replace('<video:title>T</video:title>', '⟦<video:title/>⟧');
  expect(expectProblems('invalid-value', required).fixes).toEqual([]);
  expect(offers('invalid-value', withVideo, '⟦<video:live/>⟧')).toEqual({
    message: '<video:live> is empty. Write yes or no.',
    fixes: ['preferred: Remove <video:live>'],
  });
});
