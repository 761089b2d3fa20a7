/** The flows that take several prompts, worked with keys and clicks. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { site } from '../online/support';
import { NEXT } from '../projects/support';
import { pathsIn, read, write } from '../support/files';
import { numbered, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { answer, startSite, type Handler } from '../support/web';
import { freshWindows } from './fresh-windows';

const engine = await startSite();
afterAll(engine.stop);
const freshWindow = freshWindows(
  'node',
  { 'workbench.editorLargeFileConfirmation': 1 },
  { 'sitemap.indexNow.endpoint': engine.origin },
);

/** Were the setting lost, Send would go to the real IndexNow. */
async function expectLoopbackEndpoint({ page }) {
  expect(await page.locator('.monaco-dialog-box').innerText()).toContain(`to ${engine.origin}/`);
}

const linking = (...paths: string[]) =>
  answer(200, { 'content-type': 'text/html' }, page('', paths.map((path) => `<a href="${path}">A link</a>`).join('')));

test('a running site is remembered, and so is an addition that is declined', async () => {
  const { port, routes, paths } = await site({ '/': linking('/a'), '/a': linking(), '/b': linking(), '/c': linking() });
  const editor = await freshWindow({ 'public/robots.txt': '' });
  await editor.command('Sitemap: Generate Sitemap');
  await editor.pick('A running site');
  await editor.page.getByText('Where the crawl starts').waitFor();
  expect(paths()).toEqual([]);
  await editor.answer(`127.0.0.1:${port}`);
  await editor.page.locator('.quick-input-message', { hasText: 'public address' }).waitFor();
  await editor.answer(SITE);
  await editor.pick('Apply');
  await editor.notification(`Update will read 127.0.0.1:${port} again`);
  expect(pathsIn(editor.folder, 'public/sitemap.xml')).toEqual(['/', '/a']);

  routes['/'] = linking('/a', '/b', '/c');
  await editor.command('Sitemap: Update Sitemap');
  await editor.pick('Choose what to add and drop');
  await editor.pick(`${SITE}/c`);
  await editor.page.keyboard.press('Enter');
  await editor.pick('Apply');
  await editor.notification('is remembered in "exclude"');
  expect(pathsIn(editor.folder, 'public/sitemap.xml')).toEqual(['/', '/a', '/b']);
  expect(JSON.parse(read(editor.folder, 'sitemap.config.json'))).toEqual({
    root: 'public',
    baseUrl: `${SITE}/`,
    sources: [`http://127.0.0.1:${port}`],
    exclude: ['c'],
  });
  expect(existsSync(join(editor.folder, '.vscode'))).toBe(false);

  await editor.command('Sitemap: Undo');
  await editor.notification('Undone: restored 2 files.');
  expect(pathsIn(editor.folder, 'public/sitemap.xml')).toEqual(['/', '/a']);
  expect(read(editor.folder, 'sitemap.config.json')).not.toContain('exclude');
});

test('the light bulb saves a route where CI reads it, and adds to a setting that the editor keeps', async () => {
  const editor = await freshWindow({
    'index.html': page(),
    'a.html': page(),
    'sitemap.xml': urlset(['/', '/a.html#top', '/cart.html'].map((path) => url(SITE + path)).join('')),
    '.vscode/settings.json': '{\n  "sitemap.ignoreUrls": { "page-noindex": ["legal"] }\n}\n',
  });
  const fix = async (rule: string, line: number, title: string) => {
    const problem = await editor.problem(rule);
    await editor.open('sitemap.xml', line, 38);
    await editor.page.keyboard.press('ControlOrMeta+.');
    const action = editor.page.locator('.action-widget').getByText(title);
    // The menu takes no click until the pointer has moved.
    await action.hover({ force: true });
    await action.click();
    await problem.waitFor({ state: 'hidden' });
  };
  await editor.open('sitemap.xml');
  await fix('url-fragment', 4, 'Ignore url-fragment');
  expect(JSON.parse(read(editor.folder, '.vscode/settings.json'))).toEqual({
    'sitemap.ignoreUrls': { 'page-noindex': ['legal'], 'url-fragment': ['a.html'] },
  });
  await fix('missing-page', 5, 'save in "routes"');
  await editor.notification('Saved in sitemap.config.json.');
  expect(read(editor.folder, 'sitemap.config.json')).toBe('{\n  "routes": [\n    "cart.html"\n  ]\n}\n');
});

