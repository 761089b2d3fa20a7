/** What stands at the cursor, also in half-typed text. Only the block that holds it is read. */

import type { Span } from '../../base/span';
import type { SitemapDocument } from '../check/document';
import { isComputed } from '../sitemap/template';
import type { Node, ParsedBlock } from '../sitemap/parsed-block';
import { RSS_CHANNEL } from '../sitemap/vocabulary/feeds';
import { piecesIn } from '../xml/content';
import { textIn, type XmlElement } from '../xml/nodes';

export interface Caret {
  readonly document: SitemapDocument;
  readonly offset: number;
  /** The parsed block of the character before the cursor. */
  readonly parsed: ParsedBlock;
  /** The text on either side, within the line and with template tags masked. */
  readonly before: string;
  readonly after: string;
  /** The tag that the cursor is in, from its `<` up to the cursor. */
  readonly tag: (Span & { readonly text: string }) | undefined;
}

/** How much text is read on each side of the cursor: more than any name or value that we complete. */
const REACH = 300;
const OPEN_TAG = /^<(?!\s)(?:[^>"']|"[^">]*(?:"|$)|'[^'>]*(?:'|$))*$/;
const MAX_TAG_LENGTH = 8192;

/** `undefined` inside a comment, CDATA, an instruction or a template tag. */
export function caretAt(document: SitemapDocument, offset: number): Caret | undefined {
  const parsed = document.parsedBlockAt(Math.max(offset - 1, 0));
  const { block } = parsed;
  if (offset > block.end) return undefined;
  const piece = [...piecesIn(block, block)].find(({ start, end }) => start < offset && offset <= end);
  if (piece && piece.type !== 'text' && (offset < piece.end || textIn(block, offset - 1, offset) !== '>')) {
    return undefined;
  }

  const lead = piece?.type === 'text' ? textIn(block, piece.start, offset) : '';
  const before =
    lead
      .slice(-REACH)
      .split(/[\r\n]/)
      .at(-1) ?? '';
  const following = textIn(block, offset, offset + REACH) + document.text.slice(block.end, offset + REACH);
  const [after = ''] = following.split(/[\r\n]/, 1);
  if (isComputed(before.slice(-1)) && isComputed(after.charAt(0))) return undefined;

  const text = lead.slice(Math.max(lead.lastIndexOf('<'), 0));
  const isInTag = text.length < MAX_TAG_LENGTH && OPEN_TAG.test(text);
  const tag = isInTag ? { start: offset - text.length, end: offset, text } : undefined;
  return { document, offset, parsed, before, after, tag };
}

export function lacksEndTag({ selfClosing, contentEnd, end }: XmlElement): boolean {
  return !selfClosing && contentEnd === end;
}

/** The elements of the block whose start tag begins at or before `offset` and that may reach it, outermost first. */
export function elementsToward({ block }: ParsedBlock, offset: number): XmlElement[] {
  const path: XmlElement[] = [];
  let element = block.element && block.element.start <= offset ? block.element : undefined;
  for (; element; element = element.children.findLast(({ start }) => start <= offset)) path.push(element);
  return path;
}

export function nodeOf(parsed: ParsedBlock, element: XmlElement): Node | undefined {
  return parsed.block.role === 'head' ? parsed.node : parsed.nodes.find((node) => node.element === element);
}

/** The innermost element whose content holds `offset`; `undefined` outside the root and in unknown markup. */
export function parentAt(parsed: ParsedBlock, offset: number): Node | undefined {
  const { block, root } = parsed;
  if (block.role === 'head') return block.next && offset === block.end && !block.next.isEmpty ? root.node : undefined;
  if (block.scope.isEmpty || (block.endTag && offset > block.endTag.start)) return undefined;

  const holds = (element: XmlElement): boolean => {
    if (element.selfClosing || offset < element.contentStart) return false;
    if (!lacksEndTag(element)) return offset <= element.contentEnd;
    if (textIn(block, element.contentStart - 1, element.contentStart) !== '>') return false;
    // An unclosed value ends with its line.
    return !nodeOf(parsed, element)?.spec?.value || !/[\r\n]/.test(textIn(block, element.contentStart, offset));
  };
  const path = elementsToward(parsed, offset - 1);
  const ended = path.findIndex((element) => !lacksEndTag(element) && !holds(element));
  const element = (ended < 0 ? path : path.slice(0, ended)).findLast(holds);
  if (element) return nodeOf(parsed, element);
  return root.node && block.scope.outer?.outer ? { ...root.node, spec: RSS_CHANNEL } : root.node;
}
