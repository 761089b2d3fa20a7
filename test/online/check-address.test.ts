/** `check URL` finds and fetches the sitemaps at an address. */

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { checkJson, cli, folderWith } from '../support/files';
import { checkJsonInProcess, cliInProcess } from '../support/in-process';
import { page, SITE, sitemapIndex } from '../support/sitemaps';
import { answer, redirect } from '../support/web';
import { listing, manyPaths, outline, site } from './support';

test.each(['/sitemap_index.xml', '/wp-sitemap.xml'])('finds %s, where robots.txt names none', async (path) => {
  const { origin } = await site({ [path]: listing(SITE, '/a'), '*': page() });
  expect(await checkJson(folderWith(), origin)).toMatchObject([{ path: origin + path, problems: [] }]);
});

test.each([[[]], [['--served-at', 'ORIGIN']], [['--base-url', SITE]]])(
  'judges a local server’s sitemaps at their public address, and asks that server for the rest, with %j',
  async (flags) => {
    const { origin, paths } = await site({
      '/docs/sitemap.xml': sitemapIndex(`${SITE}/docs/part.xml`),
      '/docs/part.xml': listing(SITE, '/docs/a'),
      '/docs/a': page(),
      '/blog/sitemap.xml': listing(SITE, '/blog/a', '/outside'),
    });
    const given = flags.map((flag) => flag.replace('ORIGIN', origin));
    const rulesAt = async (path: string, ...more: string[]) =>
      (await checkJsonInProcess(folderWith(), origin + path, ...given, ...more)).map(({ problems }) =>
        problems.map(({ rule }) => rule),
      );
    expect(await rulesAt('/docs/sitemap.xml', '--online')).toEqual([[], []]);
    expect(paths()).toContain('/docs/a');
    expect(await rulesAt('/blog/sitemap.xml')).toEqual([['outside-scope']]);
  },
);

test('goes from a site through robots.txt to an index and its children', async () => {
  const { origin, routes, paths } = await site();
  const children = ['/maps/a.xml.gz', '/maps/b.xml.gz', '/maps/list?page=1', '/maps/gone.xml'];
  Object.assign(routes, {
    '/robots.txt': `\uFEFFsitemap: ${origin}/maps/index.xml\r\nSitemap: ${origin}/lost.xml\r\n`,
    '/maps/index.xml': sitemapIndex(...children.map((path) => origin + path)),
    '/maps/a.xml.gz': gzipSync(listing(origin, '/a', '/a')),
    '/maps/b.xml.gz': answer(200, { 'content-encoding': 'gzip' }, gzipSync(gzipSync(listing(origin, '/b')))),
    '/maps/list?page=1': `${origin}/c\n`,
  });
  expect(await outline(origin, folderWith(), origin)).toEqual([
    ['/maps/index.xml', 'http-error'],
    ['/maps/a.xml.gz', 'duplicate-url'],
    ['/maps/b.xml.gz'],
    ['/maps/list?page=1'],
    ['/robots.txt', 'http-error'],
  ]);
  expect(paths()).not.toContain('/a');
});

test.each(['/', '/docs/'])('tries sitemap.xml for the site at %s, which has no robots.txt', async (path) => {
  const { origin, routes } = await site({ [path]: page() });
  routes[`${path}sitemap.xml`] = listing(origin, `${path}a`);
  expect(await outline(origin, folderWith(), origin + path)).toEqual([[`${path}sitemap.xml`]]);
});

test.each(['/', '/docs/'])('finds %ssitemap.xml for a folder that is typed without its slash', async (path) => {
  const { origin, routes } = await site({ '/docs': redirect('/docs/'), '/docs/': page() });
  routes[`${path}sitemap.xml`] = listing(origin, '/docs/a');
  expect(await outline(origin, folderWith(), `${origin}/docs`)).toEqual([[`${path}sitemap.xml`]]);
});

test('reports a robots.txt whose only line is relative', async () => {
  const { origin, routes } = await site({ '/robots.txt': 'Sitemap: /sitemap.xml' });
  routes['/sitemap.xml'] = listing(origin, '/a');
  expect(await outline(origin, folderWith(), origin)).toEqual([
    ['/sitemap.xml'],
    ['/robots.txt', 'robots-sitemap-line'],
  ]);
});

test('takes the address after redirects as the scope', async () => {
  const { origin, routes } = await site({ '/sitemap.xml': redirect('/shop/sitemap.xml') });
  routes['/shop/sitemap.xml'] = listing(origin, '/shop/a', '/shop/b', '/blog/c');
  expect(await outline(origin, folderWith(), `${origin}/sitemap.xml`)).toEqual([
    ['/shop/sitemap.xml', 'outside-scope'],
  ]);
});

test.each(['/maps/s.xml', '/index.xml'])('takes the whole site as the scope if robots.txt names %s', async (named) => {
  const { origin, routes } = await site();
  routes['/robots.txt'] = `Sitemap: ${origin}${named}`;
  routes['/index.xml'] = sitemapIndex(`${origin}/maps/s.xml`);
  routes['/maps/s.xml'] = listing(origin, '/a');
  expect(await outline(origin, folderWith(), `${origin}/maps/s.xml`)).toEqual([['/maps/s.xml']]);
});

