import { expect } from 'vitest';
import type { Column, Filter, Summary, TableRow } from '../../server/src/core/features/overview/model';
import { OVERVIEW_CHANGED, OVERVIEW_ROWS, OVERVIEW_SUMMARY } from '../../server/src/protocol/messages';
import { startServer, until } from '../support/lsp';
import { dated, SITE, url, urlset } from '../support/sitemaps';

/** The fourth entry's date is wrong. */
export const SHOP = urlset(
  url(`${SITE}/`) +
    dated('/blog', '2024-03-05', '<priority>0.9</priority>') +
    dated('/blog/2024/spring', '2024-03-20T08:00:00+01:00', '<priority>0.10</priority>') +
    dated('/blog/caf%C3%A9', '2024-5-1') +
    dated('/shop/Ferns?size=a/b&amp;pot=1', '2024-05-09', '<priority>.5</priority>'),
);

/** A server on these files, and the overview of the first of them. */
export async function overviewOf(files: Record<string, string | Uint8Array>, settings?: object) {
  const server = await startServer({ files, settings });
  const uri = server.uriOf(Object.keys(files)[0]);
  const summary = (filter: Filter = {}): Promise<Summary> =>
    until(async () => {
      const result = await server.request(OVERVIEW_SUMMARY, { uri, filter });
      expect(result.pendingCount ?? 0).toBe(0);
      return result;
    });
  async function rows(filter: Filter = {}, column: Column = 'position', isDescending = false, start = 0) {
    await summary(filter);
    const query = { uri, filter, order: { column, isDescending }, start, end: start + 10 };
    return (await server.request(OVERVIEW_ROWS, query)) as TableRow[];
  }
  return {
    server,
    uri,
    summary,
    rows,
    paths: async (...query: Parameters<typeof rows>) => (await rows(...query)).map(({ loc }) => loc.replace(SITE, '')),
    /** Does something, and waits until the server says that the overview has changed. */
    async change(act: () => Promise<unknown>) {
      const before = server.paramsOf(OVERVIEW_CHANGED).length;
      await act();
      await until(() => expect(server.paramsOf(OVERVIEW_CHANGED).slice(before)).toContainEqual({ uri }));
    },
  };
}

export const counts = (items: readonly { label: string; count: number }[]) =>
  Object.fromEntries(items.map(({ label, count }) => [label, count]));
