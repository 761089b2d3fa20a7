import { lastAtMost } from './span';

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value that a `Map` or a `WeakMap` has for the key, made on first use. */
export function remember<Key, Value>(store: Store<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const made = make(key);
  store.set(key, made);
  return made;
}

/**
 * A large object holds what is memoised on it. A `WeakMap` that is written to during a garbage collection may keep its
 * dead keys until the next, and a check of many files would then hold several at once.
 */
export interface MemoOwner {
  readonly memos: Map<unknown, unknown>;
}

/** A pure function whose results last as long as its argument does. */
export function memoised<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) =>
    'memos' in key ? (remember((key as MemoOwner).memos, make, () => make(key)) as Value) : remember(known, key, make);
}

export function haveSameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

interface Search<Item, Context, Found> {
  readonly items: readonly Item[];
  readonly context: Context;
  readonly found: readonly Found[];
  /** Where in `items` each of `found` came from. */
  readonly places: readonly number[];
}

/**
 * Searches a list that mostly stays the same, such as a document's entries from one keystroke to the next.
 * The last finds are kept for each `owner`; under the same `context`, only the stretch that differs is judged again.
 * `judge` also gets the item's place and `tool`, which must make no difference to what it finds.
 */
export function incrementalSearch<Item, Context, Found, Tool = void>(
  judge: (item: Item, context: Context, place: number, tool: Tool) => Found | undefined,
): (owner: object, items: readonly Item[], context: Context, tool: Tool) => readonly Found[] {
  const memoOf = memoised((): { last?: Search<Item, Context, Found> } => ({}));
  return (owner, items, context, tool) => {
    const memo = memoOf(owner);
    const { last } = memo;
    const old = last && last.context === context ? last : { items: [], found: [], places: [] };
    if (old.items === items) return old.found;
    const [head, tail] = sharedEnds(old.items, items);
    const countBefore = (place: number): number => lastAtMost(old.places, place - 1, (each) => each) + 1;
    const [from, to] = [countBefore(head), countBefore(old.items.length - tail)];

    const [found, places] = [old.found.slice(0, from), old.places.slice(0, from)];
    for (let place = head; place < items.length - tail; place++) {
      const result = judge(items[place] as Item, context, place, tool);
      if (result === undefined) continue;
      found.push(result);
      places.push(place);
    }
    for (const place of old.places.slice(to)) places.push(place + items.length - old.items.length);
    memo.last = { items, context, found: found.concat(old.found.slice(to)), places };
    return memo.last.found;
  };
}

/** How many items two lists have in common at their start, and then at their end. */
export function sharedEnds<T>(a: readonly T[], b: readonly T[]): [head: number, tail: number] {
  const shared = Math.min(a.length, b.length);
  let head = 0;
  while (head < shared && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shared && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}
