import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { image, PLAYER, video } from '../support/extensions';
import { entryWith, EXTENSIONS, SITE, sitemapIndex, urlset } from '../support/sitemaps';
import { expectSilent, offers } from '../support/values';

const [DATE, PRIORITY] = ['<lastmod>2024-03-05</lastmod>', '<priority>1</priority>'];
const LATE_DATE = '<⟦lastmod⟧>2024-03-05</lastmod>';

test.each([
  [PRIORITY + LATE_DATE, DATE + PRIORITY],
  [PRIORITY + image() + LATE_DATE, DATE + image() + PRIORITY],
  [
    `\r\n<!-- top -->\r\n${PRIORITY}\r\n${LATE_DATE} <!-- by hand -->\r\n`,
    `\r\n${DATE} <!-- by hand -->\r\n<!-- top -->\r\n${PRIORITY}\r\n`,
  ],
])('%j', (marked, result) => expect(offers('element-order', entryWith, marked).fixes).toEqual([`safe: ${result}`]));

test('an index is held to it too', () => {
  const index = sitemapIndex(`${SITE}/a.xml`);
  const { fixed: after } = expectProblems('element-order', index.replace('<loc>', `${DATE}<⟦loc⟧>`));
  expect(after).toBe(index.replace('</loc>', `</loc>${DATE}`));
});

test('extensions stand anywhere, with their children in any order', () => {
  const children = video('').replace('<video:video>', `<video:video>${PLAYER}`);
  expectSilent(urlset(`<url>${children}<loc>${SITE}/a</loc>${image()}${DATE}</url>`, EXTENSIONS));
});
