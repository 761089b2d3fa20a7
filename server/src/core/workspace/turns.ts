/** Long work gives way to other work, such as the check of a keystroke, every few milliseconds. */

/** By `Date`, as Node takes a millisecond to load `performance`. */
const TURN_MS = 5;

/** Node's `setImmediate`. A browser has only `setTimeout`, which waits a little longer. */
const { setImmediate: schedule = setTimeout } = globalThis as { setImmediate?: (resume: () => void) => unknown };

/** Cheap to call often: it gives a promise only when the turn is over. */
export type Pause = () => Promise<void> | undefined;

export function nextTurn(): Promise<void> {
  return new Promise((resume) => schedule(resume));
}

/** Rejects as soon as the signal is aborted. */
export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason as Error);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, milliseconds);
    signal?.addEventListener('abort', abort, { once: true });
  });
}

/** `onResume` may throw, to end work that is no longer wanted. */
export function pacer(onResume?: () => void, turnMs = TURN_MS): Pause {
  let turnEnd = Date.now() + turnMs;
  const giveWay = async (): Promise<void> => {
    await nextTurn();
    onResume?.();
    turnEnd = Date.now() + turnMs;
  };
  return () => (Date.now() < turnEnd ? undefined : giveWay());
}

export async function inTurns<T>(
  items: Iterable<T>,
  signal: AbortSignal | undefined,
  work: (item: T) => void,
): Promise<void> {
  const pause = pacer(() => signal?.throwIfAborted());
  for (const item of items) {
    work(item);
    const paused = pause();
    if (paused) await paused;
  }
}

/** The pieces of a text, with turns for other work between them. */
export async function* piecesInTurns(
  pieces: Iterable<string> | AsyncIterable<string>,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  const pause = pacer();
  for await (const piece of pieces) {
    await pause();
    signal?.throwIfAborted();
    yield piece;
  }
}
