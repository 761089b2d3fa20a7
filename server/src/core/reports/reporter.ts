import type { Uri } from '../../base/uri';
import type { CheckResult } from '../check/result';
import { itemsOf, sliceLazily, type LazyList } from '../text/lazy-list';
import type { Totals } from './totals';

/** Text in pieces, as all of a report may be too long for one string. */
export type Pieces = Iterable<string> | AsyncIterable<string>;

/** Takes each file as it is checked, so that no more than one is held. */
export interface Reporter {
  /** `name` is what the reader knows the file by: its path with forward slashes, or its address. */
  add(result: CheckResult, name: string): Pieces;
  finish(totals: Totals): Pieces;
}

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'cyan' | 'gray';

/** How a terminal names files and colours text. */
export interface Display {
  readonly nameOf: (uri: Uri) => string;
  readonly paint: (style: Style, text: string) => string;
}

const ITEMS_PER_PIECE = 1000;

/** Renders items a thousand to a piece, as one piece for each item would be slow to write. */
export function* joined<T>(items: LazyList<T>, render: (item: T) => string, separator = ''): Generator<string> {
  for (let start = 0; start < items.length; start += ITEMS_PER_PIECE) {
    const batch = Array.from(itemsOf(sliceLazily(items, start, start + ITEMS_PER_PIECE)), (item) => render(item));
    yield (start > 0 ? separator : '') + batch.join(separator);
  }
}
