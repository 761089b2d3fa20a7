import { statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith, read } from '../support/files';
import { DECLARATION, EXTENSIONS, locsIn, NS, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { contentsOf, listing, mergeIn, partsOf, splitIn, textOf } from './support';

/** A folder of these parts, and their index. */
const indexed = (parts) =>
  folderWith({ 'sitemap.xml': sitemapIndex(...Object.keys(parts).map((name) => `${SITE}/${name}`)), ...parts });

test('merge after split gives the file back, byte for byte', async () => {
  const entry = fc.tuple(
    fc.constantFrom('', '\n  ', '\n\t', '\n\n<!-- <url> ü -->\n', '\n<x:note>?</x:note>', '<?pi 𝄞?>'),
    fc.constantFrom('/', '/a?x=1&amp;y=2', '/日本', '/<![CDATA[a&b]]>', '/b\n'),
    fc.constantFrom(
      '',
      '<lastmod>2024-03-05</lastmod>',
      '<lastmod>soon</lastmod>',
      '<x:a b=">"><![CDATA[</url>]]></x:a>',
    ),
    fc.constantFrom('', ' ', ' <!-- after -->'),
  );
  const file = fc.record({
    prolog: fc.constantFrom('', DECLARATION, `\uFEFF${DECLARATION}<?xml-stylesheet href="a.xsl"?>\n<!-- © -->`),
    entries: fc.array(entry, { minLength: 5, maxLength: 20 }),
    ending: fc.constantFrom('</urlset>', '\n</urlset>\n', '\n<!-- end -->\n<x:z/></urlset>\n\n<!-- built today -->'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    limits: fc.record({ maxUrls: fc.integer({ min: 1, max: 4 }), maxBytes: fc.integer({ min: 450, max: 700 }) }),
    gzip: fc.boolean(),
  });
  const roundTrip = fc.asyncProperty(file, async ({ prolog, entries, ending, lineEnd, limits, gzip }) => {
    const body = entries.map(
      ([before, page, rest, after]) => `${before}<url><loc>${SITE}${page}</loc>${rest}</url>${after}`,
    );
    const text = `${prolog}<urlset xmlns="${NS}" xmlns:x="urn:x">${body.join('')}${ending}`.replaceAll('\n', lineEnd);
    const root = folderWith({ 'sitemap.xml': text });
    await splitIn(root, 'sitemap.xml', { ...limits, gzip, baseUrl: SITE });
    for (const part of partsOf(root).map((name) => textOf(root, name))) {
      expect(Buffer.byteLength(part)).toBeLessThanOrEqual(limits.maxBytes);
      expect(locsIn(part).length).toBeLessThanOrEqual(limits.maxUrls);
    }
    await mergeIn(root, 'sitemap.xml');
    expect(read(root, 'sitemap.xml')).toBe(text);
  });
  await fc.assert(roundTrip, { seed: 7, numRuns: 60 });
}, 60_000);

test('merge after split gives the same URLs of a text sitemap, however it was saved', async () => {
  const file = fc.record({
    mark: fc.constantFrom('', '\uFEFF'),
    lines: fc.array(fc.tuple(fc.constantFrom('/', '/a?x&y', '/日本', '/𝄞'), fc.constantFrom('', ' ', '\n', '\n \n')), {
      minLength: 4,
      maxLength: 12,
    }),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    options: fc.record({ maxUrls: fc.integer({ min: 1, max: 3 }), gzip: fc.boolean() }),
  });
  const roundTrip = fc.asyncProperty(file, async ({ mark, lines, lineEnd, options }) => {
    const text = lines.map(([page, after]) => SITE + page + after).join('\n');
    const root = folderWith({ 'sitemap.txt': mark + text.replaceAll('\n', lineEnd) });
    await splitIn(root, 'sitemap.txt', options);
    await mergeIn(root, 'sitemap.xml', { out: 'all.txt' });
    expect(read(root, 'all.txt').split(/\r?\n/)).toEqual([...lines.map(([page]) => SITE + page), '']);
  });
  await fc.assert(roundTrip, { seed: 7, numRuns: 25 });
}, 60_000);

test('a file of many pieces comes back too', async () => {
  const text = listing(...Array.from({ length: 9000 }, (_, i) => `${i}/${'𝄞é'.repeat(i % 20)}`));
  const root = folderWith({ 'sitemap.xml': text });
  await splitIn(root, 'sitemap.xml', { maxBytes: 300_000 });
  expect(partsOf(root).map((name) => statSync(join(root, name)).size <= 300_000)).toEqual([true, true, true, true]);
  await mergeIn(root, 'sitemap.xml');
  expect(read(root, 'sitemap.xml') === text).toBe(true);
}, 60_000);

test('the root gains the namespaces of every part, and the parts are kept', async () => {
  const image = url(`${SITE}/b`, '<image:image/>');
  const root = indexed({
    'empty.xml': `${DECLARATION}<urlset xmlns="${NS}"/>`,
    'a.xml': urlset(`${url(`${SITE}/a`)}  <!-- end of a -->\n`),
    'b.xml.gz': gzipSync(urlset(image, EXTENSIONS)),
  });
  const before = contentsOf(root);
  await mergeIn(root, 'sitemap.xml', { out: 'all.xml' });
  const merged = urlset(`${url(`${SITE}/a`)}  <!-- end of a -->\n${image}`, EXTENSIONS);
  expect(contentsOf(root)).toEqual({ ...before, 'all.xml': merged });
});

test('text parts become entries, or lines of a .txt result', async () => {
  const root = indexed({ 'a.txt': `\uFEFF${SITE}/a?x&y\n\n`, 'b.xml': listing('b') });
  await mergeIn(root, 'sitemap.xml', { out: 'all.txt' });
  await mergeIn(root, 'sitemap.xml');
  expect(read(root, 'all.txt')).toBe(`${SITE}/a?x&y\n${SITE}/b\n`);
  expect(locsIn(read(root, 'sitemap.xml'))).toEqual([`${SITE}/a?x&amp;y`, `${SITE}/b`]);
});

const withPrefix = (namespace: string) => urlset(url(`${SITE}/a`), ` xmlns:x="${namespace}"`);
const news = urlset(url(`${SITE}/n`, '<news:news/>').repeat(501), EXTENSIONS);

test.each([
  [
    'a missing part',
    { 'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/gone.xml`) },
    {},
    /gone\.xml", which is not at/,
  ],
  ['a part that climbs out', { 'sitemap.xml': sitemapIndex(`${SITE}/..%2Fa.xml`) }, {}, /not a local file/],
  ['an entry with no address', { 'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, '') }, {}, /line 4: .* names no part/],
  [
    'a second address in one entry',
    { 'sitemap.xml': sitemapIndex(`${SITE}/a.xml</loc><loc>${SITE}/b.xml`) },
    {},
    /line 3: .* second address/,
  ],
  [
    'an address in no entry',
    { 'sitemap.xml': sitemapIndex(`${SITE}/a.xml`).replace('</sitemapindex>', `${SITE}/b.xml$&`) },
    {},
    /line 4: This URL is in no entry/,
  ],
  ['a list of pages', { 'sitemap.xml': listing('a') }, {}, /not an index/],
  ['clashing prefixes', { 'a.xml': withPrefix('urn:a'), 'b.xml': withPrefix('urn:b') }, {}, /xmlns:x is "urn:a" in/],
  ['a nested index', { 'b.xml': sitemapIndex(`${SITE}/a.xml`) }, {}, /index within the index/],
  ['a malformed part', { 'b.xml': listing('a&b') }, {}, /b\.xml, line 3: A bare/],
  [
    'entities of a part',
    { 'b.xml': listing('&e;').replace('<urlset', '<!DOCTYPE urlset [<!ENTITY e "b">]>$&') },
    {},
    /DOCTYPE/,
  ],
  ['too many URLs', {}, { maxUrls: 1 }, /over 1 URL,.* raise maxUrls/],
  ['too many bytes', {}, { maxBytes: listing('a', 'b').length - 1 }, /over \d+ bytes/],
  ['too much news', { 'a.xml': news, 'b.xml': news }, {}, /over 1,000 news articles/],
  ['a part as the result', {}, { out: 'b.xml', overwrite: true }, /itself listed/],
  ['a name that is taken', { 'all.xml': '' }, { out: 'all.xml' }, /already exists/],
])('refuses %s and writes nothing', async (_, files, options, message) => {
  const index = sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml`);
  const root = folderWith({ 'sitemap.xml': index, 'a.xml': listing('a'), 'b.xml': listing('b'), ...files });
  const before = contentsOf(root);
  await expect(mergeIn(root, 'sitemap.xml', options)).rejects.toThrow(message);
  expect(contentsOf(root)).toEqual(before);
});
