import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergedSlice } from '../../server/src/core/features/overview/merged-slice';
import { OVERVIEW_SUMMARY } from '../../server/src/protocol/messages';
import { GZIP_SCHEME } from '../../server/src/protocol/uris';
import { site } from '../online/support';
import { write } from '../support/files';
import { startServer, until } from '../support/lsp';
import { indexOf, numbered, SITE, sitemapIndex } from '../support/sitemaps';
import { redirect } from '../support/web';
import { overviewOf, SHOP } from './support';

test('takes the parts of an index together', async () => {
  const { server, summary, paths, rows } = await overviewOf({
    'sitemap.xml': indexOf('shop.xml', 'more.xml.gz', 'list.txt'),
    'shop.xml': SHOP,
    'more.xml.gz': gzipSync(numbered(6)),
    'list.txt': `${SITE}/zebra\n`,
  });
  expect(await summary()).toMatchObject({
    lists: 'pages',
    total: 12,
    gauges: [
      { measure: 'entries', value: 3 },
      { measure: 'bytes' },
      { measure: 'entries', value: 6, part: 'more.xml.gz' },
      { measure: 'bytes', value: SHOP.length, part: 'shop.xml' },
    ],
    rules: [{ rule: 'date-format', place: { uri: server.uriOf('shop.xml') } }],
  });
  expect((await paths({}, 'loc', true)).slice(1, 3)).toEqual(['/shop/Ferns?size=a/b&pot=1', '/p5']);
  const uri = server.uriOf('list.txt');
  expect(await rows({ file: uri })).toMatchObject([{ loc: `${SITE}/zebra`, place: { uri, line: 0 } }]);
});

test('names each part that it cannot show, and why', async () => {
  const { summary } = await overviewOf({
    'sitemap.xml': sitemapIndex(
      ...['a.xml', '%61.xml', 'gone.xml', 'inner.xml', 'pom.xml', 'bad.xml.gz'].map((name) => `${SITE}/${name}`),
      'https://cdn.test/far.xml',
    ),
    'a.xml': numbered(2),
    'inner.xml': indexOf('a.xml'),
    'pom.xml': '<project/>',
    'bad.xml.gz': gzipSync(SHOP).subarray(0, 40),
  });
  expect(await summary()).toMatchObject({
    total: 2,
    readCount: 1,
    parts: [
      { name: 'a.xml', content: { entries: 2 } },
      { name: 'gone.xml', note: 'File not found' },
      { name: 'inner.xml', note: 'An index, not a list of pages' },
      { name: 'pom.xml', note: 'Not a sitemap' },
      { name: 'bad.xml.gz', note: expect.stringContaining('gzip') },
      { name: 'https://cdn.test/far.xml', note: 'Not on this disk' },
    ],
  });
});

test('lists the sitemaps of an index that has no part at hand', async () => {
  const { summary, paths } = await overviewOf({ 'sitemap.xml': indexOf('a.xml', 'b.xml') });
  expect(await summary()).toMatchObject({ lists: 'sitemaps', total: 2 });
  expect(await paths()).toEqual(['/a.xml', '/b.xml']);
});

test('follows parts as they are edited, made and deleted', async () => {
  const { server, summary, paths, change } = await overviewOf({
    'sitemap.xml': indexOf('a.xml', 'b.xml'),
    'a.xml': numbered(1),
  });
  expect(await paths()).toEqual(['/p0']);
  const part = await server.open('a.xml', numbered(1));
  await change(() => part.change('/p0', '/unsaved'));
  expect(await paths()).toEqual(['/unsaved']);

  write(server.root, { 'b.xml': SHOP });
  await change(() => server.touch('b.xml'));
  expect((await summary()).total).toBe(6);
  rmSync(join(server.root, 'b.xml'));
  await change(() => server.touch('b.xml'));
  expect((await summary()).total).toBe(1);
});

test('drops the problem that a change to another part has mended', async () => {
  const { server, summary, change } = await overviewOf({
    'sitemap.xml': indexOf('a.xml', 'b.xml'),
    'a.xml': numbered(1),
    'b.xml': numbered(1),
  });
  expect((await summary()).rules).toMatchObject([{ rule: 'duplicate-url', place: { uri: server.uriOf('b.xml') } }]);
  write(server.root, { 'a.xml': numbered(1).replace('/p0', '/other') });
  await change(() => server.touch('a.xml'));
  expect((await summary()).rules).toEqual([]);
});

test('a gzip part stays the same file once its text is open', async () => {
  const { server, paths } = await overviewOf({ 'sitemap.xml': indexOf('a.xml.gz'), 'a.xml.gz': gzipSync(SHOP) });
  const file = server.uriOf('a.xml.gz');
  const textDocument = { uri: file.replace('file', GZIP_SCHEME), languageId: 'xml', version: 1, text: numbered(1) };
  await server.notify('textDocument/didOpen', { textDocument });
  expect(await paths({ file })).toEqual(['/p0']);
});

test('a slice of sorted lists is the slice of their merger', () => {
  const ascending = (a: number, b: number) => a - b;
  const dealt = fc.array(fc.nat(5), { maxLength: 200, size: 'max' });
  const property = fc.property(dealt, fc.nat(220), fc.nat(40), (owners, start, length) => {
    const all = [...owners.keys()];
    const lists = [0, 1, 2, 3, 4, 5].map((list) => all.filter((item) => owners[item] === list));
    expect(mergedSlice(lists, start, start + length, ascending)).toEqual(all.slice(start, start + length));
  });
  fc.assert(property, { seed: 1 });
});

test('takes the parts that were fetched with an index', async () => {
  const { origin, routes } = await site({ '/a.xml.gz': gzipSync(numbered(2)), '/new.xml': SHOP });
  routes['/old.xml'] = redirect('/new.xml');
  routes['/sitemap.xml'] = sitemapIndex(`${origin}/a.xml.gz`, `${origin}/old.xml`);
  const server = await startServer();
  const { files } = await server.run('openUrl', undefined, { url: `${origin}/sitemap.xml` });
  await until(async () =>
    expect(await server.request(OVERVIEW_SUMMARY, { uri: files[0].uri, filter: {} })).toMatchObject({
      total: 7,
      parts: [{ content: { entries: 2 } }, { note: 'Failed or redirected' }, { name: 'new.xml' }],
    }),
  );
});
