/** The server's Open from URL. */

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { URI } from 'vscode-uri';
import { read } from '../support/files';
import { startServer, until } from '../support/lsp';
import { sitemapIndex } from '../support/sitemaps';
import { listing, site } from './support';

const settings = { rules: { 'url-not-public': 'off' } };

test('keeps checked copies, whose text takes no request', async () => {
  const { origin, routes, paths } = await site();
  routes['/sitemap.xml'] = sitemapIndex(`${origin}/a.xml.gz`);
  routes['/a.xml.gz'] = gzipSync(listing(origin, '/a', '/a'));
  const server = await startServer({ settings });
  const { files, errors, warnings } = await server.run('openUrl', undefined, { url: ` ${origin} ` });
  expect([files.length, errors, warnings]).toEqual([2, 0, 1]);
  expect(await server.request('sitemap/fetchedText', files[1])).toBe(listing(origin, '/a', '/a'));
  expect(await server.request('sitemap/fetchedText', { uri: `${files[0].uri}x` })).toBeNull();
  expect(paths()).toEqual(['/robots.txt', '/sitemap.xml', '/a.xml.gz']);
});

test('a report on an index, fetched or local, has what the online check found in its fetched parts', async () => {
  const { origin, routes } = await site();
  routes['/sitemap.xml'] = sitemapIndex(`${origin}/part.xml`);
  routes['/part.xml'] = listing(origin, '/gone');
  const server = await startServer({ settings, files: { 'sitemap.xml': routes['/sitemap.xml'] } });
  const reportOn = async (uri: string, out: string) => {
    const run = (name: string, options: object) =>
      server.request('workspace/executeCommand', { command: `sitemap.server.${name}`, arguments: [uri, options] });
    await run('checkOnline', {});
    await run('exportReport', { out });
    return read(server.root, out);
  };
  const row = new RegExp(`http-error.*${origin}/part\\.xml`);
  expect(await reportOn(server.uriOf('sitemap.xml'), 'local.csv')).toMatch(row);
  const { files } = await server.run('openUrl', undefined, { url: `${origin}/sitemap.xml` });
  expect(await reportOn(files[0].uri, 'fetched.csv')).toMatch(row);
});

test('names parts apart that differ in their query, and drops their problems with the last tab', async () => {
  const { origin, routes } = await site();
  routes['/sitemap.xml'] = sitemapIndex(`${origin}/q.xml?page=1`, `${origin}/q.xml?page=2`);
  routes['*'] = listing(origin, '/a', '/a');
  const server = await startServer({ settings });
  const { files } = await server.run('openUrl', undefined, { url: `${origin}/sitemap.xml` });
  expect(files.map(({ uri }) => URI.parse(uri).path)).toEqual(['/sitemap.xml', '/q.xml (page=1)', '/q.xml (page=2)']);
  const published = new Map();
  const problems = () => published.get(files[1].uri);
  server.connection.onNotification(
    'textDocument/publishDiagnostics',
    ({ uri, diagnostics }) => void published.set(uri, diagnostics),
  );
  await server.run('openUrl', undefined, { url: `${origin}/sitemap.xml` });
  expect(problems()).toHaveLength(1);

  const textDocument = { ...files[0], version: 1, text: routes['/sitemap.xml'] };
  await server.connection.sendNotification('textDocument/didOpen', { textDocument });
  await server.connection.sendNotification('textDocument/didClose', { textDocument });
  await until(() => expect(problems()).toEqual([]));
});

test('refuses to fix a copy', async () => {
  const { origin, routes } = await site();
  routes['/sitemap.xml'] = listing(origin, '/a?b&c');
  const server = await startServer();
  const { files } = await server.run('openUrl', undefined, { url: `${origin}/sitemap.xml` });
  const params = { command: 'sitemap.server.fixAll', arguments: [files[0].uri] };
  await expect(server.request('workspace/executeCommand', params)).rejects.toThrow('read-only copy');
});

test('lets an online check of a copy reach no private host but the one that was typed', async () => {
  const [named, other] = [await site(), await site()];
  named.routes['/sitemap.xml'] = sitemapIndex(`${named.origin}/a.txt`);
  named.routes['/a.txt'] = `${named.origin}/a\n${other.origin}/b\n`;
  const server = await startServer();
  const { files } = await server.run('openUrl', undefined, { url: `${named.origin}/sitemap.xml` });
  const params = { command: 'sitemap.server.checkOnline', arguments: [files[0].uri] };
  expect(await server.request('workspace/executeCommand', params)).toMatchObject({
    faultyUrls: 1,
    unreachableHosts: 1,
  });
  expect(other.requests).toEqual([]);
});

test.each(['', 'file:///sitemap.xml', 'not an address'])('refuses %j', async (url) => {
  await expect((await startServer()).run('openUrl', undefined, { url })).rejects.toThrow('not an http(s) address');
});
