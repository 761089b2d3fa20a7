import type { Span } from '../../base/span';
import { readAttributes } from './attributes';
import type { Cursor } from './cursor';
import * as faults from './faults';
import type { MarkupReader } from './markup';
import { resolveNames } from './namespaces';
import type { Attribute, Namespaces, XmlElement } from './nodes';

export interface EndTag extends Span {
  readonly name: string;
  readonly nameStart: number;
  /** It has a fault of its own, so a wrong name is not reported as well. */
  readonly damaged: boolean;
}

const GREATER_THAN = 0x3e;
const NO_ATTRIBUTES: readonly Attribute[] = [];
const SPACED_START_TAG = /<\s+(?=[A-Za-z][\w:.-]*(?:\s*\/?>|\s+[\w:.-]+\s*=))/y;
const SPACED_END_TAG = /<\s*\/\s*(?=[A-Za-z][\w:.-]*\s*>)/y;

/** At a `<`, where the name of an end tag starts, if this is one. */
export function endTagNameStart(cursor: Cursor): number | undefined {
  const { at } = cursor;
  if (cursor.sees('</') && cursor.nameEnd(at + 2) > at + 2) return at + 2;
  return spacedNameStart(cursor, SPACED_END_TAG) ?? (cursor.sees('</') ? at + 2 : undefined);
}

/** At a `<`, where the name of a start tag starts, if this is one. Amid text, `a < b >` is none. */
export function startTagNameStart(cursor: Cursor, amidText: boolean): number | undefined {
  if (cursor.nameEnd(cursor.at + 1) > cursor.at + 1) return cursor.at + 1;
  return amidText ? undefined : spacedNameStart(cursor, SPACED_START_TAG);
}

function spacedNameStart(cursor: Cursor, opening: RegExp): number | undefined {
  const start = cursor.at;
  if (cursor.afterSpace(start + 1) === start + 1 && !cursor.sees('</')) return undefined;
  cursor.find('<', start + 1);
  const end = cursor.endOf(opening);
  return end > start ? end : undefined;
}

function reportStraySpace(cursor: Cursor, start: number, nameEnd: number): void {
  cursor.report(faults.straySpace({ start, end: nameEnd }, cursor.slice(start, nameEnd)));
}

export function newElement(name: string, span: Span, nameStart: number, namespaces: Namespaces): XmlElement {
  const colon = name.indexOf(':');
  return {
    name,
    prefix: colon < 0 ? '' : name.slice(0, colon),
    localName: colon < 0 ? name : name.slice(colon + 1),
    namespace: undefined,
    namespaces,
    attributes: NO_ATTRIBUTES,
    children: [],
    start: span.start,
    nameStart,
    contentStart: span.end,
    contentEnd: span.end,
    end: span.end,
    endNameStart: undefined,
    selfClosing: false,
    hasText: false,
    damaged: false,
  };
}

export function readStartTag(cursor: Cursor, markup: MarkupReader, nameStart: number, outer: Namespaces): XmlElement {
  const start = cursor.at;
  const nameEnd = (cursor.at = cursor.nameEnd(nameStart));
  const name = cursor.slice(nameStart, nameEnd);
  const earlierFaults = cursor.faults.length;
  if (nameStart > start + 1) reportStraySpace(cursor, start, nameEnd);

  const attributes = cursor.code() === GREATER_THAN ? NO_ATTRIBUTES : readAttributes(cursor, markup);
  const ending = readTagEnd(cursor, true);
  const element = newElement(name, { start, end: cursor.at }, nameStart, outer);
  element.attributes = attributes;
  element.selfClosing = ending === '/>';
  resolveNames(cursor, element);
  if (ending === undefined) {
    cursor.faults.length = earlierFaults;
    cursor.reportDamage(faults.unfinishedTag({ start, end: cursor.at }, `<${name}`));
    element.damaged = true;
  }
  return element;
}

export function readEndTag(cursor: Cursor, nameStart: number): EndTag {
  const start = cursor.at;
  const nameEnd = (cursor.at = cursor.nameEnd(nameStart));
  const name = cursor.slice(nameStart, nameEnd);
  if (nameStart > start + 2) reportStraySpace(cursor, start, nameEnd);
  const damaged = readTagEnd(cursor, false) === undefined;
  if (damaged) cursor.reportDamage(faults.unfinishedTag({ start, end: cursor.at }, `</${name}`));
  return { start, end: cursor.at, name, nameStart, damaged };
}

/** Moves past the tag's ending. An unfinished tag has none, and the cursor stays where it belongs. */
function readTagEnd(cursor: Cursor, maySelfClose: boolean): '>' | '/>' | undefined {
  const start = cursor.afterSpace();
  if (cursor.code(start) === GREATER_THAN) {
    cursor.at = start + 1;
    return '>';
  }
  const close = cursor.endOf(/[^<>]*/y, start);
  if (cursor.code(close) !== GREATER_THAN) return undefined;

  const restEnd = cursor.beforeSpace(close, start);
  const selfClosing = maySelfClose && cursor.sees('/', restEnd - 1);
  const junk = { start, end: selfClosing ? cursor.beforeSpace(restEnd - 1, start) : restEnd };
  cursor.at = close + 1;
  if (junk.end > start) cursor.report(faults.unexpectedInTag(junk, cursor.slice(start, junk.end)));
  else if (restEnd < close) reportStraySpace(cursor, start, cursor.at);
  return selfClosing ? '/>' : '>';
}
