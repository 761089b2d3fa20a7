import type { Uri } from '../../base/uri';

export interface GitDates {
  /**
   * When each page's content was last committed, as a W3C date and time, by the path that was asked for. A move, and a
   * commit to most of the pages, do not count. A page with uncommitted changes has no date.
   */
  readonly dates: ReadonlyMap<string, string>;
  /** Why there are none: no git or no repository, a clone whose history is cut short, or git distrusts the folder. */
  readonly lack?: 'repository' | 'history' | 'ownership';
}

/** A repository's files as one revision has them, under the URIs that they have in its working tree. */
export interface GitRevision {
  readonly top: Uri;
  /** By name. There are none if the revision has no such folder. */
  entriesOf(folder: Uri): Promise<ReadonlyMap<string, RevisionEntry>>;
  read(file: Uri): AsyncIterable<Uint8Array>;
}

export interface RevisionEntry {
  readonly name: string;
  readonly kind: 'file' | 'folder' | 'link';
  readonly size: number;
}

export interface Git {
  /** Of the repository that holds `folder`. `revision` is anything that git resolves, such as `main` or `HEAD~2`. */
  openRevision(folder: Uri, revision: string, signal: AbortSignal): Promise<GitRevision>;
  /** The paths are those of all the site's pages, relative to `folder`, with forward slashes. */
  lastChanges(folder: Uri, paths: readonly string[], signal?: AbortSignal): Promise<GitDates>;
  /** By former path, where each file that was moved unchanged within `folder` is now. A staged move counts too. */
  moves(folder: Uri, signal?: AbortSignal): Promise<ReadonlyMap<string, string>>;
  /** False too outside a repository. */
  ignores(file: Uri): Promise<boolean>;
}
