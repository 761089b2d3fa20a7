import type { Uri } from '../../base/uri';
import type { FileContent } from './file-content';
import type { Git } from './git';
import type { Http } from './http';

/** All that the core knows of the outside world. A failure is a `UserError` that names the file and the cause. */
export interface Workspace {
  /** `undefined` if nothing is there. */
  stat(uri: Uri): Promise<FileStat | undefined>;
  /**
   * The bytes as they are stored, in pieces. For a file that is no pipe, a caller may lend `scratch`.
   * A host that uses it fills it with each piece but the last, so a piece lasts only until the next is asked for.
   */
  read(uri: Uri, scratch?: Uint8Array): AsyncIterable<Uint8Array>;
  list(folder: Uri): Promise<FolderEntry[]>;
  /** With symbolic links resolved, also one to a file that is not there yet. */
  realUri(uri: Uri): Promise<Uri>;
  /** A text that stands in for the file's bytes, such as an editor's unsaved buffer. */
  textOf?(uri: Uri): Iterable<string> | AsyncIterable<string> | undefined;
  /** Milliseconds since the epoch. */
  now(): number;
  /** Each of these is absent where the host has none, or the user does not trust the folder. */
  readonly writer?: FileWriter | undefined;
  readonly http?: Http | undefined;
  readonly git?: Git | undefined;
}

export interface WritableWorkspace extends Workspace {
  readonly writer: FileWriter;
}

export interface FileStat {
  readonly isFolder: boolean;
  /** 0 for a pipe. */
  readonly size: number;
  /** In milliseconds since the epoch. */
  readonly modified: number;
}

export interface FolderEntry {
  /** In its true letter case. */
  readonly name: string;
  readonly kind: 'file' | 'folder' | 'link';
}

export interface FileWriter {
  /** The mode of an existing file, and a link to it, survive. */
  stage(uri: Uri, content: FileContent, signal: AbortSignal): Promise<StagedFile>;
  /** Where other runs may write too: waits until none is changing these files, and keeps them out until the result is called. */
  lock?(uris: readonly Uri[], signal: AbortSignal): Promise<(() => void) | undefined>;
  remove(uri: Uri): Promise<void>;
}

/** A file that is written in full under a temporary name. */
export interface StagedFile {
  /** Waits until it is safe on the disk, which may take a moment more, and may fail. */
  flush?(): Promise<void>;
  /** Gives it its real name, in one step. */
  commit(): Promise<void>;
  discard(): Promise<void>;
}
