/** A site is found by all of a sitemap's URLs, so their order and the way that they are cut into parts make no difference. */

import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileUri } from '../../server/src/base/uri';
import { DEFAULT_SETTINGS } from '../../server/src/core/settings/settings';
import { cluesForSitemap, siteOfSitemap } from '../../server/src/core/site/locate';
import { SiteCache } from '../../server/src/core/site/site-cache';
import { memoryWorkspace } from '../../server/src/core/workspace/memory';
import { cli, folderWith, pathsIn, read } from '../support/files';
import { PAGES, problemsIn, SOUND_SITE } from '../support/site';
import { EXTENSIONS, indexOf, listing, page, SITE, url, urlset } from '../support/sitemaps';

const SITEMAP = fileUri('/site/en/sitemap.xml');

function cacheOf(files: Record<string, string>) {
  const workspace = memoryWorkspace();
  for (const [name, text] of Object.entries(files)) workspace.set(fileUri(`/site/${name}`), text);
  return new SiteCache(workspace);
}

async function placeOf(cache: SiteCache, kind, entries) {
  const { root, found, suggestion } = await siteOfSitemap(cache, { uri: SITEMAP, kind, entries }, DEFAULT_SETTINGS);
  return { root, found: found && `${found.url.href} by ${found.evidence}`, suggestion: suggestion?.url.href };
}

const folder = fc.constantFrom('', '', 'en/', 'fr/', 'v2/', 'v2/en/');
const anyUrl = fc
  .tuple(
    fc.constantFrom(SITE, SITE, SITE, SITE, SITE, 'https://www.shop.test', 'http://shop.test', 'https://partner.test'),
    folder,
    fc.constantFrom('', '', '?q=1', 'en', 'v2', 'a.html', 'a', 'b/', 'b/c', 'caf%C3%A9', 'x', 'y/z', 'index.html'),
  )
  .map(([origin, start, end]) => `${origin}/${start}${end}`);
const twoOrders = fc
  .array(anyUrl, { minLength: 1, maxLength: 12 })
  .chain((urls) => fc.tuple(fc.constant(urls), fc.shuffledSubarray(urls, { minLength: urls.length })));
const anyFiles = fc
  .tuple(
    fc.subarray(['', 'en/'].flatMap((start) => ['index', 'a', 'b/index', 'b/c', 'café'].map((name) => start + name))),
    fc.option(folder, { freq: 2 }),
  )
  .map(([names, named]) => ({
    ...Object.fromEntries(names.map((name) => [`${name}.html`, page()])),
    ...(named !== null && { 'en/robots.txt': `Sitemap: ${SITE}/${named}sitemap.xml` }),
  }));

test('the same URLs in another order give the same site, and so do the clues among them', async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(anyFiles, twoOrders, async (files, orders) => {
      const cache = cacheOf({ ...files, 'en/sitemap.xml': '' });
      const [entries, shuffled] = orders.map((urls) => urls.map((loc) => ({ loc })));
      const place = await placeOf(cache, 'urlset', entries);
      expect(await placeOf(cache, 'urlset', shuffled)).toEqual(place);
      const clues = await cluesForSitemap(cache, SITEMAP, DEFAULT_SETTINGS);
      await clues.add(shuffled);
      expect(await placeOf(cache, 'urlset', await clues.finish(() => [shuffled]))).toEqual(place);
      seen.add(place.found);
    }),
    { seed: 21, numRuns: 400 },
  );
  const settled = ['/ by the existing sitemap', '/v2/ by the existing sitemap', '/v2/ by robots.txt'];
  expect([...seen]).toEqual(expect.arrayContaining([undefined, ...settled.map((each) => SITE + each)]));
});

test('the same URLs cut into other parts give the same site', async () => {
  await fc.assert(
    fc.asyncProperty(anyFiles, twoOrders, fc.boolean(), async (files, [urls, shuffled], isProject) => {
      const placeOfParts = (parts: string[][]) => {
        const names = parts.map((_, place) => `part-${place}.xml`);
        const cache = cacheOf({
          ...files,
          ...(isProject && { 'en/package.json': '{"dependencies":{"astro":"5"}}', 'en/src/pages/index.astro': '' }),
          ...Object.fromEntries(names.map((name, place) => [`en/${name}`, listing(...parts[place])])),
          'en/sitemap.xml': indexOf(...names),
        });
        return placeOf(
          cache,
          'index',
          names.map((name) => ({ loc: `${SITE}/${name}` })),
        );
      };
      expect(await placeOfParts(shuffled.map((each) => [each]))).toEqual(await placeOfParts([urls]));
    }),
    { seed: 21, numRuns: 100 },
  );
});

test('a part in the middle of an index places the site, and again once it is rebuilt', async () => {
  const names = ['one.xml', 'two.xml', 'three.xml'];
  const parts = Object.fromEntries(names.map((name) => [`en/${name}`, listing('/v1/x')]));
  const cache = cacheOf({ ...parts, 'en/a.html': page(), 'en/sitemap.xml': indexOf(...names) });
  const entries = names.map((name) => ({ loc: `${SITE}/${name}` }));
  for (const base of ['/v1/', '/v2/']) {
    cache.workspace.set(fileUri('/site/en/two.xml'), listing(base, `${base}a.html`));
    cache.forget(fileUri('/site/en/two.xml'));
    expect((await placeOf(cache, 'index', entries)).found).toBe(`${SITE}${base} by the existing sitemap`);
  }
});

