import type { FileOperationRegistrationOptions, ServerCapabilities, WorkspaceEdit } from 'vscode-languageserver';
import type { SitemapDocument } from '../../core/check/document';
import { followMoves, type FileMove } from '../../core/features/site/moves';
import { followMovesForVisitors, sitemapsAbove } from '../../core/service';
import { asShown } from '../../core/text/shown-text';
import { ignoringUserError } from '../../core/workspace/errors';
import { isGzipName, type Uri } from '../../core/workspace/uri';
import { toTextEdits } from '../convert';
import type { LanguageServer } from '../server';
import type { Snapshots } from './snapshots';

const PAGES_AND_FOLDERS: FileOperationRegistrationOptions = {
  filters: [
    { pattern: { glob: '**/*.{html,htm}', matches: 'file', options: { ignoreCase: true } } },
    { pattern: { glob: '**', matches: 'folder' } },
  ],
};

/** Answers a rename or a deletion with the edits that keep the sitemaps in step. The editor offers them to the user. */
export function registerMoves(server: LanguageServer, snapshots: Snapshots): ServerCapabilities {
  const { editor } = server;
  const { workspace } = server.connection;
  const answer = (files: readonly { oldUri: string; newUri?: string }[]): Promise<WorkspaceEdit | null> => {
    const moves = files.flatMap(({ oldUri, newUri }) => {
      const from = editor.fileOf(oldUri);
      return from === undefined ? [] : { from, to: editor.fileOf(newUri ?? '') };
    });
    return editFor(server, snapshots, moves);
  };
  workspace.onWillRenameFiles(({ files }) => answer(files));
  workspace.onWillDeleteFiles(({ files }) => answer(files.map(({ uri }) => ({ oldUri: uri }))));
  return { workspace: { fileOperations: { willRename: PAGES_AND_FOLDERS, willDelete: PAGES_AND_FOLDERS } } };
}

async function editFor(
  server: LanguageServer,
  snapshots: Snapshots,
  moves: readonly FileMove[],
): Promise<WorkspaceEdit | null> {
  const changes: NonNullable<WorkspaceEdit['changes']> = {};
  for (const file of await sitemapsNear(server, moves)) {
    if (isGzipName(file)) continue;
    const open = server.documents.at(file);
    const document = open?.document ?? (await loadEditable(server, file));
    const site = document && (open ? await snapshots.current(open) : (await server.pipeline.siteOf(document)).site);
    const edits = site ? followMoves(document, site, moves) : [];
    if (!site || edits.length === 0) continue;
    changes[open?.uri ?? file] = toTextEdits(open ? document.text : asShown(document.text), edits);
    const page = await followMovesForVisitors(site, moves, server.project.workspace);
    if (page.edits.length > 0) changes[page.uri] = toTextEdits(asShown(page.text), page.edits);
  }
  return Object.keys(changes).length > 0 ? { changes } : null;
}

/** The open ones, and those in the folders above what moves. */
async function sitemapsNear({ documents, pipeline }: LanguageServer, moves: readonly FileMove[]): Promise<Set<Uri>> {
  const open = documents.all().flatMap(({ file }) => file ?? []);
  return new Set([
    ...open,
    ...(await sitemapsAbove(
      moves.map(({ from }) => from),
      pipeline,
    )),
  ]);
}

/** Nothing for a file that is not UTF-8, which an edit would damage. */
async function loadEditable({ pipeline }: LanguageServer, file: Uri): Promise<SitemapDocument | undefined> {
  const loaded = await ignoringUserError(() => pipeline.load(file));
  return loaded?.encodingFault ? undefined : loaded?.document;
}
