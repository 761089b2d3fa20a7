import { editedPieces, replace, type Edit } from '../text/edits';
import type { Source } from '../text/span';

/** Small edits keep the cursor and the folds in place, but editors take seconds to apply very many. */
const MAX_EDITS = 500;

/** The ordered edits as they are or, if there are many, as one. */
export function condensed(source: Source, edits: Edit[]): Edit[] {
  if (edits.length <= MAX_EDITS) return edits;
  const span = { start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0 };
  return [replace(span, [...editedPieces(source.slice(0, span.end), span, edits)].join(''))];
}