test('of many URLs, only those that tell something are kept', async () => {
  const cache = cacheOf({ 'en/index.html': page(), 'en/p/7.html': page() });
  const clues = await cluesForSitemap(cache, SITEMAP, DEFAULT_SETTINGS);
  await clues.add(Array.from({ length: 5000 }, (_, number) => ({ loc: `${SITE}/p/${number}` })));
  expect(clues.entries.map(({ loc }) => loc)).toEqual([0, 1, 7].map((number) => `${SITE}/p/${number}`));
});

const ROUTES = Array.from({ length: 50_000 }, (_, number) => `${SITE}/repo/p${number}\n`).join('');

test('Split and Diff find the site by a URL that comes after 50,000 others', async () => {
  const root = folderWith({
    ...PAGES,
    'sitemap.txt': `${ROUTES}${SITE}/repo/a.html\n`,
    'old.txt': `${SITE}/repo/gone`,
  });
  const { stdout } = await cli(root, 'diff', 'old.txt', 'sitemap.txt');
  expect(stdout).toContain('/repo/gone: gone');
  await cli(root, 'split', 'sitemap.txt');
  expect(pathsIn(root)).toEqual(['/repo/sitemap-1.txt', '/repo/sitemap-2.txt']);
});

test('Diff hints at another origin wherever its URL stands', async () => {
  const removed = ROUTES.slice(0, ROUTES.indexOf(`${SITE}/repo/p1001`));
  const root = folderWith({ 'old.txt': `${removed}http://shop.test/a`, 'sitemap.xml': listing('/a') });
  expect((await cli(root, 'diff', 'old.txt', 'sitemap.xml')).stderr).toContain('--ignore-origin');
});

test('a table’s paths are on the other side’s own origin, and not on its first', async () => {
  const files = Array.from({ length: 3000 }, (_, number) => `https://cdn.test/${number}.pdf`);
  const root = folderWith({ 'old.csv': 'url\n/\n/a\n', 'sitemap.xml': listing(...files, '/', '/a') });
  const { stdout } = await cli(root, 'diff', 'old.csv', 'sitemap.xml', '--format', 'json');
  expect(JSON.parse(stdout).removed).toEqual([]);
});

test.each([
  ['the one with a page of its own is the site', ['/v1/b/'], ['/old/', '/old/a.html']],
  ['neither is blamed where they are equal', [], []],
])('of two folders that lead to the pages, %s', async (_, more, outside) => {
  const root = folderWith({ ...PAGES, 'sitemap.xml': listing('/old/', '/old/a.html', '/v1/', '/v1/a.html', ...more) });
  const { stdout } = await cli(root, 'check');
  expect(stdout.match(/(?<=outside-scope\] ")[^"]+/g) ?? []).toEqual(outside.map((path) => SITE + path));
});

test('an index of any name is found among many parts', async () => {
  const names = Array.from({ length: 25 }, (_, number) => `part-${number}.xml`);
  const parts = names.map((name) => [name, listing(`/${name}/a`, `/${name}/b`)]);
  const root = folderWith({ ...Object.fromEntries(parts), 'all.xml': indexOf(...names) });
  await cli(root, 'split', 'part-0.xml', '--max-urls', '1');
  expect(read(root, 'all.xml')).toContain('part-0-2.xml');
});

test('looking for an index unpacks only the beginning of a large neighbour', async () => {
  const [cache, uri] = [cacheOf({}), fileUri('/site/data.xml.gz')];
  // Its end is cut off, so to unpack all of it fails.
  cache.workspace.set(uri, gzipSync(`<data>${'x'.repeat(2 ** 21)}`, { level: 0 }).subarray(0, -9));
  expect(await cache.rootNameAt(uri)).toBe('data');
});

const NEWS = `<news:news><news:publication><news:name>Ferns</news:name><news:language>en</news:language></news:publication><news:publication_date>${new Date().toISOString()}</news:publication_date><news:title>A</news:title></news:news>`;

test.each(['/c.html', '/d.html'])('a sibling holds its pages though %s among them is news', async (news) => {
  const entries = ['/c.html', '/d.html'].map((path) => url(SITE + path, path === news ? NEWS : ''));
  const more = { 'c.html': page(), 'd.html': page(), 'sitemap-posts.xml': urlset(entries.join(''), EXTENSIONS) };
  expect(await problemsIn({ ...SOUND_SITE, ...more })).toEqual([]);
});

describe.each(['/a.html', '/b/'])('a news sitemap in which %s has lost its news tags', (aged) => {
  const entries = ['/a.html', '/b/'].map((path) => url(SITE + path, path === aged ? '' : NEWS));
  const files = { ...PAGES, 'new.html': page(), 'news.xml': urlset(entries.join(''), EXTENSIONS) };
  const general = listing('/', '/a.html', '/b/');

  test.each([
    ['in an index', { 'sitemap.xml': indexOf('pages.xml', 'news.xml'), 'pages.xml': general }, 'pages.xml'],
    ['that robots.txt names', { 'sitemap.xml': general, 'robots.txt': `Sitemap: ${SITE}/news.xml` }, 'sitemap.xml'],
  ])('%s has no duplicates, and takes no new page', async (_, more, updated) => {
    const root = folderWith({ ...files, ...more });
    expect((await cli(root, 'check')).stdout).not.toMatch(/duplicate-url|^news\.xml/m);
    await cli(root, 'generate');
    expect([read(root, 'news.xml'), read(root, updated)]).toEqual([
      files['news.xml'],
      expect.stringContaining('/new.html'),
    ]);
  });
});
