import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../support/sitemaps';
import { sharedServer } from './support';

const between = (cursor: string) => urlset(`${url(`${SITE}/a`)}${cursor}\n`);

const STRAYS = ['a', 'b', 'c'].map((name) => `https://cdn.test/${name}`);

const open = sharedServer({ settings: { dateOrder: 'dmy' } });
const paste = async (marked: string, text: string) =>
  (await (await open(marked)).ask('sitemap/pasteEntries', { text }))?.text;

test.each([
  [
    'URLs, escaped',
    between('  ¦'),
    `${SITE}/b?x&y\r\n${SITE}/é\r\n`,
    `<url><loc>${SITE}/b?x&amp;y</loc></url>\n<url><loc>${SITE}/%C3%A9</loc></url>`,
  ],
  [
    'paths and dates under a header',
    between('¦'),
    'Page\tUpdated\n/b\t2024-03-05\n',
    `  <url><loc>${SITE}/b</loc><lastmod>2024-03-05</lastmod></url>`,
  ],
  [
    'after an entry on its line',
    urlset(`  <url>\n    <loc>${SITE}/a</loc>\n  </url>¦\n`),
    `${SITE}/b`,
    `\n<url>\n  <loc>${SITE}/b</loc>\n</url>`,
  ],
  [
    'with dates in doubt left for the light bulb, whatever was answered for a table',
    between('¦'),
    '/b\t4/6/2026\n/c\t2024-13-45\n',
    `  <url><loc>${SITE}/b</loc><lastmod>4/6/2026</lastmod></url>\n  <url><loc>${SITE}/c</loc><lastmod>2024-13-45</lastmod></url>`,
  ],
  [
    'with priorities and no header',
    between('¦'),
    '/b\tweekly\t0,8\n',
    `  <url><loc>${SITE}/b</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>`,
  ],
  [
    'with a priority in another form among them',
    between('¦'),
    '/b\t0.7\n/c\t80%\n',
    `  <url><loc>${SITE}/b</loc><priority>0.7</priority></url>\n  <url><loc>${SITE}/c</loc><priority>0.8</priority></url>`,
  ],
  [
    'with invalid values under a header left for the light bulb',
    between('¦'),
    'URL\tChangefreq\tPriority\n/b\tnow & then\t1.5\n',
    `  <url><loc>${SITE}/b</loc><changefreq>now &amp; then</changefreq><priority>1.5</priority></url>`,
  ],
  [
    'with one of two rows invalid, and no header',
    between('¦'),
    '/b\t2024-03-05\t5\n/c\tTBD\t0.4\n',
    `  <url><loc>${SITE}/b</loc><lastmod>2024-03-05</lastmod><priority>5</priority></url>\n  <url><loc>${SITE}/c</loc><lastmod>TBD</lastmod><priority>0.4</priority></url>`,
  ],
  [
    'with the order of day and month that another row shows',
    between('¦'),
    '/b\t4/6/2024\n/c\t4/16/2024\n',
    `  <url><loc>${SITE}/b</loc><lastmod>2024-04-06</lastmod></url>\n  <url><loc>${SITE}/c</loc><lastmod>2024-04-16</lastmod></url>`,
  ],
  [
    'paths, on the origin whose home page is listed',
    urlset(`${[...STRAYS, `${SITE}/`, `${SITE}/a`].map((loc) => url(loc)).join('')}¦\n`),
    '/b',
    `  <url><loc>${SITE}/b</loc></url>`,
  ],
  ['into an empty list', urlset('  ¦\n'), `${SITE}/b`, `<url>\n  <loc>${SITE}/b</loc>\n</url>`],
])('a column becomes entries: %s', async (_, marked, text, entries) => {
  expect(await paste(marked, text)).toBe(entries);
});

test.each([
  ['inside a loc', urlset(url('¦')), `${SITE}/b`],
  ['inside a comment', between('<!-- ¦ -->'), `${SITE}/b`],
  ['after the root', `${between('')}¦`, `${SITE}/b`],
  ['markup', between('¦'), url(`${SITE}/b`)],
  ['paths, where no origin is settled', urlset(`${[...STRAYS, `${SITE}/a`].map((loc) => url(loc)).join('')}¦\n`), '/b'],
  ['prose', between('¦'), 'Remember the ferns'],
  ['a column with a row that is no URL', between('¦'), `${SITE}/b\nand the ferns\n${SITE}/c\n`],
])('text is left as it is: %s', async (_, marked, text) => {
  expect(await paste(marked, text)).toBeUndefined();
});
