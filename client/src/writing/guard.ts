/** The server writes to the disk, and only the editor knows what speaks against that. */
import { languages, RelativePattern, Uri, window, workspace, type TextDocument } from 'vscode';
import { keepUserError, UserError } from '../../../server/src/base/errors';
import { WILL_WRITE, type UserErrorData, type WillWriteParams } from '../../../server/src/protocol/messages';
import { fileNameOf } from '../commands';
import type { Module } from '../server';
import { isUnsaved } from './unsaved';

export const registerWriteGuard: Module = (server) => [
  server.onDidCreate((client) => {
    client.onRequest(WILL_WRITE, async ({ uris, warning }: WillWriteParams) => {
      const { LSPErrorCodes, ResponseError } = await import('vscode-languageclient');
      try {
        for (const uri of uris) refuseIfHeld(Uri.parse(uri));
      } catch (error) {
        const { message, remedy, subject } = keepUserError(error);
        return new ResponseError<UserErrorData>(LSPErrorCodes.RequestFailed, message, { remedy, subject });
      }
      const isAgreed = !warning || (await window.showWarningMessage(warning, { modal: true }, 'Continue'));
      return isAgreed ? null : new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
    });
  }),
];

/** A write beneath unsaved changes would conflict with the next save. */
function refuseIfHeld(uri: Uri): void {
  refuseIfReadOnly(uri);
  if (isUnsaved(uri)) throw new UserError(`${fileNameOf(uri)} has unsaved changes, so nothing was changed.`, 'save');
}

/** No API tells which files the editor keeps read-only, so the settings must. */
export function refuseIfReadOnly(uri: Uri): void {
  if (!isNamedBy('readonlyInclude', uri) || isNamedBy('readonlyExclude', uri)) return;
  throw new UserError(
    `${fileNameOf(uri)} is read-only by the setting files.readonlyInclude, so nothing was changed.`,
    'settings',
    'files.readonlyInclude',
  );
}

function isNamedBy(setting: string, uri: Uri): boolean {
  const folder = workspace.getWorkspaceFolder(uri);
  const globs = workspace.getConfiguration('files', uri).get<Record<string, unknown>>(setting, {});
  // The editor's own matcher takes a document, but for a pattern it reads only the URI.
  const document = { uri, languageId: '' } as TextDocument;
  return Object.entries(globs).some(([glob, isOn]) => {
    const pattern = folder && !/^([a-z]:)?[\\/]/i.test(glob) ? new RelativePattern(folder, glob) : glob;
    return isOn === true && languages.match({ pattern }, document) > 0;
  });
}
