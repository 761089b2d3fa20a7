import { UserError } from '../../../base/errors';
import { lineEndIn } from '../../../base/strings';
import type { Task } from '../../../base/task';
import { basename, isGzipName, pathOf, type Uri } from '../../../base/uri';
import { count, list } from '../../../base/words';
import { stemOf } from '../../../protocol/file-kinds';
import { indexAt, indexesListing, partsOfOtherIndexes, type LocalIndex } from '../../site/indexes';
import { cluesForSitemap, siteOfSitemap } from '../../site/locate';
import type { Locs } from '../../site/locate/listed-urls';
import type { UrlClues } from '../../site/locate/url-clues';
import type { LocatedSite } from '../../site/located-site';
import { namesSitemap } from '../../site/robots';
import { SiteCache } from '../../site/site-cache';
import { encodeName } from '../../sitemap/encode-url';
import type { EntryChange } from '../../sitemap/entry-edits';
import type { ListedEntry } from '../../sitemap/listed-entry';
import type { ListPiece } from '../../sitemap/list-piece';
import { ListTexts } from '../../sitemap/list-texts';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import { cutIntoParts, type Part } from '../../sitemap/parts';
import { piecesOf } from '../../sitemap/rewrite-list';
import { Sections } from '../../sitemap/sections';
import { readSitemapBlocks } from '../../sitemap/sitemap-file';
import { collect, readText } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';
import { newIndexWithParts, revisedIndex, type PartsBySection } from '../parts/index-files';
import { PartNamer, type NamedPart } from '../parts/names';
import type { PlannedFile } from '../plan';
import { TrackedFiles } from '../tracked-files';
import { formatNamedBy, restructuring, type Job, type RestructurePlan } from './job';

export const planSplit = restructuring(split);

/** Writes nothing if the file makes only one part, and no other index is asked for. */
export async function split(job: Job, workspace: Workspace, task: Task): Promise<RestructurePlan> {
  const tracked = new TrackedFiles(workspace);
  const cache = new SiteCache(tracked.workspace);
  const clues = await cluesForSitemap(cache, job.out ?? job.uri, job.settings);
  const splitter = new Splitter(job, tracked, task, cache, clues);
  try {
    return await splitter.plan();
  } finally {
    await splitter.texts.close();
  }
}

class Splitter {
  readonly texts: ListTexts;
  /** What reading the file has shown. */
  private isText = false;
  private lineEnd: string | undefined;

  constructor(
    private readonly job: Job,
    readonly tracked: TrackedFiles,
    readonly task: Task,
    private readonly cache: SiteCache,
    private readonly clues: UrlClues,
  ) {
    this.texts = new ListTexts(task.signal);
  }

  async plan(): Promise<RestructurePlan> {
    const { job, tracked, texts } = this;
    await tracked.exists(job.uri);
    const out = job.out === undefined || (await tracked.isSameFile(job.out, job.uri)) ? undefined : job.out;
    const indexUri = (): Uri => out ?? (this.isText ? (`${stemOf(job.uri)}.xml` as Uri) : job.uri);
    const bySection = job.by === 'section' ? await this.cutBySection(indexUri) : await this.cutByLimits();
    const parts = [...bySection.values()].flat();
    const entryCount = parts.reduce((sum, part) => sum + part.entryCount, 0);
    const urls = count(entryCount, 'URL');

    const plan = (writes: PlannedFile[], summary: (isDryRun: boolean) => string): RestructurePlan => ({
      writes,
      removals: [],
      seen: tracked.seen,
      close: () => texts.close(),
      summarise: (isDryRun) => ({ summary: summary(isDryRun), warnings: [], entryCount }),
    });
    const listing = await this.indexesToExtend(out);
    if (parts.length === 1 && (listing.length > 0 || out === undefined)) {
      const why = job.by ? `has all its ${urls} in one section` : `is within the limits with its ${urls}`;
      return plan([], () => `${basename(job.uri)} ${why}, so nothing was split.`);
    }
    const writes = await (listing.length > 0
      ? this.withinIndexes(listing, bySection)
      : this.underNewIndex(indexUri(), bySection));
    const indexes = listing.length > 0 ? listing.map(({ file }) => file.uri) : [indexUri()];
    const outcome = `${urls} into ${count(parts.length, 'part')}, listed in ${list(indexes.map(basename), 'and')}.`;
    return plan(writes, (isDryRun) => `${isDryRun ? 'Would split' : 'Split'} ${outcome}`);
  }

  /** In constant memory: the parts are stretches of the file, which is read again to write them. */
  private async cutByLimits(): Promise<PartsBySection> {
    const { job, tracked, texts } = this;
    const source = { pieces: () => this.pieces(), text: () => readText(tracked.workspace, job.uri) };
    return new Map([[undefined, await cutIntoParts(source, job.settings, texts)]]);
  }

  private async cutBySection(indexUri: () => Uri): Promise<PartsBySection> {
    const whole = (await collect(this.pieces())).flat();
    const site = await this.siteOf(indexUri());
    const sections = new Sections(site.addressOf(indexUri()), site.requireAddress());
    const parts = new Map<string, Part[]>();
    for (const [section, pieces] of sections.divide(whole)) {
      parts.set(section, await cutIntoParts({ pieces: () => [pieces] }, this.job.settings, this.texts));
    }
    return parts;
  }

