/** Comparing, removing and exporting through the language server. */
import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { OVERVIEW_OLD_TEXT } from '../../server/src/protocol/messages';
import { site } from '../online/support';
import { overviewOf } from '../overview/support';
import { read } from '../support/files';
import { startServer } from '../support/lsp';
import { dated, indexOf, listing, page, SITE, url, urlset } from '../support/sitemaps';
import { redirect } from '../support/web';
import { under } from './support';

const ORDER = { column: 'position', isDescending: false };

async function opened(files: Record<string, string>) {
  const overview = await overviewOf(files);
  const run = (name: string, options = {}) => overview.server.run(name, 'sitemap.xml', options);
  return { ...overview, run, read: (name: string) => read(overview.server.root, name) };
}

const CHANGED = {
  'sitemap.xml': indexOf('a.xml'),
  'a.xml': urlset(url(`${SITE}/new`) + dated('/a', '2025-01-01')),
  'old.xml': urlset(
    dated('/a', '2024-01-01') +
      under('/v1/', 3)
        .map((path) => url(SITE + path))
        .join(''),
  ),
};

test('a comparison lists the lost URLs first, and each row leads to its entry', async () => {
  const { run, summary, rows, paths, server } = await opened(CHANGED);
  await run('compare', { against: 'old.xml' });
  expect((await summary()).comparison).toMatchObject({
    against: 'old.xml',
    counts: { byKind: { lost: 3, moved: 0, added: 1, redated: 1 }, sections: [{ folder: `${SITE}/v1/`, count: 3 }] },
  });
  expect(await paths()).toEqual([...under('/v1/', 3), '/new', '/a']);

  const [{ place }] = await rows({ change: 'lost' });
  const oldText = await server.request(OVERVIEW_OLD_TEXT, { uri: place.uri });
  expect(oldText.split('\n')[place.line].substr(place.character, place.length)).toBe(`${SITE}/v1/page-0`);
  expect(await rows({ change: 'added' })).toMatchObject([{ place: { uri: server.uriOf('a.xml'), line: 2 } }]);

  await run('exportRows', { rows: { filter: { change: 'redated' }, order: ORDER }, out: 'changes.csv' });
  expect(read(server.root, 'changes.csv').split('\r\n').slice(1)).toEqual([
    `${SITE}/a,,redated,,,,,2024-01-01,2025-01-01`,
    '',
  ]);

  await run('compare');
  expect(await paths()).toEqual(['/new', '/a']);
});

test('a lost URL is found in an old sitemap of one line after a byte order mark', async () => {
  const old = `\uFEFF${listing('/a', '/lost').replaceAll('\n', '')}`;
  const { run, summary, rows, server } = await opened({ 'sitemap.xml': listing('/a'), 'old.xml': old });
  await run('compare', { against: 'old.xml' });
  await summary();
  const [{ place }] = await rows({ change: 'lost' });
  const oldText = await server.request(OVERVIEW_OLD_TEXT, { uri: place.uri });
  expect(oldText.substr(place.character, place.length)).toBe(`${SITE}/lost`);
});

test('a comparison follows unsaved text, and shows no removals while that is broken', async () => {
  const { run, summary, server, change } = await opened(CHANGED);
  await run('compare', { against: 'old.xml' });
  await summary();
  const part = await server.open('a.xml', listing('/v1/page-0').slice(0, -20));
  expect(await summary()).toMatchObject({
    matches: 0,
    comparison: { problem: expect.stringMatching(/^a\.xml, line/) },
  });
  await part.close();
  await change(() => server.open('a.xml', CHANGED['old.xml']));
  expect((await summary()).comparison.counts.byKind).toEqual({ lost: 0, moved: 0, added: 0, redated: 0 });
});

test('with no build, removed URLs are unknown until the server is asked, which an edit does not do again', async () => {
  const { origin, routes, requests } = await site({ '/': 'Home', '/new': 'New', '/old': redirect('/new') });
  const listOf = (...paths: string[]) => urlset(paths.map((path) => url(origin + path)).join(''));
  routes['/sitemap.xml'] = listOf('/', '/old', '/gone');
  const { run, summary, rows, server, change } = await opened({ 'sitemap.xml': listOf('/') });
  await run('compare', { against: `${origin}/sitemap.xml` });
  expect((await summary()).comparison).toMatchObject({ canAskServer: true, counts: { unknown: 2 } });

  await run('compare', { online: true });
  expect((await rows()).map((row) => row.change)).toEqual([
    { kind: 'lost', isUnknown: false, details: `redirects (301) to ${origin}/new` },
    { kind: 'lost', isUnknown: false, details: 'gone (404)' },
  ]);
  const requestCount = requests.length;
  await change(() => server.open('sitemap.xml', listOf('/', '/new')));
  expect((await summary()).comparison.counts).toMatchObject({ unknown: 0, byKind: { lost: 1, moved: 1 } });
  expect(requests).toHaveLength(requestCount);
});

