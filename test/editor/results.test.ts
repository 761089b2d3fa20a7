/** How a command ends: with its result or its failure on screen, a button for the way out, and Undo. */

import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { contributes } from '../../package.json';
import { contentsOf, listing } from '../restructure/support';
import { read, write } from '../support/files';
import { entryWith, locsIn, numbered, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { answer, startSite } from '../support/web';
import { freshWindows, type Files } from './fresh-windows';
import { watchToasts } from './toasts';

const freshWindow = freshWindows('node');
const html = (body = '') => answer(200, { 'content-type': 'text/html' }, page('', body));

async function windowWith(files: Files) {
  const editor = await freshWindow(files);
  return { ...editor, toasts: await watchToasts(editor.page) };
}

test('Undo puts back every file of an index and says so, but not beneath unsaved changes', async () => {
  const editor = await windowWith({
    'sitemap.xml': sitemapIndex(`${SITE}/a.xml.gz`, `${SITE}/tags.xml`, `${SITE}/b.xml`),
    'a.xml.gz': gzipSync(listing('a', 'tag/x')),
    'tags.xml': listing('tag/y'),
    'b.xml': `\uFEFF${listing('tag/z', 'b').replaceAll('\n', '\r\n')}`,
  });
  const original = contentsOf(editor.folder);
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Edit Entries');
  await editor.pick('Drop by pattern');
  await editor.answer('tag/**');
  await editor.pick('Apply');
  await editor.notification('Dropped 3 of 5 entries');
  const edited = contentsOf(editor.folder);

  await editor.page.locator('.view-line', { hasText: 'tags.xml' }).waitFor({ state: 'hidden' });
  await editor.page.locator('.view-line', { hasText: 'b.xml' }).click();
  await editor.page.keyboard.type('x');
  await editor.page.locator('.tab.dirty').waitFor();
  await editor.toasts.press('Dropped 3', 'Undo');
  await editor.notification('sitemap.xml has unsaved changes');
  expect(contentsOf(editor.folder)).toEqual(edited);

  await editor.command('File: Revert File');
  await editor.page.locator('.tab.dirty').waitFor({ state: 'hidden' });
  await editor.toasts.press('unsaved changes', 'Try Again');
  await editor.notification('Undone: restored 4 files.');
  expect(contentsOf(editor.folder)).toEqual(original);
  await editor.page.locator('.view-line', { hasText: 'tags.xml' }).waitFor();
});

test('Undo brings back a sitemap of over a megabyte on one line, and says so', async () => {
  const minified = numbered(20_000, '<lastmod>2005-7-4</lastmod>').replace(/>\s+</g, '><');
  const editor = await windowWith({ 'sitemap.xml': minified, 'sitemap.config.json': '{ "maxUrls": 15000 }' });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Split');
  await editor.pick('Plain parts');
  await editor.toasts.press('2 parts', 'Undo');
  await editor.notification('Undone');
  expect(read(editor.folder, 'sitemap.xml') === minified).toBe(true);
  await editor.page.getByText('Show more (1.4 MB)').waitFor({ state: 'attached' });
});

test('Update says on screen that the site’s server has stopped, and tries again', async () => {
  let stopAnswering: () => void;
  const stopped = new Promise<void>((resolve) => (stopAnswering = resolve));
  const site = await startSite({ '/': (response) => stopped.then(() => response.destroy()), '/a': html() });
  onTestFinished(site.stop);
  const settings = { root: '.', baseUrl: SITE, sources: [site.origin] };
  const editor = await windowWith({ 'sitemap.xml': listing(''), 'sitemap.config.json': JSON.stringify(settings) });
  await editor.command('Sitemap: Update Sitemap');
  await editor.notification(`Update the sitemap: Crawling ${site.origin}`);
  stopAnswering();
  await editor.notification('Try Again');
  await expect.poll(editor.toasts.shown).toEqual([expect.stringContaining(site.origin)]);
  expect(await editor.toasts.seen()).toHaveLength(2);

  site.routes['/'] = html('<a href="/a">A</a>');
  await editor.toasts.press(site.origin, 'Try Again');
  await editor.pick('Apply');
  await editor.notification('Updated sitemap.xml');
});

test('a way out is a button that leads on', async () => {
  const feed = `<rss version="2.0"><channel><item><link>${SITE}/a</link></item></channel></rss>`;
  const editor = await windowWith({ 'sitemap.xml': sitemapIndex(`${SITE}/feed.xml`), 'feed.xml': feed });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Edit Entries');
  await editor.pick('Sort by URL');
  await editor.toasts.press('feed.xml is a feed', 'Convert…');
  await editor.pick('feed.txt');
  await editor.notification('Wrote 1 URL to feed.txt');
});

test('an error that names a line has a button that goes there', async () => {
  const editor = await windowWith({
    'sitemap.xml': listing('a'),
    'sitemap.config.json': '{\n\n  "maxUrls": "many"\n}',
  });
  const isAt = async (file: string, line: number) => {
    await editor.page.locator('.tab.active', { hasText: file }).waitFor();
    await editor.page.locator('.statusbar', { hasText: `Ln ${line},` }).waitFor();
  };
  await editor.open('sitemap.xml');
  await editor.toasts.press('"maxUrls" in sitemap.config.json', 'Go to the Line');
  await isAt('sitemap.config.json', 3);

  write(editor.folder, {
    'sitemap.config.json': '{}',
    'sitemap.xml': sitemapIndex(`${SITE}/a.xml.gz`),
    'a.xml.gz': gzipSync(`<urlset>\n${url(`${SITE}/a`).trim()}\n\n<url><loc>${SITE}/b</lo></url></urlset>`),
  });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Edit Entries');
  await editor.pick('Sort by URL');
  await editor.toasts.press('a.xml.gz, line 4', 'Go to the Line');
  await isAt('a.xml', 4);
});

test('a move shows robots.txt and baseUrl in its preview, and can leave them', async () => {
  const files = {
    'sitemap.xml': listing(''),
    'robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
    'sitemap.config.json': `{ "baseUrl": "${SITE}/" }\n`,
  };
  const editor = await windowWith(files);
  const moved = Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replace(SITE, 'https://new.test')]),
  );
  const previewMove = async () => {
    await editor.open('sitemap.xml');
    await editor.command('Sitemap: Edit Entries');
    await editor.pick('Move to another address');
    await editor.answer(SITE);
    await editor.page.getByText('from now on').waitFor();
    await editor.answer('new.test');
    await editor.page.locator('.view-line', { hasText: /Sitemap:.https:..new.test/ }).waitFor();
  };
  await previewMove();
  await editor.pick('Apply');
  await editor.notification('updated robots.txt');
  expect(contentsOf(editor.folder)).toEqual(moved);

  await editor.toasts.press('Moved 1 URL', 'Undo');
  await editor.notification('Undone');
  await previewMove();
  await editor.pick('Move only the sitemap');
  await editor.pick('Would move 1 URL.');
  await editor.notification('Moved 1 URL.');
  expect(contentsOf(editor.folder)).toEqual({ ...files, 'sitemap.xml': moved['sitemap.xml'] });
});