  private async *pieces(): AsyncGenerator<ListPiece[]> {
    const { job, tracked, task, clues } = this;
    const path = pathOf(job.uri);
    let hasEntries = false;
    for await (const blocks of readSitemapBlocks(tracked.workspace, job.uri, task)) {
      for (const { root, block, entry } of blocks) {
        if (root.kind === 'index')
          throw new UserError(`${path} is already an index. Split one of the sitemaps that it lists.`, 'openFile');
        if (root.kind === 'feed')
          throw new UserError(`${path} is a feed. Convert it to XML, and split that.`, 'convert');
        this.isText = root.kind === 'text';
        if (!hasEntries) this.lineEnd ??= lineEndIn(block.text);
        hasEntries ||= entry !== undefined;
      }
      await clues.add(urlsIn(blocks));
      yield piecesOf(blocks);
    }
    if (!hasEntries) throw new UserError(`${path} has no entries to split.`);
  }

  private async siteOf(index: Uri): Promise<LocatedSite> {
    const { job, tracked, task } = this;
    const entries = await this.clues.finish(async function* () {
      for await (const blocks of readSitemapBlocks(tracked.workspace, job.uri, task)) yield urlsIn(blocks);
    });
    return siteOfSitemap(this.cache, { uri: index, kind: 'urlset', entries }, job.settings);
  }

  private get ending(): string {
    return (this.isText ? '.txt' : '.xml') + ((this.job.gzip ?? isGzipName(this.job.uri)) ? '.gz' : '');
  }

  /**
   * Every index that lists the file, such as one and its packed copy: one that was passed over would lose the entries
   * that move. None, if `out` asks for another index, since the file then stays whole.
   */
  private async indexesToExtend(out: Uri | undefined): Promise<LocalIndex[]> {
    const { workspace } = this.tracked;
    const byRealPath = new Map<Uri, LocalIndex>();
    for (const index of await indexesListing(this.cache, this.job.uri, this.job.settings)) {
      byRealPath.set(await workspace.realUri(index.file.uri), index);
    }
    return out === undefined || byRealPath.has(await workspace.realUri(out)) ? [...byRealPath.values()] : [];
  }

  private async underNewIndex(uri: Uri, parts: PartsBySection): Promise<PlannedFile[]> {
    const { job, tracked, cache, ending, lineEnd } = this;
    if (uri !== job.uri) {
      if (formatNamedBy(uri, 'xml', 'text') !== 'xml')
        throw new UserError(`An index is XML, so ${pathOf(uri)} must end in .xml or .xml.gz.`);
      await tracked.requireWritable(uri, job.overwrite);
      if (job.out === undefined && !job.overwrite && (await tracked.isLink(uri)))
        throw new UserError(`${pathOf(uri)} already exists, as a symbolic link.`, 'overwrite');
    }
    const site = await this.siteOf(uri);
    const base = site.requireAddress();
    const addressOf = (part: Uri): string => site.addressOf(part, base).href;
    const listed = (await indexAt(cache, uri, job.settings))?.parts ?? new Set<Uri>();
    const sitemapLines = (await site.robots(base))?.rules.sitemaps ?? [];
    const mayReplace = async (file: Uri): Promise<boolean> =>
      (listed.has(file) || !namesSitemap(sitemapLines, addressOf(file))) &&
      (await this.mayReplace(file, [uri, `${uri}.gz`]));
    return newIndexWithParts({ uri, parts, ending, lineEnd, addressOf, listed: [...listed], mayReplace }, this);
  }

  /** The file stays in its indexes as the first part. It gives up its other entries only once they are listed. */
  private async withinIndexes(indexes: readonly LocalIndex[], bySection: PartsBySection): Promise<PlannedFile[]> {
    const { job, ending } = this;
    const namer = new PartNamer(this.tracked, (file) => this.mayReplace(file, []));
    let first: Part | undefined;
    const added: NamedPart[] = [];
    for (const [section, parts] of bySection) {
      const [rest, firstNumber] = first ? [parts, 1] : [parts.slice(1), 2];
      first ??= parts[0];
      added.push(...(await namer.name(rest, { namesake: job.uri, section, ending, firstNumber })));
    }
    const own = { ...(first as Part), uri: job.uri };
    const extended: PlannedFile[] = [];
    for (const index of indexes) extended.push(await this.extend(index, own, added));
    return [...added, ...extended, own];
  }

  /** The new parts follow the file's own entry. One that an interrupted run has added is not added again. */
  private extend({ file, children, parts }: LocalIndex, own: NamedPart, added: NamedPart[]): Promise<PlannedFile> {
    if (file.readError) throw file.readError;
    const after = file.entries.findIndex(({ loc = '' }) => children.get(loc)?.uri === own.uri);
    const folder = new URL('.', (file.entries[after] as ListedEntry).loc).href;
    const additions = added
      .filter(({ uri }) => !parts.has(uri))
      .map(({ uri, lastmod }) => ({ loc: folder + encodeName(basename(uri)), lastmod }));
    const changeOf = (_: ParsedBlock, position: number): EntryChange =>
      position === after ? { lastmod: own.lastmod } : {};
    return revisedIndex(file.uri, { changeOf, additions, after }, this);
  }

  /** Whether `overwrite` lets a new part replace this file: never the one being split, or a part of an index outside `own`. */
  private async mayReplace(file: Uri, own: readonly string[]): Promise<boolean> {
    const { job, tracked, cache } = this;
    if (!job.overwrite || (await tracked.isSameFile(file, job.uri))) return false;
    return (await partsOfOtherIndexes(cache, own, [file], job.settings)).length === 0;
  }
}

function urlsIn(blocks: readonly ParsedBlock[]): Locs {
  return blocks.map(({ entry }) => entry?.loc?.url).filter((url) => url !== undefined);
}
