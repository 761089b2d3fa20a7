import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { listing, locsIn, SITE } from '../support/sitemaps';
import { open, read, test, until, untilEqual, untilRules, write, writeFiles } from './support';

const { executeCommand } = vscode.commands;
const pathsIn = (text: string) => locsIn(text).map((loc) => loc?.slice(SITE.length));
const NEXT = { 'package.json': '{ "dependencies": { "next": "*" } }', 'app/page.jsx': '', 'app/about/page.jsx': '' };

test('a route tree is read, and read again when it changes', async () => {
  const app = (path: string) => `<Routes><Route index element={<A />} /><Route path="${path}" /></Routes>;`;
  const uriOf = await writeFiles({
    'package.json': '{ "dependencies": { "vite": "*", "react-router": "*" } }',
    'index.html': '',
    'src/App.jsx': app('about'),
    'public/sitemap.xml': listing('/', '/team'),
  });
  const { document } = await open(uriOf('public/sitemap.xml'));
  await untilRules(document.uri, ['unlisted-page', 'missing-page']);
  await write(uriOf('src/App.jsx'), app('team'));
  await untilRules(document.uri, []);
});

test('renaming a route’s folder and deleting its file edit the sitemap', async () => {
  const uriOf = await writeFiles({ ...NEXT, 'app/new/page.jsx': '', 'public/sitemap.xml': listing('/', '/about') });
  const { document } = await open(uriOf('public/sitemap.xml'));
  await untilRules(document.uri, ['unlisted-page']);
  const rename = new vscode.WorkspaceEdit();
  rename.renameFile(uriOf('app/about'), uriOf('app/team'));
  await vscode.workspace.applyEdit(rename);
  await untilEqual(() => pathsIn(document.getText()), ['/', '/team']);
  await write(uriOf('app/new/page.jsx'), "export const metadata = { robots: 'noindex' };");
  await untilRules(document.uri, []);
  const deletion = new vscode.WorkspaceEdit();
  deletion.deleteFile(uriOf('app/team/page.jsx'));
  await vscode.workspace.applyEdit(deletion);
  await untilEqual(() => pathsIn(document.getText()), ['/']);
});

test('Generate makes the public folder, and writes the routes into it', async () => {
  const uriOf = await writeFiles(NEXT);
  await executeCommand('sitemap.generate', uriOf(), { baseUrl: SITE });
  assert.deepEqual(pathsIn(await read(uriOf('public/sitemap.xml'))), ['/', '/about']);
});

test('the fix for a sitemap that is not published moves it, and the editor follows', async () => {
  const text = listing('/', '/about');
  const uriOf = await writeFiles({ ...NEXT, 'sitemap.xml': text });
  const { document } = await open(uriOf('sitemap.xml'));
  const [problem] = await untilRules(document.uri, ['sitemap-not-published']);
  const [{ command }] = await executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    document.uri,
    problem.range,
  );
  await executeCommand(command.command, ...command.arguments);
  await until(() => vscode.window.activeTextEditor?.document.uri.path === uriOf('public/sitemap.xml').path);
  assert.equal(await read(uriOf('public/sitemap.xml')), text);
  await assert.rejects(read(uriOf('sitemap.xml')));
});
