import { TextDocumentSyncKind, type TextDocumentContentChangeEvent } from 'vscode-languageserver';
import type { Edit } from '../base/edits';
import type { TextBuffer } from '../core';
import { HIDDEN_FILES, type HiddenFilesParams } from '../protocol/messages';
import { toSpan } from './convert';
import type { Module } from './server';

export const registerDocuments: Module = ({ connection, documents, features, editor, commands }) => {
  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text, languageId } }) =>
    documents.open(uri, version, text, languageId),
  );
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const open = documents.get(uri);
    if (open) documents.change(open, version, toEdits(open.document.text, contentChanges));
  });
  connection.onDidCloseTextDocument(({ textDocument }) => documents.close(textDocument.uri));

  connection.onNotification(HIDDEN_FILES, ({ uris }: HiddenFilesParams) =>
    features.checkFromDisk(editor.filesOf(uris)),
  );
  commands.add('checkWorkspace', async ({ uri, file, context }) => ({
    written: [],
    ...(await features.checkWorkspace(uri ? [file()] : editor.folders, context)),
  }));

  return { textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true } };
};

/** Converts one change at a time, as its positions refer to the text that the change before it left. */
function* toEdits(text: TextBuffer, changes: readonly TextDocumentContentChangeEvent[]): Generator<Edit> {
  for (const change of changes) {
    yield { ...('range' in change ? toSpan(text, change.range) : { start: 0, end: text.length }), text: change.text };
  }
}
