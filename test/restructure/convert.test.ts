import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { folderWith, read } from '../support/files';
import { SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { rss } from '../support/values';
import { contentsOf, convertIn, listing, textOf } from './support';

const entry = (loc: string, rest = '') => `  <url>\n    <loc>${loc}</loc>\n${rest}  </url>\n`;
const declaring = (encoding: string, page: string) => listing(page).replace('UTF-8', encoding);

test('text becomes XML, escaped and with its own line ends', async () => {
  const root = folderWith({ 'a.txt': `\uFEFF${SITE}/a?x=1&y=<2>\r\n\r\n  ${SITE}/b` });
  expect((await convertIn(root, 'a.txt', { out: 'a.xml' })).warnings).toEqual([]);
  const xml = urlset(entry(`${SITE}/a?x=1&amp;y=&lt;2&gt;`) + entry(`${SITE}/b`));
  expect(read(root, 'a.xml')).toBe(xml.replaceAll('\n', '\r\n'));
});

test('XML becomes text, with a warning of what text cannot hold', async () => {
  const rest = '<lastmod>2024-03-05</lastmod><priority>1</priority>';
  const root = folderWith({ 'a.xml': urlset(url(`${SITE}/a?x&amp;y`, rest) + url(`<![CDATA[${SITE}/b]]>`)) });
  const { warnings } = await convertIn(root, 'a.xml', { out: 'a.txt.gz' });
  expect(textOf(root, 'a.txt.gz')).toBe(`${SITE}/a?x&y\n${SITE}/b\n`);
  expect(warnings).toEqual([expect.stringMatching(/only URLs.* <lastmod> and <priority>.* 1 entry/)]);
});

test('a feed keeps its links and dates', async () => {
  const item = `<item><link>${SITE}/a</link><pubDate>Tue, 05 Mar 2024 09:30:00 GMT</pubDate></item>`;
  const root = folderWith({ 'feed.xml': `<rss version="2.0"><channel>${item}</channel></rss>` });
  await convertIn(root, 'feed.xml', { out: 'a.xml' });
  expect(read(root, 'a.xml')).toBe(urlset(entry(`${SITE}/a`, '    <lastmod>2024-03-05T09:30:00Z</lastmod>\n')));
});

test.each([
  ['feed.xml', `<rss version="2.0"><channel><title>é</title><item><link>${SITE}/a</link></item></channel></rss>`],
  ['feed.rss', `<rss version="2.0"><channel><item><link>${SITE}/é</link></item></channel></rss>`],
  ['sitemap.txt', urlset(url(`${SITE}/é`, '<priority>1</priority>'))],
])('%s keeps its format when it is converted onto itself', async (name, text) => {
  const root = folderWith({ [name]: Buffer.from(`\uFEFF${text}`, 'utf16le') });
  await convertIn(root, name, { out: name, overwrite: true });
  expect(read(root, name)).toBe(text);
});

test('packing and unpacking change no byte, and point out a syntax error', async () => {
  const text = `\uFEFF${listing('a&b')}<!-- end -->`;
  const root = folderWith({ 'a.xml': text });
  await convertIn(root, 'a.xml', { out: 'a.xml.gz' });
  const { warnings } = await convertIn(root, 'a.xml.gz', { out: 'b.xml' });
  expect(contentsOf(root)).toEqual({ 'a.xml': text, 'a.xml.gz': text, 'b.xml': text });
  expect(warnings).toEqual([expect.stringContaining('line 3: A bare "&"')]);
});

test('a result over the limits gets a warning', async () => {
  const root = folderWith({ 'a.xml': listing('a', 'b') });
  const { warnings } = await convertIn(root, 'a.xml', { out: 'a.txt', maxUrls: 1 });
  expect(warnings).toEqual([expect.stringContaining('Split it')]);
});

test.each([
  ['declared Windows-1252', Buffer.from(declaring('windows-1252', 'é\x80'), 'latin1'), 'é€'],
  ['declared Shift_JIS', Buffer.from(declaring('Shift_JIS', '\x93\xFA'), 'latin1'), '日'],
  ['UTF-16 with a byte order mark', Buffer.from(`\uFEFF${declaring('UTF-16', 'é')}`, 'utf16le'), 'é'],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${declaring('UTF-8', 'é')}`, 'utf16le').swap16(), 'é'],
  ['UTF-8 that declares Latin-1', declaring('ISO-8859-1', 'é'), 'é'],
  ['UTF-8 that declares UTF-16', declaring('UTF-16', 'é'), 'é'],
])('%s becomes UTF-8', async (_, bytes, page) => {
  const root = folderWith({ 'a.xml': bytes });
  await convertIn(root, 'a.xml', { out: 'a.xml', overwrite: true });
  expect(read(root, 'a.xml')).toBe(listing(page));
});

test.each([
  ['an encoding that is not named', 'a.xml', Buffer.from(listing('é'), 'latin1'), 'b.xml', /names no other encoding/],
  [
    'bytes that are not as declared',
    'a.xml',
    Buffer.from(declaring('Shift_JIS', '\xFF'), 'latin1'),
    'b.xml',
    /not valid Shift_JIS/,
  ],
  ['a line that is no URL', 'a.txt', `${SITE}/a\n# pages\n`, 'b.xml', /line 2: "# pages" is not an absolute URL/],
  ['a control character', 'a.txt', `${SITE}/a\x01b\n`, 'b.xml', /line 1: .* control character/],
  ['an entry with no URL', 'a.xml', urlset(`${url(SITE)}<url/>`), 'b.txt', /line 4: This entry has no URL/],
  ['a misspelt entry', 'a.xml', urlset(`${url(SITE)}<ulr><loc>${SITE}/a</loc></ulr>`), 'b.txt', /line 4: This <ulr>/],
  ['entries in a wrapper', 'a.xml', urlset(`${url(SITE)}<pages>${url(SITE)}</pages>`), 'b.txt', /line 4: This <pages>/],
  ['a URL with no tags', 'a.xml', urlset(`${url(SITE)}${SITE}/a\n`), 'b.txt', /line 4: This URL/],
  ['a malformed file as text', 'a.xml', listing('a&b'), 'b.txt', /line 3: A bare/],
  ['an index that lacks a part', 'a.xml', sitemapIndex(`${SITE}/b.xml`), 'b.csv', /b\.xml", which is not/],
  ['dates in an open order', 'a.txt', `${SITE}/a 05/03/2024\n`, 'b.xml', /if the day comes first/],
  ['paths with no address', 'a.txt', '/a\n/b\n', 'b.xml', /public address is not known/],
  ['an empty list', 'a.txt', '\n', 'b.xml', /no entries/],
  ['a template', 'a.xml', listing('{{ url }}'), 'b.xml.gz', /is a template/],
  ['gzip data under a plain name', 'a.xml', gzipSync(listing('a')), 'b.xml', /holds gzip data/],
  ['an unknown format', 'a.xml', listing('a'), 'b.yaml', /tells no format/],
  ['a name that is taken', 'a.xml', listing('a'), 'a.xml', /already exists/],
])('refuses %s and writes nothing', async (_, name, content, out, message) => {
  const root = folderWith({ [name]: content });
  const before = contentsOf(root);
  await expect(convertIn(root, name, { out })).rejects.toThrow(message);
  expect(contentsOf(root)).toEqual(before);
});

test.each([
  ['2024-03', '2024-03'],
  ['Tue, 05 Mar 2024 09:30:00 EST', '2024-03-05T09:30:00-05:00'],
  ['2024-03-05 09:30:00', '2024-03-05'],
  ['03/04/2024', undefined],
  ['soon', undefined],
])('a feed’s date %s becomes %s', async (written, lastmod) => {
  const root = folderWith({ 'feed.xml': rss(written) });
  await convertIn(root, 'feed.xml', { out: 'a.xml' });
  expect(/<lastmod>(.*?)</.exec(read(root, 'a.xml'))?.[1]).toBe(lastmod);
});

test('each of many entries with one markup is judged by its own values', async () => {
  const entries = Array.from({ length: 40 }, (_, index) =>
    url(`${SITE}/${index}`, `<priority>${index === 30 ? 'high' : '0.5'}</priority>`),
  );
  const root = folderWith({ 'a.xml': urlset(entries.join('')) });
  const { warnings } = await convertIn(root, 'a.xml', { out: 'a.csv' });
  expect(warnings).toEqual([expect.stringMatching(/<priority> had to be left out of 1 entry/)]);
  expect(read(root, 'a.csv')).toContain(`${SITE}/29,,,0.5\r\n${SITE}/30,,,\r\n${SITE}/31,,,0.5\r\n`);
});

test('a second address is refused after many entries that only repeat their first', async () => {
  const entries = Array.from({ length: 40 }, (_, index) =>
    url(`${SITE}/${index}`, `<loc>${SITE}/${index === 30 ? 'other' : index}</loc>`),
  );
  const root = folderWith({ 'a.xml': urlset(entries.join('')) });
  await expect(convertIn(root, 'a.xml', { out: 'a.csv' })).rejects.toThrow(/line 33: .* second address/);
});
