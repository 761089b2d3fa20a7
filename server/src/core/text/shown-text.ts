import type { PositionedText } from '../../base/lines';
import { BYTE_ORDER_MARK } from '../../base/strings';
import type { TextBuffer } from './text-buffer';

/** A file's text with the columns that an editor gives it: a byte order mark takes none. */
export function asShown(text: TextBuffer): PositionedText {
  if (text.slice(0, 1) !== BYTE_ORDER_MARK) return text;
  return {
    slice: (start, end) => text.slice(start, end),
    positionAt(offset) {
      const { line, character } = text.positionAt(offset);
      return { line, character: line === 0 ? Math.max(character - 1, 0) : character };
    },
  };
}
