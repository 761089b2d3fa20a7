/** Entries with the same markup get the same layout, so only the first is scanned. A stencil is that markup without its values. */

import { Stencils } from '../sitemap/stencils';
import type { Unit } from '../sitemap/unit';
import { editedPieces, replace, type Edit } from '../text/edits';
import type { Source } from '../text/span';
import type { BlockReader } from '../xml/block-reader';

export class FormatStencils {
  /** With each, the formatted markup before each value and after the last; none if it is formatted already. */
  private readonly stencils = new Stencils<readonly string[] | undefined>();

  constructor(private readonly text: Source) {}

  /** Takes note of a unit and of the edits that format it. */
  learn(unit: Unit, edits: readonly Edit[]): void {
    this.stencils.learn(unit, ({ slots }) => {
      if (edits.length === 0) return undefined;
      return [unit.block.start, ...slots.map(({ end }) => end)].map((start, index) => {
        const end = slots[index]?.start ?? unit.block.end;
        const own = edits.filter((edit) => start <= edit.start && edit.end <= end);
        return [...editedPieces(this.text, { start, end }, own)].join('');
      });
    });
  }

  /** Takes the next entry from the reader if it fits a stencil, and gives the edits that format it. */
  take(reader: BlockReader): Edit[] | undefined {
    const match = this.stencils.take(reader);
    if (!match?.prepared) return match && [];
    const { prepared, groups, start } = match;
    const text = prepared.map((piece, index) => piece + (groups[index + 1] ?? '')).join('');
    return [replace({ start, end: reader.offset }, text)];
  }
}
