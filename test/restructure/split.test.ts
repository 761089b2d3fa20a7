import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { folderWith, read, write } from '../support/files';
import { DECLARATION, EXTENSIONS, locsIn, NS, numbered, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { contentsOf, listing, partsOf, reachable, splitIn, textOf } from './support';

const dated = (page: string, date: string) => url(`${SITE}/${page}`, `<lastmod>${date}</lastmod>`);

test('the file becomes the index, and each part has its newest valid date', async () => {
  const entries = [
    dated('a', '2024-03-05T23:00:00-05:00'),
    dated('b', '2024-03-06'),
    dated('c', '2025-2-1'),
    dated('d', '2025'),
  ];
  const root = folderWith({ 'sitemap.xml': urlset(entries.join('')) });
  await splitIn(root, 'sitemap.xml', { maxUrls: 2 });
  expect(contentsOf(root)).toEqual({
    'sitemap-1.xml': urlset(entries.slice(0, 2).join('')),
    'sitemap-2.xml': urlset(entries.slice(2).join('')),
    'sitemap.xml': `${DECLARATION}<sitemapindex xmlns="${NS}">
  <sitemap>
    <loc>${SITE}/sitemap-1.xml</loc>
    <lastmod>2024-03-05T23:00:00-05:00</lastmod>
  </sitemap>
  <sitemap>
    <loc>${SITE}/sitemap-2.xml</loc>
  </sitemap>
</sitemapindex>
`,
  });
});

test('each part has the byte order mark, the stylesheet, the namespaces and the line ends', async () => {
  const dress = (entries: string) =>
    `\uFEFF${urlset(entries, EXTENSIONS)}`
      .replace('<urlset', '<?xml-stylesheet href="a.xsl"?>\n$&')
      .replaceAll('\n', '\r\n');
  const [a, b] = [url(`${SITE}/a`).replace('\n', ' <!-- on a -->\n'), `  <!-- on b -->\n${url(`${SITE}/b`)}`];
  const root = folderWith({ 'sitemap.xml': dress(a + b) });
  await splitIn(root, 'sitemap.xml', { maxUrls: 1 });
  expect(partsOf(root).map((name) => read(root, name))).toEqual([dress(a), dress(b)]);
  expect(read(root, 'sitemap.xml')).not.toMatch(/[^\r]\n/);
});

test('a part may be exactly maxBytes long', async () => {
  const maxBytes = Buffer.byteLength(listing('é', 'b'));
  const [exact, under] = [0, 1].map(() => folderWith({ 'sitemap.xml': listing('é', 'b', 'ü', 'd') }));
  await splitIn(exact, 'sitemap.xml', { maxBytes });
  await splitIn(under, 'sitemap.xml', { maxBytes: maxBytes - 1 });
  expect(partsOf(exact).map((name) => statSync(join(exact, name)).size)).toEqual([maxBytes, maxBytes]);
  expect(partsOf(under)).toHaveLength(4);
});

test('only news entries count towards the news limit', async () => {
  const news = Array.from({ length: 1001 }, (_, i) => url(`${SITE}/n${i}`, '<news:news/>'));
  const root = folderWith({ 'sitemap.xml': urlset(url(`${SITE}/`) + news.join(''), EXTENSIONS) });
  await splitIn(root, 'sitemap.xml');
  expect(partsOf(root).map((name) => reachable(root, name).length)).toEqual([1001, 1]);
});

test('a text sitemap is kept, and gets an index of text parts', async () => {
  const text = `${SITE}/a\r\n\r\n${SITE}/b\r\n${SITE}/c`;
  const root = folderWith({ 'sitemap.txt': text });
  await splitIn(root, 'sitemap.txt', { maxUrls: 2 });
  expect(partsOf(root).map((name) => [name, read(root, name)])).toEqual([
    ['sitemap-1.txt', `${SITE}/a\r\n\r\n${SITE}/b\r\n`],
    ['sitemap-2.txt', `${SITE}/c`],
  ]);
  expect(read(root, 'sitemap.txt')).toBe(text);
});

test('a packed file gives packed parts', async () => {
  const root = folderWith({ 'Site map é.XML.gz': gzipSync(listing('a', 'b')) });
  await splitIn(root, 'Site map é.XML.gz', { maxUrls: 1 });
  expect(locsIn(textOf(root, 'Site map é.XML.gz'))[1]).toBe(`${SITE}/Site%20map%20%C3%A9-2.xml.gz`);
  expect(reachable(root, 'Site map é.XML.gz')).toEqual([`${SITE}/a`, `${SITE}/b`]);
});

test('a file within the limits is left alone', async () => {
  const root = folderWith({ 'sitemap.xml': numbered(3) });
  expect(await splitIn(root, 'sitemap.xml')).toMatchObject({ written: [], entryCount: 3 });
  expect(contentsOf(root)).toEqual({ 'sitemap.xml': numbered(3) });
});

describe('names', () => {
  test('those that are taken are skipped', async () => {
    const root = folderWith({ 'sitemap.xml': numbered(2), 'sitemap-1.xml': 'mine', 'sitemap-3.xml/a': '' });
    await splitIn(root, 'sitemap.xml', { maxUrls: 1 });
    expect([partsOf(root), read(root, 'sitemap-1.xml')]).toEqual([['sitemap-2.xml', 'sitemap-4.xml'], 'mine']);
  });

  test('a nightly export reuses them with overwrite', async () => {
    const root = folderWith({ 'export.xml': listing('a', 'b') });
    const options = { maxUrls: 1, out: 'sitemap.xml' };
    await splitIn(root, 'export.xml', options);
    write(root, { 'export.xml': listing('c', 'd') });
    await expect(splitIn(root, 'export.xml', options)).rejects.toMatchObject({ remedy: 'overwrite' });
    await splitIn(root, 'export.xml', { ...options, overwrite: true });
    expect(readdirSync(root).sort()).toEqual(['export.xml', 'sitemap-1.xml', 'sitemap-2.xml', 'sitemap.xml']);
    expect(reachable(root)).toEqual([`${SITE}/c`, `${SITE}/d`]);
  });

  test('overwrite spares the source and templates', async () => {
    const kept = { 'sitemap-1.xml': numbered(2), 'sitemap-2.xml': listing('{{ page.url }}') };
    const root = folderWith(kept);
    await splitIn(root, 'sitemap-1.xml', { maxUrls: 1, out: 'sitemap.xml', overwrite: true });
    expect(contentsOf(root)).toMatchObject(kept);
    expect(partsOf(root)).toEqual(['sitemap-3.xml', 'sitemap-4.xml']);
  });
});

describe('the address of the parts', () => {
  test('is asked for when the URLs share a deeper folder', async () => {
    const root = folderWith({ 'sitemap.xml': listing('docs/a/1', 'docs/ab/2') });
    const refusal = { remedy: 'baseUrl', subject: `${SITE}/docs/` };
    await expect(splitIn(root, 'sitemap.xml', { maxUrls: 1 })).rejects.toMatchObject(refusal);
  });

  test('goes by the whole of a long file, whose start lies in one folder', async () => {
    const articles = Array.from({ length: 50_000 }, (_, i) => `${SITE}/articles/${i}\n`).join('');
    const root = folderWith({ 'sitemap.txt': `${articles}${SITE}/shop\n` });
    await splitIn(root, 'sitemap.txt');
    expect(locsIn(read(root, 'sitemap.xml'))).toEqual([`${SITE}/sitemap-1.txt`, `${SITE}/sitemap-2.txt`]);
  });

  test('is suggested for root, not for the folder below it', async () => {
    const root = folderWith({ 'blog/sitemap.xml': listing('site/blog/2024/a', 'site/blog/2024/b') });
    const refusal = { remedy: 'baseUrl', subject: `${SITE}/site/` };
    await expect(splitIn(root, 'blog/sitemap.xml', { maxUrls: 1, root })).rejects.toMatchObject(refusal);
  });

  test('is asked for when they are on two hosts', async () => {
    const root = folderWith({ 'sitemap.xml': urlset(url(`${SITE}/`) + url('https://blog.test/')) });
    await expect(splitIn(root, 'sitemap.xml', { maxUrls: 1 })).rejects.toMatchObject({
      remedy: 'baseUrl',
      subject: 'https://blog.test/',
    });
  });

  test('follows baseUrl and the folder below root', async () => {
    const root = folderWith({ 'a&b/sitemap.xml': numbered(2) });
    await splitIn(root, 'a&b/sitemap.xml', { maxUrls: 1, root, baseUrl: `${SITE}/r&d` });
    expect(locsIn(read(root, 'a&b/sitemap.xml'))[0]).toBe(`${SITE}/r&amp;d/a&amp;b/sitemap-1.xml`);
  });
});

describe('a file that an index lists', () => {
  const index = sitemapIndex(`${SITE}/posts.xml`, `${SITE}/posts-2.xml`);
  const files = {
    'sitemap.xml': index,
    'posts.xml': urlset(dated('a', '2024-01-01') + url(`${SITE}/b`)),
    'posts-2.xml': listing('z'),
  };

  test('stays its first part, and the others join it there', async () => {
    const root = folderWith(files);
    await splitIn(root, 'posts.xml', { maxUrls: 1 });
    const added = `<lastmod>2024-01-01</lastmod></sitemap>\n  <sitemap><loc>${SITE}/posts-3.xml</loc></sitemap>`;
    expect(read(root, 'sitemap.xml')).toBe(index.replace('</sitemap>', added));
    expect(reachable(root)).toEqual([`${SITE}/a`, `${SITE}/b`, `${SITE}/z`]);
  });

  test('joins every index that lists it', async () => {
    const root = folderWith({ ...files, 'sitemap.xml.gz': gzipSync(index) });
    const { summary } = await splitIn(root, 'posts.xml', { maxUrls: 1 });
    expect(summary).toContain('listed in sitemap.xml and sitemap.xml.gz');
    expect(textOf(root, 'sitemap.xml.gz')).toBe(read(root, 'sitemap.xml'));
    expect(reachable(root, 'sitemap.xml.gz')).toEqual([`${SITE}/a`, `${SITE}/b`, `${SITE}/z`]);
  });

  test('is left whole when out names another index', async () => {
    const root = folderWith(files);
    await splitIn(root, 'posts.xml', { maxUrls: 1, out: 'other.xml' });
    expect(contentsOf(root)).toMatchObject(files);
    expect(partsOf(root, 'other.xml')).toEqual(['other-1.xml', 'other-2.xml']);
  });

  test('is refused while that index is malformed, which is then the file to fix', async () => {
    const root = folderWith({ ...files, 'sitemap.xml': index.replace('posts-2.xml', 'more.xml?a&b') });
    const refusal = { remedy: 'fix', subject: join(root, 'sitemap.xml') };
    await expect(splitIn(root, 'posts.xml', { maxUrls: 1 })).rejects.toMatchObject(refusal);
  });

  test('never overwrites another part of that index', async () => {
    const root = folderWith(files);
    await splitIn(root, 'posts.xml', { maxUrls: 1, overwrite: true });
    expect(read(root, 'posts-2.xml')).toBe(listing('z'));
  });
});

test.each([
  ['a bare ampersand', listing('a', 'b?x&y').replaceAll('\n', '\r\n'), /line 4: A bare "&"/, 'fix'],
  ['a file cut short', listing('a', 'b').replace('</urlset>\n', ''), /line 4: The file ends before/, undefined],
  ['an index', sitemapIndex(`${SITE}/a.xml`), /already an index/, 'openFile'],
  ['a template', listing('{{ a }}', '{{ b }}'), /is a template/, undefined],
  ['a feed', '<rss><channel></channel></rss>', /is a feed/, 'convert'],
  ['other XML', '<project/>', /its root element is <project>/, undefined],
  ['an empty file', '', /no root element/, undefined],
  ['no entries', urlset(''), /no entries/, undefined],
  ['Latin-1', Buffer.from(listing('a', 'é'), 'latin1'), /not UTF-8, from line 4. Convert/, 'convert'],
  ['UTF-16', Buffer.from(`\uFEFF${listing('a', 'b')}`, 'utf16le'), /not UTF-8, but UTF-16/, undefined],
  ['gzip data under a plain name', gzipSync(listing('a', 'b')), /holds gzip data/, undefined],
  ['an entry over maxBytes', listing('a', 'b'.repeat(900)), /needs a file of 1,05\d bytes/, 'settings'],
])('refuses %s and writes nothing', async (_, content, message, remedy) => {
  const root = folderWith({ 'sitemap.xml': content });
  const before = contentsOf(root);
  const refusal = { message: expect.stringMatching(message), remedy };
  await expect(splitIn(root, 'sitemap.xml', { maxUrls: 1, maxBytes: 1000 })).rejects.toMatchObject(refusal);
  expect(contentsOf(root)).toEqual(before);
});
