/**
 * Millions of short strings as UTF-8, outside the collector's heap.
 * With a `Map` in their place, a `diff` of a million URLs takes half as long again, and a third more memory.
 */
import { hashOf } from '../../base/strings';

const CHUNK_BYTES = 2 ** 20;
const LENGTH_BYTES = 4;
/** For one UTF-16 unit. */
const MAX_BYTES_PER_UNIT = 3;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class PackedList {
  private readonly chunks: DataView[] = [];
  /** Of each string's length, which its bytes follow: its chunk's number times `CHUNK_BYTES`, and its offset there. */
  private readonly addresses: number[] = [];
  private used = CHUNK_BYTES;

  get length(): number {
    return this.addresses.length;
  }

  push(text: string): void {
    const room = LENGTH_BYTES + text.length * MAX_BYTES_PER_UNIT;
    if (this.used + room > CHUNK_BYTES) {
      this.chunks.push(new DataView(new ArrayBuffer(Math.max(room, CHUNK_BYTES))));
      this.used = 0;
    }
    const chunk = this.chunks.at(-1) as DataView;
    const { written } = encoder.encodeInto(text, new Uint8Array(chunk.buffer, this.used + LENGTH_BYTES));
    chunk.setUint32(this.used, written);
    this.addresses.push((this.chunks.length - 1) * CHUNK_BYTES + this.used);
    this.used += LENGTH_BYTES + written;
  }

  at(index: number): string {
    const address = this.addresses[index] as number;
    const chunk = this.chunks[Math.floor(address / CHUNK_BYTES)] as DataView;
    const offset = address % CHUNK_BYTES;
    return decoder.decode(new Uint8Array(chunk.buffer, offset + LENGTH_BYTES, chunk.getUint32(offset)));
  }
}

/** Numbers each distinct string, from 0. */
export class PackedSet {
  readonly items = new PackedList();
  /** Open addressing. Each slot is a pair: a hash, and its item's number plus 1, which is 0 in a free slot. */
  private slots = new Int32Array(2 ** 10);

  /** -1 if it is not there. */
  indexOf(text: string): number {
    return (this.slots[this.slotOf(slotHashOf(text), text) + 1] as number) - 1;
  }

  /** Gives its number, which is the next one if it is new. */
  add(text: string): number {
    if (this.items.length * 4 >= this.slots.length) this.grow();
    const hash = slotHashOf(text);
    const slot = this.slotOf(hash, text);
    if (this.slots[slot + 1] === 0) {
      this.items.push(text);
      this.slots[slot] = hash;
      this.slots[slot + 1] = this.items.length;
    }
    return (this.slots[slot + 1] as number) - 1;
  }

  /** The one that holds the text, or else a free one. */
  private slotOf(hash: number, text?: string): number {
    const { slots, items } = this;
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const number = slots[slot + 1] as number;
      if (number === 0 || (slots[slot] === hash && items.at(number - 1) === text)) return slot;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const slot = this.slotOf(old[from] as number);
      this.slots[slot] = old[from] as number;
      this.slots[slot + 1] = old[from + 1] as number;
    }
  }
}

/** With the high bits folded into the low ones, which choose the slot. */
function slotHashOf(text: string): number {
  const hash = hashOf(text);
  return hash ^ (hash >>> 15);
}
