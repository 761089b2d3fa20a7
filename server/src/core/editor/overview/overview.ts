import { UserError } from '../../../base/errors';
import { basename, dirname, isWithin, nameUnder, toUri, type Uri } from '../../../base/uri';
import { formatNumber } from '../../../base/words';
import { isPageName, isRobotsName, isSitemapName } from '../../../protocol/file-kinds';
import { isFetched } from '../../../protocol/uris';
import type { Sheet } from '../../features/overview/sheet';
import type { Contents, IndexPart } from '../../features/overview/summary';
import type { LocalChild } from '../../site/indexes';
import { sleep } from '../../workspace/turns';
import type { Checking } from '../checking';
import type { EditorState } from '../state';
import type { OverviewComparison } from './comparison';
import { SETTLE_MS, Sheets, type SheetOrError } from './sheets';

/** A summary waits this long for an index's parts. The rest follow in later ones. */
const PATIENCE_MS = 700;
/** The most URLs that are read from an index's parts together, as they are all held in memory. */
const MAX_URLS = 1_000_000;
const TOO_MANY = new UserError(`Not read: an overview stops after ${formatNumber(MAX_URLS)} URLs`);

/** The files behind one panel: a sitemap, or an index and its parts. It reads only when asked. */
export class Overview {
  /** The files as the last `refresh` read them. */
  contents: Contents | undefined;
  comparison: OverviewComparison | undefined;
  private readonly file: Uri | undefined;
  private readonly sheets: Sheets;
  private partFiles = new Set<Uri>();
  private readonly parts = new Map<Uri, SheetOrError>();
  /** Tells a running pass over the parts that it is no longer wanted. */
  private pass = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly state: EditorState,
    checking: Checking,
    private readonly uri: string,
  ) {
    this.file = state.fileOf(uri);
    this.sheets = new Sheets(state, checking);
  }

  /** Reads what has changed. With `ignoreOrigin`, a comparison goes by paths alone. */
  async refresh(ignoreOrigin = false): Promise<Contents> {
    const pass = ++this.pass;
    const main = await this.readMain();
    const locs = main.kind === 'index' ? [...new Set(main.rows.map(({ loc }) => loc).filter(Boolean))] : [];
    const located = this.file ? await this.state.pipeline.locateParts(this.file, locs) : this.fetchedParts();
    this.partFiles = new Set([...located.values()].map(({ uri }) => uri));
    // An index that lists nothing is probably half typed. Its parts are kept, as they are slow to read again.
    if (locs.length > 0) this.forgetUnlisted();

    const reading = this.readParts([...located.values()], pass).catch((error: unknown) => this.state.log(error));
    const isDone = await Promise.race([reading.then(() => true), sleep(PATIENCE_MS)]);
    if (!isDone && pass === this.pass) this.announce();
    const contents = { main, isReadOnly: !this.file, children: this.childrenOf(locs, located) };
    return (this.contents = { ...contents, comparison: await this.comparison?.changesIn(contents, ignoreOrigin) });
  }

  compareWith(comparison: OverviewComparison | undefined): void {
    this.comparison = comparison;
    this.state.editor.noteOverviewChange(this.uri);
  }

  noteDocument(uri: string): void {
    const file = this.state.fileOf(uri) ?? (uri as Uri);
    if (uri !== this.uri && file !== this.file && !this.partFiles.has(file)) return;
    this.sheets.keepOnly((other) => other !== file);
    this.announce();
  }

  /** A page, a robots.txt or another part may change the problems of a file that has not changed itself. */
  noteFiles(files: readonly Uri[]): void {
    const ours = [this.file ?? [], ...this.partFiles].flat();
    // A deleted folder is reported without its files, and a new file may be a part that was not at hand.
    const matters = (file: Uri): boolean =>
      isPageName(file) || isRobotsName(file) || isSitemapName(file) || ours.some((own) => isWithin(file, own));
    if (files.some(matters)) this.noteContext();
  }

  noteContext(): void {
    this.sheets.keepOnly(() => false);
    this.announce();
  }

  close(): void {
    this.pass++;
    clearTimeout(this.timer);
  }

  private announce(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.state.editor.noteOverviewChange(this.uri), SETTLE_MS);
  }

  private async readMain(): Promise<Sheet> {
    const { uri, file, state } = this;
    const name = basename(toUri(uri));
    if (!file && !state.documents.get(uri) && !state.fetched.has(uri))
      throw new UserError(`${name} is not open, and is not a file on this disk.`);
    const reading = await this.sheets.of(file ?? (uri as Uri));
    if (reading instanceof UserError) throw reading;
    if (listsUrls(reading)) return reading;
    const cause = reading.kind === 'unknown' ? reading.rules[0]?.message : undefined;
    throw new UserError(cause ? `${name}: ${cause}` : `${name} is not a sitemap, an index, a text list or a feed.`);
  }

  /** The parts that were fetched with this index, by their final addresses: after a redirect, not the listed ones. */
  private fetchedParts(): Map<string, LocalChild> {
    const { fetched } = this.state;
    const index = fetched.get(this.uri)?.document.uri;
    const parts = [...fetched].filter(([, { lister }]) => index !== undefined && lister === index);
    return new Map(parts.map(([uri, { document }]) => [document.uri, { uri: uri as Uri, exists: true }]));
  }

  private forgetUnlisted(): void {
    this.sheets.keepOnly((file) => file === this.file || this.partFiles.has(file));
    for (const file of this.parts.keys()) if (!this.partFiles.has(file)) this.parts.delete(file);
  }

  /** Reads the parts in turn, so that only one part's text is in memory. */
  private async readParts(children: readonly LocalChild[], pass: number): Promise<void> {
    let urls = 0;
    for (const file of new Set(children.filter(({ exists }) => exists).map(({ uri }) => uri))) {
      if (pass !== this.pass) return;
      if (file === this.file) continue;
      const reading = urls < MAX_URLS ? await this.sheets.of(file) : TOO_MANY;
      if (!(reading instanceof UserError)) urls += reading.rows.length;
      this.parts.set(file, reading);
    }
  }

  /** Two URLs may lead to one file, which counts once. */
  private childrenOf(locs: readonly string[], located: ReadonlyMap<string, LocalChild>): IndexPart[] {
    const folder = dirname(this.file ?? toUri(this.uri));
    const children = new Map<string, IndexPart>();
    const note = isFetched(this.uri) ? 'Failed or redirected' : 'Not on this disk';
    for (const loc of new Set([...locs, ...located.keys()])) {
      const local = located.get(loc);
      if (!local) children.set(loc, { name: loc, note });
      else children.set(local.uri, { name: nameUnder(folder, local.uri) ?? loc, ...this.stateOf(local) });
    }
    return [...children.values()];
  }

  private stateOf({ uri: file, exists }: LocalChild): Omit<IndexPart, 'name'> {
    if (!exists) return { note: 'File not found' };
    const reading = this.parts.get(file);
    if (reading instanceof UserError) return { note: reading.message };
    if (file === this.file || reading?.kind === 'index') return { note: 'An index, not a list of pages' };
    return reading && !listsUrls(reading) ? { note: 'Not a sitemap' } : { sheet: reading };
  }
}

function listsUrls({ kind }: Sheet): boolean {
  return kind !== 'unknown' && kind !== 'robots';
}
