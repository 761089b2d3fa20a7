/** Every way into the extension, each in a window that has opened nothing else. */

import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { contributes } from '../../package.json';
import { site } from '../online/support';
import { pathsIn, read } from '../support/files';
import { BAD_DATE, numbered, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { freshWindows, type Files } from './fresh-windows';
import { watchToasts, type Toasts } from './toasts';

const STALE = { 'a.html': page(), 'b.html': page(), 'sitemap.xml': urlset(url(`${SITE}/a.html`)) };

const openWindow = freshWindows('node');
let toasts: Toasts;
async function freshWindow(files: Files) {
  const editor = await openWindow(files);
  toasts = await watchToasts(editor.page);
  return editor;
}

async function windowOn(name: string, files: Record<string, string | Uint8Array>) {
  const editor = await freshWindow(files);
  await editor.open(name);
  return editor;
}

test.each([
  ['pages.xml', BAD_DATE, 'date-format'],
  ['sitemap.txt', `${SITE}/a\n/b\n`, 'url-not-absolute'],
  ['sitemap.xml.gz', gzipSync(BAD_DATE), 'date-format'],
  ['sitemap.xml.erb', BAD_DATE.replace('/a<', '/<%= path %><'), 'date-format'],
  ['sitemap.njk', `---\npermalink: /sitemap.xml\n---\n${BAD_DATE}`, 'date-format'],
  ['robots.txt', 'Sitemap: /sitemap.xml\n', 'robots-sitemap-line'],
])('opening %s checks it', async (name, content, rule) => {
  const editor = await windowOn(name, { [name]: content });
  await editor.problem(rule);
});

test('renaming a page in the Explorer offers to edit the sitemap', async () => {
  const editor = await freshWindow(STALE);
  await editor.untilCommand('Sitemap: Open from URL');
  await editor.page.getByRole('treeitem', { name: 'a.html' }).click();
  await editor.page.keyboard.press('F2');
  await editor.page.locator('.explorer-item input').fill('c.html');
  await editor.page.keyboard.press('Enter');
  await editor.press('OK');
  await editor.page.locator('.tab.dirty', { hasText: 'sitemap.xml' }).waitFor();
  await editor.command('File: Save All Files');
  await expect.poll(() => pathsIn(editor.folder)).toEqual(['/c.html']);
});

/** By the command's id. Each is given its title in the palette. */
const COMMANDS: Record<string, (title: string) => Promise<unknown>> = {
  async 'sitemap.generate'(title) {
    const editor = await freshWindow({ 'a.html': page() });
    await editor.command(title);
    await editor.answer(SITE);
    await editor.pick('Apply');
    await editor.notification('Wrote sitemap.xml');
    expect(pathsIn(editor.folder)).toEqual(['/a.html']);
  },
  async 'sitemap.update'(title) {
    const editor = await freshWindow(STALE);
    await editor.command(title);
    await editor.pick('Apply');
    await expect.poll(() => pathsIn(editor.folder)).toEqual(['/a.html', '/b.html']);
  },
  async 'sitemap.split'(title) {
    const settings = JSON.stringify({ maxUrls: 2, baseUrl: SITE });
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': numbered(3), 'sitemap.config.json': settings });
    await editor.command(title);
    await editor.pick('Plain parts');
    await expect.poll(() => pathsIn(editor.folder)).toEqual(['/sitemap-1.xml', '/sitemap-2.xml']);
  },
  async 'sitemap.merge'(title) {
    const files = { 'sitemap.xml': sitemapIndex(`${SITE}/part.xml`), 'part.xml': numbered(2) };
    const editor = await windowOn('sitemap.xml', files);
    await editor.command(title);
    await editor.pick('Replace the index');
    await expect.poll(() => pathsIn(editor.folder)).toEqual(['/p0', '/p1']);
  },
  async 'sitemap.convert'(title) {
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': numbered(1) });
    await editor.command(title);
    await editor.pick('sitemap.txt');
    await expect.poll(() => read(editor.folder, 'sitemap.txt')).toBe(`${SITE}/p0\n`);
  },
  async 'sitemap.fixAll'(title) {
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': BAD_DATE });
    await editor.command(title);
    await editor.page.locator('.view-line', { hasText: '2005-07-04' }).waitFor();
  },
  async 'sitemap.checkWorkspace'(title) {
    const editor = await freshWindow({ 'dist/sitemap.xml': BAD_DATE });
    await editor.command(title);
    await editor.problem('date-format');
  },
  async 'sitemap.checkOnline'(title) {
    const { origin } = await site();
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': urlset(url(`${origin}/gone`)) });
    await editor.command(title);
    await editor.press('Check');
    await editor.shownProblem('http-error');
  },
  async 'sitemap.openUrl'(title) {
    const { origin, routes } = await site();
    routes['/sitemap.xml'] = urlset(url(`${origin}/a`, '<lastmod>2005-7-4</lastmod>'));
    const editor = await freshWindow({ 'notes.md': '' });
    await editor.command(title);
    await editor.answer(`${origin}/sitemap.xml`);
    await editor.problem('date-format');
  },
  async 'sitemap.submit'(title) {
    const editor = await windowOn('sitemap.xml', { ...STALE, 'robots.txt': 'User-agent: *\n' });
    await editor.command(title);
    await editor.pick('Name it in robots.txt');
    await editor.page.locator('.view-line', { hasText: `${SITE}/sitemap.xml` }).waitFor();
  },
  async 'sitemap.compare'(title) {
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': numbered(1), 'old.xml': numbered(2) });
    await editor.command(title);
    await editor.pick('Another file');
    await editor.pick('old.xml');
    await editor.webview().getByText('/p1').first().waitFor();
  },
  async 'sitemap.edit'(title) {
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': numbered(2) });
    await editor.command(title);
    await editor.pick('Drop by pattern');
    await editor.answer('p0');
    await editor.pick('Apply');
    await expect.poll(() => pathsIn(editor.folder)).toEqual(['/p1']);
  },
  async 'sitemap.undo'(title) {
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': numbered(1) });
    await editor.command('Sitemap: Convert');
    await editor.pick('sitemap.txt');
    await editor.notification('Wrote 1 URL');
    await editor.command('Notifications: Clear All');
    toasts = await watchToasts(editor.page);
    await editor.command(title);
  },
  async 'sitemap.exportReport'(title) {
    const editor = await freshWindow({ 'sitemap.xml': BAD_DATE });
    await editor.command(title);
    await editor.pick('Spreadsheet');
    await expect.poll(() => editor.page.locator('.quick-input-box input').inputValue()).toMatch(/report\.csv$/);
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await expect.poll(() => read(editor.folder, 'sitemap-report.csv')).toContain('date-format');
  },
  async 'sitemap.showOverview'(title) {
    const editor = await windowOn('sitemap.xml', { 'sitemap.xml': numbered(3) });
    await editor.command(title);
    await editor.webview().getByText('/p2').first().waitFor();
  },
};

/** The notifications that are on screen once a command has ended. Those that open a panel have none. */
const RESULTS: Record<string, string[]> = {
  'sitemap.generate': ['Wrote sitemap.xml'],
  'sitemap.update': ['Updated sitemap.xml'],
  'sitemap.split': ['Split 3 URLs'],
  'sitemap.merge': ['Merged 2 URLs'],
  'sitemap.convert': ['Wrote 1 URL'],
  'sitemap.fixAll': ['Fixed 1 problem'],
  'sitemap.checkWorkspace': ['Checked 1 file'],
  'sitemap.checkOnline': ['1 URL has a problem'],
  'sitemap.openUrl': ['Fetched 1 file'],
  'sitemap.submit': ['Added the sitemap to robots.txt'],
  'sitemap.compare': [],
  'sitemap.edit': ['Dropped 1 of 2'],
  'sitemap.undo': ['Undone'],
  'sitemap.exportReport': ['Wrote sitemap-report.csv'],
  'sitemap.showOverview': [],
};

describe('the palette', () => {
  test.each(contributes.commands)('$title', async ({ command, title }) => {
    expect(COMMANDS, 'Each command needs a test here').toHaveProperty([command]);
    await COMMANDS[command](`Sitemap: ${title}`);
    const result = RESULTS[command].map((text) => expect.stringContaining(text));
    await expect.poll(toasts.seen).toEqual(expect.arrayContaining(result));
    // Beside the result, there was a progress notification if it took a while. That one has closed.
    const others = (messages: string[]) =>
      messages.filter((each) => !RESULTS[command].some((text) => each.includes(text)));
    expect(others(await toasts.seen()).length).toBeLessThanOrEqual(1);
    await expect.poll(async () => others(await toasts.shown())).toEqual([]);
  });
});
