import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Pause } from '../../features/overview/slices';

const SLICE_MS = 5;

/** Lets edits through during long work. */
export function pacer(): Pause {
  let deadline = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < deadline) return;
    await nextTurn();
    deadline = performance.now() + SLICE_MS;
  };
}
