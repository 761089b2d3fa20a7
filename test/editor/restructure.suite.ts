import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { locsIn, numbered, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import {
  afterTest,
  diagnostics,
  open,
  pathOf,
  read,
  ruleOf,
  setSetting,
  test,
  until,
  untilRules,
  writeFiles,
} from './support';

const { executeCommand } = vscode.commands;

async function namesWritten(command: string, ...args: unknown[]) {
  const { written } = await executeCommand<{ written: string[] }>(command, ...args);
  return written.map((file) => file.replace(/.*[\\/]/, ''));
}

test('Split takes in unsaved changes, and Merge gives the file back', async () => {
  const uriOf = await writeFiles({ 'sitemap.xml': `\uFEFF${numbered(2)}` });
  const editor = await open(uriOf('sitemap.xml'));
  await editor.edit((edit) => edit.insert(new vscode.Position(4, 0), url(`${SITE}/p2`)));

  const names = await namesWritten('sitemap.split', undefined, { maxUrls: 2 });
  assert.deepEqual(names, ['sitemap-1.xml', 'sitemap-2.xml', 'sitemap.xml']);
  await until(() => editor.document.getText().includes('<sitemapindex'));

  assert.deepEqual(await namesWritten('sitemap.merge', uriOf('sitemap.xml'), {}), ['sitemap.xml']);
  assert.equal(await read(uriOf('sitemap.xml')), `\uFEFF${numbered(3)}`);
});

test('Merge takes in an unsaved part outside the folder of the index, and saves no other sitemap', async () => {
  const uriOf = await writeFiles({
    'sitemap.config.json': JSON.stringify({ root: '.', baseUrl: SITE }),
    'maps/sitemap.xml': sitemapIndex(`${SITE}/blog/posts.xml`),
    'blog/posts.xml': numbered(1),
    'blog/sitemap-old.xml': numbered(1),
  });
  for (const name of ['blog/posts.xml', 'blog/sitemap-old.xml']) {
    const editor = await open(uriOf(name));
    await editor.edit((edit) => edit.insert(new vscode.Position(3, 0), url(`${SITE}/p1`)));
  }
  await executeCommand('sitemap.merge', uriOf('maps/sitemap.xml'), {});
  assert.deepEqual(locsIn(await read(uriOf('maps/sitemap.xml'))), [`${SITE}/p0`, `${SITE}/p1`]);
  assert.equal(await read(uriOf('blog/sitemap-old.xml')), numbered(1));
});

test('the quick fix on a limit runs Split, through its prompt', async () => {
  await setSetting('sitemap.maxUrls', 2);
  const uriOf = await writeFiles({ 'sitemap.xml': numbered(3) });
  const uri = uriOf('sitemap.xml');
  await open(uri);
  const [{ range }] = await untilRules(uri, ['too-many-entries']);
  const actions = await executeCommand<vscode.CodeAction[]>('vscode.executeCodeActionProvider', uri, range);
  const command = actions.find((action) => action.command?.command === 'sitemap.split')?.command;
  assert(command);

  let isDone = false;
  const running = executeCommand(command.command, ...(command.arguments ?? [])).then(() => (isDone = true));
  await until(() => executeCommand('workbench.action.acceptSelectedQuickOpenItem').then(() => isDone));
  await running;
  assert.deepEqual(locsIn(await read(uri)), [`${SITE}/sitemap-1.xml`, `${SITE}/sitemap-2.xml`]);
});

test('a 60 MB sitemap, which VS Code hides from extensions, gets its problem, is fixed from disk and is split', async () => {
  await setSetting('workbench.editorLargeFileConfirmation', 1024);
  const entries = Array.from({ length: 33_000 }, (_, i) => url(`${SITE}/${i}-${'x'.repeat(1860)}`));
  const uriOf = await writeFiles({ 'sitemap.xml': urlset(url(`${SITE}/?a&b`) + entries.join('')) });
  const uri = uriOf('sitemap.xml');
  afterTest(() => vscode.workspace.fs.delete(uriOf(), { recursive: true }));
  await executeCommand('vscode.open', uri);
  await untilRules(uri, ['file-too-large', 'xml-syntax']);
  assert.equal(vscode.window.activeTextEditor, undefined);
  await assert.rejects(namesWritten('sitemap.split', undefined, {}), /line 3: A bare "&"/);

  assert.deepEqual(await namesWritten('sitemap.fixAll', undefined, {}), ['sitemap.xml']);
  await untilRules(uri, ['file-too-large']);

  assert.deepEqual(await namesWritten('sitemap.split', undefined, {}), [
    'sitemap-1.xml',
    'sitemap-2.xml',
    'sitemap.xml',
  ]);
  const parts = await Promise.all([1, 2].map((number) => read(uriOf(`sitemap-${number}.xml`))));
  const locs = parts.flatMap(locsIn);
  assert.deepEqual([locs[0], locs.length], [`${SITE}/?a&amp;b`, 1 + entries.length]);
  await until(() => !diagnostics(uri).map(ruleOf).includes('file-too-large'));
});

test('Convert writes text, and replaces a file only when told to', async () => {
  const uriOf = await writeFiles({ 'sitemap.xml': numbered(1), 'sitemap.txt': 'mine' });
  const out = pathOf(uriOf('sitemap.txt'));
  await assert.rejects(namesWritten('sitemap.convert', uriOf('sitemap.xml'), { out }), /already exists/);
  assert.equal(await read(uriOf('sitemap.txt')), 'mine');
  await namesWritten('sitemap.convert', uriOf('sitemap.xml'), { out, overwrite: true });
  assert.equal(await read(uriOf('sitemap.txt')), `${SITE}/p0\n`);
});
