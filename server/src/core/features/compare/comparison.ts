import { w3cInstant } from '../../../base/w3c-date';
import { keyOfText } from '../../sitemap/url';
import { mapLazily, pickLazily, sliceLazily, type LazyList } from '../../text/lazy-list';
import { PackedList, PackedSet } from '../../text/packed-strings';
import type { ListedUrl, Redating } from './model';

export type SideName = 'old' | 'new';

/** Starts the packed date of an entry whose form has no place for one. */
const UNDATABLE = '-';
const DATED = '+';
const SEPARATOR = '\0';

/** Only the old side is held in memory, with what the new one changes. A URL that is listed twice counts once. */
export class Comparison {
  readonly counts: Record<SideName, number> = { old: 0, new: 0 };
  /** The old side's URLs, and then the added ones. */
  private readonly keys = new PackedSet();
  /** For each key, the first entry that has it. */
  private readonly entries = new PackedList();
  /** For each key of the old side, whether the new one has it. */
  private isKept: Uint8Array | undefined;
  /** The number of each redated key, and its new entry. */
  private readonly redatedNumbers: number[] = [];
  private readonly redatedEntries = new PackedList();

  constructor(readonly ignoreOrigin: boolean) {}

  /** All of the old side comes first. */
  addOld(entry: ListedUrl): void {
    const key = this.keyOfEntry(entry);
    if (this.keys.add(key) < this.entries.length) return;
    this.entries.push(pack(entry, key));
    this.counts.old++;
  }

  addNew(entry: ListedUrl): void {
    const { counts, entries } = this;
    const isKept = (this.isKept ??= new Uint8Array(counts.old));
    const key = this.keyOfEntry(entry);
    const number = this.keys.add(key);
    if (number === entries.length) {
      entries.push(pack({ loc: entry.loc }, key));
      counts.new++;
    } else if (isKept[number] === 0) {
      isKept[number] = 1;
      counts.new++;
      if (entry.lastmod === undefined || !isRedated(unpack(entries.at(number), key).lastmod, entry.lastmod)) return;
      this.redatedNumbers.push(number);
      this.redatedEntries.push(pack(entry, key));
    }
  }

  get added(): LazyList<string> {
    return sliceLazily(this.urls, this.counts.old);
  }

  /** In the old side's order. */
  get removed(): LazyList<string> {
    const numbers: number[] = [];
    for (let number = 0; number < this.counts.old; number++) if (!this.isNew(number)) numbers.push(number);
    return pickLazily(this.urls, numbers);
  }

  get redated(): LazyList<Redating> {
    return mapLazily(this.redatedNumbers, (number, index) => {
      const { loc, lastmod = '' } = unpack(this.redatedEntries.at(index), this.keys.items.at(number));
      return { url: loc, from: unpack(this.entries.at(number), '').lastmod ?? '', to: lastmod };
    });
  }

  isInNew(loc: string): boolean {
    return this.isNew(this.keys.indexOf(this.keyOf(loc)));
  }

  *keysOn(side: SideName): Generator<string> {
    const { items } = this.keys;
    for (let number = 0; number < items.length; number++) {
      if (side === 'old' ? number < this.counts.old : this.isNew(number)) yield items.at(number);
    }
  }

  keyOf(loc: string): string {
    return keyOfText(loc, this.ignoreOrigin);
  }

  private keyOfEntry({ loc, key }: ListedUrl): string {
    return key === undefined || this.ignoreOrigin ? this.keyOf(loc) : key;
  }

  private get urls(): LazyList<string> {
    const { entries, keys } = this;
    return mapLazily(entries, (entry, number) => unpack(entry, keys.items.at(number)).loc);
  }

  private isNew(number: number): boolean {
    return number >= this.counts.old || this.isKept?.[number] === 1;
  }
}

/** Most URLs are their own key, and are then left out. */
function pack({ loc, lastmod }: ListedUrl, key: string): string {
  return (lastmod === undefined ? UNDATABLE : DATED + lastmod) + SEPARATOR + (loc === key ? '' : loc);
}

function unpack(packed: string, key: string): ListedUrl {
  const end = packed.indexOf(SEPARATOR);
  return {
    loc: packed.slice(end + 1) || key,
    lastmod: packed.startsWith(DATED) ? packed.slice(1, end) : undefined,
  };
}

function isRedated(from: string | undefined, to: string): boolean {
  return from !== undefined && from !== to && w3cInstant(from) !== w3cInstant(to);
}
