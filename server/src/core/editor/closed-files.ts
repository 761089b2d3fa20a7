import { keepUserError, UserError } from '../../base/errors';
import { UNWATCHED } from '../../base/task';
import { ancestorsOf, isGzipName, nameUnder, type Uri } from '../../base/uri';
import { isRobotsName } from '../../protocol/file-kinds';
import { unpackedUri } from '../../protocol/uris';
import type { CheckResult } from '../check/result';
import { discover } from '../operations/check/discover';
import { checkAll, CheckFailure } from '../operations/check/targets';
import type { CommandContext } from '../operations/context';
import { Totals } from '../reports/totals';
import type { Checking } from './checking';
import type { EditorState } from './state';

export interface WorkspaceCheck {
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  /** Why some files could not be checked. They count as errors. */
  readonly failures: readonly string[];
  /** Sentences on what was and was not looked at. */
  readonly extent: readonly string[];
}

/** A build touches many files in a burst; they are checked once it is over. */
const SETTLE_MS = 300;
const IRRELEVANT = /\/(node_modules|\.git)\/|\.(tmp|js|css|map|png|jpe?g|svg|ts|md|log)$/i;

/**
 * Keeps the problems of files that the editor does not send: those too large for it, and, once
 * asked to, every sitemap of the workspace. Their text is not kept.
 */
export class ClosedFiles {
  private tooLarge = new Set<Uri>();
  /** The files that a search found, each with whether it counts as a sitemap only because another file names it. */
  private readonly found = new Map<Uri, boolean>();
  private readonly searchedFolders = new Set<Uri>();
  /** The searched folders that show an error, such as for having pages but no sitemap. */
  private readonly failedFolders = new Set<Uri>();
  private readonly stale = new Set<Uri>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly state: EditorState,
    private readonly checking: Checking,
  ) {
    const { documents } = state;
    documents.on('close', ({ file }) => this.refresh(file && this.isTracked(file) ? [file] : []));
    state.on('reconfigured', () => this.refresh([...this.tooLarge, ...this.found.keys()]));
    state.on('filesChanged', (files) => {
      const relevant = files.filter((file) => !IRRELEVANT.test(file));
      // A page, a part or a robots.txt may change the problems of any sitemap around it.
      if (relevant.length > 0) this.refresh([...this.found.keys(), ...relevant.filter((file) => this.follows(file))]);
    });
  }

  /** Sets the files that the user has open but that are too large for the editor to send. */
  setTooLarge(files: readonly Uri[]): void {
    const before = this.tooLarge;
    this.tooLarge = new Set(files);
    this.refresh([...before, ...this.tooLarge].filter((file) => before.has(file) !== this.tooLarge.has(file)));
  }

  /** Publishes a file's problems afresh. */
  async update(file: Uri): Promise<void> {
    const { documents, pipeline } = this.state;
    const open = documents.at(file);
    if (open) this.checking.recheck(open);
    else this.publish(file, await pipeline.checkFile(file, UNWATCHED, this.found.get(file)).catch(keepUserError));
  }

  private isTracked(file: Uri): boolean {
    return this.tooLarge.has(file) || this.found.has(file);
  }

  private follows(file: Uri): boolean {
    return this.tooLarge.has(file) || this.isSearched(file);
  }

  /** Whether a file is in a folder that was searched. The search leaves out dot-folders. */
  private isSearched(file: Uri): boolean {
    return [...this.searchedFolders].some((folder) => !/(^|\/)\./.test(nameUnder(folder, file) ?? '.'));
  }

  async checkFolders(folders: readonly Uri[], { task }: CommandContext): Promise<WorkspaceCheck> {
    if (folders.length === 0)
      throw new UserError('Open a folder first: there is no workspace to search.', 'openFolder');
    for (const folder of folders) {
      this.searchedFolders.add(folder);
      this.clearFoldersAround(folder);
    }
    const totals = new Totals();
    await checkAll(folders, this.state.pipeline, task, (result) => {
      const isFailure = result instanceof CheckFailure;
      const uri = isFailure ? (result.target as Uri) : result.document.uri;
      if (folders.includes(uri)) this.failedFolders.add(uri);
      else this.found.set(uri, !isFailure && result.file.recognisedBy === 'request');
      this.publish(uri, result);
      if (isFailure) totals.failures.add(result.message);
      else totals.add(result);
    });
    const { files, problems, failures, extent } = totals;
    const counts = { errors: problems.error + failures.size, warnings: problems.warning };
    return { files, ...counts, failures: [...failures], extent: extent.sentences };
  }

  private publish(file: Uri, result: CheckResult | CheckFailure | UserError | undefined): void {
    if (this.state.documents.at(file)) return;
    // Our extension shows a `.gz` file as its text, and only there can a problem lead to its line.
    const shown = this.state.editor.isOurExtension && isGzipName(file) ? unpackedUri(file) : file;
    if (result && 'message' in result) this.state.editor.showFailure(shown, result.message);
    else this.checking.publish(shown, result);
  }

  private clearFoldersAround(uri: Uri): void {
    for (const folder of ancestorsOf(uri)) if (this.failedFolders.delete(folder)) this.publish(folder, undefined);
  }

  private refresh(files: readonly Uri[]): void {
    for (const file of files) this.stale.add(file);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.queue = this.queue.then(() => this.updateStale()).catch((error: unknown) => this.state.log(error));
    }, SETTLE_MS);
  }

  private async updateStale(): Promise<void> {
    const { project, documents } = this.state;
    for (const uri of this.stale) {
      const wasShown = this.found.has(uri) || !this.isSearched(uri);
      const exists = (await project.workspace.stat(uri)) !== undefined;
      if (!exists) this.found.delete(uri);
      for (const file of exists && !wasShown ? (await discover(uri, project.workspace)).files : []) {
        if (!this.found.has(file)) this.found.set(file, false);
        if (!isRobotsName(file)) this.clearFoldersAround(file);
        this.stale.add(file);
      }
      this.stale.delete(uri);
      if (documents.at(uri)) continue;
      if (exists && this.isTracked(uri)) await this.update(uri);
      else if (wasShown) this.publish(uri, undefined);
    }
  }
}
