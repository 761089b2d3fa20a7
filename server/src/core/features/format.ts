/** Puts each element on a line of its own. Only the white space between markup is ever changed. */

import { replace, type Edit } from '../../base/edits';
import type { Span } from '../../base/span';
import type { SitemapDocument } from '../check/document';
import { parseBlock } from '../sitemap/parse-block';
import { scannerFor, USUAL_ENTRY_LENGTH } from '../sitemap/reader';
import type { Node, ParsedBlock } from '../sitemap/parsed-block';
import { BlockReader } from '../xml/block-reader';
import { piecesIn } from '../xml/content';
import { attributeOf, textIn, type Block, type XmlElement } from '../xml/nodes';
import { containerNames } from '../xml/scope';
import { FormatPatterns } from './format-patterns';
import type { Steps } from './steps';

const NOT_SPACE = /[^ \t\r\n]/;
const LINE_BREAK = /[\r\n]/;
const BLANK_LINE = /(?:\n|\r(?!\n))[ \t]*[\r\n]/;

export function canFormat({ root }: SitemapDocument): boolean {
  return root.node?.spec !== undefined && !root.isTemplate && !keepsSpace(root.node.element);
}

/** The edits that format the document, or its part in `range`. An entry with a broken tag is left as it is. */
export function* format(document: SitemapDocument, indent: string, range?: Span): Steps<Edit> {
  if (!canFormat(document)) return;
  const { text, root } = document;
  const { start, end } = range ?? { start: 0, end: text.length };
  // A gap goes with the markup after it, so the first selected line is indented and the next unselected one is not.
  const isSelected = (gap: Span): boolean => gap.end >= start && (gap.end < end || end === text.length);
  const formatter = new Formatter(indent, text.lineEnd);
  const patterns = range ? undefined : new FormatPatterns(text);
  const first = document.parsedBlockAt(start).block;
  const reader = new BlockReader(scannerFor('xml'), first.start, first.scope, USUAL_ENTRY_LENGTH);
  while (!reader.isDone && reader.offset <= end) {
    if (reader.needsText) reader.readFrom(text);
    const alike = patterns?.take(reader);
    const block = alike ? undefined : reader.next();
    if (!block || isInDoubt(block)) {
      yield alike ?? [];
      continue;
    }
    const parsed = parseBlock(block, root);
    const edits = formatter.editsFor(parsed);
    patterns?.learn(parsed, edits);
    yield edits.filter(isSelected);
  }
}

/** A bare `&` leaves the markup plain to see. Beside a comment or an instruction, the fault may be in where that ends. */
function isInDoubt({ damaged, faults, text, role }: Block): boolean {
  return damaged === true || (faults.length > 0 && (role !== 'child' || /<[?!](?!\[CDATA\[)/.test(text)));
}

function keepsSpace(element: XmlElement): boolean {
  return attributeOf(element, 'xml:space')?.value === 'preserve';
}

class Formatter {
  private edits: Edit[] = [];
  private readonly lineStarts: string[] = [];

  constructor(
    private readonly indent: string,
    private readonly lineEnd: string,
  ) {}

  editsFor(parsed: ParsedBlock): Edit[] {
    const { block } = parsed;
    const { element, endTag, doctype, start, end } = block;
    const depth = containerNames(block.scope).length;
    this.edits = [];
    if (element) {
      if (doctype) this.between(block, start, doctype.start, 0, 0);
      this.between(block, doctype?.end ?? start, element.start, depth, depth);
      if (block.role === 'child') this.inside(parsed, element, parsed.node, depth);
    } else {
      if (endTag) this.between(block, start, endTag.start, depth, depth - 1);
      if (block.role === 'tail') this.between(block, endTag?.end ?? start, end, 0, 0);
    }
    return this.edits;
  }

  private inside(parsed: ParsedBlock, element: XmlElement, node: Node | undefined, depth: number): void {
    if (element.children.length === 0 || element.hasText || keepsSpace(element)) return;
    // Markup inside a value, or in a feed's prose, may be text in which white space counts.
    if (node?.spec ? !node.spec.children : parsed.root.kind === 'feed') return;
    let offset = element.contentStart;
    for (const [index, child] of element.children.entries()) {
      this.between(parsed.block, offset, child.start, depth + 1, depth + 1);
      this.inside(parsed, child, node?.children[index], depth + 1);
      offset = child.end;
    }
    this.between(parsed.block, offset, element.contentEnd, depth + 1, depth);
  }

  /** Lays out a stretch without tags: its comments at `depth`, and what follows it at `nextDepth`. */
  private between(block: Block, start: number, end: number, depth: number, nextDepth: number): void {
    let offset = start;
    const stretch = textIn(block, start, end);
    for (const piece of stretch.includes('<') ? piecesIn(block, { start, end }) : []) {
      if (piece.type === 'text') continue;
      if (piece.type === 'cdata') return;
      if (piece.type !== 'comment' || !endsLine(block, offset, piece)) this.gap(block, offset, piece.start, depth);
      offset = piece.end;
    }
    this.gap(block, offset, end, nextDepth);
  }

  private gap(block: Block, start: number, end: number, depth: number): void {
    const old = textIn(block, start, end);
    const lineStart = (this.lineStarts[depth] ??= this.lineEnd + this.indent.repeat(depth));
    if (old === lineStart || start === 0 || NOT_SPACE.test(old)) return;
    const keepsBlankLine = end < block.end && BLANK_LINE.test(old);
    const wanted = keepsBlankLine ? this.lineEnd + lineStart : lineStart;
    if (wanted !== old) this.edits.push(replace({ start, end }, wanted));
  }
}

/** Whether the comment is the last thing on the line of what precedes it, and so is about that. */
function endsLine(block: Block, previousEnd: number, comment: Span): boolean {
  if (LINE_BREAK.test(textIn(block, previousEnd, comment.start))) return false;
  return /^[ \t]*(?:[\r\n]|$)/.test(textIn(block, comment.end, block.end));
}
