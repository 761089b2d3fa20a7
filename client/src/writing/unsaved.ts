import { window, workspace, type Uri } from 'vscode';
import { UserError } from '../../../server/src/base/errors';
import { someOf } from '../../../server/src/base/words';
import { fileNameOf, uriOfTab } from '../commands';
import { answerTo } from '../prompts';

/** The server works on the disk, which must hold what the user sees of the files that a command reads. */
export async function saveFirst(isRead: (file: Uri) => boolean, shouldAsk: boolean): Promise<void> {
  const unsaved = unsavedFiles().filter(isRead);
  if (shouldAsk && unsaved.length > 0) {
    const question = `Save your changes to ${someOf(unsaved.map(fileNameOf))} first?`;
    await answerTo(window.showWarningMessage(question, { modal: true }, 'Save and Continue'));
  }
  for (const uri of unsaved) {
    const document = workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
    const isSaved = await (document ? document.save() : workspace.save(uri));
    if (!isSaved) throw new UserError(`${fileNameOf(uri)} could not be saved, so nothing was changed.`);
  }
}

/** By the tabs as well, as a file over 50 MB has no document. */
export function unsavedFiles(): Uri[] {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs).filter(({ isDirty }) => isDirty);
  const documents = workspace.textDocuments.filter(({ isDirty }) => isDirty);
  const uris = [...tabs.flatMap((tab) => uriOfTab(tab) ?? []), ...documents.map(({ uri }) => uri)];
  return [...new Map(uris.map((uri) => [uri.toString(), uri])).values()].filter(({ scheme }) => scheme !== 'untitled');
}

export function isUnsaved(file: Uri): boolean {
  return unsavedFiles().some((unsaved) => String(unsaved) === String(file));
}

/** For the option of that name, with which the server changes such a document and not its file. */
export function unsavedTexts(isRead: (file: Uri) => boolean): Record<string, string> {
  const documents = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && isRead(uri));
  return Object.fromEntries(documents.map((document) => [String(document.uri), document.getText()]));
}
