/** Keeps start and end tags in pairs while they are typed. */

import { touches, type Span } from '../../base/span';
import type { SitemapDocument } from '../check/document';
import { isComputed } from '../sitemap/template';
import { nameSpan, textIn, type XmlElement } from '../xml/nodes';
import { caretAt, elementsToward, lacksEndTag } from './caret';

export function endNameSpan({ endNameStart, name }: XmlElement): Span | undefined {
  return endNameStart === undefined ? undefined : { start: endNameStart, end: endNameStart + name.length };
}

/** The end tag to add for the start tag that ends at `offset`, if it has none and no content yet. */
export function missingEndTag(document: SitemapDocument, offset: number): string | undefined {
  const caret = document.root.head && caretAt(document, offset);
  if (!caret?.before.endsWith('>') || !/^\s*(?:<|$)/.test(caret.after)) return undefined;
  const { parsed } = caret;
  const element = elementsToward(parsed, offset - 1).at(-1);
  if (element?.contentStart !== offset || !lacksEndTag(element) || isComputed(element.name)) return undefined;
  // A container's block holds its start tag alone.
  const isClosed = parsed.block.role !== 'child' && document.parsedBlockAt(Infinity).block.endTag !== undefined;
  return isClosed ? undefined : `</${element.name}>`;
}

/** The name in the start tag and in the end tag, when the cursor is on either. */
export function tagPairAt(document: SitemapDocument, offset: number): [Span, Span] | undefined {
  const parsed = document.parsedBlockAt(offset);
  const pairs = parsed.block.role === 'child' ? elementsToward(parsed, offset).map(namesOf) : [rootNames(document)];
  return pairs.find((pair) => pair?.some((name) => touches(name, offset)));
}

function namesOf(element: XmlElement): [Span, Span] | undefined {
  const endName = endNameSpan(element);
  return endName && [nameSpan(element), endName];
}

function rootNames(document: SitemapDocument): [Span, Span] | undefined {
  const root = document.root.node?.element;
  const { block } = document.parsedBlockAt(Infinity);
  if (!root || !block.endTag || textIn(block, block.endTag.start, block.endTag.end) !== `</${root.name}>`) return;
  return namesOf({ ...root, endNameStart: block.endTag.start + 2 });
}
