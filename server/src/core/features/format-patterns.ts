/** Entries with the same markup get the same layout, so only the first is scanned. A pattern is that markup without its values. */

import { EntryPatterns } from '../sitemap/entry-patterns';
import type { ParsedBlock } from '../sitemap/parsed-block';
import { editedPieces, replace, type Edit } from '../text/edits';
import type { Source } from '../text/span';
import type { BlockReader } from '../xml/block-reader';

export class FormatPatterns {
  /** Each pattern keeps its formatted markup, as the pieces around the values; nothing if it is formatted already. */
  private readonly patterns = new EntryPatterns<readonly string[] | undefined>();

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

  /** Takes the next entry from the reader if it fits a pattern, and gives the edits that format it. */
  take(reader: BlockReader): Edit[] | undefined {
    const match = this.patterns.take(reader);
    if (!match?.prepared) return match && [];
    const { prepared, groups, start } = match;
    // Joined, as the collector would have to carry each link of a concatenation until the end.
    const pieces = new Array<string>(2 * prepared.length - 1);
    for (let index = 0; index < pieces.length; index++)
      pieces[index] = (index % 2 === 0 ? prepared[index / 2] : groups[(index + 1) / 2]) as string;
    const text = pieces.join('');
    return [replace({ start, end: reader.offset }, text)];
  }
}
