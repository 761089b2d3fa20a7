import { TextDocumentSyncKind, type TextDocumentContentChangeEvent } from 'vscode-languageserver';
import type { Edit } from '../base/edits';
import type { OpenDocument } from '../core';
import { HIDDEN_FILES, type HiddenFilesParams } from '../protocol/messages';
import { toSpan } from './convert';
import type { Module } from './module';

export const registerDocuments: Module = ({ connection, features, window, commands }) => {
  const { documents } = features;
  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text, languageId } }) =>
    documents.open(uri, version, text, languageId),
  );
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const open = documents.get(uri);
    if (open) documents.change(open, version, toEdits(open, contentChanges));
  });
  connection.onDidCloseTextDocument(({ textDocument }) => documents.close(textDocument.uri));

  connection.onNotification(HIDDEN_FILES, ({ uris }: HiddenFilesParams) =>
    features.closedFiles.setTooLarge(window.filesOf(uris)),
  );
  commands.add('checkWorkspace', async ({ uri, file, context }) => ({
    written: [],
    ...(await features.closedFiles.checkFolders(uri ? [file()] : window.folders, context)),
  }));

  return { textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true } };
};

/** Converts one change at a time, as its positions refer to the text that the change before it left. */
function* toEdits(open: OpenDocument, changes: readonly TextDocumentContentChangeEvent[]): Generator<Edit> {
  for (const change of changes) {
    const span = 'range' in change ? toSpan(open, change.range) : { start: 0, end: open.document.text.length };
    yield { ...span, text: change.text };
  }
}
