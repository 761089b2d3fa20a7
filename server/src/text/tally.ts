/** Counts values as they come and go. */
export class Tally<T> {
  private readonly tallied = new Map<T, { count: number }>();

  get distinct(): number {
    return this.tallied.size;
  }

  add(value: T | undefined, amount = 1): void {
    if (value === undefined) return;
    const counter = this.tallied.get(value);
    if (!counter) this.tallied.set(value, { count: amount });
    else if ((counter.count += amount) === 0) this.tallied.delete(value);
  }

  count(value: T): number {
    return this.tallied.get(value)?.count ?? 0;
  }

  /** In no particular order. */
  values(): IterableIterator<T> {
    return this.tallied.keys();
  }
}
