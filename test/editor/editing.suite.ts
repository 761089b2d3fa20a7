import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { numbered, SITE, url, urlset } from '../support/sitemaps';
import { openText, test, until, untilEqual, untilRules } from './support';

const run = vscode.commands.executeCommand;

/** Opens a sitemap whose last entry has a fault, as that problem shows when the server has the file. */
async function openAt(marked: string) {
  const text = marked.replace('</urlset>', `${url('/relative')}</urlset>`);
  const editor = await openText(text.replace('¦', ''));
  await untilRules(editor.document.uri, ['url-not-absolute']);
  const cursor = editor.document.positionAt(Math.max(text.indexOf('¦'), 0));
  editor.selection = new vscode.Selection(cursor, cursor);
  return editor;
}

async function type(text: string) {
  for (const character of text) await run('type', { text: character });
}

/** Accepting does nothing while no list is open, so this shows that one opened by itself. */
function untilAccepted({ document }: vscode.TextEditor, expected: string) {
  return until(async () => {
    if (document.getText().includes(expected)) return true;
    await run('acceptSelectedSuggestion');
    return false;
  });
}

test('a typed start tag is closed, and its values open by themselves', async () => {
  const editor = await openAt(urlset(url(`${SITE}/a`, '¦')));
  await type('<changefreq>');
  await until(() => editor.document.getText().includes('<changefreq></changefreq></url>'));
  await untilAccepted(editor, '<changefreq>always</changefreq></url>');
});

test('completing an extension indents it and declares its namespace', async () => {
  const editor = await openAt(urlset(`  <url>\n    <loc>${SITE}/a</loc>\n    ¦\n  </url>\n`));
  await editor.edit((edit) => edit.insert(editor.selection.active, '<imag'));
  await run('editor.action.triggerSuggest');
  await untilAccepted(editor, '\n    <image:image>\n      <image:loc></image:loc>\n    </image:image>\n');
  assert.match(editor.document.getText(), /<urlset [^>]* xmlns:image=/);
});

test('Format Document lays out one long line', async () => {
  const editor = await openAt(numbered(2000).replace(/\n */g, ''));
  editor.options = { insertSpaces: true, tabSize: 3 };
  await until(async () => {
    await run('editor.action.formatDocument');
    return editor.document.getText().includes(`\n   <url>\n      <loc>${SITE}/p1999</loc>\n   </url>\n`);
  });
});

test('the outline lists entries by path', async () => {
  const { document } = await openAt(urlset(url(`${SITE}/caf%C3%A9`)));
  const names = async () =>
    (await run<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', document.uri)).map(({ name }) => name);
  await untilEqual(names, ['/café', '/relative']);
});