test('a staging site whose robots.txt blocks all is crawled at the press of a button', async () => {
  const { origin } = await site({ '/robots.txt': 'User-agent: *\nDisallow: /', '/': linking('/a'), '/a': linking() });
  const editor = await freshWindow({
    'sitemap.config.json': JSON.stringify({ sources: [origin], baseUrl: SITE }),
    'sitemap.xml': urlset(url(`${SITE}/`)),
  });
  await editor.command('Sitemap: Update Sitemap');
  await editor.page.getByRole('button', { name: 'Crawl Anyway' }).click();
  await editor.pick('Apply');
  await editor.notification('1 added');
  expect(pathsIn(editor.folder)).toEqual(['/', '/a']);
});

test('a site behind a token is crawled with a header, which is saved nowhere', async () => {
  const locked =
    (open: Handler): Handler =>
    (response, request) =>
      (request.headers['x-token'] === 's3cret' ? open : answer(401))(response, request);
  const { origin } = await site({ '/': locked(linking('/a')), '/a': locked(linking()) });
  const config = JSON.stringify({ sources: [origin], baseUrl: SITE });
  const editor = await freshWindow({ 'sitemap.config.json': config, 'sitemap.xml': urlset(url(`${SITE}/`)) });
  await editor.command('Sitemap: Update Sitemap');
  await editor.page.getByRole('button', { name: 'Give a Header…' }).click();
  await editor.answer('X-Token: s3cret');
  await editor.pick('Apply');
  await editor.notification('1 added');
  expect([pathsIn(editor.folder), read(editor.folder, 'sitemap.config.json')]).toEqual([['/', '/a'], config]);
});

test('the report on a fetched index shows, as a page, what the online check found in its parts', async () => {
  const { origin, routes } = await site({
    '/': linking('/a'),
    '/a': linking(),
    '*': answer(200, {}, page('', 'Not found')),
  });
  routes['/sitemap.xml'] = sitemapIndex(`${SITE}/part.xml`);
  routes['/part.xml'] = urlset(['/', '/a', '/gone'].map((path) => url(SITE + path)).join(''));
  const editor = await freshWindow({ 'README.md': '' });
  await editor.command('Sitemap: Open from URL');
  await editor.answer(`${origin}/sitemap.xml`);
  await editor.notification('Fetched 2 files');
  await editor.command('Sitemap: Check URLs Online');
  await editor.page.getByRole('button', { name: 'Check', exact: true }).click();
  await editor.notification('1 URL has a problem');
  await editor.command('Sitemap: Export Report');
  await editor.pick('Web page');
  await editor.page.getByRole('button', { name: 'OK' }).click();
  await editor.notification('1 warning in 2 files');
  await editor.page.getByRole('button', { name: 'Open', exact: true }).click();
  const report = editor.page.frameLocator('iframe.webview').frameLocator('iframe');
  await report.getByText('soft-404').first().waitFor();
});

test('a column in the clipboard makes a sitemap, and is pasted into one as entries', async () => {
  const editor = await freshWindow({ 'README.md': '' });
  const copy = (text: string) => editor.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await copy(`${SITE}/a\n${SITE}/b\n`);
  await editor.command('Sitemap: Generate Sitemap');
  await editor.pick('The clipboard');
  await editor.pick('Apply');
  await editor.notification('Wrote sitemap.xml');

  await editor.untilCommand('Sitemap: Split');
  await editor.open('sitemap.xml', 5, 99);
  await copy('/x\n/y\n');
  await editor.page.keyboard.press('Control+V');
  await editor.page.locator('.view-line', { hasText: `<loc>${SITE}/y` }).waitFor();
  await editor.command('File: Save All Files');
  const entries = ['a', 'x', 'y', 'b'].map((name) => `  <url>\n    <loc>${SITE}/${name}</loc>\n  </url>\n`);
  await expect.poll(() => read(editor.folder, 'sitemap.xml')).toBe(urlset(entries.join('')));
});

