/** The Undo button of Edit Entries, across an index. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, write } from '../support/files';
import { SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { freshWindows } from './fresh-windows';

const freshWindow = freshWindows('node');
const listing = (...paths: string[]) => urlset(paths.map((path) => url(SITE + path)).join(''));
const FILES = {
  'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/tags.xml`, `${SITE}/b.xml`),
  'a.xml': listing('/a', '/tag/x'),
  'tags.xml': listing('/tag/y'),
  'b.xml': `\uFEFF${listing('/tag/z', '/b').replaceAll('\n', '\r\n')}`,
};

async function withTagsDropped(settings = {}) {
  const editor = await freshWindow({ ...FILES, '.vscode/settings.json': JSON.stringify(settings) });
  await editor.open('sitemap.xml');
  await editor.command('Sitemap: Edit Entries');
  await editor.pick('Drop by pattern');
  await editor.answer('tag/**');
  await editor.pick('Apply');
  await editor.notification('Dropped 3 of 5 entries');
  // A toast goes away by itself, and the list of notifications does not.
  const undo = async () => {
    await editor.command('Notifications: Show Notifications');
    await editor.page.locator('.notifications-center').getByRole('button', { name: 'Undo' }).click();
  };
  const names = () => Object.keys(FILES).filter((name) => existsSync(join(editor.folder, name)));
  const stored = () => Object.fromEntries(names().map((name) => [name, read(editor.folder, name)]));
  return { ...editor, undo, stored };
}

test('Undo puts every file back on disk, also after each was formatted on save', async () => {
  const editor = await withTagsDropped({ 'editor.formatOnSave': true });
  await editor.undo();
  await expect.poll(editor.stored).toEqual(FILES);
  // The editor may have put a part in front while it was unsaved.
  await editor.open('sitemap.xml');
  await editor.page.locator('.view-line', { hasText: 'tags.xml' }).waitFor();
});

test('Undo changes nothing once one of the files has unsaved changes', async () => {
  const editor = await withTagsDropped();
  const edited = editor.stored();
  await editor.open('sitemap.xml', 2);
  await editor.page.keyboard.press('Enter');
  await editor.page.locator('.tab.dirty', { hasText: 'sitemap.xml' }).waitFor();
  await editor.undo();
  await editor.page.getByText('sitemap.xml has changed since, so nothing was undone').first().waitFor();
  expect(editor.stored()).toEqual(edited);
});

test('Undo changes nothing once a deleted part has been written anew', async () => {
  const editor = await withTagsDropped();
  write(editor.folder, { 'tags.xml': listing('/tag/new') });
  const edited = editor.stored();
  await editor.undo();
  await editor.page.getByText('tags.xml has changed since, so nothing was undone').first().waitFor();
  expect(editor.stored()).toEqual(edited);
});
