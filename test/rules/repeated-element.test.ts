import { expect, test } from 'vitest';
import { expectProblems, fixed, loudRules } from '../support/check';
import { image, news, PLAYER, video } from '../support/extensions';
import { entryWith, SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, offers } from '../support/values';

const DATE = '<lastmod>2024-03-05</lastmod>';

test('a copy may be removed unasked, and a different value only by choice', () => {
  const again = (date: string) => offers('repeated-element', entryWith, `${DATE}<⟦lastmod⟧>${date}</lastmod>`).fixes;
  expect(again('2024-03-05')).toEqual(['preferred: Remove <lastmod>']);
  expect(again('2024-03-06')).toEqual(['unsafe: Remove <lastmod>']);
});

test('each further loc starts an entry, and keeps its own date', () => {
  const pages = ['b', 'c'].map((name) => `<⟦loc⟧>${SITE}/${name}</loc>${DATE}`).join('');
  const marked = urlset(url(`${SITE}/a`, DATE + pages));
  expectProblems('repeated-element', marked);
  expect(fixed(marked, { unsafe: true })).toBe(
    urlset(['a', 'b', 'c'].map((name) => url(`${SITE}/${name}`, DATE)).join('')),
  );
});

test('the new entry follows the layout of the old', () => {
  const entry = (...lines: string[]) => `\r\n\t<url>${lines.map((line) => `\r\n\t\t${line}`).join('')}\r\n\t</url>`;
  const [a, b] = [`<loc>${SITE}/a</loc>`, `<loc>${SITE}/b</loc>`];
  expect(fixed(urlset(entry(a, b)), { unsafe: true })).toBe(urlset(entry(a) + entry(b)));
});

test('images, videos and tags may repeat, but news may not', () => {
  expectSilent(entryWith(image().repeat(2) + video(PLAYER + '<video:tag>a</video:tag>'.repeat(2)).repeat(2)));
  expect(loudRules(entryWith(news('2025-06-15').repeat(2)))).toEqual(['repeated-element']);
});
