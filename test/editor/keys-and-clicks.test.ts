/** What only the editor's own keys, clicks and menus show. */

import { execSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BAD_DATE, numbered, SITE, url, urlset } from '../support/sitemaps';
import { startSite } from '../support/web';
import { freshWindows } from './fresh-windows';

const freshWindow = freshWindows('node');

test('a whole element, typed at any speed and then Enter, stays as it was typed', async () => {
  const delays = [0, 30, 60, 90, 150];
  const entries = delays.map((delay) => `<url><loc>${SITE}/${delay}</loc>\n\n</url>\n`);
  const editor = await freshWindow({ 'sitemap.xml': urlset(entries.join('')) });
  const { page } = editor;
  await editor.open('sitemap.xml');
  await editor.untilCommand('Sitemap: Show Overview');
  for (const [index, delay] of [...delays.entries()].reverse()) {
    await editor.open('sitemap.xml', 4 + 3 * index);
    await page.keyboard.type('<priority>0.3</priority>\n', { delay });
  }
  const shown = async () =>
    (await page.locator('.view-line').allTextContents()).join('').match(/<\/?(priority|lastmod)>/g);
  await expect
    .poll(async () => (await shown())?.sort())
    .toEqual(delays.flatMap(() => ['<priority>', '</priority>']).sort());
});

test('Go to Symbol finds a whole URL past the end of the outline', async () => {
  const editor = await freshWindow({ 'sitemap.xml': numbered(20_000) });
  await editor.open('sitemap.xml');
  await editor.untilCommand('Sitemap: Show Overview');
  await editor.page.keyboard.press('ControlOrMeta+Shift+O');
  await editor.page.keyboard.insertText(`${SITE}/p15000`);
  await editor.pick('/p15000');
  await editor.page.locator('.statusbar', { hasText: 'Ln 15003' }).waitFor();
});

test('the problem of a closed gzip file leads to its line, its menu and its explanation', async () => {
  const editor = await freshWindow({ 'sitemap.xml.gz': gzipSync(BAD_DATE) });
  const { page } = editor;
  await editor.command('Sitemap: Check All');
  const problem = await editor.problem('date-format');
  await problem.getByText('W3C date').dblclick();
  await page.locator('.statusbar', { hasText: 'Ln 3,' }).waitFor();
  await editor.untilCommand('Sitemap: Show Overview');
  await page.keyboard.press('ControlOrMeta+.');
  await editor.pick('Explain date-format');
  const explanation = page.locator('.tab', { hasText: 'rules.md' });
  await explanation.click({ button: 'middle' });
  await explanation.waitFor({ state: 'detached' });
  await problem.getByText('date-format').click();
  await explanation.waitFor();
});

test('a committed sitemap has its problems once, and another packed XML file is not ours to open', async () => {
  const editor = await freshWindow({ 'sitemap.xml': BAD_DATE, 'backup.xml.gz': gzipSync('<notes/>') });
  const { page, folder } = editor;
  execSync('git init -q && git add . && git -c user.name=Test -c user.email=test@shop.test commit -qm Start', {
    cwd: folder,
  });
  await editor.newWindow(folder);
  await editor.open('sitemap.xml');
  await editor.problem('date-format');
  await editor.command('Sitemap: Fix All');
  // The mark in the margin shows that git's copy is open.
  await page.locator('.dirty-diff-modified').first().waitFor({ state: 'attached' });
  await page.getByText('No problems have been detected').waitFor();

  await editor.open('backup.xml.gz');
  await page.getByText('binary or uses an unsupported').waitFor();
});

test('the status item says how many URLs were compared, and leads to why not all', async () => {
  const editor = await freshWindow({ 'sitemap.xml': numbered(2) });
  const { page } = editor;
  await editor.open('sitemap.xml');
  // The open list does not follow its items.
  await vi.waitFor(async () => {
    await page.locator('[id="status.languageStatus"]').click();
    await page.getByText('Compared 0 of 2 URLs with the site.').waitFor({ timeout: 2000 });
  }, 45_000);
  await editor.screenshot('.editor/screenshots/status.png');
  await page.getByText('Why Not All?').click();
  await editor.webview().getByText('Set "root"').waitFor();
});

test('with the overview focused, a command is for its sitemap', async () => {
  const { origin, stop } = await startSite();
  onTestFinished(stop);
  const editor = await freshWindow({ 'sitemap.xml': urlset(url(`${origin}/gone`)) });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Show Overview');
  await editor.webview().getByText('/gone').first().waitFor();
  await editor.command('Sitemap: Check URLs Online');
  await editor.press('Check');
  await editor.shownProblem('http-error');
});

test('the palette offers a command only where it applies', async () => {
  const editor = await freshWindow({ 'pom.xml': '<project/>', 'robots.txt': '', 'sitemap.xml': BAD_DATE });
  const offered = async () =>
    (await editor.commandsOf('Sitemap')).map((title) => title.split(/[ …]/, 2).join(' ').trim());
  const anywhere = ['Check All', 'Export Report', 'Generate Sitemap', 'Open from', 'Update Sitemap'];
  await editor.open('pom.xml');
  await expect.poll(offered).toEqual(anywhere);
  await editor.open('robots.txt');
  await expect.poll(offered).toEqual([...anywhere, 'Fix All'].sort());
  await editor.open('sitemap.xml');
  await expect.poll(offered).toContain('Split into');
  expect(await offered()).not.toContain('Merge Index');
});

test('the walkthrough shows its pictures and opens a guide, and the extension’s page has nothing broken', async () => {
  const editor = await freshWindow({ 'notes.md': '' });
  const { page } = editor;
  await editor.untilCommand('Sitemap: Open from URL');
  // VS Code leaves the pictures out of a narrow editor.
  await page.keyboard.press('ControlOrMeta+B');
  await editor.command('Welcome: Open Walkthrough');
  await editor.pick('Get Started with Sitemap Tools');
  for (const [step, name] of [
    ['See the whole site', 'The overview'],
    ['Check it against your app’s routes', 'no route'],
    ['See problems as you type', 'its faults'],
  ]) {
    await page.getByText(step).first().click();
    const picture = page.getByRole('img', { name });
    await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  }

  await editor.screenshot('.editor/screenshots/walkthrough.png');
  await page.getByText('Read the guide for your site').first().click();
  await editor.webview().getByText('A migration').click();
  await page.locator('.tab.active', { hasText: 'migration.md' }).waitFor();
  await editor.command('View: Close All Editors');
  await editor.command('Extensions: Show Installed Extensions');
  await page.locator('.extension-list-item', { hasText: 'Sitemap Tools' }).click();
  const readme = editor.webview();
  await readme.getByText('Pages written by hand').waitFor();
  // The editor takes away the address of a picture or a link that is not on the web.
  expect(await readme.locator('img:not([src]), a:not([href])').count()).toBe(0);
});
