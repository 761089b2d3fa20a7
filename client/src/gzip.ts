import {
  commands,
  EventEmitter,
  languages,
  RelativePattern,
  Uri,
  window,
  workspace,
  type CodeAction,
  type Command,
  type TextDocumentShowOptions,
  type TextEditor,
  type WebviewPanel,
} from 'vscode';
import { UserError } from '../../server/src/base/errors';
import { gunzip } from '../../server/src/base/gzip';
import { toUri } from '../../server/src/base/uri';
import { GZIP_SCHEME, unpackedUri } from '../../server/src/protocol/uris';
import { fileNameOf, targetFileOf } from './commands';
import { MAX_DOCUMENT_LENGTH } from './detection';
import { plain } from './messages';
import type { Module } from './server';

/** Opens a `.gz` file as its read-only text. VS Code hands such a file only to a custom editor, so ours steps aside. */
export const registerGzip: Module = () => {
  const changed = new EventEmitter<Uri>();
  return [
    workspace.registerTextDocumentContentProvider(GZIP_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri) => unpack(targetFileOf(uri)),
    }),
    workspace.onDidOpenTextDocument((document) => {
      if (document.uri.scheme !== GZIP_SCHEME) return;
      followFile(document.uri, changed);
      void languages.setTextDocumentLanguage(document, /\.txt\.gz$/i.test(document.uri.path) ? 'sitemap-text' : 'xml');
    }),
    commands.registerTextEditorCommand('sitemap.showArchiveActions', (editor) => void showActions(editor)),
    // The first opens a file that is named as a sitemap. The second is only offered, for any other `.xml.gz`.
    ...['sitemap.gzip', 'sitemap.otherGzip'].map((viewType) =>
      window.registerCustomEditorProvider(viewType, {
        openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
        resolveCustomEditor: ({ uri }, panel) => void showText(uri, panel),
      }),
    ),
  ];
};

/** Rejects if the file cannot be unpacked. */
export async function showUnpacked(file: Uri, options: TextDocumentShowOptions): Promise<void> {
  const unpacked = Uri.parse(unpackedUri(file.toString()));
  const isOpen = workspace.textDocuments.some(({ uri }) => uri.toString() === unpacked.toString());
  // `vscode.openWith` would not tell us of a failure.
  if (!isOpen) await unpack(file);
  // A document from `openTextDocument` would keep its problems for minutes after its tab has closed.
  await commands.executeCommand('vscode.openWith', unpacked, 'default', options);
}

async function unpack(file: Uri): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  for await (const bytes of gunzip([await workspace.fs.readFile(file)], toUri(file.toString()))) {
    text += decoder.decode(bytes, { stream: true });
    if (text.length > MAX_DOCUMENT_LENGTH)
      throw new UserError(`${fileNameOf(file)} unpacks to over 50 MB, too much to show.`);
  }
  return text + decoder.decode();
}

async function showText(file: Uri, panel: WebviewPanel): Promise<void> {
  try {
    await showUnpacked(file, { viewColumn: panel.viewColumn, preview: false });
    panel.dispose();
  } catch {
    panel.webview.html =
      `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">` +
      '<p>This file cannot be shown: it is not valid gzip data, or it unpacks to over 50 MB. ' +
      'A sitemap is still checked from disk; see the Problems panel.</p>';
  }
}

/** In place of the light bulb's menu, which VS Code keeps from a read-only editor. */
async function showActions({ document: { uri }, selection }: TextEditor): Promise<void> {
  const actions = await commands.executeCommand<CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    selection,
    'quickfix',
  );
  const fixAll: Command = {
    title: 'Fix all auto-fixable problems on disk…',
    command: 'sitemap.fixAll',
    arguments: [uri],
  };
  const offered = [fixAll, ...actions.flatMap(({ command }) => command ?? [])];
  const chosen = await window.showQuickPick(offered.map((command) => ({ label: plain(command.title), ...command })));
  if (chosen) await commands.executeCommand(chosen.command, ...((chosen.arguments ?? []) as unknown[]));
}

function followFile(uri: Uri, changed: EventEmitter<Uri>): void {
  const file = targetFileOf(uri);
  const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.joinPath(file, '..'), fileNameOf(file)));
  watcher.onDidChange(() => changed.fire(uri));
  watcher.onDidCreate(() => changed.fire(uri));
  const closing = workspace.onDidCloseTextDocument((document) => {
    if (document.uri.toString() !== uri.toString()) return;
    watcher.dispose();
    closing.dispose();
  });
}
