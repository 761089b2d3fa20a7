/** A bulk edit of a sitemap, or of an index and its parts. The files stream by one at a time, so any number fit. */
import { editedPieces } from '../../../base/edits';
import { UserError } from '../../../base/errors';
import { remember } from '../../../base/memo';
import { dirname, pathOf, type Uri } from '../../../base/uri';
import { EntryEditor } from '../../features/edit/entry-editor';
import { byUrl, sortableEntriesIn, sortingEdits, type SortableEntry } from '../../features/edit/sort';
import { indexAt, partsOfOtherIndexes, requireParts, type LocalIndex } from '../../site/indexes';
import { SiteCache } from '../../site/site-cache';
import { GONE, type EntryChange } from '../../sitemap/entry-edits';
import type { ListPiece, ListStream } from '../../sitemap/list-piece';
import { ListTexts } from '../../sitemap/list-texts';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import { streamBlocks } from '../../sitemap/reader';
import { rewriteList } from '../../sitemap/rewrite-list';
import { readSitemapBlocks } from '../../sitemap/sitemap-file';
import { TextBuffer } from '../../text/text-buffer';
import { collect, type Content } from '../../workspace/text-file';
import { piecesInTurns } from '../../workspace/turns';
import type { CommandContext } from '../context';
import type { CommandPlan, PlannedFile } from '../plan';
import { readPageBlocks } from '../reading';
import { strayUrlIn, strayUrlError } from '../restructure/stray-urls';
import { settingsFor } from '../settings';
import { refuseStrayWrites } from '../stray-writes';
import { TrackedFiles } from '../tracked-files';
import { readEditRequest, type EditRequest, type PickedEntries } from './request';
import { openSelector, type EntryTest } from './selector';
import { movedSiteFiles } from './site-files';
import { summariseEdit, type EditSummary } from './summary';

export async function planEdit(
  uri: Uri,
  given: CommandContext,
  picked?: PickedEntries,
): Promise<CommandPlan<EditSummary>> {
  const tracked = new TrackedFiles(given.workspace);
  const context = { ...given, workspace: tracked.workspace };
  const request = readEditRequest(context, picked);
  const settings = await settingsFor(dirname(uri), context);
  const cache = new SiteCache(given.workspace, given.task);
  await tracked.exists(uri);
  const parts = await requireParts(cache, uri, settings);

  const files = [...(await distinctFiles(parts ?? [uri], tracked))];
  const edit = new BulkEdit(request, context);
  const selector = await openSelector(uri, request, picked, { ...context, cache, settings });
  if (picked !== undefined || request.dropDuplicates === true || request.globs.length + request.rules.length > 0) {
    for (const file of files) await edit.chooseDrops(file, await selector.testFor(file));
    if (edit.emptied.size > 0 && edit.editor.counts.kept === 0) {
      throw new UserError(`This would leave no entry in ${pathOf(uri)}, so nothing was changed.`);
    }
  }
  const { emptied, texts, writes } = edit;
  for (const file of files) if (!emptied.has(file)) await edit.rewrite(file);
  request.strip?.refuseUnknownNames();
  // The index is written last, so that after a kill it still leads to every part, and the same command finishes the job.
  const index = await indexAt(cache, uri, settings);
  if (index) await edit.rewriteIndex(index);

  const shared = await partsOfOtherIndexes(cache, [uri], emptied, settings);
  const removals = [...emptied].filter((part) => !shared.includes(part));
  const { from, move, wholeSite } = request;
  const siteFiles = from && move ? await movedSiteFiles(uri, from, move, { ...context, cache, settings }) : [];
  const following = wholeSite ? siteFiles : [];
  const plan = { writes: [...writes, ...following], removals, seen: tracked.seen, close: () => texts.close() };
  await refuseStrayWrites(plan, [uri, dirname(uri), ...following.map((file) => dirname(file.uri))], context);
  const counts = { ...edit.editor.counts, sortedFiles: edit.sortedFiles };
  const outcome = { counts, request, plan: { ...plan, writes }, shared, siteFiles, notes: selector.notes() };
  return { ...plan, summarise: (isDryRun) => summariseEdit(uri, outcome, isDryRun, context) };
}

/** Through a link, two parts may be one file, whose entries are no duplicates of themselves. */
async function distinctFiles(files: readonly Uri[], { workspace }: TrackedFiles): Promise<Iterable<Uri>> {
  const byRealUri = new Map<Uri, Uri>();
  for (const file of files) remember(byRealUri, await workspace.realUri(file), () => file);
  return byRealUri.values();
}

