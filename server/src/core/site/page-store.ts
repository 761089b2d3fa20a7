import { ignoringUserError } from '../../base/errors';
import { haveSameItems } from '../../base/memo';
import type { Task } from '../../base/task';
import { foldersOf, isWithin, nameUnder, type Uri } from '../../base/uri';
import { isPageName } from '../../protocol/file-kinds';
import type { PageSignals, ReadOptions } from '../pages/page';
import { readPageFiles } from '../pages/page-file';
import type { GitDates } from '../workspace/git';
import { walk, type Skipped } from '../workspace/walk';
import type { Workspace } from '../workspace/workspace';

export interface PageFile {
  /** Below the root, with forward slashes. */
  readonly name: string;
  /** `undefined` if the file cannot be read. */
  readonly signals: PageSignals | undefined;
}

/** All that lies below a site's root. Names are in Unicode's composed form, as URLs spell them whatever the disk does. */
export interface SiteFiles {
  readonly pages: ReadonlyMap<string, PageFile>;
  readonly others: ReadonlySet<string>;
  readonly skipped: readonly Skipped[];
}

const NO_FILES: SiteFiles = { pages: new Map(), others: new Set(), skipped: [] };

/** The files below one root. Each page is read once, and again only after `forget`. */
export class PageStore {
  private readonly read = new Map<string, PageFile>();
  private latest = Promise.resolve(NO_FILES);
  private isCurrent = false;
  private changed: string[] = [];
  private history: Promise<GitDates | undefined> | undefined;

  constructor(
    private readonly root: Uri,
    private readonly workspace: Workspace,
    private readonly options: ReadOptions,
    private readonly task: Task,
  ) {}

  /** The same object for as long as nothing changes, so that what is derived from it lasts too. */
  files(): Promise<SiteFiles> {
    if (this.isCurrent) return this.latest;
    this.isCurrent = true;
    return (this.latest = this.latest.then((previous) => this.refresh(previous)));
  }

  /** When each page last changed. There is no answer where git may not run. */
  gitDates(): Promise<GitDates | undefined> {
    return (this.history ??= this.files().then(({ pages }) => {
      const names = Array.from(pages.values(), ({ name }) => name);
      return this.workspace.git?.lastChanges(this.root, names, this.task.signal);
    }));
  }

  /** A file or a folder came, went or changed. */
  forget(uri: Uri): void {
    if (uri.includes('/.git/')) {
      if (uri.endsWith('HEAD')) this.history = undefined;
      return;
    }
    const name = isWithin(uri, this.root) ? '' : nameUnder(this.root, uri);
    if (name === undefined) return;
    this.changed.push(name);
    this.isCurrent = false;
  }

  private async refresh(previous: SiteFiles): Promise<SiteFiles> {
    const { workspace, root, task } = this;
    this.dropChanged();
    task.report('Looking for pages');
    const { names = [], skipped = [] } = (await ignoringUserError(() => walk(workspace, root, task.signal))) ?? {};
    const pageNames = names.filter(isPageName);
    const unread = pageNames.filter((name) => !this.read.has(name));
    for (const [name, signals] of await readPageFiles(workspace, root, unread, this.options, task)) {
      const file = { name, signals };
      // Most edits to a page, and most rebuilds, change nothing that we look at.
      const known = previous.pages.get(name.normalize());
      this.read.set(name, known && JSON.stringify(known) === JSON.stringify(file) ? known : file);
    }
    const pages = pageNames.flatMap((name) => this.read.get(name) ?? []);
    const others = names.filter((name) => !isPageName(name)).map((name) => name.normalize());
    const isSame = haveSameItems(pages, [...previous.pages.values()]) && haveSameItems(others, [...previous.others]);
    if (isSame && skipped.length === previous.skipped.length) return previous;
    return { pages: new Map(pages.map((file) => [file.name.normalize(), file])), others: new Set(others), skipped };
  }

  private dropChanged(): void {
    const folders = new Set(this.changed.splice(0).filter((name) => !this.read.delete(name)));
    if (folders.has('')) this.read.clear();
    if (folders.size === 0) return;
    for (const name of this.read.keys()) if (foldersOf(name).some((each) => folders.has(each))) this.read.delete(name);
  }
}
