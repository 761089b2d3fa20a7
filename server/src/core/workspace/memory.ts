import { UserError } from '../../base/errors';
import { nameUnder, pathOf, type Uri } from '../../base/uri';
import { allBytesOf, type FileContent } from './file-content';
import type { FileStat, FileWriter, FolderEntry, StagedFile, Workspace } from './workspace';

export interface MemoryWorkspace extends Workspace {
  set(uri: Uri, content: Uint8Array | string): void;
}

/** Files that are on no disk, such as those of a test or of a web server. A folder is there while it holds one. */
export function memoryWorkspace(): MemoryWorkspace {
  const files = new Map<Uri, { readonly bytes: Uint8Array; readonly modified: number }>();
  let revision = 0;

  function set(uri: Uri, content: Uint8Array | string): void {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    files.set(uri, { bytes, modified: ++revision });
  }

  function list(folder: Uri): Promise<FolderEntry[]> {
    const entries = new Map<string, FolderEntry>();
    for (const uri of files.keys()) {
      const [name, below] = nameUnder(folder, uri)?.split('/') ?? [];
      if (name) entries.set(name, { name, kind: below === undefined ? 'file' : 'folder' });
    }
    return Promise.resolve([...entries.values()]);
  }

  async function stat(uri: Uri): Promise<FileStat | undefined> {
    const file = files.get(uri);
    if (file) return { isFolder: false, size: file.bytes.length, modified: file.modified };
    return (await list(uri)).length > 0 ? { isFolder: true, size: 0, modified: 0 } : undefined;
  }

  async function* read(uri: Uri): AsyncGenerator<Uint8Array> {
    const file = await Promise.resolve(files.get(uri));
    if (!file) throw new UserError(`Cannot read ${pathOf(uri)}: there is no such file or folder.`);
    yield file.bytes;
  }

  async function stage(uri: Uri, content: FileContent): Promise<StagedFile> {
    const bytes = await allBytesOf(content);
    const commit = (): Promise<void> => {
      set(uri, bytes);
      return Promise.resolve();
    };
    return { commit, discard: () => Promise.resolve() };
  }

  const writer: FileWriter = { stage, remove: (uri) => Promise.resolve(void files.delete(uri)) };
  return { set, list, stat, read, writer, realUri: (uri) => Promise.resolve(uri), now: Date.now };
}

/** The workspace in which this file holds these bytes, such as a pipe's, which can be read only once. */
export function withFile(workspace: Workspace, file: Uri, bytes: Uint8Array): Workspace {
  const memory = memoryWorkspace();
  memory.set(file, bytes);
  const holding = (uri: Uri): Workspace => (uri === file ? memory : workspace);
  return { ...workspace, stat: (uri) => holding(uri).stat(uri), read: (uri) => holding(uri).read(uri) };
}