test('Split shows its changes on request, and writes them once applied', async () => {
  const editor = await freshWindow({ 'sitemap.xml': numbered(3), 'sitemap.config.json': '{ "maxUrls": 2 }' });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Split');
  await editor.page.getByRole('button', { name: 'Preview the Changes' }).first().click();
  await editor.page.locator('.view-line', { hasText: '/p2' }).first().waitFor();
  await editor.page.getByText('Would split 3 URLs into 2 parts').waitFor();
  expect(read(editor.folder, 'sitemap.xml')).toBe(numbered(3));
  await editor.pick('Apply');
  await expect.poll(() => pathsIn(editor.folder)).toEqual(['/sitemap-1.xml', '/sitemap-2.xml']);
});

test('Split makes a part for each section, through its preview', async () => {
  const entries = (...paths: string[]) => urlset(paths.map((path) => url(SITE + path)).join(''));
  const editor = await freshWindow({ 'sitemap.xml': entries('/', '/blog/a', '/about', '/blog/b') });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Split');
  const choice = editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'A part for each section' });
  await choice.hover();
  await choice.getByRole('button', { name: 'Preview the Changes' }).click();
  await editor.page.getByText('Would split 4 URLs into 2 parts').waitFor();
  await editor.pick('Apply');
  await expect.poll(() => pathsIn(editor.folder)).toEqual(['/sitemap-pages.xml', '/sitemap-blog.xml']);
  expect(read(editor.folder, 'sitemap-blog.xml')).toBe(entries('/blog/a', '/blog/b'));
  await editor.page.locator('.view-line', { hasText: 'sitemap-blog.xml' }).waitFor();
});

test('a file behind the "very large" placeholder is checked, and once split its index opens', async () => {
  const editor = await freshWindow({ 'sitemap.xml': numbered(50_001) });
  await editor.open('sitemap.xml');
  await editor.page.getByText('very large').waitFor();
  await editor.problem('too-many-entries');
  await editor.command('Sitemap: Split');
  await editor.pick('Plain parts');
  await editor.page.locator('.view-line', { hasText: 'sitemap-2.xml' }).waitFor();
});

test('after Show All, Submit waits while the list is read', async () => {
  const key = 'a1b2c3d4e5';
  const { origin } = await site({ [`/${key}.txt`]: key });
  const entries = Array.from({ length: 20 }, (_, index) => url(`${origin}/p${index}`));
  const editor = await freshWindow({ 'sitemap.xml': urlset(entries.join('')), [`${key}.txt`]: key });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Submit');
  await editor.pick('IndexNow');
  await editor.pick('All URLs');
  await expectLoopbackEndpoint(editor);
  await editor.press('Show All');
  const prompt = editor.page.locator('.quick-input-title', { hasText: 'Send 20 URLs' });
  await prompt.waitFor();
  await editor.page.locator('.view-line', { hasText: /^http.*\/p15$/ }).click();
  expect(await prompt.isVisible()).toBe(true);
  await editor.pick('Send');
  await expect.poll(() => engine.requests.length).toBe(1);
});

test('Generate proposes the source, the address and the file of a build, and shows what it leaves out', async () => {
  const editor = await freshWindow({
    CNAME: 'shop.test\n',
    'dist/index.html': page(),
    'dist/a.html': page(),
    'dist/thanks.html': page('<meta name="robots" content="noindex">'),
  });
  await editor.command('Sitemap: Generate Sitemap');
  await editor.page.getByText(`${SITE}/, going by CNAME`).waitFor();
  await editor.screenshot('.editor/screenshots/Generate-proposal.png');
  await editor.pick('Choose what to add and drop');
  await editor.pick('says noindex');
  await editor.pick(`${SITE}/a.html`);
  await editor.screenshot('.editor/screenshots/Generate-pages.png');
  await editor.page.keyboard.press('Enter');
  await editor.page.getByText('Would write dist/sitemap.xml: 1 URL').waitFor();
  await editor.pick('File…');
  await editor.page.getByText('only the URLs, one a line').waitFor();
  await editor.page.keyboard.press('Escape');
  await editor.page.getByText('Would write dist/sitemap.xml: 1 URL').waitFor();
  expect(existsSync(join(editor.folder, 'dist/sitemap.xml'))).toBe(false);
  await editor.pick('Apply');
  await editor.notification('is remembered in "exclude"');
  expect(pathsIn(editor.folder, 'dist/sitemap.xml')).toEqual(['/']);
  await editor.page.getByRole('button', { name: 'Show Why' }).click();
  await editor.page.locator('.view-line', { hasText: /thanks\.html\ssays\snoindex/ }).waitFor();
});

