import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { write } from '../support/files';
import { until } from '../support/lsp';
import { dated, numbered, SITE, url, urlset } from '../support/sitemaps';
import { counts, overviewOf, SHOP } from './support';

const FERNS = '/shop/Ferns?size=a/b&pot=1';
const CAFE = '/blog/caf%C3%A9';
const SPRING = '/blog/2024/spring';

test('sums up a sitemap', async () => {
  const { summary } = await overviewOf({ 'sitemap.xml': SHOP });
  const { gauges, sections, histogram, rules, ...rest } = await summary();
  expect(rest).toMatchObject({ kind: 'urlset', origin: SITE, total: 5, matches: 5, isChecked: true });
  expect(gauges).toMatchObject([
    { measure: 'entries', value: 5, limit: 50_000 },
    { measure: 'bytes', value: SHOP.length, limit: 52_428_800 },
  ]);
  expect(counts(sections.tiles)).toEqual({ '/blog': 3, '/shop': 1, 'Pages at this level': 1 });
  expect(counts(histogram.bars)).toEqual({ 'Mar 2024': 2, 'Apr 2024': 0, 'May 2024': 1 });
  expect(histogram.undated).toBe(2);
  expect(rules).toMatchObject([{ rule: 'date-format', severity: 'error', count: 1, place: { line: 5, length: 8 } }]);
});

test('filters by words, section, period and rule together', async () => {
  const { paths, summary } = await overviewOf({ 'sitemap.xml': SHOP });
  const section = { folder: `${SITE}/blog/`, isDeep: true };
  const period = { from: '2024-03-01', to: '2024-03-31' };
  expect(await paths({ search: ' pot=1  ferns' })).toEqual([FERNS]);
  expect(await paths({ search: 'CAFÉ' })).toEqual([CAFE]);
  expect(await paths({ search: '%c3%a9' })).toEqual([CAFE]);
  expect(await paths({ search: 'shop' })).toEqual([FERNS]);
  expect(await paths({ search: `${SITE}/blog/2` })).toEqual([SPRING]);
  expect(await paths({ search: 'shop.test/blog/2' })).toEqual([SPRING]);
  expect(await paths({ search: '.*' })).toEqual([]);
  expect(await paths({ section: { ...section, isDeep: false } })).toEqual(['/blog', CAFE]);
  expect(await paths({ period: { from: '', to: '' } })).toEqual(['/', CAFE]);
  expect(await paths({ rule: 'date-format' })).toEqual([CAFE]);
  expect(await paths({ section, period, search: 'spring' })).toEqual([SPRING]);

  const { sections, matches } = await summary({ section });
  expect(matches).toBe(3);
  expect(sections.trail.map(({ label }) => label)).toEqual(['shop.test', '/blog']);
  expect(counts(sections.tiles)).toEqual({ 'Pages at this level': 2, '/2024': 1 });
});

test('sorts by value, with the entries that have none last', async () => {
  const { paths } = await overviewOf({ 'sitemap.xml': SHOP });
  expect(await paths({}, 'position', true)).toEqual([FERNS, CAFE, SPRING, '/blog', '/']);
  expect(await paths({}, 'loc', true)).toEqual([FERNS, CAFE, SPRING, '/blog', '/']);
  expect(await paths({}, 'lastmod', true)).toEqual([FERNS, SPRING, '/blog', '/', CAFE]);
  expect(await paths({}, 'priority')).toEqual([SPRING, FERNS, '/blog', '/', CAFE]);
  expect(await paths({}, 'problems', true)).toEqual([CAFE, '/', '/blog', SPRING, FERNS]);
});

test('gives any stretch of 50,000 sorted URLs', async () => {
  const { paths } = await overviewOf({ 'sitemap.xml': numbered(50_000) });
  const sorted = Array.from({ length: 50_000 }, (_, index) => `/p${index}`).sort();
  for (const start of [0, 19_995, 49_997]) {
    expect(await paths({}, 'loc', false, start)).toEqual(sorted.slice(start, start + 10));
  }
});

test('decodes the letters of a URL, and nothing that could disguise it', async () => {
  const { rows } = await overviewOf({ 'sitemap.txt': `${SITE}/%D0%AF%2F%E2%80%AEa%FF%20` });
  expect(await rows()).toMatchObject([{ readableLoc: `${SITE}/Я%2F%E2%80%AEa%FF%20` }]);
});

test('gives other hosts and broken entries tiles of their own', async () => {
  const entries = [`${SITE}/a/1`, `${SITE}/b/1`, 'http://other.test/a/1', 'nonsense'].map((loc) => url(loc));
  const { summary } = await overviewOf({ 'sitemap.xml': urlset(`${entries.join('')}<url></url>`) });
  expect(counts((await summary()).sections.tiles)).toEqual({
    'No valid URL': 2,
    '/a': 1,
    '/b': 1,
    'http://other.test': 1,
  });
});

