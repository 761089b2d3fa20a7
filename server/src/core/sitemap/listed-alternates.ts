import { haveSameItems } from '../../base/memo';
import type { MarkupFacts, Value } from './parsed-block';

/** An `hreflang` link. Its offsets are those of the `href` value, from the start of the entry's block. */
export interface ListedAlternate {
  readonly code: string;
  /** The target's `Url.key`. */
  readonly key: string;
  readonly from: number;
  readonly to: number;
}

/** Neighbours mostly have the same languages, and then share one list of them. */
let latestCodes: readonly string[] = [];
/** The versions of one page mostly stand together and have the same links. */
let latestKeys: readonly string[] = [];

/** An entry's links to URLs. They are kept as lists, as an object for each would take more memory than their text does. */
export class ListedAlternates {
  readonly keys: readonly string[];
  private readonly codes: readonly string[];
  /** `from` and `to` of each in turn. */
  private readonly offsets: readonly number[];

  constructor(values: readonly Value[], links: MarkupFacts['links'], blockStart: number) {
    const keys: string[] = [];
    const codes: string[] = [];
    const offsets: number[] = [];
    for (const link of links) {
      const href = link.href === undefined ? undefined : values[link.href];
      if (!href?.url) continue;
      keys.push(href.url.key);
      codes.push((values[link.code] as Value).text);
      offsets.push(href.start - blockStart, href.end - blockStart);
    }
    // A copy has no spare room for more items.
    this.keys = latestKeys = haveSameItems(keys, latestKeys) ? latestKeys : keys.slice();
    this.offsets = offsets.slice();
    this.codes = latestCodes = haveSameItems(codes, latestCodes) ? latestCodes : codes.slice();
  }

  at(index: number): ListedAlternate {
    const [from, to] = this.offsets.slice(2 * index, 2 * index + 2) as [number, number];
    return { code: this.codes[index] as string, key: this.keys[index] as string, from, to };
  }

  all(): ListedAlternate[] {
    return this.keys.map((_, index) => this.at(index));
  }
}
