import { ignoringUserError, keepUserError, UserError } from '../../base/errors';
import { haveSameItems, remember } from '../../base/memo';
import { UNWATCHED } from '../../base/task';
import { isWithin, join, type Uri } from '../../base/uri';
import { rootNameOf, SNIFF_LENGTH, isPageName } from '../../protocol/file-kinds';
import type { ReadOptions } from '../pages/page';
import { MAX_LOADED_BYTES, readSitemap, type SitemapFile } from '../sitemap/sitemap-file';
import { EncodingError, loadText, readBeginning } from '../workspace/text-file';
import type { Workspace } from '../workspace/workspace';
import { FolderTree } from './folder-tree';
import { PageStore } from './page-store';
import { SourceFiles } from './projects/source-files';
import { parseRobots, ROBOTS_NAME, type Robots } from './robots';

/** Keeps the memory for the sitemaps of one site to a few hundred megabytes. */
export const MAX_KEPT_URLS = 1_000_000;

export interface RobotsFile {
  readonly uri: Uri;
  readonly rules: Robots;
  /** Why its rules are not known: it cannot be read, or is in an encoding such as UTF-16. */
  readonly readError: UserError | undefined;
}

/** All that has been read of sites. A value keeps its identity until a file that it came from is forgotten. */
export class SiteCache {
  readonly tree: FolderTree;
  readonly sourceFiles: SourceFiles;
  private readonly stores = new Map<Uri, PageStore>();
  private readonly robots = new Map<Uri, Promise<RobotsFile>>();
  private readonly sitemaps = new Map<Uri, Promise<SitemapFile | UserError>>();
  private readonly rootNames = new Map<Uri, Promise<string | undefined>>();
  private readonly outdated = new Set<Uri>();
  private readonly derived = new Map<string, unknown>();
  private readonly fromDisk = new Map<string, unknown>();
  private readonly kept = new Map<string, { readonly inputs: readonly unknown[]; readonly value: unknown }>();

  constructor(
    readonly workspace: Workspace,
    private readonly task = UNWATCHED,
    private readonly options: ReadOptions = {},
    /** False where the pages come from elsewhere. No folder is then walked, and no page read. */
    readonly hasPages = true,
  ) {
    this.tree = new FolderTree(workspace);
    this.sourceFiles = new SourceFiles(workspace, this.tree);
  }

  /** Whether a sitemap has changed since it was read. */
  get hasOutdated(): boolean {
    return this.outdated.size > 0;
  }

  pagesIn(root: Uri): PageStore {
    return remember(this.stores, root, () => new PageStore(root, this.workspace, this.options, this.task));
  }

  async robotsIn(folder: Uri): Promise<RobotsFile | undefined> {
    if (!(await this.tree.hasFile(folder, ROBOTS_NAME))) return undefined;
    return remember(this.robots, join(folder, ROBOTS_NAME), async (uri) => {
      const loaded = await loadText(this.workspace, uri, MAX_LOADED_BYTES).catch(keepUserError);
      if (loaded instanceof UserError) return { uri, rules: parseRobots(''), readError: loaded };
      const { pieces, encodingFault: fault } = loaded;
      const readError = fault && fault.line === undefined ? new EncodingError(uri, fault) : undefined;
      return { uri, rules: parseRobots(pieces.join('')), readError };
    });
  }

  /** `mayBeOutdated` takes the last reading even if the file has changed, as one that is being edited does at each key. */
  sitemapAt(uri: Uri, mayBeOutdated = false): Promise<SitemapFile | UserError> {
    if (!mayBeOutdated && this.outdated.delete(uri)) this.sitemaps.delete(uri);
    return remember(this.sitemaps, uri, () => readSitemap(this.workspace, uri, this.task.signal).catch(keepUserError));
  }

  /** The name of an XML file's root element, which takes only a glance. */
  rootNameAt(uri: Uri): Promise<string | undefined> {
    return remember(this.rootNames, uri, () =>
      ignoringUserError(async () => rootNameOf(await readBeginning(this.workspace, uri, SNIFF_LENGTH))),
    );
  }

  /** Keeps what is worked out from sitemaps and robots.txt files, until one is edited or any file changes on disk. */
  derive<T>(key: readonly unknown[], make: () => T): T {
    return remember(this.derived, key.join('\n'), make) as T;
  }

  /** Keeps what is read from other files, such as a host's rules, until any file changes on disk. */
  untilFilesChange<T>(key: readonly unknown[], make: () => T): T {
    return remember(this.fromDisk, key.join('\n'), make) as T;
  }

  /** Keeps a value for as long as its inputs are the very same objects, so that what is memoised on it lasts too. */
  keep<T>(key: string, inputs: readonly unknown[], make: () => T): T {
    const known = this.kept.get(key);
    if (known && haveSameItems(known.inputs, inputs)) return known.value as T;
    const value = make();
    this.kept.set(key, { inputs, value });
    return value;
  }

  /** The text of a sitemap or a robots.txt changed. */
  forgetText(uri: Uri): void {
    this.robots.delete(uri);
    this.rootNames.delete(uri);
    this.derived.clear();
    if (this.sitemaps.has(uri)) this.outdated.add(uri);
  }

  /** A file or a folder came, went or changed. */
  forget(uri: Uri): void {
    for (const store of this.stores.values()) store.forget(uri);
    this.tree.forget(uri);
    this.sourceFiles.forget(uri);
    this.fromDisk.clear();
    this.derived.clear();
    // A page is no sitemap, and rebuilding a site sends thousands.
    if (isPageName(uri)) return;
    for (const known of [...this.robots.keys(), ...this.rootNames.keys(), ...this.sitemaps.keys()]) {
      if (isWithin(uri, known)) this.forgetText(known);
    }
  }
}
