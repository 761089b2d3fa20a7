import { FileType, Uri, workspace, WorkspaceEdit } from 'vscode';
import type { FileChangeType, WorkspaceEdit as ProtocolEdit } from 'vscode-languageclient';
import { isPageName, isSitemapName, mayBeRouteFile, PUBLIC_FOLDERS } from '../../server/src/protocol/file-kinds';
import { isStored } from './commands';
import type { Module, Server } from './server';

const FILE_CHANGED: typeof FileChangeType.Changed = 2;

/**
 * A page may be renamed or deleted before any sitemap was opened. That starts the server and asks it for the edit;
 * from then on the language client does the asking.
 */
export const registerSites: Module = (server) => [
  server.onDidCreate(({ middleware }) => {
    middleware.workspace = {
      ...middleware.workspace,
      willRenameFiles: async (event, next) => withoutUnsavedPages(await next(event)),
      willDeleteFiles: async (event, next) => withoutUnsavedPages(await next(event)),
    };
  }),
  workspace.onWillRenameFiles((event) => {
    const files = event.files.map(({ oldUri, newUri }) => ({ oldUri: String(oldUri), newUri: String(newUri) }));
    const sources = event.files.map(({ oldUri }) => oldUri);
    if (!server.isStarted) event.waitUntil(askFirst(server, 'workspace/willRenameFiles', files, sources));
  }),
  // The language client gathers changes on disk for a quarter of a second, which a saved route need not wait for.
  workspace.onDidSaveTextDocument(async ({ uri }) => {
    if (!server.isStarted || !isStored(uri) || isSitemapName(uri.path)) return;
    const changes = [{ uri: String(uri), type: FILE_CHANGED }];
    await (await server.start()).sendNotification('workspace/didChangeWatchedFiles', { changes });
  }),
  workspace.onWillDeleteFiles((event) => {
    const files = event.files.map((uri) => ({ uri: String(uri) }));
    if (!server.isStarted) event.waitUntil(askFirst(server, 'workspace/willDeleteFiles', files, event.files));
  }),
];

async function askFirst(server: Server, method: string, files: object, uris: readonly Uri[]): Promise<WorkspaceEdit> {
  if (!(await Promise.all(uris.map((uri) => mayBeListed(uri).catch(() => false)))).includes(true))
    return new WorkspaceEdit();
  const client = await server.start();
  const edit = await client.sendRequest<ProtocolEdit | null>(method, { files });
  return withoutUnsavedPages(await client.protocol2CodeConverter.asWorkspaceEdit(edit ?? {}));
}

/** The server reads the page for visitors from the disk, so its edits would not fit unsaved text. */
function withoutUnsavedPages(edit: WorkspaceEdit | null | undefined): WorkspaceEdit {
  const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && isPageName(uri.path));
  const kept = new WorkspaceEdit();
  for (const [uri, edits] of edit?.entries() ?? []) {
    if (!unsaved.some((page) => String(page.uri) === String(uri))) kept.set(uri, edits);
  }
  return kept;
}

/** A page, a route or a folder, with a sitemap in one of the folders above it or in a public folder beside them. */
async function mayBeListed(uri: Uri): Promise<boolean> {
  if (!isStored(uri)) return false;
  const isPage = isPageName(uri.path) || mayBeRouteFile(uri.path);
  if (!isPage && (await workspace.fs.stat(uri)).type !== FileType.Directory) return false;
  const top = workspace.getWorkspaceFolder(uri)?.uri ?? uri;
  for (let folder = uri; folder.path.length > top.path.length;) {
    folder = Uri.joinPath(folder, '..');
    const names = await namesIn(folder);
    const inPublic = PUBLIC_FOLDERS.filter((name) => names.includes(name)).map((name) =>
      namesIn(Uri.joinPath(folder, name)),
    );
    if ([names, ...(await Promise.all(inPublic))].flat().some(isSitemapName)) return true;
  }
  return false;
}

async function namesIn(folder: Uri): Promise<string[]> {
  return (await workspace.fs.readDirectory(folder)).map(([name]) => name);
}