test('commits are offered for comparing only where there is one', async () => {
  const { run, server } = await opened({ 'sitemap.xml': listing('/') });
  expect(await run('compareChoices')).toMatchObject({ hasGit: false });
  execSync('git init -q && git add . && git -c user.name=Test -c user.email=test@shop.test commit -qm Start', {
    cwd: server.root,
  });
  expect(await run('compareChoices')).toMatchObject({ hasGit: true });
});

test('removing the rows of a filter takes those entries, and no other with their URL', async () => {
  const { run, summary, read } = await opened({
    'sitemap.xml': indexOf('a.xml', 'b.xml'),
    'a.xml': listing('/a', '/b', '/a'),
    'b.xml': listing('/b', '/c'),
  });
  const filter = { rule: 'duplicate-url' };
  await summary(filter);
  await run('edit', { rows: { filter, order: ORDER } });
  expect([read('a.xml'), read('b.xml')]).toEqual([listing('/a', '/b'), listing('/c')]);
});

test('a report on an index covers its parts, and replaces no file unasked', async () => {
  const { run, read } = await opened({ 'sitemap.xml': indexOf('a.xml'), 'a.xml': urlset(dated('/a', 'May')) });
  await run('exportReport', { out: 'report.csv' });
  expect(read('report.csv')).toMatch(/\nerror,date-format,https:\/\/shop\.test\/a,.*,a\.xml,3,/);
  await run('exportReport', { out: 'report.html' });
  expect(read('report.html')).toMatch(/^<!doctype html>.*date-format/is);
  await expect(run('exportReport', { out: 'report.html' })).rejects.toThrow('already exists');
  await expect(run('exportReport', { out: 'a.xml', overwrite: true })).rejects.toThrow('.html or .csv');
});

const MOVED = { 'old.xml': listing('/a.php'), 'dist/sitemap.xml': listing('/x/a/'), 'dist/index.html': page() };
const VERCEL_RULE = '{ "source": "/a.php", "destination": "/x/a/", "permanent": true }';

test.each([
  ['netlify', 'public/_redirects', '\uFEFF/* /index.html 200\r\n', '\uFEFF/a.php /x/a/ 301\r\n/* /index.html 200\r\n'],
  ['apache', 'dist/.htaccess', '# Ours', 'RedirectMatch 301 ^/a\\.php$ /x/a/\n# Ours'],
  ['vercel', 'vercel.json', '{}', `{\n  "redirects": [\n    ${VERCEL_RULE}\n  ]\n}`],
  ['vercel', 'vercel.json', '{\n\t"a": [1,2]\n}\n', `{\n\t"redirects": [\n\t\t${VERCEL_RULE}\n\t],\n\t"a": [1,2]\n}\n`],
  ['vercel', 'vercel.json', '{"redirects": [{}]}', `{"redirects": [\n    ${VERCEL_RULE},{}]}`],
])('redirects for %s go first in %s, once, and the rest stays', async (format, name, before, after) => {
  const { root, run, uriOf } = await startServer({ files: { ...MOVED, 'public/logo.png': '', [name]: before } });
  await run('compare', 'dist/sitemap.xml', { against: 'old.xml' });
  const files = await run('findRedirectFiles', 'dist/sitemap.xml');
  expect(files.filter(({ exists }) => exists)).toEqual([{ format, uri: uriOf(name), exists: true }]);
  await run('addRedirects', 'dist/sitemap.xml', { format });
  expect(read(root, name)).toBe(after);
  // This is refused where the file is part of the build, which then says that the URL has moved.
  await Promise.allSettled([run('addRedirects', 'dist/sitemap.xml', { format })]);
  expect(read(root, name)).toBe(after);
});

test('a vercel.json that is not valid is left as it is', async () => {
  const { run } = await startServer({ files: { ...MOVED, 'vercel.json': '{"redirects": {' } });
  await run('compare', 'dist/sitemap.xml', { against: 'old.xml' });
  await expect(run('addRedirects', 'dist/sitemap.xml', { format: 'vercel' })).rejects.toThrow('was left as it is');
});
