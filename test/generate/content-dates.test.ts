import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { site } from '../online/support';
import { cli, folderWith, read, write } from '../support/files';
import { startServer } from '../support/lsp';
import { dated, page, SITE, url, urlset } from '../support/sitemaps';
import { answer, redirect, type Handler } from '../support/web';
import { attempt, generate, modified, NOINDEX, refusal } from './support';

const TODAY = new Date().toISOString().slice(0, 10);
const BY_CONTENT = ['--lastmod', 'content'];

const datesIn = (root: string, ...names: string[]) =>
  Object.fromEntries(
    names
      .flatMap((name) => [...read(root, name).matchAll(/<loc>(.*?)<\/loc>\s*(?:<lastmod>(.*?)<)?/g)])
      .map(([, loc, day]) => [loc.replace(SITE, ''), day]),
  );

/** All but the main text differs from one build to the next. */
const built = (build: number, text: string, head = '') =>
  page(
    `<link rel="stylesheet" href="/app.${build}.css">${head}`,
    `<nav>Menu ${build}</nav><main><p class="c${build}">${text}</p></main><footer>Build ${build}</footer>`,
  );

/** A deploy in `first`, some of whose dates were known before, and the next build in `dist`. */
async function twoBuilds(...flags: string[]) {
  const root = folderWith({
    'first/index.html': built(1, 'Home'),
    'first/a.html': built(1, 'Ferns'),
    'first/b.html': built(1, 'Moss'),
    'first/sitemap.xml': urlset(dated('/', '2021-01-01') + dated('/a.html', '2022-02-02')),
    'dist/index.html': built(2, 'Home'),
    'dist/a.html': built(2, 'Ferns for shade'),
    'dist/b.html': built(2, 'Moss'),
    'dist/c.html': built(2, 'Ivy'),
    'dist/d.html': built(2, 'Sedge', modified('2023-03-03')),
    'dist/secret.html': built(2, 'Plans', NOINDEX),
  });
  await generate(root, 'first', ...BY_CONTENT, ...flags);
  return root;
}
const SECOND = { '/': '2021-01-01', '/a.html': TODAY, '/b.html': undefined, '/c.html': TODAY, '/d.html': '2023-03-03' };

const serving =
  (folder: string, otherwise = answer(404)): Handler =>
  (response, request) => {
    const file = join(folder, request.url?.replace(/\/$/, '/index.html') ?? '');
    const type = file.endsWith('.html') ? 'text/html' : 'text/plain';
    return (existsSync(file) ? answer(200, { 'content-type': type }, read(file)) : otherwise)(response, request);
  };

test('the first run dates nothing, and the next what has changed or is new', async () => {
  const root = await twoBuilds();
  expect(datesIn(root, 'first/sitemap.xml')).toEqual({
    '/': '2021-01-01',
    '/a.html': '2022-02-02',
    '/b.html': undefined,
  });
  await generate(root, 'dist', ...BY_CONTENT, '--previous', 'first');
  expect(datesIn(root, 'dist/sitemap.xml')).toEqual(SECOND);
  expect(Object.keys(JSON.parse(read(root, 'dist/sitemap.dates.json')).sitemaps.sitemap)).toEqual(Object.keys(SECOND));
});

test('in a folder that is kept, the last run is the previous one, even if the sitemap is rewritten', async () => {
  const root = await twoBuilds();
  cpSync(join(root, 'dist/a.html'), join(root, 'first/a.html'));
  expect((await attempt(root, 'first', ...BY_CONTENT, '--check')).status).toBe(1);
  cpSync(join(root, 'dist'), join(root, 'first'), { recursive: true });
  await generate(root, 'first', ...BY_CONTENT);
  expect((await generate(root, 'first', ...BY_CONTENT)).stdout).toContain('is unchanged');

  write(root, { 'first/sitemap.xml': urlset(url(`${SITE}/`) + url(`${SITE}/a.html`)) });
  await generate(root, 'first', ...BY_CONTENT);
  expect(datesIn(root, 'first/sitemap.xml')).toEqual(SECOND);
});

test('a generator’s date of the build gives way to the deployed one', async () => {
  const root = await twoBuilds();
  write(root, { 'dist/sitemap.xml': urlset(dated('/', TODAY)) });
  await generate(root, 'dist', ...BY_CONTENT, '--previous', 'first');
  expect(datesIn(root, 'dist/sitemap.xml')).toEqual(SECOND);
});

test('an index is read from the earlier folder, and from the deployed site without its pages', async () => {
  const root = await twoBuilds('--max-urls', '2');
  const { origin, paths } = await site({ '*': serving(join(root, 'first')) });
  for (const previous of ['first', origin]) {
    await generate(root, 'dist', ...BY_CONTENT, '--previous', previous, '--overwrite');
    expect(datesIn(root, 'dist/sitemap.xml')).toEqual(SECOND);
  }
  expect(paths().filter((path) => !/^\/(?:sitemap|robots)/.test(path))).toEqual([]);
});

