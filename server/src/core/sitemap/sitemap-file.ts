/** The one reader of sitemap files, in any form. Every command gets the same verdict on a file from it. */
import { ErrorInFile, UserError } from '../../base/errors';
import { LineCounter } from '../../base/lines';
import { byteLength } from '../../base/strings';
import type { Task } from '../../base/task';
import { pathOf, type Uri } from '../../base/uri';
import { count, formatNumber, quote } from '../../base/words';
import { concatLazily, itemsOf, toArray, type LazyList } from '../text/lazy-list';
import { EncodingError, readLossily, readText, type Content } from '../workspace/text-file';
import { piecesInTurns } from '../workspace/turns';
import type { Workspace } from '../workspace/workspace';
import { markupFactsOf } from './facts';
import { listedEntries, type ListedEntry } from './listed-entry';
import { streamBlocks } from './reader';
import type { Kind, ParsedBlock, Value } from './parsed-block';

/** Ten times the protocol's limit, for a file that is held in memory. */
export const MAX_LOADED_BYTES = 500 * 2 ** 20;

export interface SitemapFile {
  readonly uri: Uri;
  readonly kind: Kind;
  /** Before compression. */
  readonly bytes: number;
  readonly isBlank: boolean;
  /** Every entry has an image, a video or Baidu's `<data>`. */
  readonly hasExtrasThroughout: boolean;
  /** How many entries are news articles. */
  readonly newsCount: number;
  /** As far as they can be read. */
  readonly entries: readonly ListedEntry[];
  /** The same, as objects that are not kept: those of a million entries would take 50 MB. */
  readonly lazyEntries: LazyList<ListedEntry>;
  /** Why its entries can be neither relied on nor rewritten, if so. */
  readonly readError: UserError | undefined;
}

/** Refuses only a file whose bytes cannot be had. */
export async function readSitemap(workspace: Workspace, uri: Uri, signal?: AbortSignal): Promise<SitemapFile> {
  const read = (pieces: Content, knownError?: UserError): Promise<SitemapFile> =>
    sitemapFrom(piecesInTurns(pieces, signal), uri, workspace, knownError);
  try {
    return await read(readText(workspace, uri, MAX_LOADED_BYTES));
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    return read(readLossily(workspace, uri), error);
  }
}

/** With a `knownError` no other is looked for: finding a syntax error's line would fail on bytes that are not UTF-8. */
async function sitemapFrom(
  pieces: AsyncIterable<string>,
  uri: Uri,
  workspace: Workspace,
  knownError: UserError | undefined,
): Promise<SitemapFile> {
  const lines = new LineCounter();
  const batches: LazyList<ListedEntry>[] = [];
  const traits = { bytes: 0, isBlank: true, hasExtrasThroughout: true, newsCount: 0 };
  let kind: Kind = 'unknown';
  let readError = knownError;
  async function* counted(): AsyncGenerator<string> {
    for await (const piece of pieces) {
      lines.add(piece);
      traits.bytes += byteLength(piece);
      traits.isBlank &&= !piece.trim();
      yield piece;
    }
  }

  for await (const blocks of streamBlocks(uri, counted())) {
    for (const parsed of blocks) {
      kind = parsed.root.isTemplate ? 'template' : parsed.root.kind;
      if (!readError && mayHaveReadError(parsed)) readError = await readErrorIn(parsed, uri, workspace);
      if (!parsed.entry) continue;
      traits.hasExtrasThroughout &&= hasExtras(parsed);
      if (markupFactsOf(parsed).hasNews) traits.newsCount++;
    }
    if (kind === 'unknown') break;
    batches.push(listedEntries(uri, blocks, lines));
  }
  const lazyEntries = concatLazily(batches);
  traits.hasExtrasThroughout &&= lazyEntries.length > 0;
  const isProse = kind === 'text' && lazyEntries.length > 0 && !hasUrl(lazyEntries);
  if (isProse) readError ??= new UserError(`${pathOf(uri)} is not a sitemap: no line is a full URL.`);
  return withEntries({ ...traits, uri, kind, readError }, lazyEntries);
}

