import type { Uri } from '../../base/uri';
import type { FileStat, FolderEntry } from '../../core/workspace/workspace';

/** What an editor can do with its files, wherever they are kept. Arguments and results are JSON, so bytes are Base64. */
export interface EditorFileSystem {
  stat(uri: Uri): Promise<(FileStat & { readonly isReadOnly: boolean }) | null>;
  list(folder: Uri): Promise<FolderEntry[]>;
  /** Whether it is a symbolic link or lies behind one, within its workspace folder. */
  isLinked(uri: Uri): Promise<boolean>;
  read(uri: Uri): Promise<string>;
  /** Makes the folders that it needs. */
  write(uri: Uri, base64: string): Promise<void>;
  remove(uri: Uri): Promise<void>;
}

/** Calls one of its methods. A rejection's message names the cause. */
export type FileSystemCall = <Method extends keyof EditorFileSystem>(
  method: Method,
  ...args: Parameters<EditorFileSystem[Method]>
) => ReturnType<EditorFileSystem[Method]>;
