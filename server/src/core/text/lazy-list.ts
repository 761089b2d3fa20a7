import { lastAtMost } from '../../base/span';

/** A list whose items may be made anew each time that they are asked for, so that a million take no memory. */
export type LazyList<T> = Pick<readonly T[], 'length' | 'at'>;

export function mapLazily<T, U>(list: LazyList<T>, map: (item: T, index: number) => U): LazyList<U> {
  return { length: list.length, at: (index) => map(list.at(index) as T, index) };
}

export function concatLazily<T>(lists: readonly LazyList<T>[]): LazyList<T> {
  let length = 0;
  const starts = lists.map((list) => (length += list.length) - list.length);
  let place = 0;
  const at = (index: number): T | undefined => {
    // Most reads follow the one before.
    const isNear = index >= (starts[place] ?? Infinity) && index < (starts[place + 1] ?? length);
    if (!isNear) place = lastAtMost(starts, index, (start) => start);
    return lists[place]?.at(index - (starts[place] as number));
  };
  return { length, at };
}

export function* itemsOf<T>(list: LazyList<T>, start = 0, end = list.length): Generator<T> {
  for (let index = start; index < end; index++) yield list.at(index) as T;
}

export function toArray<T>(list: LazyList<T>): T[] {
  const items = new Array<T>(list.length);
  for (let index = 0; index < items.length; index++) items[index] = list.at(index) as T;
  return items;
}

export function pickLazily<T>(list: LazyList<T>, indexes: readonly number[]): LazyList<T> {
  return mapLazily(indexes, (index) => list.at(index) as T);
}

export function sliceLazily<T>(list: LazyList<T>, start: number, end = list.length): LazyList<T> {
  return { length: Math.max(Math.min(end, list.length) - start, 0), at: (index) => list.at(start + index) };
}
