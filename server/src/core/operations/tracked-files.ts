import { templateError } from '../sitemap/sitemap-file';
import { maskTemplate, MAX_TEMPLATE_LENGTH } from '../sitemap/template';
import { ignoringUserError, UserError } from '../workspace/errors';
import { readBeginning, readWhole } from '../workspace/text-file';
import { basename, dirname, join, pathOf, type Uri } from '../workspace/uri';
import type { FileStat, Workspace } from '../workspace/workspace';

/** Remembers each file as it was when first looked at, for a plan's `seen`. */
export class TrackedFiles {
  readonly seen = new Map<Uri, FileStat | undefined>();

  /** Whatever is read through it is remembered too. */
  readonly workspace: Workspace;

  constructor(workspace: Workspace) {
    const stat = async (uri: Uri): Promise<FileStat | undefined> => {
      const found = await workspace.stat(uri);
      if (!this.seen.has(uri) && !found?.isFolder) this.seen.set(uri, found);
      return found;
    };
    this.workspace = { ...workspace, stat };
  }

  async exists(uri: Uri): Promise<boolean> {
    return (await this.workspace.stat(uri)) !== undefined;
  }

  async isFolder(uri: Uri): Promise<boolean> {
    return (await this.workspace.stat(uri))?.isFolder === true;
  }

  /** Whether the file is there with this very text. */
  async holds(uri: Uri, pieces: Iterable<string>): Promise<boolean> {
    return (
      (await this.exists(uri)) &&
      (await ignoringUserError(() => readWhole(this.workspace, uri))) === [...pieces].join('')
    );
  }

  /** Refuses a path that may not be written: without `mayReplace`, any that is taken. */
  async claim(uri: Uri, mayReplace = false): Promise<void> {
    if (!(await this.exists(uri))) return;
    if (await this.isFolder(uri)) throw new UserError(`${pathOf(uri)} is a folder. Give the name of a file to write.`);
    if (await this.isTemplate(uri)) throw templateError(uri);
    if (!mayReplace) throw new UserError(`${pathOf(uri)} already exists.`, 'overwrite');
  }

  async isTemplate(uri: Uri): Promise<boolean> {
    const beginning = await ignoringUserError(() => readBeginning(this.workspace, uri, MAX_TEMPLATE_LENGTH + 1));
    return beginning !== undefined && maskTemplate(beginning) !== undefined;
  }

  async isLink(uri: Uri): Promise<boolean> {
    return (await this.workspace.realUri(uri)) !== join(await this.workspace.realUri(dirname(uri)), basename(uri));
  }

  /** Through symbolic links too. */
  async isSameFile(a: Uri, b: Uri): Promise<boolean> {
    return a === b || (await this.workspace.realUri(a)) === (await this.workspace.realUri(b));
  }
}
