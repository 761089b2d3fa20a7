/** The prolog and the epilog: what stands before and after the root element. */

import { insert, remove, replace } from '../../base/edits';
import type { Span } from '../../base/span';
import { BYTE_ORDER_MARK } from '../../base/strings';
import { skipOtherSide } from './conflicts';
import type { Cursor } from './cursor';
import { readDeclaration } from './declaration';
import type { MarkupReader } from './markup';
import { BUILT_IN_NAMESPACES } from './namespaces';
import type { Declaration, Outline, Repair, XmlElement } from './nodes';
import { readStartTag, startTagNameStart } from './tags';
import * as faults from './faults';

export interface Prolog {
  readonly declaration: Declaration | undefined;
  readonly doctype: Span | undefined;
  readonly root: XmlElement | undefined;
}

/** Reads up to the end of the root's start tag. */
export function readProlog(cursor: Cursor, markup: MarkupReader, outline: Outline): Prolog {
  if (cursor.sees(BYTE_ORDER_MARK)) cursor.at++;
  const top = cursor.at;
  let declaration: Declaration | undefined;
  let doctype: Span | undefined;
  let outside: (Span & { next: number }) | undefined;
  let root: XmlElement | undefined;

  while (!root && skipToMarkup(cursor)) {
    const start = cursor.at;
    const found = declaration ? undefined : readDeclaration(cursor);
    if (found) {
      declaration = found;
      if (start > top && !outside) reportLateDeclaration(cursor, top, found);
    } else if (!doctype && cursor.endOf(/<!DOCTYPE/iy) > start) {
      doctype = readDoctype(cursor, markup);
    } else if (!readCommentOrInstruction(cursor, markup)) {
      const nameStart = cursor.sees('<') ? startTagNameStart(cursor, false) : undefined;
      if (nameStart === undefined) {
        const end = skipOutsideText(cursor);
        const adjoining = outside?.next === start ? outside : undefined;
        if (adjoining) cursor.faults.pop();
        outside = { start: adjoining?.start ?? start, end, next: cursor.at };
        reportTextBefore(cursor, outside, top);
      } else {
        const tag = readStartTag(cursor, markup, nameStart, BUILT_IN_NAMESPACES);
        // A half-typed tag above the root must not be taken for it.
        if (!tag.damaged || outline.recordOf(tag.localName) !== undefined) root = tag;
      }
    }
  }
  skipOtherSide(cursor);
  return { declaration, doctype, root };
}

