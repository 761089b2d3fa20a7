import type { LazyList } from '../text/lazy-list';
import { hashOf } from '../text/strings';

/**
 * The first entry with each `Url.key`, among the million that an index may have.
 * A `Map` would keep a string for each key, and takes two to four times as long to fill.
 */
export class FirstEntries<Entry extends { readonly key: string | undefined }> {
  /** An open hash table, at most half full. Each slot has a key's hash, and its entry's place from 1. */
  private readonly slots: Int32Array;

  /** An entry of the list counts once it is added. */
  constructor(private readonly entries: LazyList<Entry>) {
    this.slots = new Int32Array(2 * 2 ** Math.ceil(Math.log2(2 * entries.length + 1)));
  }

  /** Adds the entry at that place in the list. Gives `false`, and leaves it out, if an earlier one has its key. */
  add(place: number): boolean {
    const key = this.entries.at(place)?.key;
    if (key === undefined) return true;
    const hash = hashOf(key);
    const slot = this.slotOf(key, hash, Infinity);
    if (this.slots[slot + 1] !== 0) return false;
    this.slots[slot] = hash;
    this.slots[slot + 1] = place + 1;
    return true;
  }

  /** Among the entries before the place `end`. */
  get(key: string, end = Infinity): Entry | undefined {
    const place = this.placeOf(key, end);
    return place < 0 ? undefined : this.entries.at(place);
  }

  /** -1 if no entry has the key. */
  placeOf(key: string, end = Infinity): number {
    return (this.slots[this.slotOf(key, hashOf(key), end) + 1] as number) - 1;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** The key's own slot, or else the empty one where it belongs. */
  private slotOf(key: string, hash: number, end: number): number {
    const { slots, entries } = this;
    const mask = slots.length - 2;
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 2) & mask) {
      const place = slots[slot + 1] as number;
      if (place === 0 || (slots[slot] === hash && place <= end && entries.at(place - 1)?.key === key)) return slot;
    }
  }
}
