/** The way from a file to its problems: settings, reading, the site around it, the rules. Every frontend takes it. */
import { ignoringUserError, UserError } from '../../../base/errors';
import { memoised, remember } from '../../../base/memo';
import { UNWATCHED, type Task } from '../../../base/task';
import { basename, dirname, pathOf, type Uri } from '../../../base/uri';
import { isSitemapName } from '../../../protocol/file-kinds';
import { SitemapDocument, type Checker } from '../../check/document';
import { CheckResult, isOurs } from '../../check/result';
import type { CheckContext, RecognisedBy } from '../../rules/rule';
import { isIgnored } from '../../settings/config';
import type { Settings } from '../../settings/settings';
import type { LocalChild } from '../../site/indexes';
import type { LiveResults } from '../../site/live';
import { SiteLoader } from '../../site/loader';
import { namedSitemaps } from '../../site/named-sitemaps';
import { languageOfUnnamed } from '../../sitemap/recognise';
import { MAX_LOADED_BYTES } from '../../sitemap/sitemap-file';
import { decodeText, encodingFaultOf, loadText, withTexts, type EncodingFault } from '../../workspace/text-file';
import { nextTurn } from '../../workspace/turns';
import type { FileStat } from '../../workspace/workspace';
import { checkerFor, type Project } from '../context';
import type { FetchedFile } from '../online/fetch-sitemaps';
import { settingsFor } from '../settings';
import { planFix, type FixOptions, type FixPlan } from './fix';

/** A long check pauses this often, for a keystroke, another file or a cancel. */
const SLICE_MS = 10;

/** The size and time of a document's file before it was read, so that a fix does not overwrite a later change. */
const seenFor = memoised<SitemapDocument, Map<Uri, FileStat | undefined>>(() => new Map());

/** Keeps the settings and the sites that it has read, so that the sitemaps of one site share them. */
export class CheckPipeline {
  private readonly checker: Checker;
  readonly sites: SiteLoader;
  /** What the last online check found of a document's URLs. It counts in each later check of that document. */
  readonly liveResults = new Map<Uri, LiveResults>();
  private readonly settings = new Map<Uri | undefined, Promise<Settings>>();

  /** With `onBadSetting`, a faulty setting is reported and left out. Without it, each file under that setting fails. */
  constructor(
    readonly project: Project,
    private readonly onBadSetting?: (error: UserError) => void,
  ) {
    this.checker = checkerFor(project);
    this.sites = new SiteLoader(project.workspace, project.workingFolder ? 'check' : 'editor');
  }

  /** `undefined` if the settings leave the file out. `isGiven` says that it is meant as a sitemap, whatever it holds. */
  async checkFile(uri: Uri, task = UNWATCHED, isGiven = false): Promise<CheckResult | undefined> {
    task.signal.throwIfAborted();
    if (await this.isIgnored(uri)) return undefined;
    const { document, encodingFault } = await this.load(uri);
    await this.checkEntries(document, pathOf(uri), task);
    const settings = await this.settingsFor(uri);
    return this.resultOf(document, { settings, encodingFault, ...(await this.siteOf(document, isGiven)) });
  }

  async checkFetched(file: FetchedFile): Promise<CheckResult> {
    const { document } = file;
    await this.checkEntries(document, document.uri);
    return new CheckResult(document, this.contextOfFetched(file, await this.settingsFor(undefined)));
  }

  async checkBytes(bytes: Uint8Array): Promise<CheckResult> {
    const { pieces, encodingFault } = await decodeText(bytes);
    const document = new SitemapDocument('stdin' as Uri, pieces, this.checker, languageOfUnnamed(pieces[0]));
    await this.checkEntries(document, 'standard input');
    return new CheckResult(document, {
      settings: await this.settingsFor(undefined),
      recognisedBy: 'request',
      encodingFault,
    });
  }

  contextOfFetched({ scope, encodingFault, live }: FetchedFile, settings: Settings): CheckContext {
    return { settings: { ...settings, baseUrl: scope }, recognisedBy: 'request', encodingFault, live };
  }

  /** Checks a document without reading anything, as is done at each keystroke. */
  resultOf(document: SitemapDocument, context: CheckContext): CheckResult {
    return new CheckResult(document, { live: this.liveResults.get(document.uri), ...context });
  }

