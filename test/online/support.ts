import { onTestFinished } from 'vitest';
import { url, urlset } from '../support/sitemaps';
import { startSite, type Route } from '../support/web';

/** A loopback server that is stopped after the test. */
export async function site(routes?: Record<string, Route>) {
  const started = await startSite(routes);
  onTestFinished(started.stop);
  return started;
}

export const listing = (origin: string, ...paths: string[]) => urlset(paths.map((path) => url(origin + path)).join(''));

export const manyPaths = (count: number) => Array.from({ length: count }, (_, index) => `/p${index}`);

/** An origin to which no connection can be made: the server is ours, and speaks no TLS. */
export const unreachable = ({ port }: { port: number }) => `https://127.0.0.1:${port}`;
