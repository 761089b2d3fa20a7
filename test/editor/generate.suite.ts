import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { listing, locsIn, page, SITE, url } from '../support/sitemaps';
import { open, pathOf, read, setSetting, test, until, untilEqual, writeFiles } from './support';

const { executeCommand } = vscode.commands;
const pathsIn = async (uri: vscode.Uri) => locsIn(await read(uri)).map((loc) => loc?.slice(SITE.length));
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const STALE = { 'a.html': page(), 'b.html': page(), 'sitemap.xml': listing('/a.html') };

const shownDiff = () =>
  until(() => tabs().find(({ input }) => input instanceof vscode.TabInputTextDiff)?.input as vscode.TabInputTextDiff);

/** Nothing tells an extension that a prompt is open, so the key is pressed until the command ends. */
async function pressUntilDone<T>(key: string, command: Thenable<T>): Promise<T> {
  let isDone = false;
  const done = Promise.resolve(command).finally(() => (isDone = true));
  await until(async () => isDone || void (await executeCommand(key)));
  return done;
}
const ACCEPT = 'workbench.action.acceptSelectedQuickOpenItem';
const DISMISS = 'workbench.action.closeQuickOpen';

test('options answer the prompts', async () => {
  const uriOf = await writeFiles({ 'index.html': page(), '404.html': page() });
  const result = await executeCommand('sitemap.generate', uriOf(), { baseUrl: SITE });
  assert.deepEqual(result, { written: [pathOf(uriOf('sitemap.xml'))] });
  assert.deepEqual(await pathsIn(uriOf('sitemap.xml')), ['/']);
});

test('the prompts’ defaults write a sitemap and open it', async () => {
  const uriOf = await writeFiles({ 'a.html': page(`<link rel="canonical" href="${SITE}/a">`) });
  await pressUntilDone(ACCEPT, executeCommand('sitemap.generate', uriOf()));
  assert.deepEqual(await pathsIn(uriOf('sitemap.xml')), ['/a']);
  await untilEqual(() => vscode.window.activeTextEditor?.document.uri.fsPath, uriOf('sitemap.xml').fsPath);
});

test('Update shows the diff first, and writes it once applied', async () => {
  const uriOf = await writeFiles(STALE);
  const update = executeCommand('sitemap.update', uriOf('sitemap.xml'));
  const { original, modified } = await shownDiff();
  assert.equal(original.fsPath, uriOf('sitemap.xml').fsPath);
  assert.equal((await vscode.workspace.openTextDocument(modified)).getText(), listing('/a.html', '/b.html'));
  assert.equal(await read(uriOf('sitemap.xml')), STALE['sitemap.xml']);

  assert.deepEqual(await pressUntilDone(ACCEPT, update), { written: [pathOf(uriOf('sitemap.xml'))] });
  assert.equal(await read(uriOf('sitemap.xml')), listing('/a.html', '/b.html'));
  await untilEqual(() => tabs().length, 0);
});

test('dismissing the diff changes nothing', async () => {
  const uriOf = await writeFiles(STALE);
  const update = executeCommand('sitemap.update', uriOf());
  await shownDiff();
  assert.equal(await pressUntilDone(DISMISS, update), undefined);
  assert.equal(await read(uriOf('sitemap.xml')), STALE['sitemap.xml']);
});

test('a diff of several files brings no problems of its own, and closes', async () => {
  const uriOf = await writeFiles({ ...STALE, 'sitemap.config.json': '{ "maxUrls": 1 }' });
  const update = executeCommand('sitemap.update', uriOf());
  await until(() => vscode.workspace.textDocuments.some(({ uri }) => uri.path.endsWith('sitemap-1.xml')));
  await pressUntilDone(ACCEPT, update);
  assert.deepEqual(await pathsIn(uriOf('sitemap.xml')), ['/sitemap-1.xml', '/sitemap-2.xml']);
  await untilEqual(() => tabs().length, 0);
  const troubled = vscode.languages.getDiagnostics().filter(([, found]) => found.length > 0);
  assert.deepEqual(
    troubled.filter(([{ scheme }]) => scheme === 'sitemap-preview'),
    [],
  );
});

test('unsaved changes to the sitemap are kept', async () => {
  const uriOf = await writeFiles(STALE);
  const editor = await open(uriOf('sitemap.xml'));
  await editor.edit((edit) => edit.insert(new vscode.Position(2, 0), url(`${SITE}/typed/`)));
  await executeCommand('sitemap.update', uriOf('sitemap.xml'), {});
  await untilEqual(() => editor.document.getText(), listing('/typed/', '/a.html', '/b.html'));
});

for (const isSetting of [true, false]) {
  test(`Update takes in the unsaved rows of a table that ${isSetting ? 'a setting' : 'an option'} names`, async () => {
    const uriOf = await writeFiles({
      'sitemap.config.json': JSON.stringify({ root: '.', baseUrl: SITE, ...(isSetting && { sources: ['urls.csv'] }) }),
      'urls.csv': `url\n${SITE}/a\n`,
      'sitemap.xml': listing('/a'),
    });
    const editor = await open(uriOf('urls.csv'));
    await editor.edit((edit) => edit.insert(new vscode.Position(2, 0), `${SITE}/typed\n`));
    const options = isSetting ? {} : { sources: [String(uriOf('urls.csv'))] };
    await executeCommand('sitemap.update', uriOf('sitemap.xml'), options);
    assert.deepEqual(await pathsIn(uriOf('sitemap.xml')), ['/a', '/typed']);
  });
}

test('saving a page updates the sitemap, where that is turned on', async () => {
  await setSetting('sitemap.updateOnSave', true);
  const uriOf = await writeFiles(STALE);
  const editor = await open(uriOf('b.html'));
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
  await editor.document.save();
  await untilEqual(() => pathsIn(uriOf('sitemap.xml')), ['/a.html', '/b.html']);
});
