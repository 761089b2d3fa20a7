/** Lends the editor's files to the server. */

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { FilePermission, FileSystemError, FileType, Uri, workspace, type FileStat } from 'vscode';
import { ErrorCodes, ResponseError } from 'vscode-languageclient';
import type { Uri as FileUri } from '../../server/src/base/uri';
import type { EditorFileSystem, FileSystemParams } from '../../server/src/protocol/messages';

const CAUSES: Readonly<Record<string, string>> = {
  FileNotFound: 'there is no such file or folder',
  FileNotADirectory: 'a part of its path is not a folder',
  FileIsADirectory: 'it is a folder',
  NoPermissions: 'permission is denied',
};

const { fs } = workspace;

const EDITOR_FILES: EditorFileSystem = {
  async stat(text) {
    const uri = Uri.parse(text);
    const stat = await statOf(uri);
    if (!stat) return null;
    const isReadOnly = stat.permissions === FilePermission.Readonly || fs.isWritableFileSystem(uri.scheme) === false;
    return { isFolder: Boolean(stat.type & FileType.Directory), size: stat.size, modified: stat.mtime, isReadOnly };
  },
  list: async (folder) => (await fs.readDirectory(Uri.parse(folder))).flatMap(toEntry),
  async isLinked(text) {
    let uri = Uri.parse(text);
    const top = workspace.getWorkspaceFolder(uri)?.uri ?? uri;
    for (; uri.path.length > top.path.length; uri = Uri.joinPath(uri, '..')) {
      if (((await statOf(uri))?.type ?? FileType.Unknown) & FileType.SymbolicLink) return true;
    }
    return false;
  },
  read: async (uri) => toBase64(await fs.readFile(Uri.parse(uri))),
  write: async (uri, base64) => fs.writeFile(Uri.parse(uri), fromBase64(base64)),
  async remove(text) {
    const uri = Uri.parse(text);
    if (await statOf(uri)) await fs.delete(uri);
  },
};

export async function answerFileRequest({ method, args }: FileSystemParams): Promise<unknown> {
  try {
    return await EDITOR_FILES[method](...(args as [FileUri, string]));
  } catch (error) {
    if (!(error instanceof FileSystemError)) throw error;
    return new ResponseError(ErrorCodes.InternalError, CAUSES[error.code] ?? error.message);
  }
}

async function statOf(uri: Uri): Promise<FileStat | undefined> {
  try {
    return await fs.stat(uri);
  } catch (error) {
    if (error instanceof FileSystemError && ['FileNotFound', 'FileNotADirectory'].includes(error.code))
      return undefined;
    throw error;
  }
}

function toEntry([name, type]: [string, FileType]): Awaited<ReturnType<EditorFileSystem['list']>> {
  if (type & FileType.SymbolicLink) return [{ name, kind: 'link' }];
  return type === FileType.Unknown ? [] : [{ name, kind: type === FileType.Directory ? 'folder' : 'file' }];
}
