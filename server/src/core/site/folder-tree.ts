import { ignoringUserError } from '../../base/errors';
import { remember } from '../../base/memo';
import { isWithin, join, type Uri } from '../../base/uri';
import type { Workspace } from '../workspace/workspace';

type Entries = ReadonlyMap<string, 'file' | 'folder'>;

/** The folders that have been asked about, each read once. Letter case counts on every platform, as on a web server. */
export class FolderTree {
  private readonly known = new Map<Uri, Promise<Entries>>();

  constructor(private readonly workspace: Workspace) {}

  /** A folder's files and subfolders by name. One that cannot be read has none. */
  entriesOf(folder: Uri): Promise<Entries> {
    return remember(this.known, folder, async () => {
      const entries = new Map<string, 'file' | 'folder'>();
      for (const { name, kind } of (await ignoringUserError(() => this.workspace.list(folder))) ?? []) {
        const target = kind === 'link' && (await ignoringUserError(() => this.workspace.stat(join(folder, name))));
        if (kind !== 'link') entries.set(name, kind);
        else if (target) entries.set(name, target.isFolder ? 'folder' : 'file');
      }
      return entries;
    });
  }

  /** The files in a folder whose names pass the test, sorted. */
  async filesIn(folder: Uri, isWanted: (name: string) => boolean): Promise<Uri[]> {
    const names = [...(await this.entriesOf(folder))].filter(([name, kind]) => kind === 'file' && isWanted(name));
    return names.map(([name]) => join(folder, name)).sort();
  }

  /** The entries of the folder with this name below `root`. Only folders that are there get read. */
  async entriesBelow(root: Uri, name: string): Promise<Entries> {
    let [folder, entries] = [root, await this.entriesOf(root)];
    for (const segment of name.split('/').filter(Boolean)) {
      const spelling = spellingIn(entries, segment);
      if (entries.get(spelling) !== 'folder') return new Map();
      entries = await this.entriesOf((folder = join(folder, spelling)));
    }
    return entries;
  }

  async hasFile(root: Uri, name: string): Promise<boolean> {
    const start = name.lastIndexOf('/') + 1;
    const entries = await this.entriesBelow(root, name.slice(0, start));
    return entries.get(spellingIn(entries, name.slice(start))) === 'file';
  }

  forget(uri: Uri): void {
    for (const folder of this.known.keys())
      if (isWithin(folder, uri) || isWithin(uri, folder)) this.known.delete(folder);
  }
}

/** An accented letter may be one character in a URL and two in a file's name, as on a Mac. */
function spellingIn(entries: Entries, name: string): string {
  return entries.has(name) ? name : name.normalize('NFD');
}
