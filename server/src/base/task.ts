/** Progress and cancellation of one long job. */
export interface Task {
  readonly signal: AbortSignal;
  /** `fraction` runs from 0 to 1, where the total is known. Cheap to call often. */
  report(message: string, fraction?: number): void;
}

/** `stop` drops a report that is waiting for its time. */
export type Throttled = Task['report'] & { stop(): void };

/** Passes on one report each `intervalMs` at most, and always the latest: a step that hangs must be the one shown. */
export function throttled(show: Task['report'], intervalMs: number, delayMs = 0): Throttled {
  let latest: Parameters<Task['report']> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let nextTime = Date.now() + delayMs;
  const stop = (): void => {
    clearTimeout(timer);
    timer = undefined;
  };
  const flush = (): void => {
    stop();
    nextTime = Date.now() + intervalMs;
    if (latest) show(...latest);
  };
  const report: Task['report'] = (...step) => {
    latest = step;
    // The clock too, as work that never waits gives a timer no turn.
    if (Date.now() >= nextTime) flush();
    else timer ??= setTimeout(flush, nextTime - Date.now());
  };
  return Object.assign(report, { stop });
}

export const UNWATCHED: Task = { signal: new AbortController().signal, report: () => undefined };
