import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cli, folderWith, read, write } from '../support/files';
import { cliInProcess } from '../support/in-process';
import { sitemapIndex, url, urlset } from '../support/sitemaps';
import { answer, inTurn, redirect, type Handler } from '../support/web';
import { listing, manyPaths, site } from './support';

const KEY = 'a1b2c3d4e5';

/** A deployed site with its key and two pages, and an endpoint. */
async function setUp(reply: Handler = answer(200)) {
  const [shop, engine] = [await site({ [`/${KEY}.txt`]: `${KEY}\n` }), await site({ '/indexnow': reply })];
  const cwd = folderWith({
    'sitemap.xml': listing(shop.origin, '/a', '/b?x&amp;y'),
    [`${KEY}.txt`]: `\uFEFF${KEY}\r\n`,
  });
  return {
    shop,
    engine,
    cwd,
    submit: (...args: string[]) =>
      cliInProcess(cwd, 'submit', 'sitemap.xml', '--endpoint', `${engine.origin}/indexnow`, ...args),
    sent: () => engine.requests.map(({ body }) => JSON.parse(body).urlList),
  };
}

test('sends the URLs with the key that the site has', async () => {
  const { shop, engine, submit } = await setUp(answer(202));
  const { status, stdout } = await submit('--yes');
  expect(status).toBe(0);
  expect(stdout).toContain('202 Accepted. The URLs were received, and the key has yet to be checked.');
  expect(engine.requests).toMatchObject([{ method: 'POST', type: 'application/json; charset=utf-8' }]);
  expect(JSON.parse(engine.requests[0].body)).toEqual({
    host: `127.0.0.1:${shop.port}`,
    key: KEY,
    keyLocation: `${shop.origin}/${KEY}.txt`,
    urlList: [`${shop.origin}/a`, `${shop.origin}/b?x&y`],
  });
});

test('creates a key file, and sends only once the site serves it', async () => {
  const { shop, cwd, submit, sent } = await setUp();
  write(cwd, { [`${KEY}.txt`]: 'Not a key' });
  const first = await submit('--yes');
  const [name] = readdirSync(cwd).filter((each) => /^[0-9a-f]{32}\.txt$/.test(each));
  expect([first.status, first.stderr, sent()]).toEqual([2, expect.stringContaining(`Deploy ${name}`), []]);

  shop.routes[`/${name}`] = '<html>Not found</html>';
  expect((await submit('--yes')).stderr).toContain('holds something other than the key');
  shop.routes[`/${name}`] = read(cwd, name);
  expect((await submit('--yes')).status).toBe(0);
  expect(sent()).toHaveLength(1);
});

test('a config file cannot put the key file outside the project', async () => {
  const { origin, requests } = await site();
  const above = folderWith({ 'app/sitemap.xml': listing(origin, '/a'), 'app/sitemap.config.json': '{"root": ".."}' });
  const { stderr } = await cli(`${above}/app`, 'submit', 'sitemap.xml', '--yes', '--endpoint', origin);
  expect([stderr, readdirSync(above), requests]).toEqual([expect.stringContaining('outside'), ['app'], []]);
});

test('a dry run lists the URLs, and neither writes nor requests', async () => {
  const { shop, cwd, submit, sent } = await setUp();
  const { status, stdout } = await submit('--dry-run', '--yes', '--key', 'another-key');
  expect([status, stdout]).toEqual([0, expect.stringContaining(`${shop.origin}/a\n`)]);
  expect([readdirSync(cwd).length, shop.requests, sent()]).toEqual([2, [], []]);
});

test('sends nothing without a confirmation', async () => {
  const { submit, sent } = await setUp();
  const { status, stderr } = await submit();
  expect([status, stderr, sent()]).toEqual([2, expect.stringContaining('--yes'), []]);
});

