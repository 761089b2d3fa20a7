import type { Span } from '../../base/span';
import type { SitemapDocument } from '../check/document';
import { piecesIn } from '../xml/content';
import { textIn, type Block, type XmlElement } from '../xml/nodes';
import { firstBlocks, MAX_RESULTS } from './outline';
import { atMost, type Steps } from './steps';

/** A range of lines that can be folded, both ends included. */
export interface Fold {
  readonly startLine: number;
  readonly endLine: number;
  readonly kind?: 'comment' | 'region';
}

/** An editor stops looking for `#region` comments itself once a language server folds. */
const REGION_MARKER = /^<!--\s*#(end)?region\b/;

/** Each element, comment and marked region of several lines. An end tag stays in sight. */
export function folds(document: SitemapDocument): Steps<Fold> {
  return atMost(MAX_RESULTS, foldsByBlock(document));
}

function* foldsByBlock(document: SitemapDocument): Steps<Fold> {
  const lineOf = (offset: number): number => document.text.positionAt(offset).line;
  /** Where the open containers and the open regions start. */
  const containers: number[] = [];
  const regions: number[] = [];
  let found: Fold[] = [];

  const add = ({ start, end }: Span, kind?: Fold['kind']): void => {
    const [startLine, endLine] = [lineOf(start), lineOf(end) - (kind ? 0 : 1)];
    if (endLine > startLine) found.push({ startLine, endLine, kind });
  };
  const addTree = (element: XmlElement): void => {
    add(element);
    element.children.forEach(addTree);
  };
  const addComment = (block: Block, { start, end }: Span): void => {
    const marker = REGION_MARKER.exec(textIn(block, start, end));
    if (!marker) add({ start, end }, 'comment');
    else if (marker[1]) add({ start: regions.pop() ?? end, end }, 'region');
    else regions.push(start);
  };

  for (const { block } of firstBlocks(document)) {
    const { element, endTag } = block;
    if (element && block.role === 'child') addTree(element);
    else if (element) containers.push(element.start);
    if (endTag) add({ start: containers.pop() ?? endTag.end, end: endTag.end });
    if (block.text.includes('<!--')) {
      for (const piece of piecesIn(block, block)) if (piece.type === 'comment') addComment(block, piece);
    }
    yield found;
    found = [];
  }
}