class BulkEdit {
  readonly editor: EntryEditor;
  readonly texts: ListTexts;
  readonly writes: PlannedFile[] = [];
  readonly emptied = new Set<Uri>();
  sortedFiles = 0;
  /** For each file, the offsets of the entries that go. */
  private readonly drops = new Map<Uri, ReadonlySet<number>>();

  constructor(
    private readonly request: EditRequest,
    private readonly context: CommandContext,
  ) {
    this.editor = new EntryEditor(request);
    this.texts = new ListTexts(context.task.signal);
  }

  /** A pass of its own over every file, as an `hreflang` link may lead to an entry that is dropped further on. */
  async chooseDrops(uri: Uri, isUnwanted: EntryTest): Promise<void> {
    const { editor } = this;
    const drops = new Set<number>();
    const choose = editor.dropChooser(drops, isUnwanted);
    const keptBefore = editor.counts.kept;
    for await (const blocks of this.blocksOf(uri)) blocks.forEach(choose);
    this.drops.set(uri, drops);
    if (drops.size === 0 || editor.counts.kept > keptBefore) return;
    this.emptied.add(uri);
    // A part that is left empty is deleted, and a URL that is in no entry would be lost with it.
    for await (const blocks of this.blocksOf(uri)) {
      const stray = blocks.map(strayUrlIn).find((each) => each !== undefined);
      if (stray) throw await strayUrlError(uri, stray, this.context.workspace);
    }
  }

  async rewrite(uri: Uri): Promise<void> {
    const { editor, request } = this;
    const drops = this.drops.get(uri) ?? new Set<number>();
    // A move can make duplicates. They are counted here, unless `chooseDrops` has read the files already.
    let count = request.move && !this.drops.has(uri) ? editor.dropChooser(new Set()) : undefined;
    const changeOf = (parsed: ParsedBlock): EntryChange => {
      count?.(parsed);
      return editor.changeOf(parsed, drops);
    };
    const changeCount = (): number => editor.counts.moved + editor.counts.unlinked + editor.counts.stripped;
    const before = changeCount();
    const file = await this.read(uri, () => rewriteList(this.blocksOf(uri), { changeOf }));
    count = undefined;
    const isUnsorted = request.sort === true && !file.isSorted;
    if (isUnsorted) {
      this.sortedFiles++;
      this.writes.push({ ...file, content: () => sortedText(uri, file.content()) });
    } else if (drops.size > 0 || changeCount() > before) this.writes.push(file);
  }

  /** An index follows a move, and no longer lists the parts that are left empty. */
  async rewriteIndex({ file: { uri }, children }: LocalIndex): Promise<void> {
    const { workspace, task } = this.context;
    let isChanged = false as boolean;
    const changeOf = ({ entry }: ParsedBlock): EntryChange => {
      const { text = '', url } = entry?.loc ?? {};
      const part = children.get(text)?.uri;
      const loc = part && this.emptied.has(part) ? GONE : url && this.request.move?.(text, url);
      isChanged ||= loc !== undefined;
      return { loc };
    };
    const file = await this.read(uri, () => rewriteList(readSitemapBlocks(workspace, uri, task), { changeOf }));
    if (isChanged) this.writes.push(file);
  }

  private async read(uri: Uri, pieces: () => ListStream): Promise<PlannedFile & { readonly isSorted: boolean }> {
    let entryCount = 0;
    let isSorted = true;
    let previous: ListPiece | undefined;
    const text = await this.texts.read({ pieces }, (piece) => {
      if (piece.role !== 'entry') return;
      entryCount++;
      isSorted &&= byUrl(previous ?? piece, piece) <= 0;
      previous = piece;
    });
    return { uri, entryCount, isSorted, content: () => text.slice() };
  }

  /** The reader refuses a file with any syntax error, since the extent of its entries would be a guess. */
  private async *blocksOf(uri: Uri): AsyncGenerator<ParsedBlock[]> {
    const { workspace, task } = this.context;
    for await (const blocks of readPageBlocks(workspace, uri, task)) {
      if (blocks[0]?.root.kind === 'feed') {
        throw new UserError(
          `${pathOf(uri)} is a feed, which is never rewritten. Convert it first.`,
          'convert',
          pathOf(uri),
        );
      }
      yield blocks;
    }
  }
}

/** Sorting alone needs the whole file at hand. */
async function* sortedText(uri: Uri, content: Content): AsyncGenerator<string> {
  const text = new TextBuffer(await collect(content));
  const entries: SortableEntry[] = [];
  for await (const blocks of streamBlocks(uri, piecesInTurns(text.pieces())))
    entries.push(...sortableEntriesIn(blocks));
  yield [...editedPieces(text, { start: 0, end: text.length }, sortingEdits(text, entries))].join('');
}
