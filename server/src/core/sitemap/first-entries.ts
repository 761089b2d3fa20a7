import { hashOf } from '../../base/strings';
import type { LazyList } from '../text/lazy-list';

interface Keyed {
  readonly key: string | undefined;
  /** Where it is known already. */
  readonly keyHash?: number | undefined;
}

/**
 * The first entry with each `Url.key`, among the million that an index may have.
 * A `Map` would keep a string for each key, and takes two to four times as long to fill.
 */
export class FirstEntries<Entry extends Keyed> {
  /** An open hash table, at most half full. A slot has an entry's place from 1 in the bits of `mask`, and its key's hash in the others. */
  private readonly slots: Int32Array;
  private readonly mask: number;
  /** 1 at the place of each entry that is the first with its key. */
  private readonly isFirst: Uint8Array;

  /** An entry of the list counts once it is added. */
  constructor(private readonly entries: LazyList<Entry>) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * entries.length + 1)));
    this.mask = this.slots.length - 1;
    this.isFirst = new Uint8Array(entries.length);
  }

  /** Adds the entry at that place in the list. Gives `false`, and leaves it out, if an earlier one has its key. */
  add(place: number): boolean {
    const key = this.entries.at(place)?.key;
    return key === undefined || this.addHashed(place, hashOf(key));
  }

  /**
   * Adds the entries from `start` up to `end`, and tells whether each was the first with its key. It hashes them all
   * beforehand, so that the processor can then fetch several slots at once.
   */
  addAll(start: number, end: number): boolean {
    const hashes = new Float64Array(end - start);
    for (let place = start; place < end; place++) {
      const entry = this.entries.at(place) as Entry;
      hashes[place - start] = entry.keyHash ?? (entry.key === undefined ? NaN : hashOf(entry.key));
    }
    let areAllFirst = true;
    for (let place = start; place < end; place++) {
      const hash = hashes[place - start] as number;
      if (!Number.isNaN(hash) && !this.addHashed(place, hash | 0)) areAllFirst = false;
    }
    return areAllFirst;
  }

  /** Whether the first entry with the key is at this place. It is quicker than `get`, as it needs no hash. */
  isFirstAt(place: number, key: string): boolean {
    return this.isFirst[place] === 1 && this.entries.at(place)?.key === key;
  }

  /** The first entry with the key, if that is before the place `end`. */
  get(key: string, end = Infinity): Entry | undefined {
    const place = this.placeOf(key, end);
    return place < 0 ? undefined : this.entries.at(place);
  }

  /** -1 if no entry has the key. */
  placeOf(key: string, end = Infinity): number {
    return ((this.slots[this.slotOf(key, hashOf(key), end)] as number) & this.mask) - 1;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  private addHashed(place: number, hash: number): boolean {
    const slot = this.slotOf(place, hash, Infinity);
    if (this.slots[slot] !== 0) return false;
    this.slots[slot] = (hash & ~this.mask) | (place + 1);
    this.isFirst[place] = 1;
    return true;
  }

  /** The slot of a key, or of the key at a place, or else the empty one where it belongs. */
  private slotOf(wanted: string | number, hash: number, end: number): number {
    const { slots, entries, mask } = this;
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const found = slots[slot] as number;
      const place = found & mask;
      if (place === 0) return slot;
      if (((found ^ hash) & ~mask) !== 0 || place > end) continue;
      if (entries.at(place - 1)?.key === (typeof wanted === 'string' ? wanted : entries.at(wanted)?.key)) return slot;
    }
  }
}