test('keeps a stray date from flattening the histogram', async () => {
  const recent = Array.from({ length: 99 }, (_, index) => dated(`/${index}`, `2024-03-0${(index % 2) + 1}`));
  const { summary } = await overviewOf({ 'sitemap.xml': urlset(dated('/old', '1970-01-01') + recent.join('')) });
  expect(counts((await summary()).histogram.bars)).toEqual({
    'Before 1 Mar 2024': 1,
    '1 Mar 2024': 50,
    '2 Mar 2024': 49,
  });
});

const ONE_LINE = SHOP.replaceAll('\n', '');
test.each([
  ['sitemap.xml.gz', gzipSync(SHOP), { line: 2, character: 12 }],
  ['my café/SITEMAP.XML', `\uFEFF${SHOP.replaceAll('\n', '\r\n')}`, { line: 2, character: 12 }],
  ['one-line.xml', `\uFEFF${ONE_LINE}`, { line: 0, character: ONE_LINE.indexOf(SITE) }],
  ['sitemap.txt', `\uFEFF${SITE}/\r\n\r\n${SITE}/b\r\n`, { line: 0, character: 0 }],
  ['sitemap.txt.gz', gzipSync(`\n${SITE}/\n`), { line: 1, character: 0 }],
])('finds the first entry of %s where an editor shows it', async (name, content, position) => {
  const { rows, uri } = await overviewOf({ [name]: content });
  const [first] = await rows();
  expect(first).toMatchObject({ loc: `${SITE}/`, place: { ...position, length: SITE.length + 1 } });
  expect(decodeURIComponent(first.place.uri)).toBe(decodeURIComponent(uri));
});

test('reads the dates of a feed', async () => {
  const item = `<item><link>${SITE}/a</link><pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate></item>`;
  const { summary } = await overviewOf({ 'feed.xml': `<rss version="2.0"><channel>${item}</channel></rss>` });
  expect(counts((await summary()).histogram.bars)).toEqual({ '5 Mar 2024': 1 });
});

test('reads a file over 50 MB from disk', async () => {
  const text = numbered(60, `<!--${'x'.repeat(900_000)}-->`);
  const { summary, paths } = await overviewOf({ 'sitemap.xml': text });
  expect(await summary()).toMatchObject({
    gauges: [{ value: 60 }, { value: text.length }],
    rules: [{ rule: 'file-too-large' }],
  });
  expect(await paths({ search: 'p59' })).toEqual(['/p59']);
});

test('follows edits, the disk and the settings', async () => {
  const { server, summary, rows, change } = await overviewOf({ 'sitemap.xml': SHOP });
  await summary();
  const document = await server.open('sitemap.xml', SHOP);
  await change(() => document.change('2024-5-1', '2024-05-01'));
  expect((await summary()).rules).toEqual([]);
  await change(() => document.change('  <url>', `\n${url(`${SITE}/new`)}  <url>`));
  expect((await rows()).map(({ place }) => place.line)).toEqual([3, 4, 5, 6, 7, 8]);

  await change(() => document.close());
  expect((await summary()).total).toBe(5);
  write(server.root, { 'sitemap.xml': numbered(2) });
  await change(() => server.touch('sitemap.xml'));
  expect((await summary()).total).toBe(2);
  await change(() => server.configure({ maxUrls: 10 }));
  expect((await summary()).gauges[0]).toMatchObject({ value: 2, limit: 10 });
});

test('is right when edits come while it is being made', async () => {
  const text = numbered(30_000);
  const { server, summary, rows } = await overviewOf({ 'sitemap.xml': text });
  const document = await server.open('sitemap.xml', text);
  await document.diagnostics();
  const pending = summary();
  for (let edits = 0; edits < 3; edits++) {
    await document.change('<url>', '\n<url>');
    await document.diagnostics();
  }
  expect((await pending).total).toBe(30_000);
  expect(await rows({ search: 'p29999' })).toMatchObject([{ place: { line: 2 + 3 + 29_999 } }]);
});

test('does not call an ignored file free of problems', async () => {
  const { summary } = await overviewOf({ 'sitemap.xml': SHOP }, { ignoreFiles: ['sitemap.xml'] });
  expect(await summary()).toMatchObject({ total: 5, isChecked: false, rules: [] });
});

test('says why a file has no overview, until it has one', async () => {
  const { server, summary } = await overviewOf({ 'pom.xml': '<project/>' });
  expect(await summary()).toEqual({ failure: 'pom.xml is not a sitemap, an index, a text list or a feed.' });
  await server.open('pom.xml', urlset(''));
  await until(async () => expect(await summary()).toMatchObject({ total: 0, sections: { tiles: [] } }));

  const empty = await overviewOf({ 'sitemap.xml': '' });
  expect(await empty.summary()).toEqual({ failure: expect.stringMatching(/^sitemap\.xml: .*empty/) });
  const broken = await overviewOf({ 'sitemap.xml.gz': gzipSync(SHOP).subarray(0, 40) });
  expect(await broken.summary()).toEqual({ failure: expect.stringMatching(/sitemap\.xml\.gz.*gzip/) });
});