function withEntries(
  file: Omit<SitemapFile, 'entries' | 'lazyEntries'>,
  lazyEntries: LazyList<ListedEntry>,
): SitemapFile {
  let entries: ListedEntry[] | undefined;
  return {
    ...file,
    lazyEntries,
    get entries() {
      return (entries ??= toArray(lazyEntries));
    },
  };
}

function hasUrl(entries: LazyList<ListedEntry>): boolean {
  for (const { key } of itemsOf(entries)) if (key) return true;
  return false;
}

/** The parsed blocks in batches and in constant memory, for work that carries entries over. It stops at the first error. */
export async function* readSitemapBlocks(
  workspace: Workspace,
  uri: Uri,
  task: Task,
): AsyncGenerator<ParsedBlock[], void> {
  let entryCount = 0;
  for await (const blocks of streamBlocks(uri, readText(workspace, uri))) {
    task.signal.throwIfAborted();
    for (const parsed of blocks) {
      const readError = mayHaveReadError(parsed) && (await readErrorIn(parsed, uri, workspace));
      if (readError) throw readError;
      if (parsed.entry) entryCount++;
    }
    task.report(`Read ${count(entryCount, 'entry', 'entries')}`);
    yield blocks;
  }
}

/** By a file's first parsed block. */
export function notASitemap({ root, block }: ParsedBlock, uri: Uri): UserError | undefined {
  if (root.isTemplate) return templateError(uri);
  if (root.kind === 'robots') return new UserError(`${pathOf(uri)} is a robots.txt, not a sitemap.`);
  if (root.kind !== 'unknown' || block.role === 'refused') return undefined;
  const cause = block.element ? `its root element is <${block.element.name}>` : 'it has no root element';
  return new UserError(`${pathOf(uri)} is not a sitemap: ${cause}.`);
}

export function templateError(uri: Uri): UserError {
  return new UserError(
    `${pathOf(uri)} is a template, which is never rewritten. Use the sitemap that is built from it.`,
  );
}

/** An error that starts with "PATH, line N". It reads the file again, so that a sound file never pays for counting lines. */
export async function errorAt(uri: Uri, offset: number, fault: string, workspace: Workspace): Promise<ErrorInFile> {
  const lines = new LineCounter();
  for await (const piece of readText(workspace, uri)) {
    lines.add(piece);
    if (lines.length > offset) break;
    // Lets go of the lines that are passed.
    lines.positionAt(lines.length - 1);
  }
  const line = lines.positionAt(offset).line + 1;
  return new ErrorInFile(`${pathOf(uri)}, line ${formatNumber(line)}: ${fault}`, { uri, line });
}

function hasExtras({ values, block }: ParsedBlock): boolean {
  return values.some(isOfMedia) || block.text.includes('<data>');
}

function isOfMedia({ elementSpec }: Value): boolean {
  return elementSpec?.family === 'image' || elementSpec?.family === 'video';
}

function mayHaveReadError({ block }: ParsedBlock): boolean {
  return block.start === 0 || block.faults.length > 0;
}

async function readErrorIn(parsed: ParsedBlock, uri: Uri, workspace: Workspace): Promise<UserError | undefined> {
  const { declaration, faults } = parsed.block;
  const foreign = notASitemap(parsed, uri);
  if (foreign) return foreign;

  const declared = declaration?.encoding?.name ?? 'utf-8';
  if (!/^(utf[-_]?8|(us-)?ascii)$/i.test(declared)) {
    const advice = 'Convert it first: converting a file onto itself makes it UTF-8.';
    return new EncodingError(uri, { message: `is not UTF-8, as it declares ${quote(declared)}. ${advice}` });
  }

  const [fault] = faults;
  if (!fault) return undefined;
  const mayBeFixed = fault.repair?.safe === true || fault.entity !== undefined || fault.prefix !== undefined;
  const error = await errorAt(uri, fault.start, fault.message, workspace);
  return mayBeFixed ? new UserError(error.message, 'fix', pathOf(uri)) : error;
}
