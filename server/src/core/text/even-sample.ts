/** Fewer than `limit` items, evenly spread over a list whose length is not known beforehand. */
export class EvenSample<Item> {
  items: Item[] = [];
  private seen = 0;
  private stride = 1;

  constructor(private readonly limit: number) {}

  /** Call it for each item of the list. `make` runs only for those that are picked, and may decline. */
  offer(make: () => Item | undefined): void {
    const item = this.seen++ % this.stride === 0 ? make() : undefined;
    if (item === undefined || this.items.push(item) < this.limit) return;
    this.items = this.items.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** At most `size` items, spread over the list by the golden ratio: an even stride could fall in step with a pattern. */
export function sampleOf<T>(items: readonly T[], size: number): readonly T[] {
  if (items.length <= size) return items;
  return Array.from(
    { length: size },
    (_, index) => items[Math.floor(((index * GOLDEN_RATIO) % 1) * items.length)] as T,
  );
}
