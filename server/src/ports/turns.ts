import { setImmediate } from 'node:timers/promises';

const TURN_MS = 8;

/** Works through the items, giving way to other work every few milliseconds. Items added on the way get their turn too. */
export async function inTurns<T>(
  items: Iterable<T>,
  signal: AbortSignal | undefined,
  work: (item: T) => void,
): Promise<void> {
  let turnEnd = performance.now() + TURN_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < turnEnd) continue;
    await setImmediate();
    signal?.throwIfAborted();
    turnEnd = performance.now() + TURN_MS;
  }
}
