import type { BlockReader } from '../xml/block-reader';
import { Stencil } from './stencil';
import type { Unit } from './unit';

interface Match<Prepared> {
  readonly stencil: Stencil;
  readonly prepared: Prepared;
  /** The entry's block, and then the text of each slot. */
  readonly groups: RegExpExecArray;
  readonly start: number;
}

/** Cutting a stencil costs as much as some dozen entries do, so it waits until this many have been scanned. */
const ENTRIES_PER_STENCIL = 48;
/** But for the first: the sooner it is cut, the simpler is the code that V8 makes for the rules. */
const ENTRIES_BEFORE_FIRST = 6;
const MAX_MODEL_LENGTH = 8192;
const MAX_STENCILS = 24;

/** The stencils of one document, each with what `prepare` has worked out for entries with its markup. */
export class Stencils<Prepared> {
  private known: { readonly stencil: Stencil; readonly prepared: Prepared }[] = [];
  private entriesToWait = ENTRIES_BEFORE_FIRST;

  /** Takes note of a unit that fitted no stencil. */
  learn(unit: Unit, prepare: (stencil: Stencil) => Prepared): void {
    if (this.entriesToWait-- > 0 || !isModel(unit)) return;
    this.entriesToWait = ENTRIES_PER_STENCIL;
    // Most entries fit a narrow stencil. Where many with its markup do not, a wide one is tried after it.
    const narrow = new Stencil(unit, true);
    const alike = this.known.map(({ stencil }) => stencil.hasMarkupOf(narrow));
    const place = alike.indexOf(true) + 1;
    if (place > 0 && alike[place]) return;
    const stencil = place > 0 ? new Stencil(unit, false) : narrow;
    this.known = this.known.toSpliced(place, 0, { stencil, prepared: prepare(stencil) }).slice(0, MAX_STENCILS);
  }

  /** Takes the next entry from the reader, if it fits a stencil. */
  take(reader: BlockReader): Match<Prepared> | undefined {
    for (let index = 0, each; (each = this.known[index]); index++) {
      const { stencil, prepared } = each;
      const groups = reader.peek(stencil.pattern, stencil.model.block.scope);
      if (!groups) continue;
      const start = reader.offset;
      reader.offset += groups[0].length;
      return { stencil, prepared, groups, start };
    }
    return undefined;
  }
}

function isModel(unit: Unit): boolean {
  const { block, root, entry, nodes } = unit;
  return (
    (root.kind === 'urlset' || root.kind === 'index') &&
    !root.isTemplate &&
    entry?.end === block.end &&
    block.faults.length === 0 &&
    block.text.length <= MAX_MODEL_LENGTH &&
    nodes.every(({ children, element }) => children.length === element.children.length)
  );
}
