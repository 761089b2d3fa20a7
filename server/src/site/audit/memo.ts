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

/** A pure function whose results last as long as its argument does. */
export function memoised<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => remember(known, key, make);
}

export function haveSameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/**
 * Maps a list that mostly stays the same, such as a document's entries from one keystroke to the next.
 * The last results are kept for each `owner`; under the same `context`, only the stretch that differs is judged again.
 */
export function incrementalMap<Item, Context, Result>(
  judge: (item: Item, context: Context) => Result,
): (owner: object, items: readonly Item[], context: Context) => readonly Result[] {
  const known = new WeakMap<object, { items: readonly Item[]; context: Context; results: readonly Result[] }>();
  return (owner, items, context) => {
    const last = known.get(owner);
    const old = last && last.context === context ? last : { items: [], results: [] };
    if (old.items === items) return old.results;
    const shared = Math.min(items.length, old.items.length);
    let head = 0;
    while (head < shared && items[head] === old.items[head]) head++;
    let tail = 0;
    while (head + tail < shared && items[items.length - 1 - tail] === old.items[old.items.length - 1 - tail]) tail++;
    const fresh = items.slice(head, items.length - tail).map((item) => judge(item, context));
    const results = old.results.slice(0, head).concat(fresh, old.results.slice(old.results.length - tail));
    known.set(owner, { items, context, results });
    return results;
  };
}