test('Generate offers the other sources in a project that makes its own sitemap', async () => {
  const editor = await freshWindow({ ...NEXT, 'app/sitemap.ts': 'export default () => [];' });
  await editor.command('Sitemap: Generate Sitemap');
  await editor.pick('A running site');
  await editor.page.getByText('Where the crawl starts').waitFor();
});

test('a table joins the folder that the sitemap was made from, with its own answer, and Keep is for good', async () => {
  const sitemap = urlset(['/', '/old'].map((path) => url(SITE + path)).join(''));
  const editor = await freshWindow({
    'index.html': page(),
    'sitemap.xml': sitemap,
    'us.csv': 'url,date\n/p,4/6/2026\n',
  });
  await editor.command('Sitemap: Generate Sitemap');
  await editor.pick('Source…');
  await editor.pick('A table');
  await editor.pick('us.csv');
  await editor.page.getByText('4/6/2026 is 4 June 2026').waitFor();
  await editor.screenshot('.editor/screenshots/Generate-date-order.png');
  await editor.pick('Month first');
  await editor.page.locator('.monaco-list-row', { hasText: /Drop the URL in doubt\s*\/old/ }).waitFor();
  await editor.pick('Keep the URL in doubt');
  await editor.page.locator('.quick-input-list', { hasText: 'Apply', hasNotText: 'in doubt' }).waitFor();
  await editor.pick('Apply');
  await editor.notification('Update will read us.csv again');

  write(editor.folder, { 'new.html': page() });
  await editor.command('Sitemap: Update Sitemap');
  await editor.page.locator('.quick-input-list', { hasText: '1 to add', hasNotText: 'in doubt' }).waitFor();
  await editor.pick('Apply');
  await expect.poll(() => pathsIn(editor.folder)).toEqual(['/', '/old', '/p', '/new.html']);
  expect(read(editor.folder, 'sitemap.xml')).toContain('<lastmod>2026-04-06</lastmod>');
});

test('a comparison adds redirects through their preview, and submits its changes', async () => {
  const key = 'a1b2c3d4e5';
  const { origin } = await site({ [`/${key}.txt`]: key });
  const entries = (...paths: string[]) => urlset(paths.map((path) => url(origin + path)).join(''));
  const rules = '\uFEFF# Ours\r\n/x /y 302\r\n';
  const editor = await freshWindow({
    'old.xml': entries('/', '/about.html', '/gone.html'),
    'sitemap.xml': entries('/', '/about/'),
    'index.html': page(),
    'about/index.html': page(),
    _redirects: rules,
    [`${key}.txt`]: key,
  });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Compare with');
  await editor.pick('Another file');
  await editor.pick('old.xml');
  await editor.webview().getByRole('button', { name: 'Add Redirects…' }).click();
  await editor.page.locator('.view-line', { hasText: /about.html.\/about\/.301/ }).waitFor();
  await editor.screenshot('.editor/screenshots/Add-Redirects.png');
  expect(read(editor.folder, '_redirects')).toBe(rules);
  await editor.pick('Apply');
  await editor.notification('Added 1 redirect');
  expect(read(editor.folder, '_redirects')).toBe('\uFEFF/about.html /about/ 301\r\n# Ours\r\n/x /y 302\r\n');
  await editor.webview().getByRole('button', { name: 'Moved, 1 URL' }).waitFor();

  engine.requests.length = 0;
  await editor.webview().getByRole('button', { name: 'Submit Changes…' }).click();
  await expectLoopbackEndpoint(editor);
  await editor.press('Send');
  await expect
    .poll(() => engine.requests.map(({ body }) => JSON.parse(body).urlList))
    .toEqual([['/about/', '/about.html', '/gone.html'].map((path) => origin + path)]);
});

test('the question about unsaved files names only a few of many', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'].map((name) => `sitemap-${name}.xml`);
  const index = sitemapIndex(...names.map((name) => `${SITE}/${name}`));
  const parts = Object.fromEntries(names.map((name) => [name, urlset(url(`${SITE}/${name}.html`))]));
  const editor = await freshWindow({ 'index.html': page(), 'sitemap.xml': index, ...parts });
  for (const name of names) {
    await editor.open(name, 3);
    await editor.page.keyboard.type(' ');
  }
  await editor.command('Sitemap: Update Sitemap');
  await editor.page.locator('.monaco-dialog-box', { hasText: '.xml and 2 others first?' }).waitFor();
});
