/** The workspace over an editor's own file system: all that a browser has, and the only way into a virtual folder. */

import { UserError } from '../base/errors';
import { pathOf, type Uri } from '../base/uri';
import { megabytes } from '../base/words';
import { allBytesOf, type FileContent } from '../core/workspace/file-content';
import type { FileStat, StagedFile, Workspace, WritableWorkspace } from '../core/workspace/workspace';
import type { EditorFileSystem } from '../protocol/messages';

/** Calls a method of the editor's file system. A rejection's message names the cause. */
export type FileSystemCall = <Method extends keyof EditorFileSystem>(
  method: Method,
  ...args: Parameters<EditorFileSystem[Method]>
) => ReturnType<EditorFileSystem[Method]>;

/** An editor hands a file over whole. */
const MAX_STORED_BYTES = 250 * 2 ** 20;
const PIECE_BYTES = 262_144;

export function editorWorkspace(call: FileSystemCall): WritableWorkspace {
  async function stat(uri: Uri): Promise<FileStat | undefined> {
    return (await call('stat', uri).catch(refuse('read', uri))) ?? undefined;
  }

  async function* read(uri: Uri): AsyncGenerator<Uint8Array> {
    const { fromBase64 } = await import('@exodus/bytes/base64.js');
    refuseTooLarge((await stat(uri))?.size ?? 0, 'read', uri);
    const bytes = fromBase64(await call('read', uri).catch(refuse('read', uri)));
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
  }

  /** An editor does not tell where a link leads, so none is followed. */
  async function realUri(uri: Uri): Promise<Uri> {
    if (!(await call('isLinked', uri).catch(refuse('read', uri)))) return uri;
    throw new UserError(`Cannot follow the symbolic link to ${pathOf(uri)} in a browser or a virtual workspace.`);
  }

  /** In memory: a temporary file would show in the editor, and renaming it over an open file would close that. */
  async function stage(uri: Uri, content: FileContent, signal: AbortSignal): Promise<StagedFile> {
    const { toBase64 } = await import('@exodus/bytes/base64.js');
    const replaced = await call('stat', uri).catch(refuse('write', uri));
    if (replaced?.isFolder) throw new UserError(`Cannot write ${pathOf(uri)}: it is a folder.`);
    if (replaced?.isReadOnly) throw new UserError(`Cannot write ${pathOf(uri)}: it is read-only.`);
    const bytes = await allBytesOf(content);
    signal.throwIfAborted();
    refuseTooLarge(bytes.length, 'write', uri);
    return {
      commit: () => call('write', uri, toBase64(bytes)).catch(refuse('write', uri)),
      discard: () => Promise.resolve(),
    };
  }

  return {
    stat,
    read,
    list: (folder) => call('list', folder).catch(refuse('read', folder)),
    realUri,
    writer: { stage, remove: (uri) => call('remove', uri).catch(refuse('remove', uri)) },
    now: Date.now,
  };
}

/** Reaches the files of the local disk directly, and all others through the editor. */
export function withEditorFiles(disk: WritableWorkspace, editor: WritableWorkspace): Workspace {
  const holding = (uri: Uri): WritableWorkspace => (uri.startsWith('file:') ? disk : editor);
  return {
    ...disk,
    stat: (uri) => holding(uri).stat(uri),
    read: (uri, scratch) => holding(uri).read(uri, scratch),
    list: (folder) => holding(folder).list(folder),
    realUri: (uri) => holding(uri).realUri(uri),
    writer: {
      stage: (uri, content, signal) => holding(uri).writer.stage(uri, content, signal),
      lock: async (uris, signal) =>
        disk.writer.lock?.(
          uris.filter((uri) => holding(uri) === disk),
          signal,
        ),
      remove: (uri) => holding(uri).writer.remove(uri),
    },
  };
}

function refuse(action: string, uri: Uri): (error: Error) => never {
  return ({ message }) => {
    throw new UserError(`Cannot ${action} ${pathOf(uri)}: ${message}.`);
  };
}

function refuseTooLarge(size: number, action: string, uri: Uri): void {
  if (size <= MAX_STORED_BYTES) return;
  const limit = `${megabytes(MAX_STORED_BYTES)} MB, the limit in a browser or a virtual workspace`;
  throw new UserError(`Cannot ${action} ${pathOf(uri)}: it is over ${limit}. Use the command line.`);
}