test('reports a part that leads to a login page on its entry', async () => {
  const { origin, routes } = await site({ '/a.xml': redirect('/login', 302), '/login': page() });
  routes['/index.xml'] = sitemapIndex(`${origin}/a.xml`);
  const files = await checkJsonInProcess(folderWith(), `${origin}/index.xml`, '--rule', 'url-not-public=off');
  expect(files).toMatchObject([
    { problems: [{ message: expect.stringMatching(/\(302\) to .*login", which is a web page/) }] },
  ]);
});

test('gives up on parts that do not answer, and says how many it skipped', async () => {
  const { origin, routes, requests } = await site({ '*': (response) => response.destroy() });
  routes['/index.xml'] = sitemapIndex(...manyPaths(100).map((path) => origin + path));
  const { status, stderr } = await cliInProcess(folderWith(), 'check', `${origin}/index.xml`);
  expect([status, stderr]).toEqual([1, expect.stringContaining('100 sitemaps could not be fetched')]);
  expect(requests.length).toBeLessThan(30);
});

test.each(['text', 'json', 'github', 'sarif', 'csv', 'html'])(
  'sends an address’s password, and shows it in no %s report',
  async (format) => {
    const { origin, routes, requests } = await site();
    const withPassword = origin.replace('//', '//me:hush@');
    routes['/index.xml'] = sitemapIndex(`${withPassword}/a.xml`, `${withPassword}/gone.xml`);
    routes['/a.xml'] = listing(withPassword, '/a#top', '/a#top', '/b c');
    for (const args of [
      ['/index.xml', '--online'],
      ['/gone.xml'],
      [':x/'],
      ['/index.xml', '--base-url', `${withPassword}/?`],
    ]) {
      const { stdout, stderr } = await cli(
        folderWith(),
        'check',
        withPassword + args[0],
        ...args.slice(1),
        '--format',
        format,
      );
      expect(stdout + stderr).not.toContain('hush');
    }
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('me:hush')}`);
  },
);

test('does not follow an index that an index lists', async () => {
  const { origin, routes, paths } = await site();
  routes['/a.xml'] = sitemapIndex(`${origin}/a.xml`, `${origin}/b.xml`);
  routes['/b.xml'] = sitemapIndex(`${origin}/c.xml`);
  expect(await outline(origin, folderWith(), `${origin}/a.xml`)).toEqual([
    ['/a.xml', 'nested-index', 'nested-index'],
    ['/b.xml'],
  ]);
  expect(paths()).toEqual(['/a.xml', '/b.xml']);
});

test.each(['127.0.0.1', 'localhost'])('is not steered to a private server as %s', async (host) => {
  const other = await site();
  const target = `http://${host}:${other.port}/sitemap.xml`;
  const { origin } = await site({
    '/robots.txt': `Sitemap: ${target}`,
    '/index.xml': sitemapIndex(target),
    '/moved.xml': redirect(target),
  });
  for (const path of ['/', '/index.xml', '/moved.xml']) {
    const { stdout, stderr } = await cli(folderWith(), 'check', origin + path);
    expect(stdout + stderr).toContain('private address');
  }
  expect(other.requests).toEqual([]);
});

test.each([
  ['/gone.xml', 'answers 404 Not Found'],
  ['/', 'Found no sitemap'],
  ['/cut.xml.gz', 'the gzip data is cut short'],
  ['/bomb.xml.gz', 'holds over 100 MB'],
  ['/many.xml', 'over 1,000 sitemaps'],
])('refuses %s in one line', async (path, cause) => {
  const { origin, routes, requests } = await site({
    '/cut.xml.gz': gzipSync(page()).subarray(0, 30),
    '/bomb.xml.gz': Buffer.concat(Array(2000).fill(gzipSync(' '.repeat(2 ** 20)))),
  });
  routes['/many.xml'] = sitemapIndex(...manyPaths(1001).map((each) => origin + each));
  const { status, stderr } = await cli(folderWith(), 'check', origin + path);
  expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringContaining(cause)]]);
  expect(requests.length).toBeLessThan(path === '/' ? 7 : 3);
});

test('an address that fails stops no other, and the report stays whole', async () => {
  const { origin, routes } = await site();
  routes['/a.xml'] = listing(origin, '/a');
  const { status, stdout } = await cli(folderWith(), 'check', '--format=json', `${origin}/b.xml`, `${origin}/a.xml`);
  expect([status, JSON.parse(stdout).files.length]).toEqual([2, 1]);
});

test('neither offers --fix nor pretends to do it', async () => {
  const { origin, routes } = await site();
  routes['/a.xml'] = listing(origin, '/a?b&c');
  const { status, stdout, stderr } = await cli(folderWith(), 'check', '--fix', `${origin}/a.xml`);
  expect([status, stderr]).toEqual([2, expect.stringContaining('not a file on disk')]);
  expect(stdout).toMatch(/1 error and 1 warning\.\n/);
});

test('lets no control character of a fetched file reach the terminal', async () => {
  const { origin, routes } = await site();
  routes['/sitemap.xml'] = listing(origin, '/\x1b[2J\x9b2J');
  const { stdout, stderr } = await cli(folderWith(), 'check', `${origin}/sitemap.xml`);
  expect(stdout).toContain('xml-');
  expect(stdout + stderr).not.toMatch(/(?![\n\t])\p{Cc}/u);
});
