import { commands, Range, Uri, ViewColumn, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { keepUserError, UserError } from '../../../server/src/core/workspace/errors';
import { APPLY_EDITS, type ApplyEditsParams } from '../../../server/src/lsp/protocol';
import { fileNameOf } from '../commands';
import type { Module } from '../module';
import type { Offer } from './announce';

/** The first file of the last edit, with its version then. */
let lastEdit: { readonly document: TextDocument; readonly version: number } | undefined;

/** Makes the server's edits to several files as one undo step, and saves them. */
export const registerUndoableEdits: Module = (server) => [
  server.onDidCreate((client) => {
    client.onRequest(APPLY_EDITS, (params: ApplyEditsParams) =>
      applyEdits(params).then(
        () => null,
        (error: unknown) => keepUserError(error).message,
      ),
    );
  }),
];

/** For the edit that has just been made, if it was made this way. Its files need not be open, so a key may not reach it. */
export function takeUndoOffer(): Offer | undefined {
  const edit = lastEdit;
  lastEdit = undefined;
  return edit && { title: 'Undo', take: () => undo(edit.document, edit.version) };
}

async function applyEdits({ files, removals }: ApplyEditsParams): Promise<void> {
  const edit = new WorkspaceEdit();
  // The editor closes the oldest of an extension's documents past 50 or so, so none is held while others are opened.
  for (const { uri, before, edits } of files) {
    const document = await workspace.openTextDocument(Uri.parse(uri));
    if (withLineFeeds(document.getText()) !== withLineFeeds(before)) {
      throw new UserError(
        `${fileNameOf(document.uri)} differs from its file, so nothing was changed. Save it as UTF-8, and try again.`,
      );
    }
    for (const { range, newText } of edits) {
      const { start, end } = range;
      edit.replace(document.uri, new Range(start.line, start.character, end.line, end.character), newText);
    }
  }
  for (const uri of removals) edit.deleteFile(Uri.parse(uri));
  if (!(await workspace.applyEdit(edit))) throw new UserError('The editor refused the edit.');

  // In the plan's order, so that the index is the last to change.
  for (const { uri } of files) {
    const document = await workspace.openTextDocument(Uri.parse(uri));
    if (document.isDirty && !(await document.save())) {
      throw new UserError(
        `${fileNameOf(document.uri)} is edited, but could not be saved. Save the edited files, or undo.`,
      );
    }
  }
  const first = files[0] && (await workspace.openTextDocument(Uri.parse(files[0].uri)));
  lastEdit = first && { document: first, version: first.version };
}

async function undo(document: TextDocument, version: number): Promise<void> {
  if (document.version !== version)
    throw new UserError(`${fileNameOf(document.uri)} has changed since. Undo the steps there.`);
  const shown = window.visibleTextEditors.find((editor) => editor.document === document);
  await window.showTextDocument(document.uri, { viewColumn: shown?.viewColumn ?? ViewColumn.One, preview: false });
  await commands.executeCommand('undo');
}

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