test('Drop by problem offers what an online check found', async () => {
  const { origin, stop } = await startSite({ '/a': html() });
  onTestFinished(stop);
  const editor = await windowWith({ 'sitemap.xml': urlset(url(`${origin}/a`) + url(`${origin}/gone`)) });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Check URLs Online');
  await editor.press('Check');
  await editor.shownProblem('http-error');
  await editor.command('Sitemap: Edit Entries');
  await editor.pick('Drop by problem');
  await editor.pick('http-error');
  await editor.pick('Apply');
  await editor.notification('Dropped 1 of 2');
  expect(locsIn(read(editor.folder, 'sitemap.xml'))).toEqual([`${origin}/a`]);
});

type Editor = Awaited<ReturnType<typeof windowWith>>;
const BROKEN = 'sitemap.config.json';

/** By the command's id: a word of its failure, and the answers to its prompts. Most fail on a broken config file. */
const FAILURES: Record<string, [cause: string, prompts?: (editor: Editor) => Promise<unknown>]> = {
  'sitemap.generate': [BROKEN],
  'sitemap.update': [BROKEN],
  'sitemap.split': [BROKEN, ({ pick }) => pick('Plain parts')],
  'sitemap.merge': [BROKEN, ({ pick }) => pick('Replace the index')],
  'sitemap.convert': [BROKEN, ({ pick }) => pick('sitemap.txt')],
  'sitemap.fixAll': ['is read-only'],
  'sitemap.checkWorkspace': ['damaged'],
  'sitemap.checkOnline': [BROKEN],
  'sitemap.openUrl': ['ftp', ({ answer }) => answer('ftp://')],
  'sitemap.submit': [BROKEN],
  'sitemap.compare': [BROKEN],
  'sitemap.edit': [BROKEN, ({ pick }) => pick('Sort by URL')],
  'sitemap.exportReport': [
    'damaged',
    async ({ pick, page }) => {
      await pick('Spreadsheet');
      await expect.poll(() => page.locator('.quick-input-box input').inputValue()).toMatch(/report\.csv$/);
      await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    },
  ],
  'sitemap.undo': ['has changed since'],
};

test('every command shows its failure', async () => {
  const editor = await windowWith({
    'sitemap.xml': entryWith('<lastmod>2005-7-4</lastmod>'),
    'index.xml': sitemapIndex(`${SITE}/sitemap-broken.xml.gz`),
    'sitemap-broken.xml.gz': gzipSync(listing('a')).subarray(0, -20),
    '.vscode/settings.json': JSON.stringify({ 'files.readonlyInclude': { 'sitemap.xml': true } }),
  });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Convert');
  await editor.pick('sitemap.csv');
  await editor.notification('Wrote 1 URL');
  write(editor.folder, { 'sitemap.csv': 'mine', [BROKEN]: '{ "maxUrls": "many" }' });

  // The overview shows a failure in its own page.
  for (const { command, title } of contributes.commands.filter((each) => each.command !== 'sitemap.showOverview')) {
    const [cause, prompts] = FAILURES[command];
    await editor.open(['sitemap.merge', 'sitemap.exportReport'].includes(command) ? 'index.xml' : 'sitemap.xml');
    await editor.command('Notifications: Clear All');
    const toasts = await watchToasts(editor.page);
    await editor.command(`Sitemap: ${title}`);
    await prompts?.(editor);
    await expect.poll(toasts.seen, { message: title }).toContainEqual(expect.stringContaining(cause));
    expect((await toasts.seen()).length, title).toBeLessThanOrEqual(2);
  }
});

test('URLs that robots.txt blocks are checked at the press of a button', async () => {
  const { origin, stop } = await startSite({ '/robots.txt': 'User-agent: *\nDisallow: /', '/': html() });
  onTestFinished(stop);
  const editor = await windowWith({
    'sitemap.config.json': JSON.stringify({ servedAt: origin, baseUrl: SITE }),
    'sitemap.xml': urlset(url(`${SITE}/`)),
  });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Check URLs Online');
  await editor.page.getByRole('button', { name: 'Check', exact: true }).click();
  await editor.toasts.press('that robots.txt blocks', 'Check Anyway');
  await editor.notification('No problems. Checked 1 URL');
});
