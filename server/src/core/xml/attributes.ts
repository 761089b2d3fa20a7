import { insert, remove } from '../../base/edits';
import type { Span } from '../../base/span';
import { decodeReferences } from './characters';
import { readConflictStart, skipOtherSide } from './conflicts';
import type { Cursor } from './cursor';
import * as faults from './faults';
import { LimitPassed, MAX_ATTRIBUTES } from './limits';
import type { MarkupReader } from './markup';
import type { Attribute } from './nodes';

/** What word processors, other scripts and string literals leave in place of a straight quote. */
export const QUOTE_MARKS = '"\'“”„‟‘’‚‛«»‹›″′`´＂＇「」〝〞\\\\';

const NO_BREAK_SPACE = 0xa0;
const MARKS = new RegExp(`[${QUOTE_MARKS}]{1,2}`, 'y');
const MARKED_VALUE = new RegExp(`[^<>${QUOTE_MARKS}]*(?<!=)(?=[${QUOTE_MARKS}])`, 'y');
const BARE_VALUE = new RegExp(`(?:(?!/>)[^\\s<>${QUOTE_MARKS}])*`, 'y');
/** Signs that a closing quote really opens the next attribute's value. */
const RUNS_ON = new RegExp(`\\s[\\w:.-]+=$|[${QUOTE_MARKS}]\\s`);

/** Reads attributes up to the tag's end, or to the first thing that is no attribute. */
export function readAttributes(cursor: Cursor, markup: MarkupReader): Attribute[] {
  const attributes: Attribute[] = [];
  for (;;) {
    const previousEnd = cursor.at;
    const afterPlainSpace = cursor.afterSpace();
    const start = cursor.code(afterPlainSpace) === NO_BREAK_SPACE ? cursor.endOf(/\s+/y) : afterPlainSpace;
    const nameEnd = cursor.nameEnd(start);
    const equals = cursor.afterSpace(nameEnd);
    if (nameEnd === start || !cursor.sees('=', equals)) {
      if (readConflictStart(cursor) || skipOtherSide(cursor)) continue;
      return attributes;
    }
    if (attributes.length === MAX_ATTRIBUTES) throw new LimitPassed(`One tag has over ${MAX_ATTRIBUTES} attributes`);

    if (start > afterPlainSpace) {
      cursor.report(faults.noBreakSpaces({ start: afterPlainSpace, end: start }, cursor.slice(afterPlainSpace, start)));
    }
    const name = cursor.slice(start, nameEnd);
    cursor.at = cursor.afterSpace(equals + 1);
    const valueSpan = readQuotedValue(cursor) ?? readLooseValue(cursor, name);
    markup.checkReferences(valueSpan.start, valueSpan.end, true);
    const value = decodeReferences(cursor.slice(valueSpan.start, valueSpan.end));
    attributes.push({ name, start, end: cursor.at, valueSpan, value });

    if (start === previousEnd) {
      const repair = faults.safely('Add the space', insert(start, ' '));
      cursor.report(faults.fault({ start, end: nameEnd }, `The attribute ${name} needs a space before it.`, repair));
    }
    if (attributes.findIndex((other) => other.name === name) < attributes.length - 1) {
      const repair = faults.byGuess('Remove the repeated attribute', remove({ start: previousEnd, end: cursor.at }));
      cursor.report(faults.fault({ start, end: nameEnd }, `The attribute ${name} appears twice. Keep one.`, repair));
    }
  }
}

function readQuotedValue(cursor: Cursor): Span | undefined {
  const mark = cursor.sees('"') ? '"' : cursor.sees("'") ? "'" : undefined;
  if (!mark) return undefined;
  const start = cursor.at + 1;
  const end = cursor.endOf(mark === '"' ? /[^"<]*/y : /[^'<]*/y, start);
  if (!cursor.sees(mark, end)) return readValueWithLessThan(cursor, mark, end);
  const endsCleanly = cursor.endOf(/[\s/>]/y, end + 1) > end + 1;
  if (!endsCleanly && (end === start || RUNS_ON.test(cursor.slice(Math.max(start, end - 200), end)))) return undefined;
  cursor.at = end + 1;
  return { start, end };
}

function readValueWithLessThan(cursor: Cursor, mark: string, lessThan: number): Span | undefined {
  const start = cursor.at + 1;
  const end = cursor.endOf(mark === '"' ? /[^">\r\n]{0,2048}/y : /[^'>\r\n]{0,2048}/y, start);
  if (!cursor.sees(mark, end) || cursor.sees('=', end - 1)) return undefined;
  cursor.report(faults.bareLessThan(lessThan, true));
  cursor.at = end + 1;
  return { start, end };
}

/** A value with typographic, unmatched or no quotes. */
function readLooseValue(cursor: Cursor, name: string): Span {
  const opening = cursor.at;
  const start = cursor.endOf(MARKS);
  cursor.find('<');
  const marked = start > opening ? cursor.endOf(MARKED_VALUE, start) : start;
  const end = marked > start ? marked : cursor.endOf(BARE_VALUE, start);
  cursor.at = cursor.endOf(MARKS, end);
  const written = cursor.slice(opening, cursor.at);
  const shown = { start: opening, end: cursor.at };
  cursor.report(faults.wrongQuotes(shown, name, written, cursor.slice(start, end)));
  return { start, end };
}
