import { replace, type Edit } from '../../base/edits';
import type { Span } from '../../base/span';
import { decodeReferences, escapeAttribute, escapeText, hasUnresolvedReference, isSpace } from '../xml/characters';
import { ownPieces } from '../xml/content';
import { textIn, type Attribute, type Block, type XmlElement } from '../xml/nodes';
import { isComputed } from './template';
import type { Node, Value, ValueSyntax } from './parsed-block';
import { parseUrl } from './url';
import type { ValueSpec } from './vocabulary/spec';

/**
 * The trimmed value in a span of the block.
 * There is none where a template computes it or an unknown entity hides it.
 */
export function readValue(
  block: Block,
  span: Span,
  syntax: ValueSyntax,
  spec: ValueSpec,
  node?: Node,
  attribute?: Attribute,
): Value | undefined {
  let { start, end } = span;
  while (start < end && isSpace(block.text.charCodeAt(start - block.start))) start++;
  while (start < end && isSpace(block.text.charCodeAt(end - 1 - block.start))) end--;
  const raw = textIn(block, start, end);
  const isEscaped = syntax !== 'cdata' && syntax !== 'line' && raw.includes('&');
  if (isComputed(raw) || (isEscaped && syntax !== 'mixed' && hasUnresolvedReference(raw))) return undefined;
  const text = syntax === 'mixed' ? decodeMixed(raw) : isEscaped ? trimSpace(decodeReferences(raw)) : raw;
  const url = spec.type === 'url' ? parseUrl(text) : undefined;
  const fillsElement = start === node?.element.contentStart && end === node.element.contentEnd;
  return { spec, text, raw, start, end, syntax, fillsElement, elementSpec: node?.spec, node, attribute, url };
}

export function readElementValue(block: Block, node: Node, spec: ValueSpec): Value | undefined {
  const { element } = node;
  if (element.damaged || element.children.length > 0) return undefined;
  const content = { start: element.contentStart, end: element.contentEnd };
  const hasMarkup = block.text.indexOf('<', content.start - block.start) + block.start < content.end;
  if (element.selfClosing || !hasMarkup) return readValue(block, content, 'text', spec, node);
  const [span, syntax] = locateAmidMarkup(block, element);
  return readValue(block, span, syntax, spec, node);
}

function locateAmidMarkup(block: Block, element: XmlElement): [Span, ValueSyntax] {
  const pieces = [...ownPieces(block, element)].filter(
    ({ type, start, end }) => type === 'cdata' || (type === 'text' && trimSpace(textIn(block, start, end))),
  );
  const [first = { type: 'text', start: element.contentEnd, end: element.contentEnd }] = pieces;
  if (pieces.length > 1) return [{ start: first.start, end: pieces.at(-1)?.end ?? first.end }, 'mixed'];
  return first.type === 'cdata' ? [{ start: first.start + 9, end: first.end - 3 }, 'cdata'] : [first, 'text'];
}

const SECTIONS = /<!\[CDATA\[(.*?)\]\]>|(<!--.*?-->|<\?.*?\?>)|[^<]+/gs;

function decodeMixed(raw: string): string {
  const decode = (section: string, cdata?: string, comment?: string): string =>
    cdata ?? (comment ? '' : decodeReferences(section));
  return trimSpace(raw.replace(SECTIONS, decode));
}

/** Trims XML's white space alone: a no-break space is part of the value. */
function trimSpace(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (start < end && isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

/** The edit that gives the value this new text, escaped for where it stands. */
export function setValue(value: Value, text: string): Edit {
  switch (value.syntax) {
    case 'line':
      return replace(value, text);
    case 'attribute':
      return replace(value, escapeAttribute(text));
    case 'cdata':
      return replace(value, text.replaceAll(']]>', ']]]]><![CDATA[>'));
    case 'mixed': {
      const comments = [...value.raw.matchAll(SECTIONS)].map(([, , comment]) => comment ?? '');
      return replace(value, escapeText(text) + comments.join(''));
    }
    case 'text': {
      const element = value.raw === '' ? value.node?.element : undefined;
      return element?.selfClosing
        ? replace({ start: element.end - 2, end: element.end }, `>${escapeText(text)}</${element.name}>`)
        : replace(value, escapeText(text));
    }
  }
}

/** Where to show a problem with the whole value. An empty one shows on its element or attribute. */
export function shownSpan(value: Value): Span {
  return value.start < value.end ? value : (value.attribute ?? value.node?.element ?? value);
}

/** Where the characters from `from` to `to` of the decoded text are written. */
export function spanInValue(value: Value, from: number, to: number): Span {
  const { raw, text, start } = value;
  if (raw === text) return { start: start + from, end: start + to };
  if (value.syntax === 'mixed') return value;
  const written = (index: number): number => {
    let extra = 0;
    for (const match of raw.matchAll(/&[#\w]+;/g)) {
      if (match.index - extra >= index) break;
      extra += match[0].length - decodeReferences(match[0]).length;
    }
    return Math.min(start + index + extra, value.end);
  };
  return { start: written(from), end: written(to) };
}
