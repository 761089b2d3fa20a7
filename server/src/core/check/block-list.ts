import { growth, type Edit } from '../../base/edits';
import { lastAtMost } from '../../base/span';
import { formatNumber } from '../../base/words';
import { FileFacts } from '../sitemap/facts';
import type { Scope } from '../xml/nodes';
import { DOCUMENT_START } from '../xml/scope';
import type { CheckedBlock } from './checked-block';

/** They bound the memory of a check, at 40 times the protocol's entries and 20 problems for each of those. */
const MAX_BLOCKS = 2_000_000;
const MAX_PROBLEMS = 1_000_000;

/** Where scanning has to go on. */
export interface Gap {
  readonly offset: number;
  readonly scope: Scope;
}

/**
 * The checked blocks of a document, and the sums of their facts.
 * An edit takes out the blocks that it may have changed; scanning fills the gaps, until it meets
 * an old block that starts at the same place in the same scope, and so is still right.
 */
export class BlockList {
  readonly facts = new FileFacts();
  problemCount = 0;
  /** These tile the text from its start. */
  private readonly settled: CheckedBlock[] = [];
  /** Blocks after a gap, last first. */
  private readonly waiting: CheckedBlock[] = [];
  /** No block's scan has looked further past its end. */
  private maxLookahead = 0;

  get blocks(): readonly CheckedBlock[] {
    return this.settled;
  }

  /** The first gap; `undefined` when the document is checked to its end. */
  get gap(): Gap | undefined {
    const last = this.settled.at(-1);
    return last ? last.scan.next && { offset: last.end, scope: last.scan.next } : { offset: 0, scope: DOCUMENT_START };
  }

  /** The limit that keeps any more blocks from being added. */
  get limitReached(): string | undefined {
    if (this.settled.length > MAX_BLOCKS) return `The file has over ${formatNumber(MAX_BLOCKS)} entries or lines`;
    return this.problemCount > MAX_PROBLEMS ? `The file has over ${formatNumber(MAX_PROBLEMS)} problems` : undefined;
  }

  /** The block that holds the character at `offset`, or else the last. */
  blockAt(offset: number): CheckedBlock | undefined {
    return this.settled[
      Math.max(
        lastAtMost(this.settled, offset, ({ start }) => start),
        0,
      )
    ];
  }

  invalidate(edit: Edit): void {
    const { settled, waiting } = this;
    let first = lastAtMost(settled, edit.start - this.maxLookahead - 1, ({ end }) => end) + 1;
    for (let block; (block = settled[first]) && block.end + block.scan.lookahead < edit.start;) first++;
    for (let block; settled.length > first && (block = settled.pop());) waiting.push(block);

    const shift = growth(edit);
    let kept = 0;
    for (const block of waiting) {
      if (block.start > edit.end) {
        block.start += shift;
        block.end += shift;
      } else if (block.end + block.scan.lookahead >= edit.start) {
        this.forget(block);
        continue;
      }
      waiting[kept++] = block;
    }
    waiting.length = kept;
  }

  /** Adds the block that was scanned at the gap; tells whether that closed the gap. */
  fill(block: CheckedBlock): boolean {
    const { settled, waiting } = this;
    settled.push(block);
    this.maxLookahead = Math.max(this.maxLookahead, block.scan.lookahead);
    this.problemCount += block.problems.length;
    if (block.entry) this.facts.add(block.entry);

    let last = block;
    for (let old; (old = waiting.at(-1)); waiting.pop()) {
      if (last.scan.next && old.start > last.end) break;
      if (old.start === last.end && old.scan.scope.signature === last.scan.next?.signature) settled.push((last = old));
      else this.forget(old);
    }
    return last !== block || !last.scan.next;
  }

  private forget({ entry, problems }: CheckedBlock): void {
    this.problemCount -= problems.length;
    if (entry) this.facts.remove(entry);
  }
}
