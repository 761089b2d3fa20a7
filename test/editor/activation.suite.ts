// The first suite to run, as no later one finds the server unstarted.
import assert from 'node:assert/strict';
import { ChildProcess } from 'node:child_process';
import * as vscode from 'vscode';
import { BAD_DATE } from '../support/sitemaps';
import { diagnostics, openText, test, until, untilRules } from './support';

/** Suites run in the extension host, so the server is a child of this process. */
function runningServer() {
  const handles = (process as unknown as { _getActiveHandles(): unknown[] })._getActiveHandles();
  return handles
    .filter((handle) => handle instanceof ChildProcess)
    .find(({ spawnargs }) => spawnargs.some((argument) => /dist[\\/]server\.js$/.test(argument)));
}

test('other XML does not start the server, and a sitemap under any name does, and can be formatted at once', async () => {
  const other = await openText('<project><name></project>', 'pom.xml');
  await until(() => vscode.extensions.getExtension('sitemap-tools.sitemap-tools')?.isActive);
  await other.edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
  assert.equal(runningServer(), undefined);

  const { document } = await openText(BAD_DATE, '[id]pages.xml');
  const tabs = { tabSize: 4, insertSpaces: false };
  const edits = await vscode.commands.executeCommand<vscode.TextEdit[] | undefined>(
    'vscode.executeFormatDocumentProvider',
    document.uri,
    tabs,
  );
  assert(edits?.some(({ newText }) => newText.includes('\t')));
  await untilRules(document.uri, ['date-format']);
  assert(runningServer());
  assert.deepEqual(diagnostics(other.document.uri), []);
});

test('a crashed server comes back with its problems', async () => {
  const editor = await openText(BAD_DATE);
  await untilRules(editor.document.uri, ['date-format']);
  const crashed = await until(runningServer);
  crashed.kill('SIGKILL');
  // What Node reports for a message that is sent before it has noticed the end.
  crashed.emit('error', new Error('Channel closed'));
  await until(() => runningServer() && runningServer() !== crashed);
  const end = editor.document.positionAt(BAD_DATE.indexOf('</url>'));
  await editor.edit((edit) => edit.insert(end, '<priority>7</priority>'));
  await untilRules(editor.document.uri, ['date-format', 'priority-value']);
});
