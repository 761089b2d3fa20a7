import type { Span } from '../../base/span';
import { textIn, type Block, type XmlElement } from './nodes';

export interface Piece extends Span {
  readonly type: 'text' | 'cdata' | 'comment' | 'instruction';
}

const MARKUP = /(<!--.*?(?:-->|$))|(<!\[CDATA\[.*?(?:\]\]>|$))|<\?.*?(?:\?>|$)/gs;

/** What a stretch without tags consists of. The scanner keeps none of this, as a clean entry needs none. */
export function* piecesIn(block: Block, { start, end }: Span): Generator<Piece> {
  let offset = start;
  for (const { 0: markup, 1: comment, 2: cdata, index } of textIn(block, start, end).matchAll(MARKUP)) {
    if (start + index > offset) yield { type: 'text', start: offset, end: start + index };
    offset = start + index + markup.length;
    yield { type: comment ? 'comment' : cdata ? 'cdata' : 'instruction', start: start + index, end: offset };
  }
  if (offset < end) yield { type: 'text', start: offset, end };
}

/** The element's own content: everything between its tags but its children. */
export function* ownPieces(block: Block, element: XmlElement): Generator<Piece> {
  let start = element.contentStart;
  for (const child of element.children) {
    yield* piecesIn(block, { start, end: child.start });
    start = child.end;
  }
  yield* piecesIn(block, { start, end: element.contentEnd });
}
