/** The regular expression that matches any entry with the markup of a given one. */
import type { Span } from '../../base/span';
import { textIn, type Block, type XmlElement } from '../xml/nodes';
import type { ParsedBlock, Value } from './parsed-block';
import { MASK } from './template';
import { readElementValue } from './value';
import { TEXT_VALUE } from './vocabulary/spec';

/** A stretch of an entry that may differ in the next: a value, the text of an element that we ignore, or a comment. */
export interface Slot extends Span {
  /** It matches only text that is well-formed in this place. */
  readonly source: string;
  readonly mayHaveReferences: boolean;
}

/** How far past an entry its regular expression looks. */
export const LOOKAHEAD_LENGTH = 512;

const ILLEGAL = String.raw`\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff${MASK}`;
const HEX = String.raw`[\dA-Fa-f]`;
/** The predefined entities, and most references to a character that is legal and no white space. */
export const REFERENCE = String.raw`&(?:amp|lt|gt|quot|apos|#0?(?:3[3-9]|[4-9]\d|[1-9]\d{2,3}|[1-4]\d{4}|1\d{5})|#x(?:2[1-9A-Fa-f]|[3-9A-Fa-f]${HEX}|[1-9A-Ca-c]${HEX}{2,3}|1${HEX}{4}));`;
const LONE_BRACKET = String.raw`\](?!\]>)`;
const WORD = String.raw`[\w:.+-]+`;
const TEXT = trimmed(String.raw`<&\]`, `${REFERENCE}|${LONE_BRACKET}`);
const CDATA = trimmed(String.raw`\]`, LONE_BRACKET);
/** A link to an app is not ours to check, so it is not the markup of a link to a page. */
const ATTRIBUTE = String.raw`(?!\w+-app:)${trimmed(String.raw`<&"'\t\r\n`, REFERENCE)}`;
const COMMENT = String.raw`(?:[^\r\n${ILLEGAL}-]|-(?!-)){0,400}`;
const SECTIONS = new RegExp(String.raw`<!--(${COMMENT})-->|<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>`, 'gs');

/** A comment that ends an entry's line is part of its block, so what follows on the line decides where the block ends. */
const BEFORE_LINE_END = String.raw`(?=[ \t]{0,40}[\r\n])`;
const NO_TRAILING_COMMENT = String.raw`(?=[ \t]{0,62}(?:[\r\n]|<[^!]|<!--${COMMENT}--><))`;

/** In document order. */
export function slotsIn({ block, nodes, values }: ParsedBlock): Slot[] {
  const known = new Set(nodes.flatMap(({ spec, element }) => (spec?.value || spec?.children ? element : [])));
  const ignored = elementsIn(block.element as XmlElement).flatMap((element) => {
    const node = { element, parent: undefined, family: undefined, spec: undefined, children: [], value: undefined };
    return known.has(element) ? [] : (readElementValue(block, node, TEXT_VALUE) ?? []);
  });
  const texts = [...values, ...ignored];
  const comments = commentsIn(block).filter(
    ({ start }) => !texts.some((text) => text.start < start && start < text.end),
  );
  return [...texts.filter(mayVary).map(slotOf), ...comments].sort((a, b) => a.start - b.start);
}

/** Sticky, with a group for each slot. */
export function entryRegex({ block, entry }: ParsedBlock, slots: readonly Slot[]): RegExp {
  let [source, offset] = ['', block.start];
  for (const slot of slots) {
    source += `${literally(textIn(block, offset, slot.start))}(${slot.source})`;
    offset = slot.end;
  }
  const ending = entry?.end === block.end ? NO_TRAILING_COMMENT : BEFORE_LINE_END;
  return new RegExp(source + literally(textIn(block, offset, block.end)) + ending, 'y');
}

export function elementsIn(element: XmlElement): XmlElement[] {
  return [element, ...element.children.flatMap(elementsIn)];
}

/** An attribute such as `rel` decides what its element means, and so counts as markup. */
function mayVary({ syntax, spec, raw, text, attribute }: Value): boolean {
  if (raw === '' || syntax === 'mixed') return false;
  return !attribute || ((spec.type === 'url' || spec.type === 'hreflang') && attribute.value === text);
}

function slotOf({ start, end, syntax, spec, raw }: Value): Slot {
  // Dates, numbers and codes need no search for references, and their patterns are quicker to compile.
  const isWord = spec.type !== 'url' && spec.type !== 'text' && new RegExp(`^${WORD}$`).test(raw);
  const source = isWord ? WORD : syntax === 'cdata' ? CDATA : syntax === 'attribute' ? ATTRIBUTE : TEXT;
  return { start, end, source, mayHaveReferences: !isWord && syntax !== 'cdata' };
}

function commentsIn(block: Block): Slot[] {
  return [...block.text.matchAll(SECTIONS)].flatMap(({ 1: text, index }) => {
    const start = block.start + index + '<!--'.length;
    return text === undefined ? [] : { start, end: start + text.length, source: COMMENT, mayHaveReferences: false };
  });
}

/** Text with no white space at either end, which holds the `special` characters only as `allowed` has them. */
function trimmed(special: string, allowed: string): string {
  const run = `[^${special}${ILLEGAL}]*`;
  return String.raw`(?=[^\s<\]"'])${run}(?:(?:${allowed})${run}){0,64}(?<![ \t\r\n])`;
}

export function literally(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
