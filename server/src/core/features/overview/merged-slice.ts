import { lastAtMost } from '../../../base/span';

type Compare<T> = (a: T, b: T) => number;

/**
 * A slice of what merging sorted lists would give, found without merging them: an index may list millions of URLs.
 * No two items may compare equal.
 */
export function mergedSlice<T>(lists: readonly (readonly T[])[], start: number, end: number, compare: Compare<T>): T[] {
  const [from, to] = [cutsAt(lists, start, compare), cutsAt(lists, end, compare)];
  return lists.flatMap((list, index) => list.slice(from[index], to[index])).sort(compare);
}

/** How many of the first `rank` items each list has. Each round rules out at least a quarter of what is in doubt. */
function cutsAt<T>(lists: readonly (readonly T[])[], rank: number, compare: Compare<T>): number[] {
  const ranges = lists.map((list) => ({ list, low: 0, high: list.length, cut: 0 }));
  for (;;) {
    const middles = ranges
      .filter(({ low, high }) => low < high)
      .map((range) => ({ range, item: range.list[(range.low + range.high) >>> 1] as T }))
      .sort((a, b) => compare(a.item, b.item));
    let half = ranges.reduce((sum, { low, high }) => sum + high - low, 0) / 2;
    const pivot = middles.find(({ range }) => (half -= range.high - range.low) <= 0);
    if (!pivot) return ranges.map(({ low }) => low);

    for (const range of ranges) range.cut = lastAtMost(range.list, 0, (item) => compare(item, pivot.item)) + 1;
    const isPivotAmongThem = ranges.reduce((sum, { cut }) => sum + cut, 0) <= rank;
    for (const range of ranges) {
      if (isPivotAmongThem) range.low = range.cut;
      else range.high = range === pivot.range ? range.cut - 1 : range.cut;
    }
  }
}