test('a crawl is dated in the same way', async () => {
  const links = '<nav><a href="/a.html"></a><a href="/b.html"></a></nav>';
  const root = folderWith({
    'www/index.html': page('', links),
    'www/a.html': built(1, 'A'),
    'www/b.html': built(1, 'B'),
  });
  const { origin } = await site({ '*': serving(join(root, 'www')) });
  await generate(root, origin, ...BY_CONTENT, '--out', 'sitemap.xml');
  write(root, { 'www/a.html': built(2, 'A, at last'), 'www/b.html': built(2, 'B') });
  await generate(root, origin, ...BY_CONTENT, '--out', 'sitemap.xml');
  expect(datesIn(root, 'sitemap.xml')).toEqual({ '/': undefined, '/a.html': TODAY, '/b.html': undefined });
});

test.each([
  ['a 404', answer(404)],
  ['the home page', answer(200, { 'content-type': 'text/html' }, page())],
  ['a 403', answer(403)],
])('fingerprints are absent where any unknown path gets %s, and the deployed dates stay', async (_, otherwise) => {
  const root = folderWith({ 'dist/index.html': page(), 'live/sitemap.xml': urlset(dated('/', '2021-01-01')) });
  const { origin } = await site({ '*': serving(join(root, 'live'), otherwise) });
  const { stderr } = await generate(root, 'dist', ...BY_CONTENT, '--previous', origin);
  expect(stderr).toContain(`warning: Found no earlier fingerprints at ${origin}`);
  expect(datesIn(root, 'dist/sitemap.xml')).toEqual({ '/': '2021-01-01' });
});

test.each([
  ['fails', { '*': answer(500) }, 'answers 500'],
  ['asks for a password', { '*': answer(401) }, 'answers 401'],
  ['leads to a login', { '*': redirect('/login', 302), '/login': page() }, 'cannot be read'],
  ['has damaged fingerprints', { '/sitemap.dates.json': '{"version": 1, "sitem' }, 'sitemap.dates.json is damaged'],
  ['has a damaged sitemap', { '/sitemap.xml': urlset(dated('/', '2021-01-01')).slice(0, -30) }, 'sitemap.xml'],
])('nothing is written if the deployed site %s', async (_, routes, cause) => {
  const root = folderWith({ 'dist/index.html': page() });
  const { status, stderr } = await attempt(root, 'dist', ...BY_CONTENT, '--previous', (await site(routes)).origin);
  expect([status, stderr, existsSync(join(root, 'dist/sitemap.xml'))]).toEqual([
    2,
    expect.stringContaining(cause),
    false,
  ]);
});

test.each([
  ['', 'is damaged, so nothing was written: it is not valid JSON'],
  ['{"version": 1, "sitemaps": {"sitemap": {"/": {"fingerprint": 7}}}}', '"/" has no valid fingerprint'],
  ['{"version": 2}', 'is from a later version'],
])('%j in place is named, and nothing is written', async (json, cause) => {
  const root = folderWith({ 'index.html': page(), 'sitemap.dates.json': json });
  expect(await refusal(root, '--base-url', SITE, ...BY_CONTENT)).toContain(cause);
});

test('two sitemaps in one folder keep their fingerprints apart', async () => {
  const root = folderWith({ 'index.html': built(1, 'Home') });
  for (const out of ['sitemap.xml', 'all.xml']) await generate(root, '.', ...BY_CONTENT, '--out', out);
  write(root, { 'index.html': built(1, 'Welcome') });
  for (const out of ['sitemap.xml', 'all.xml']) await generate(root, '.', ...BY_CONTENT, '--out', out);
  expect([datesIn(root, 'sitemap.xml'), datesIn(root, 'all.xml')]).toEqual([{ '/': TODAY }, { '/': TODAY }]);
});

test('a save dates its own page, and leaves the change to another for the next update', async () => {
  const files = { 'a.html': built(1, 'A'), 'b.html': built(1, 'B') };
  const { root, run } = await startServer({ files, settings: { baseUrl: SITE, lastmod: 'content' } });
  await run('generate', '');
  write(root, { 'a.html': built(1, 'More of A'), 'b.html': built(1, 'More of B') });
  await run('updateForPage', 'a.html');
  expect(datesIn(root, 'sitemap.xml')).toEqual({ '/a.html': TODAY, '/b.html': undefined });
  await run('update', '');
  expect(datesIn(root, 'sitemap.xml')).toEqual({ '/a.html': TODAY, '/b.html': TODAY });
});

test('where no date is known the note offers this, and --previous needs it', async () => {
  const root = folderWith({ 'index.html': page() });
  expect((await generate(root, '.')).stderr).toContain('Set lastmod to content');
  expect((await cli(root, 'generate', '--previous', 'old')).stderr).toContain('with lastmod set to content');
});
