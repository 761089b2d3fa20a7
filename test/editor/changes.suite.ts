import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { listing, SITE, sitemapIndex } from '../support/sitemaps';
import { setSetting, test, untilEqual, writeFiles } from './support';

const { executeCommand } = vscode.commands;
const stored = async (uri: vscode.Uri) =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(await vscode.workspace.fs.readFile(uri));

test('Edit Entries on an index changes parts that are not open, deletes an emptied one, and is undone', async () => {
  const uriOf = await writeFiles({
    'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/tags.xml`),
    'a.xml': listing('/a', '/tag/x'),
    'tags.xml': listing('/tag/y'),
  });
  await executeCommand('sitemap.edit', uriOf('sitemap.xml'), { drop: ['tag/**'] });
  assert.equal(await stored(uriOf('a.xml')), listing('/a'));
  assert.equal(await stored(uriOf('sitemap.xml')), sitemapIndex(`${SITE}/a.xml`));
  await assert.rejects(stored(uriOf('tags.xml')));
  await executeCommand('sitemap.undo', {});
  assert.equal(await stored(uriOf('a.xml')), listing('/a', '/tag/x'));
  assert.equal(await stored(uriOf('tags.xml')), listing('/tag/y'));
});

const TAGGED = {
  'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/tags.xml`, `${SITE}/locked.xml`),
  'a.xml': listing('/a', '/tag/x'),
  'tags.xml': listing('/tag/y'),
  'locked.xml': listing('/b', '/tag/z'),
};

test('Edit Entries changes nothing while a setting makes a part read-only', async () => {
  await setSetting('files.readonlyInclude', { '*/locked.xml': true });
  const uriOf = await writeFiles(TAGGED);
  const edit = async () => executeCommand('sitemap.edit', uriOf('sitemap.xml'), { drop: ['tag/**'] });
  await assert.rejects(edit(), /locked\.xml is read-only/);
  for (const [name, text] of Object.entries(TAGGED)) assert.equal(await stored(uriOf(name)), text, name);

  await setSetting('files.readonlyExclude', { '**/locked.xml': true });
  await edit();
  assert.equal(await stored(uriOf('locked.xml')), listing('/b'));
});

test('Compare with opens the overview, and not for a file that cannot be read', async () => {
  const uriOf = await writeFiles({ 'sitemap.xml': listing('/a'), 'old.xml': listing('/a', '/b') });
  const compare = async (name: string) =>
    executeCommand('sitemap.compare', uriOf('sitemap.xml'), { against: String(uriOf(name)) });
  const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label }) => label));
  await assert.rejects(compare('none.xml'), /none\.xml/);
  assert.deepEqual(tabs(), []);
  await compare('old.xml');
  await untilEqual(tabs, ['Overview of sitemap.xml']);
});

test('Export Report writes the problems of the sitemap', async () => {
  const uriOf = await writeFiles({ 'sitemap.xml': listing('/a', '/a') });
  await executeCommand('sitemap.exportReport', uriOf('sitemap.xml'), { out: String(uriOf('report.csv')) });
  assert.match(await stored(uriOf('report.csv')), /warning,duplicate-url,/);
});
