import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { EXTENSIONS, locsIn, numbered, SITE, url, urlset } from '../support/sitemaps';
import { afterTest, diagnostics, openText, ruleOf, setSetting, test, until, untilEqual } from './support';

const run = vscode.commands.executeCommand;

/** Opens a sitemap whose last entry has a fault, as that problem shows when the server has the file. */
async function openAt(marked: string) {
  const text = marked.replace('</urlset>', `${url('/relative')}</urlset>`);
  const editor = await openText(text.replace('¦', ''));
  await until(() => diagnostics(editor.document.uri).map(ruleOf).includes('url-not-absolute'));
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

test('the regions open by themselves after a language', async () => {
  const editor = await openAt(urlset(url(`${SITE}/a`, '<xhtml:link hreflang="de¦"/>'), EXTENSIONS));
  await type('-');
  await untilAccepted(editor, 'hreflang="de-AD"');
});

test('renaming a start tag renames its end tag', async () => {
  await setSetting('editor.linkedEditing', true);
  const { document } = await openAt(urlset(url(`${SITE}/a`, '<image:im¦age></image:image>'), EXTENSIONS));
  // The command resolves once the names are linked, but VS Code enables it only beside a rename provider.
  const renamer = vscode.languages.registerRenameProvider('xml', { provideRenameEdits: () => undefined });
  afterTest(() => renamer.dispose());
  await run('editor.action.linkedEditing');
  await type('x');
  await until(() => document.getText().includes('<image:imxage></image:imxage>'));
});

test('Format Document lays out one long line', async () => {
  const editor = await openAt(numbered(2000).replace(/\n */g, ''));
  editor.options = { insertSpaces: true, tabSize: 3 };
  await run('editor.action.formatDocument');
  await until(() => editor.document.getText().includes(`\n   <url>\n      <loc>${SITE}/p1999</loc>\n   </url>\n`));
});

test('the outline lists entries by path', async () => {
  const { document } = await openAt(urlset(url(`${SITE}/caf%C3%A9`)));
  const names = async () =>
    (await run<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', document.uri)).map(({ name }) => name);
  await untilEqual(names, ['/café', '/relative']);
});

test('an entry folds, its URL is a link, and its date is given in words', async () => {
  const entry = `<url>\n<loc>${SITE}/?a=1&amp;b=2</loc>\n<lastmod>¦2024-03-05</lastmod>\n</url>\n`;
  const { document, selection } = await openAt(urlset(entry));
  const folds = await run<vscode.FoldingRange[]>('vscode.executeFoldingRangeProvider', document.uri);
  assert(folds.some(({ start, end }) => start === 2 && end === 4));
  const links = await run<vscode.DocumentLink[]>('vscode.executeLinkProvider', document.uri);
  assert(links.some(({ target }) => target?.query === 'a=1&b=2'));
  const [hover] = await run<vscode.Hover[]>('vscode.executeHoverProvider', document.uri, selection.active);
  assert.match((hover?.contents[0] as vscode.MarkdownString).value, /Tuesday, 5 March 2024/);
});

test('source actions sort the entries and remove duplicates', async () => {
  const { document } = await openAt(urlset(url(`${SITE}/b`) + url(`${SITE}/a`) + url(`${SITE}/b`)));
  const paths = () => locsIn(document.getText()).map((loc) => loc?.replace(SITE, ''));
  await run('editor.action.sourceAction', { kind: 'source.removeDuplicates', apply: 'first' });
  await untilEqual(paths, ['/b', '/a', '/relative']);
  await run('editor.action.sourceAction', { kind: 'source.sortEntries', apply: 'first' });
  await untilEqual(paths, ['/relative', '/a', '/b']);
});

test('the editor does not look for brackets to colour in a sitemap, which stalls it on one long line', async () => {
  const { document } = await openText('<urlset/>');
  assert.equal(vscode.workspace.getConfiguration('editor', document).get('bracketPairColorization.enabled'), false);
});