test('--since takes the URLs changed from that day on, and tells what is left out', async () => {
  const { shop, engine, cwd, submit, sent } = await setUp();
  const dated = (path: string, date: string) => url(shop.origin + path, `<lastmod>${date}</lastmod>`);
  const entries = [
    dated('/old', '2024-02-29'),
    dated('/new', '2024-03-01'),
    url(`${shop.origin}/undated`),
    url(`${engine.origin}/x`),
  ];
  write(cwd, { 'sitemap.xml': urlset(entries.join('')) });
  // Nothing in the sitemap tells which of its two origins is the site's.
  expect([(await submit('--yes')).stderr, shop.requests]).toEqual([expect.stringContaining('--base-url'), []]);
  write(cwd, { 'sitemap.config.json': JSON.stringify({ baseUrl: shop.origin }) });
  const { stdout } = await submit('--yes', '--since', '2024-03-01');
  expect(stdout).toContain('1 URL unchanged since 2024-03-01, 1 URL with no valid lastmod and 1 URL outside');
  expect((await submit('--yes', '--since', '2025')).status).toBe(0);
  expect(sent()).toEqual([[`${shop.origin}/new`]]);
});

test('sends an index’s pages in batches, waits when asked to, and stops at a failure', async () => {
  const { shop, cwd, submit, sent } = await setUp(
    inTurn(answer(429, { 'retry-after': '0' }), answer(200), answer(500)),
  );
  write(cwd, {
    'sitemap.xml': sitemapIndex(`${shop.origin}/a.xml`, `${shop.origin}/b.xml.gz`),
    'a.xml': listing(shop.origin, ...manyPaths(20_000)),
    'b.xml.gz': gzipSync(listing(shop.origin, '/p0', '/last')),
  });
  const { status, stderr } = await submit('--yes');
  expect([status, stderr]).toEqual([2, expect.stringContaining('Accepted: 10,000 of 20,001 URLs.')]);
  expect(sent().map((urls) => [urls.length, urls[0].slice(shop.origin.length)])).toEqual([
    [10_000, '/p0'],
    [10_000, '/p0'],
    [10_000, '/p10000'],
  ]);
});

test.each([
  [answer(400), 'malformed'],
  [answer(403), 'The key was refused'],
  [answer(422), 'do not belong to the host'],
  [answer(429, { 'retry-after': '3600' }), 'too many requests'],
  [redirect('/elsewhere', 307), 'no IndexNow reply'],
])('explains failing reply %#', async (reply, explanation) => {
  const { submit, sent } = await setUp(reply);
  const { status, stderr } = await submit('--yes');
  expect([status, stderr, sent().length]).toEqual([2, expect.stringContaining(explanation), 1]);
});

test.each([
  [['--key', '../../key-file'], 'not an IndexNow key'],
  [['--key', 'changelog'], 'holds something other than the key'],
  [['--since', '1/3/2024'], 'not a W3C date'],
])('refuses %j', async (args, cause) => {
  const { cwd, submit, sent } = await setUp();
  write(cwd, { 'changelog.txt': 'News' });
  const { status, stderr } = await submit('--yes', ...args);
  expect([status, stderr, sent()]).toEqual([2, expect.stringContaining(cause), []]);
});

test('--previous sends what was added, redated and removed, and nothing when all is the same', async () => {
  const { shop, cwd, submit, sent } = await setUp();
  const dated = (path: string, day: string) => url(shop.origin + path, `<lastmod>${day}</lastmod>`);
  write(cwd, {
    'old.xml': urlset(dated('/same', '2021-01-01') + dated('/edited', '2021-01-01') + url(`${shop.origin}/gone`)),
    'sitemap.xml': urlset(dated('/same', '2021-01-01') + dated('/edited', '2024-01-01') + url(`${shop.origin}/new`)),
  });
  expect(await submit('--previous', 'sitemap.xml', '--yes')).toMatchObject({
    status: 0,
    stdout: 'There is nothing to send.\n',
  });
  expect((await submit('--previous', 'missing.xml', '--yes')).status).toBe(2);
  expect([shop.requests, sent()]).toEqual([[], []]);
  await submit('--previous', 'old.xml', '--yes');
  expect(sent()).toEqual([['/new', '/edited', '/gone'].map((path) => shop.origin + path)]);
});
