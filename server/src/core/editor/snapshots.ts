import { dequal } from 'dequal';
import { remember } from '../../base/memo';
import { dirname, innermostFolder, type Uri } from '../../base/uri';
import type { SiteSnapshot } from '../site/snapshot';
import type { OpenDocument } from './documents';
import { Emitter } from './emitter';
import type { EditorState } from './state';

/** The sites are looked at again this long after the last keystroke. */
const SETTLE_MS = 200;
/** Likewise after the first of a burst of changes on disk, which the editor has gathered already. */
const DISK_SETTLE_MS = 20;

interface DocumentSite {
  site?: SiteSnapshot | undefined;
  /** Whether an index or a robots.txt names this feed as a sitemap. */
  isListed?: boolean;
  /** The latest load, which may still be running. */
  loading?: Promise<SiteSnapshot | undefined>;
  /** `Snapshots.changes` when it began. */
  asOf?: number;
}

/** Keeps a snapshot of the site around each document. A check takes the latest, and runs again when another comes. */
export class Snapshots extends Emitter<{ change: [OpenDocument] }> {
  private readonly sites = new WeakMap<OpenDocument, DocumentSite>();
  private changes = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly state: EditorState) {
    super();
    const { documents } = state;
    documents.on('open', (open) => {
      this.noteText(open);
      this.forgetIfUnwatched(open);
      this.refresh(open);
    });
    documents.on('change', (open) => this.noteText(open));
    documents.on('close', (open) => this.noteText(open));
    state.on('reconfigured', () => this.noteChange());
    state.on('filesChanged', (files) => this.noteFiles(files));
  }

  /** The last snapshot, if one has been loaded. */
  known(open: OpenDocument): SiteSnapshot | undefined {
    return this.siteOf(open).site;
  }

  isListed(open: OpenDocument): boolean {
    return this.siteOf(open).isListed ?? false;
  }

  /** With every change so far, which may take a look at the disk. */
  current(open: OpenDocument): Promise<SiteSnapshot | undefined> {
    const loaded = this.siteOf(open);
    if (loaded.loading && loaded.asOf === this.changes) return loaded.loading;
    loaded.asOf = this.changes;
    // One at a time, so that an older snapshot cannot overtake a newer.
    const load = (): Promise<SiteSnapshot | undefined> => this.load(open, loaded);
    return (loaded.loading = loaded.loading?.then(load, load) ?? load());
  }

  /** The last snapshot at once, where there is one. */
  async latest(open: OpenDocument): Promise<SiteSnapshot | undefined> {
    return this.known(open) ?? this.current(open);
  }

  private noteText(open: OpenDocument): void {
    if (open.file === undefined) return;
    this.state.pipeline.sites.cache.forgetText(open.file);
    clearTimeout(this.timer);
    this.timer = undefined;
    this.noteChange();
  }

  private noteFiles(files: readonly Uri[]): void {
    // Of git's own files, only `HEAD` and its log tell of a commit.
    const relevant = files.filter((file) => !/[\\/]node_modules[\\/]|[\\/]\.git[\\/].*(?<!HEAD)$/.test(file));
    for (const file of relevant) {
      this.state.pipeline.sites.cache.forget(file);
      const open = this.state.documents.at(file);
      if (open) this.forgetIfUnwatched(open);
    }
    if (relevant.length > 0) this.noteChange(DISK_SETTLE_MS);
  }

  /** Where no watcher tells of changes, opening or saving a sitemap is the moment to read its site again. */
  private forgetIfUnwatched(open: OpenDocument): void {
    if (open.file === undefined) return;
    const { editor, project, pipeline } = this.state;
    const folder = innermostFolder(project.folders, open.file);
    // Only our extension is believed. Helix, for one, offers to watch files but reports only what it writes itself.
    if (!editor.isOurExtension || folder === undefined) pipeline.sites.cache.forget(folder ?? dirname(open.file));
  }

  private noteChange(delay = SETTLE_MS): void {
    this.changes++;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const open of this.state.documents.all()) this.refresh(open);
    }, delay);
  }

  private refresh(open: OpenDocument): void {
    this.current(open).catch((error: unknown) => this.state.log(error));
  }

  private async load(open: OpenDocument, loaded: DocumentSite): Promise<SiteSnapshot | undefined> {
    const { documents, pipeline } = this.state;
    if (!open.file) return undefined;
    const { recognisedBy, site } = await pipeline.siteOf(open.document);
    const isListed = recognisedBy === 'request';
    // The old one stays where it can, as the rules keep their results by it.
    if (isListed === (loaded.isListed ?? false) && isSameSnapshot(loaded.site, site)) return loaded.site;
    Object.assign(loaded, { isListed, site });
    if (documents.get(open.uri) === open) this.emit('change', open);
    return site;
  }

  private siteOf(open: OpenDocument): DocumentSite {
    return remember(this.sites, open, () => ({}));
  }
}

/** The large parts keep their identity until they change, so they are never walked. */
function isSameSnapshot(a: SiteSnapshot | undefined, b: SiteSnapshot | undefined): boolean {
  return a?.audit?.site === b?.audit?.site && a?.parts === b?.parts && dequal(a, b);
}
