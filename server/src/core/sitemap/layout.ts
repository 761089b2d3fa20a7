/** Edits that keep the look of the user's file: its indentation, its line ends, or its one long line. */

import { insert, remove, type Edit } from '../../base/edits';
import type { Source, Span } from '../../base/span';

const MAX_INDENT = 200;

/** The line break and the indentation before `offset`, if it is first on its line; else nothing. */
export function gapBefore(source: Source, offset: number): string {
  return /(?:\r\n?|\n)[ \t]*$/.exec(source.slice(Math.max(offset - MAX_INDENT, 0), offset))?.[0] ?? '';
}

/** Removes an element or a text entry, and its line if nothing else stands there. Comments around it stay. */
export function removeWithLine(source: Source, { start, end }: Span): Edit {
  const indent = /(?<=^\uFEFF?|[\r\n])[ \t]*$/.exec(source.slice(Math.max(start - MAX_INDENT, 0), start))?.[0];
  const rest = /^[ \t]*(?:\r\n?|\n|$)/.exec(source.slice(end, end + MAX_INDENT))?.[0];
  if (indent === undefined || rest === undefined) return remove({ start, end });
  return remove({ start: start - indent.length, end: end + rest.length });
}

/** Adds markup after a sibling, on a line of its own if the sibling has one. */
export function insertAfter(source: Source, sibling: Span, markup: string): Edit {
  return insert(sibling.end, gapBefore(source, sibling.start) + markup);
}

/** Adds markup before a sibling, on a line of its own if the sibling has one. */
export function insertBefore(source: Source, sibling: Span, markup: string): Edit {
  return insert(sibling.start, markup + gapBefore(source, sibling.start));
}
