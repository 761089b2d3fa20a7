import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { entryWith, numbered } from '../support/sitemaps';
import {
  diagnostics,
  gzip,
  openText,
  read,
  setSetting,
  test,
  until,
  untilEqual,
  untilRules,
  write,
  writeFiles,
} from './support';

const { executeCommand } = vscode.commands;
const FAULTY = entryWith('<lastmod>2005-7-4</lastmod><changefreq>Daily</changefreq>');
const FIXED = entryWith('<lastmod>2005-07-04</lastmod><changefreq>daily</changefreq>');
const FAULTS = ['date-format', 'changefreq-value'];

async function quickFix(uri: vscode.Uri, range: vscode.Range, title: string) {
  const actions = await executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    range,
    'quickfix',
    9,
  );
  const action = actions.find((each) => each.title === title);
  assert(action, `No "${title}" in ${actions.map((each) => each.title).join(', ')}`);
  if (action.edit) await vscode.workspace.applyEdit(action.edit);
  if (action.command) await executeCommand(action.command.command, ...(action.command.arguments ?? []));
}

test('problems follow typing, and a half-typed tag hides nothing', async () => {
  const editor = await openText(FAULTY);
  const { document } = editor;
  const [date] = await untilRules(document.uri, FAULTS);
  assert.equal(document.getText(date.range), '2005-7-4');
  await editor.edit((edit) => edit.insert(document.positionAt(FAULTY.indexOf('  <url>')), '<ur\n'));
  await untilRules(document.uri, ['xml-syntax', ...FAULTS]);
});

test('a setting changes a level with no restart', async () => {
  const { document } = await openText(FAULTY);
  await untilRules(document.uri, FAULTS);
  await setSetting('sitemap.rules', { 'date-format': 'info', 'changefreq-value': 'off' });
  await untilEqual(
    () => diagnostics(document.uri).map(({ severity }) => severity),
    [vscode.DiagnosticSeverity.Information],
  );
});

test('a quick fix mends one problem', async () => {
  const { document } = await openText(FAULTY);
  const [date] = await untilRules(document.uri, FAULTS);
  await quickFix(document.uri, date.range, 'Change to 2005-07-04');
  await untilRules(document.uri, ['changefreq-value']);
});

test('Fix All is one undo step', async () => {
  const { document } = await openText(FAULTY);
  await executeCommand('sitemap.fixAll');
  assert.equal(document.getText(), FIXED);
  await executeCommand('undo');
  await untilEqual(() => document.getText(), FAULTY);
});

test('Fix All refuses a file that a setting makes read-only', async () => {
  await setSetting('files.readonlyInclude', { '**/sitemap-locked.xml': true });
  const { document } = await openText(FAULTY, 'sitemap-locked.xml');
  await assert.rejects(Promise.resolve(executeCommand('sitemap.fixAll', document.uri, {})), /is read-only/);
  assert.equal(document.getText(), FAULTY);
});

test('Fix All mends 50,000 dates', async () => {
  // Colouring all its lines would take most of the time.
  await setSetting('editor.maxTokenizationLineLength', 1);
  const { document } = await openText(numbered(50_000, '<lastmod>2005-7-4</lastmod>'));
  await executeCommand('sitemap.fixAll');
  assert(document.getText() === numbered(50_000, '<lastmod>2005-07-04</lastmod>'));
  await untilRules(document.uri, ['uniform-lastmod']);
});

test('Fix All runs on save', async () => {
  await setSetting('editor.codeActionsOnSave', { 'source.fixAll.sitemap': 'explicit' });
  const { document } = await openText(FAULTY);
  await untilRules(document.uri, FAULTS);
  await executeCommand('workbench.action.files.save');
  await untilEqual(() => read(document.uri), FIXED);
});

test('a rule can be explained, and turned off', async () => {
  const uriOf = await writeFiles({ 'sitemap.xml': FAULTY, 'sitemap.config.json': '{}' });
  const { document } = await vscode.window.showTextDocument(uriOf('sitemap.xml'));
  const [date] = await untilRules(document.uri, FAULTS);
  await quickFix(document.uri, date.range, 'Explain date-format');
  await until(() =>
    vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(({ label }) => label.includes('rules.md'))),
  );
  await quickFix(document.uri, date.range, 'Turn off date-format');
  await untilRules(document.uri, ['changefreq-value']);
});

test('a rule is turned off in the unsaved text of the config file, which then saves', async () => {
  const uriOf = await writeFiles({ 'sitemap.xml': FAULTY, 'sitemap.config.json': '\uFEFF{\r\n}\r\n' });
  const config = await vscode.window.showTextDocument(uriOf('sitemap.config.json'), { preview: false });
  await config.edit((edit) => edit.insert(new vscode.Position(1, 0), '  "maxUrls": 10\n'));
  const { document } = await vscode.window.showTextDocument(uriOf('sitemap.xml'), { preview: false });
  const [date] = await untilRules(document.uri, FAULTS);
  await quickFix(document.uri, date.range, 'Turn off date-format');
  assert.equal(await read(config.document.uri), '\uFEFF{\r\n}\r\n');
  assert(await config.document.save());
  assert.deepEqual(JSON.parse((await read(config.document.uri)).slice(1)), {
    maxUrls: 10,
    rules: { 'date-format': 'off' },
  });
  await untilRules(document.uri, ['changefreq-value']);
});

test('a gzip file opens as its text, with problems that go when it closes', async () => {
  const uriOf = await writeFiles({ 'sitemap.xml.gz': await gzip(FAULTY) });
  await executeCommand('vscode.open', uriOf('sitemap.xml.gz'));
  const { document } = await until(() => vscode.window.activeTextEditor);
  assert.equal(document.getText(), FAULTY);
  await untilRules(document.uri, FAULTS);
  await executeCommand('workbench.action.closeAllEditors');
  await untilRules(document.uri, []);
});

test('a gzip text sitemap opens with its problems', async () => {
  const uriOf = await writeFiles({ 'sitemap.txt.gz': await gzip('https://shop.test/a\n/b\n') });
  await executeCommand('vscode.open', uriOf('sitemap.txt.gz'));
  const { document } = await until(() => vscode.window.activeTextEditor);
  await untilRules(document.uri, ['url-not-absolute']);
});

test('a text sitemap has its language and its problems', async () => {
  const { document } = await openText('https://shop.test/a\n/b\n', 'sitemap.txt');
  assert.equal(document.languageId, 'sitemap-text');
  await untilRules(document.uri, ['url-not-absolute']);
});

test('checking the workspace reports a closed file, and follows it', async () => {
  const uriOf = await writeFiles({ 'dist/sitemap.xml': FAULTY });
  await executeCommand('sitemap.checkWorkspace', uriOf());
  await untilRules(uriOf('dist/sitemap.xml'), FAULTS);
  await write(uriOf('dist/sitemap.xml'), entryWith('<priority>7</priority>'));
  await untilRules(uriOf('dist/sitemap.xml'), ['priority-value']);
});
