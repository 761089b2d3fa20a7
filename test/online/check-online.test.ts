/** `check --online` asks a site for the pages of a sitemap. */

import { expect, test } from 'vitest';
import { cli, folderWith, read } from '../support/files';
import { page, SITE, sitemapIndex } from '../support/sitemaps';
import { answer, anyRealPath, redirect } from '../support/web';
import { listing, manyPaths, outline, site, unreachable } from './support';

test('reports what the site answers, after naming the hosts and the count', async () => {
  const { origin, port, requests } = await site({
    '/ok': page(),
    '/old': redirect('/ok'),
    '/hidden': answer(200, { 'x-robots-tag': 'noindex' }),
    '/copy': page('<link rel="canonical" href="/ok">'),
  });
  const cwd = folderWith({ 'sitemap.xml': listing(origin, '/ok', '/old', '/hidden', '/copy', '/gone') });
  expect(await outline(origin, cwd)).toEqual([['sitemap.xml']]);
  expect(requests).toEqual([]);

  expect(await outline(origin, cwd, '--online')).toEqual([
    ['sitemap.xml', 'page-redirects', 'page-noindex', 'page-not-canonical', 'http-error'],
  ]);
  const { status, stderr } = await cli(cwd, 'check', '--online', '--max-warnings', '0');
  expect(stderr).toContain(`5 URLs on 127.0.0.1:${port}`);
  expect(status).toBe(1);
});

test('takes a redirect’s final URL as an unsafe fix', async () => {
  const { origin } = await site({
    '/a/index.html': redirect('/a/'),
    '/old': redirect('/new?a&b'),
    '*': anyRealPath(page()),
  });
  const cwd = folderWith({ 'sitemap.xml': listing(origin, '/a/index.html', '/old') });
  expect(await outline(origin, cwd, '--online', '--fix', '--unsafe-fixes')).toEqual([['sitemap.xml']]);
  expect(read(cwd, 'sitemap.xml')).toBe(listing(origin, '/a/', '/new?a&amp;b'));
});

test('gives one problem for a host that is down', async () => {
  const origin = unreachable(await site());
  const cwd = folderWith({ 'sitemap.xml': listing(origin, ...manyPaths(500)) });
  expect(await outline(origin, cwd, '--online')).toEqual([['sitemap.xml', 'host-unreachable']]);
});

test('rewrites no entry to a login page, to a page that cannot be indexed, or to one that another becomes', async () => {
  const { origin } = await site({
    '/private': redirect('/login', 302),
    '/chain': redirect('/private'),
    '/to-hidden': redirect('/hidden'),
    '/to-gone': page('<link rel="canonical" href="/gone">'),
    '/one': redirect('/new'),
    '/two': redirect('/new'),
    '/hidden': answer(200, { 'x-robots-tag': 'noindex' }),
    '/login': page(),
    '/new': page(),
  });
  const kept = ['/private', '/chain', '/to-hidden', '/to-gone'];
  const cwd = folderWith({ 'sitemap.xml': listing(origin, ...kept, '/one', '/two') });
  const { stdout } = await cli(cwd, 'check', '--online', '--unsafe-fixes');
  expect(read(cwd, 'sitemap.xml')).toBe(listing(origin, ...kept, '/new', '/two'));
  expect(stdout).toContain('/chain" redirects (301, then 302) to');
});

test('says how far it got when a host asks for a long pause, on the URL that did', async () => {
  const { origin } = await site({ '/p1': answer(429, { 'retry-after': '120' }), '*': page() });
  const cwd = folderWith({ 'sitemap.xml': listing(origin, ...manyPaths(102)) });
  const { stdout, stderr } = await cli(cwd, 'check', '--online', '--concurrency', '1', '--format', 'json');
  expect(stderr).toMatch(/Checked 1 of 102 URLs.*\n.*Skipped 101 URLs.*429.*120 seconds/);
  const { line, column } = JSON.parse(stdout).files[0].problems.find(({ rule }) => rule === 'host-unreachable');
  const lines = read(cwd, 'sitemap.xml').split('\n');
  expect(lines[line - 1].slice(column - 1)).toMatch(/^http:[^<]*\/p1</);
});

test.each([
  ['never answers', (response) => response.destroy(), 2],
  ['blocks every crawler', 'User-agent: *\nDisallow: /', 2],
  ['answers only with errors', answer(401), 1],
])('fails if the site %s', async (_, route, expected) => {
  const { origin } = await site({ '*': route });
  const { status, stderr } = await cli(folderWith({ 'sitemap.xml': listing(origin, '/a', '/b') }), 'check', '--online');
  expect([status, stderr]).toEqual([expected, expect.stringContaining('No page was reached')]);
});

test('obeys the live robots.txt, unless told not to', async () => {
  const { origin, paths } = await site({ '/robots.txt': 'User-agent: *\nDisallow: /cart', '*': anyRealPath(page()) });
  const cwd = folderWith({ 'sitemap.xml': listing(origin, '/a', '/cart') });
  expect(await outline(origin, cwd, '--online')).toEqual([['sitemap.xml', 'blocked-by-robots']]);
  expect(paths()).not.toContain('/cart');
  expect(await outline(origin, cwd, '--online', '--ignore-robots')).toEqual([['sitemap.xml']]);
  expect(paths()).toContain('/cart');
});

test('checks the pages of an index’s parts, on disk or only on the server', async () => {
  const { origin, routes } = await site({ '/here.xml': '', '/a': page() });
  routes['/there.xml'] = listing(origin, '/a', '/gone');
  const index = sitemapIndex(...['/here.xml', '/there.xml', '/lost.xml'].map((path) => origin + path));
  const cwd = folderWith({ 'sitemap.xml': index, 'here.xml': listing(origin, '/missing') });
  const flags = ['sitemap.xml', '--online', '--rule', 'missing-sitemap=off'];
  expect(await outline(origin, cwd, ...flags)).toEqual([
    ['sitemap.xml', 'http-error'],
    ['here.xml', 'http-error'],
    ['/there.xml', 'http-error'],
  ]);
  expect((await cli(cwd, 'check', ...flags)).stderr).toContain(
    'The pages of 1 sitemap that could not be fetched were not checked',
  );
});

test('asks a staging server, words the results in the public address, and sends headers nowhere else', async () => {
  const other = await site({ '*': page() });
  const { origin, routes, requests } = await site({ '/away': redirect(`${other.origin}/b`), '/new': page() });
  routes['/old'] = redirect(`${origin}/new`);
  const cwd = folderWith({ 'sitemap.xml': listing('', `${SITE}/old`, `${SITE}/away`, `${other.origin}/a`) });
  const { stdout, stderr } = await cli(
    cwd,
    'check',
    '--online',
    '--served-at',
    origin.replace('//', '//me:hush@'),
    '--header',
    'X-Key: hush',
  );
  expect(stdout).toContain(`redirects (301) to "${SITE}/new"`);
  expect(stdout + stderr).not.toContain('hush');
  expect(requests.every(({ headers }) => headers['x-key'] === 'hush' && headers.authorization)).toBe(true);
  expect(other.paths()).toContain('/b');
  expect(other.requests.some(({ headers }) => headers['x-key'] ?? headers.authorization)).toBe(false);
});

test('requests no private URL of a fetched sitemap', async () => {
  const [named, other] = [await site(), await site()];
  named.routes['/sitemap.xml'] = listing(other.origin, '/a');
  const [file] = await outline(named.origin, folderWith(), `${named.origin}/sitemap.xml`, '--online');
  expect(file).toContain('host-unreachable');
  expect(other.requests).toEqual([]);
});
