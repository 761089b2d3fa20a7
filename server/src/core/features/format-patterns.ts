/** Entries with the same markup get the same layout, so only the first is scanned. A pattern is that markup without its values. */

import { editedPieces, replace, type Edit } from '../../base/edits';
import type { Source } from '../../base/span';
import { EntryPatterns } from '../sitemap/entry-patterns';
import type { ParsedBlock } from '../sitemap/parsed-block';
import type { BlockReader } from '../xml/block-reader';

/** An edit for each entry keeps the cursor in its place, but a text for each of 50,000 keeps the collector busy. */
const SEPARATE_EDITS = 1000;
/** So later edits take this much text at a time. */
const RUN_LENGTH = 2 ** 18;

export class FormatPatterns {
  /** Each pattern keeps its formatted markup, as the pieces around the values; nothing if it is formatted already. */
  private readonly patterns = new EntryPatterns<readonly string[] | undefined>();
  private editCount = 0;

  constructor(private readonly text: Source) {}

  /** Takes note of a parsed block and of the edits that format it. */
  learn(parsed: ParsedBlock, edits: readonly Edit[]): void {
    this.patterns.learn(parsed, ({ slots }) => {
      if (edits.length === 0) return undefined;
      return [parsed.block.start, ...slots.map(({ end }) => end)].map((start, index) => {
        const end = slots[index]?.start ?? parsed.block.end;
        const own = edits.filter((edit) => start <= edit.start && edit.end <= end);
        return [...editedPieces(this.text, { start, end }, own)].join('');
      });
    });
  }

  /** Takes the next entries from the reader if they fit a pattern, and gives the edits that format them. */
  take(reader: BlockReader): Edit[] | undefined {
    const start = reader.offset;
    const stop = this.editCount < SEPARATE_EDITS ? start : start + RUN_LENGTH;
    const pieces: string[] = [];
    let end = start;
    for (let match; end <= stop && (match = this.patterns.take(reader))?.prepared; end = reader.offset) {
      const { prepared, groups } = match;
      pieces.push(prepared[0] as string);
      for (let slot = 1; slot < prepared.length; slot++) pieces.push(groups[slot] as string, prepared[slot] as string);
    }
    if (end === start) return reader.offset > start ? [] : undefined;
    this.editCount++;
    return [replace({ start, end }, pieces.join(''))];
  }
}
