import type { FileOperationRegistrationOptions, WorkspaceEdit } from 'vscode-languageserver';
import { ROUTE_FILES } from '../protocol/file-kinds';
import { toTextEdits } from './convert';
import type { Module } from './module';

const PAGES_AND_FOLDERS: FileOperationRegistrationOptions = {
  filters: [
    { pattern: { glob: '**/*.{html,htm}', matches: 'file', options: { ignoreCase: true } } },
    { pattern: { glob: ROUTE_FILES, matches: 'file' } },
    { pattern: { glob: '**', matches: 'folder' } },
  ],
};

/** Answers a rename or a deletion with the edits that keep the sitemaps in step. The editor offers them to the user. */
export const registerMoves: Module = ({ connection: { workspace }, window, features }) => {
  const answer = async (files: readonly { oldUri: string; newUri?: string }[]): Promise<WorkspaceEdit | null> => {
    const moves = files.flatMap(({ oldUri, newUri = '' }) =>
      window.filesOf([oldUri]).map((from) => ({ from, to: window.filesOf([newUri])[0] })),
    );
    const changes = (await features.followMoves(moves)).map(
      ({ uri, text, edits }) => [uri, toTextEdits(text, edits)] as const,
    );
    return changes.length > 0 ? { changes: Object.fromEntries(changes) } : null;
  };
  workspace.onWillRenameFiles(({ files }) => answer(files));
  workspace.onWillDeleteFiles(({ files }) => answer(files.map(({ uri }) => ({ oldUri: uri }))));
  return { workspace: { fileOperations: { willRename: PAGES_AND_FOLDERS, willDelete: PAGES_AND_FOLDERS } } };
};
