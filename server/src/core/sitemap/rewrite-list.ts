/** Rewrites a sitemap or an index as it streams by, in constant memory. What is not changed stays byte for byte. */

import { applyEdits } from '../../base/edits';
import type { Source } from '../../base/span';
import { lineEndIn } from '../../base/strings';
import { entryEdits, GONE, type EntryChange } from './entry-edits';
import { markupFactsOf } from './facts';
import type { ListPiece } from './list-piece';
import type * as Writing from './new-entry';
import type { ParsedBlock } from './parsed-block';

export interface ListRewrite {
  /** Asked of each entry in turn. `position` is its place among the entries. */
  readonly changeOf?: (parsed: ParsedBlock, position: number) => EntryChange | undefined;
  readonly additions?: Writing.NewEntries;
  /** The position of the entry that the additions follow. By default they follow the last that stays. */
  readonly after?: number;
}

/** Blocks as they are. */
export function piecesOf(blocks: readonly ParsedBlock[]): ListPiece[] {
  return blocks.map((parsed) => pieceOf(parsed, parsed.block.text));
}

export async function* rewriteList(
  batches: AsyncIterable<readonly ParsedBlock[]>,
  { changeOf, additions = [], after }: ListRewrite = {},
): AsyncGenerator<ListPiece[]> {
  const appender = additions.length > 0 ? new Appender(additions, await import('./new-entry')) : undefined;
  const rewriter = new Rewriter(changeOf);
  /** What follows the latest entry is held back, as the additions may have to come before it. */
  let held: ListPiece[] = [];
  let pieces: ListPiece[] = [];
  const take = (next: ParsedBlock | undefined): void => {
    const parsed = rewriter.current;
    const piece = rewriter.advance(next);
    if (!parsed || !piece) return;
    const noted = appender ? appender.note(parsed, piece) : piece;
    if (appender && noted.role === 'other') return void held.push(noted);
    if (held.length > 0) [pieces, held] = [pieces.concat(held), []];
    pieces.push(noted);
    if (appender && parsed.entry && rewriter.position - 1 === after) pieces = pieces.concat(...appender.pieces());
  };

  for await (const blocks of batches) {
    for (const parsed of blocks) take(parsed);
    yield pieces;
    pieces = [];
  }
  take(undefined);
  yield pieces;
  if (appender?.comesLast) yield held.splice(0);
  if (appender && after === undefined) yield* appender.pieces();
  yield held;
}

/** Works one block behind the reader, because removing an entry's line takes the line end, which starts the next block. */
class Rewriter implements Source {
  current: ParsedBlock | undefined;
  /** How many entries have been rewritten. */
  position = 0;
  private previous: ParsedBlock | undefined;
  private next: ParsedBlock | undefined;
  /** The text before this offset has been given or removed. */
  private offset = 0;

  constructor(private readonly changeOf: ListRewrite['changeOf']) {}

  /** Gives the current block's new text, and makes `next` the current one. */
  advance(next: ParsedBlock | undefined): ListPiece | undefined {
    this.next = next;
    const piece = this.current && this.rewrite(this.current);
    this.previous = this.current;
    this.current = next;
    return piece;
  }

  /** The text of the current block and its two neighbours. */
  slice(start: number, end: number): string {
    return (
      textBetween(this.previous, start, end) +
      textBetween(this.current, start, end) +
      textBetween(this.next, start, end)
    );
  }

  private rewrite(parsed: ParsedBlock): ListPiece {
    const { block, entry } = parsed;
    const change = entry && this.changeOf?.(parsed, this.position);
    let text = '';
    if (change) {
      for (const edit of entryEdits(this, parsed, change)) {
        text += textBetween(parsed, this.offset, edit.start) + edit.text;
        this.offset = edit.end;
      }
    }
    text += textBetween(parsed, this.offset, block.end);
    if (entry) this.position++;
    return pieceOf(parsed, text, change);
  }
}

function pieceOf(parsed: ParsedBlock, text: string, change?: EntryChange): ListPiece {
  const { block, entry } = parsed;
  if (block.role === 'head') return { role: 'head', text, rootName: block.element?.name };
  if (!entry || change?.loc === GONE) return { role: 'other', text };
  return {
    role: 'entry',
    text,
    loc: change?.loc ?? entry.loc?.text,
    lastmod: change?.lastmod ?? entry.lastmod?.text,
    hasNews: markupFactsOf(parsed).hasNews,
  };
}

/** Learns from a list how its entries are written, and then writes the additions in that way. */
class Appender {
  private prefixes: Writing.EntryLook['prefixes'] = {};
  private lineEnd: string | undefined;
  /** The latest entry or, while there is none, the first block. */
  private model: ParsedBlock | undefined;
  private hasEntries = false;

  constructor(
    private readonly additions: Writing.NewEntries,
    private readonly writing: typeof Writing,
  ) {}

  /** In a text sitemap of which no line stays, the byte order mark has to stay first. */
  get comesLast(): boolean {
    return !this.hasEntries && !this.model?.root.node;
  }

  /** Gives the piece as it has to be for entries to follow. */
  note(parsed: ParsedBlock, piece: ListPiece): ListPiece {
    const { block, entry } = parsed;
    this.lineEnd ??= lineEndIn(block.text);
    this.hasEntries ||= piece.role === 'entry';
    if (entry || !this.model) this.model = parsed;
    if (block.role === 'head') {
      const { edits, prefixes } = this.writing.prepareRoot(block.text, block.element, this.additions);
      this.prefixes = prefixes;
      return { ...piece, text: applyEdits(piece.text, edits) };
    }
    const isFollowed = piece.role === 'entry' || (!entry && this.comesLast);
    return isFollowed && this.writing.lacksLineEnd(parsed)
      ? { ...piece, text: piece.text + (this.lineEnd ?? '\n') }
      : piece;
  }

  *pieces(): Generator<ListPiece[]> {
    const { writing, lineEnd = '\n' } = this;
    const model = this.model as ParsedBlock;
    const source = { slice: (start: number, end: number): string => textBetween(model, start, end) };
    yield* writing.entryPieces(this.additions, writing.writerLike(source, model, this.prefixes, lineEnd));
    const root = model.root.node?.element;
    if (root?.selfClosing) yield [{ role: 'other', text: `${lineEnd}</${root.name}>` }];
  }
}

/** As much of the text between two document offsets as lies in the block. */
function textBetween(parsed: ParsedBlock | undefined, start: number, end: number): string {
  if (!parsed) return '';
  const { block } = parsed;
  return block.text.slice(Math.max(start - block.start, 0), Math.max(end - block.start, 0));
}