  async load(uri: Uri): Promise<{ document: SitemapDocument; encodingFault: EncodingFault | undefined }> {
    const { workspace } = this.project;
    const stat = await workspace.stat(uri);
    const { pieces, encodingFault } = await loadText(workspace, uri, MAX_LOADED_BYTES);
    const isPipe = stat?.size === 0 && pieces[0] !== '';
    const document = new SitemapDocument(uri, pieces, this.checker, isPipe ? languageOfUnnamed(pieces[0]) : undefined);
    seenFor(document).set(uri, stat);
    return { document, encodingFault: workspace.textOf?.(uri) ? await this.storedEncodingFault(uri) : encodingFault };
  }

  /** Whether the file's bytes are UTF-8. An editor has decoded an open file already, so only the disk can tell. */
  storedEncodingFault(uri: Uri): Promise<EncodingFault | undefined> {
    const disk = withTexts(this.project.workspace, () => undefined);
    return ignoringUserError(() => encodingFaultOf(disk, uri));
  }

  /** Checks a document's entries to the end, in slices. */
  async advance(document: SitemapDocument, task = UNWATCHED): Promise<void> {
    for (;;) {
      const deadline = Date.now() + SLICE_MS;
      task.report(`Checking ${basename(document.uri)}`);
      if (document.advance(Infinity, () => Date.now() > deadline)) return;
      await nextTurn();
      task.signal.throwIfAborted();
    }
  }

  /** The site around a file, and why the file counts as a sitemap. A feed counts only if an index or a robots.txt names it. */
  async siteOf(document: SitemapDocument, isGiven = false): Promise<Pick<CheckContext, 'recognisedBy' | 'site'>> {
    const { uri, kind } = document;
    const settings = await this.settingsFor(uri);
    const isListed = isGiven || (kind === 'feed' && (await this.sites.isListed(uri, settings)));
    const recognisedBy = isListed ? 'request' : this.recognisedBy(uri);
    if (!isOurs(document, { recognisedBy }) || (await this.isIgnored(uri))) return { recognisedBy };
    await this.advance(document);
    return { recognisedBy, site: await this.sites.load(document, settings) };
  }

  /** Whether a document is a sitemap or a robots.txt, by its name and root alone. */
  recognises(document: SitemapDocument): boolean {
    return isOurs(document, { recognisedBy: this.recognisedBy(document.uri) });
  }

  recognisedBy(uri: Uri): RecognisedBy {
    return isSitemapName(uri) ? 'name' : 'content';
  }

  /** A document for a text that an editor holds. */
  open(uri: Uri, text: string, languageId: string): SitemapDocument {
    return new SitemapDocument(uri, [text], this.checker, languageId);
  }

  /** The local files of an index's parts, by their URLs. */
  async locateParts(index: Uri, locs: readonly string[]): Promise<ReadonlyMap<string, LocalChild>> {
    return namedSitemaps(this.sites.cache, index, locs, await this.settingsFor(index));
  }

  /** The plan that applies the safe fixes, and with `unsafeFixes` those that guess. */
  planFix(result: CheckResult, options: FixOptions = {}): FixPlan {
    return { ...planFix(result, options), seen: new Map(seenFor(result.document)) };
  }

  /** The problems after a fix. The site is found again, since the fix may have changed the URLs that it was found by. */
  async resultAfter({ writes, result }: FixPlan): Promise<CheckResult> {
    if (writes.length === 0) return result;
    const { document, file } = result;
    const { settings, recognisedBy, encodingFault, live } = file;
    this.sites.cache.forgetText(document.uri);
    if (!file.site) return result;
    const site = await this.sites.load(document, settings);
    return new CheckResult(document, { settings, recognisedBy, encodingFault, live, site });
  }

  /** The settings of a file. A document that is no file gets those of the working folder. */
  settingsFor(uri: Uri | undefined): Promise<Settings> {
    const folder = uri ? dirname(uri) : this.project.workingFolder;
    return remember(this.settings, folder, () => settingsFor(folder, this.project, this.onBadSetting));
  }

  async isIgnored(uri: Uri): Promise<boolean> {
    return isIgnored(uri, await this.settingsFor(uri));
  }

  forgetSettings(): void {
    this.settings.clear();
  }

  private async checkEntries(document: SitemapDocument, name: string, task?: Task): Promise<void> {
    await this.advance(document, task);
    if (document.limitPassed) throw new UserError(`Cannot check ${name}. ${document.limitPassed}`);
  }
}
