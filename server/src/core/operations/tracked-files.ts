import { ignoringUserError, UserError } from '../../base/errors';
import { basename, dirname, isGzipName, join, pathOf, type Uri } from '../../base/uri';
import { templateError } from '../sitemap/sitemap-file';
import { maskTemplate, MAX_TEMPLATE_LENGTH } from '../sitemap/template';
import { readBeginning, readText, type Content } from '../workspace/text-file';
import type { FileStat, Workspace } from '../workspace/workspace';

interface ExpectedFile {
  readonly uri: Uri;
  readonly content: () => Content;
  /** Its size before compression, where that is known. */
  readonly bytes?: number;
}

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

  /** Whether the file is there with this very text. It reads no further than the first difference. */
  async holds({ uri, content, bytes }: ExpectedFile): Promise<boolean> {
    const stat = await this.workspace.stat(uri);
    if (!stat || (bytes !== undefined && bytes !== stat.size && !isGzipName(uri))) return false;
    return (await ignoringUserError(() => isSameText(readText(this.workspace, uri), content()))) === true;
  }

  /** Refuses a path that may not be written: without `mayReplace`, any that is taken. */
  async requireWritable(uri: Uri, mayReplace = false): Promise<void> {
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

  /** Whether two URIs lead to one file, also through symbolic links. */
  async isSameFile(a: Uri, b: Uri): Promise<boolean> {
    return a === b || (await this.workspace.realUri(a)) === (await this.workspace.realUri(b));
  }
}

async function isSameText(stored: AsyncGenerator<string>, expected: Content): Promise<boolean> {
  let rest = '';
  try {
    for await (let piece of expected) {
      while (piece) {
        if (!rest) {
          const next = await stored.next();
          if (next.done) return false;
          rest = next.value;
        }
        const length = Math.min(piece.length, rest.length);
        if (piece.slice(0, length) !== rest.slice(0, length)) return false;
        [piece, rest] = [piece.slice(length), rest.slice(length)];
      }
    }
    for await (const more of stored) if (rest || more) return false;
    return !rest;
  } finally {
    await stored.return(undefined);
  }
}
