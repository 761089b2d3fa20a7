/** Counts values as they come and go. */
export class Tally<T> {
  private readonly tallied = new Map<T, { count: number }>();

  static of<T>(values: Iterable<T | undefined>): Tally<T> {
    const tally = new Tally<T>();
    for (const value of values) tally.add(value);
    return tally;
  }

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

  /** On a tie, the one that has been there longest. */
  commonest(): T | undefined {
    let best: T | undefined;
    for (const value of this.values()) if (best === undefined || this.count(value) > this.count(best)) best = value;
    return best;
  }

  /** In no particular order. */
  values(): IterableIterator<T> {
    return this.tallied.keys();
  }
}