/** Reads from the end of the root to the end of the text. */
export function readEpilog(cursor: Cursor, markup: MarkupReader, rootEndTag: Span | undefined): void {
  while (skipToMarkup(cursor) && !cursor.sees('<?xml ') && readCommentOrInstruction(cursor, markup));
  if (cursor.atEnd) return;

  const rest = { start: cursor.at, end: cursor.beforeSpace(cursor.end, cursor.at) };
  const text = cursor.slice(rest.start, rest.end);
  const firstLine = { start: rest.start, end: cursor.endOf(/[^\r\n]{1,80}/y) };
  cursor.at = cursor.end;
  if (!/<[A-Za-z]|:\/\//.test(text)) return cursor.report(faults.outsideRoot(rest, text, 'after'));
  cursor.reportDamage(faults.fault(firstLine, ...contentAfterRoot(cursor, rest, rootEndTag)));
}

/** Elements and URLs may be the user's entries, so no repair removes them. */
function contentAfterRoot(cursor: Cursor, rest: Span, endTag: Span | undefined): [string, Repair?] {
  const message = 'This stands after the end of the root element, so no reader sees it. Move it inside, or remove it.';
  const text = cursor.slice(rest.start, rest.end);
  if (!endTag || text.startsWith('<?')) return [message];
  const written = cursor.slice(endTag.start, endTag.end);
  const gap = cursor.slice(endTag.end, rest.start);
  const drop = remove({ start: endTag.start, end: endTag.end + (/^\r?\n/.exec(gap)?.[0].length ?? 0) });
  if (text.includes(`<${written.slice(2, -1)}`)) return [message];
  const edits = text.endsWith(written) ? [drop] : [drop, insert(rest.end, (/\r?\n/.exec(gap)?.[0] ?? '') + written)];
  return [message, faults.byGuess('Move it inside the root', ...edits)];
}

/** Skips white space; tells whether anything follows. */
function skipToMarkup(cursor: Cursor): boolean {
  cursor.at = cursor.afterSpace();
  return !cursor.atEnd;
}

function skipOutsideText(cursor: Cursor): number {
  const start = cursor.at;
  cursor.at = cursor.find('<', start + 1);
  return cursor.beforeSpace(cursor.at, start);
}

function readCommentOrInstruction(cursor: Cursor, markup: MarkupReader): boolean {
  if (cursor.sees('<!--')) markup.readComment();
  else if (cursor.sees('<?')) markup.readInstruction();
  else return false;
  return true;
}

function reportTextBefore(cursor: Cursor, span: Span, top: number): void {
  const text = cursor.slice(span.start, span.end);
  if (text.startsWith('<<<<<<<'))
    return cursor.reportDamage(faults.conflictMarker({ start: span.start, end: span.start + 7 }));
  const fault = faults.outsideRoot(span, text, 'before');
  // At the top, the white space goes too, or it would be left standing before the declaration.
  const whole = cursor.afterSpace(top) === span.start ? { start: top, end: cursor.at } : span;
  cursor.report({ ...fault, repair: faults.byGuess('Remove the text outside the root', remove(whole)) });
}

function reportLateDeclaration(cursor: Cursor, top: number, declaration: Span): void {
  const before = { start: top, end: declaration.start };
  if (cursor.afterSpace(top) === declaration.start) {
    const message = 'White space stands before the XML declaration, which must start the file. Remove it.';
    return cursor.report(faults.fault(before, message, faults.safely('Remove the white space', remove(before))));
  }
  const withLineEnd = { start: declaration.start, end: cursor.endOf(/\r?\n/y, declaration.end) };
  const moved = insert(top, cursor.slice(withLineEnd.start, withLineEnd.end));
  const repair = faults.safely('Move the declaration to the top', moved, remove(withLineEnd));
  cursor.report(faults.fault(declaration, 'The XML declaration must start the file. Move it to the top.', repair));
}

/** Skips a DOCTYPE with its internal subset. Nothing in it is read, expanded or fetched. */
function readDoctype(cursor: Cursor, markup: MarkupReader): Span {
  const start = cursor.at;
  let depth = 0;
  do {
    const mark = cursor.slice(cursor.at, cursor.at + 1);
    if (cursor.sees('<!--')) markup.readComment();
    else if (mark === '"' || mark === "'") cursor.at = Math.min(cursor.find(mark, cursor.at + 1) + 1, cursor.end);
    else {
      depth += mark === '<' ? 1 : -1;
      cursor.at++;
    }
    if (depth > 0) cursor.at = cursor.endOf(/[^<>"']*/y);
  } while (depth > 0 && !cursor.atEnd);
  if (depth > 0)
    cursor.reportDamage(faults.fault({ start, end: start + 9 }, 'The DOCTYPE is not finished. Remove it.'));
  else if (cursor.slice(start, start + 9) !== '<!DOCTYPE') {
    const keyword = { start: start + 2, end: start + 9 };
    const repair = faults.safely('Write DOCTYPE in capitals', replace(keyword, 'DOCTYPE'));
    cursor.report(faults.fault(keyword, 'XML has DOCTYPE only in capitals. Write it so, or remove it.', repair));
  }
  markup.hasEntities = /<!ENTITY|SYSTEM|PUBLIC/.test(cursor.slice(start, cursor.at));
  return { start, end: cursor.at };
}
