/** The page's only way out. */

import type { FromPage, SavedState, Topics, ToPage } from './messages';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): SavedState | undefined;
  setState(state: SavedState): void;
};

export const host = acquireVsCodeApi();

let lastId = 0;

export function listen(listener: (message: ToPage) => void, signal?: AbortSignal): void {
  window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => listener(data), { signal });
}

export function ask<Topic extends keyof Topics>(
  topic: Topic,
  params: Topics[Topic]['params'],
): Promise<Topics[Topic]['result']> {
  const id = ++lastId;
  const answered = new AbortController();
  host.postMessage({ type: 'ask', id, topic, params });
  return new Promise((resolve, reject) => {
    listen((message) => {
      if (!('id' in message) || message.id !== id) return;
      answered.abort();
      if (message.type === 'answer') resolve(message.result as Topics[Topic]['result']);
      else reject(new Error(message.message));
    }, answered.signal);
  });
}

/** Calls that come while `work` runs are served by one more run, so that questions never pile up in the server. */
export function coalescing(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () =>
    (next ??= running.then(() => {
      next = undefined;
      const run = work();
      running = Promise.allSettled([run]);
      return run;
    }));
}
