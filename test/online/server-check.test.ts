/** The server's Check URLs Online. */

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { startServer, until } from '../support/lsp';
import { page, SITE, sitemapIndex } from '../support/sitemaps';
import { anyRealPath, hang, isProbe, redirect } from '../support/web';
import { listing, manyPaths, proxyTo, site } from './support';

const settings = { rules: { 'url-not-public': 'off' } };

test('requests the buffer’s URLs only on the command, and its problems follow edits', async () => {
  const { origin, port, paths } = await site({ '/old': redirect('/new'), '/new': page() });
  const server = await startServer({ settings, files: { 'sitemap.xml': listing(origin, '/saved') } });
  const sitemap = await server.open('sitemap.xml', listing(origin, '/old', '/gone'));
  const summary = `2 URLs on 127.0.0.1:${port}`;
  expect(await server.run('checkOnline', 'sitemap.xml', { dryRun: true })).toMatchObject({ summary });
  expect([await sitemap.rules(), paths()]).toEqual([[], []]);

  expect(await server.run('checkOnline', 'sitemap.xml')).toMatchObject({ faultyUrls: 2 });
  expect(server.paramsOf('window/showMessage')).toMatchObject([
    { message: `Requesting ${summary}.` },
    { message: `Checked ${summary}.` },
  ]);
  await until(async () => expect(await sitemap.rules()).toEqual(['page-redirects', 'http-error']));
  const [[useTarget], [remove]] = [await sitemap.actions('/old'), await sitemap.actions('/gone')];
  expect(await sitemap.resultOf(useTarget)).toBe(listing(origin, '/new', '/gone'));
  expect(await sitemap.resultOf(remove)).toBe(listing(origin, '/old'));

  await sitemap.change('/old', '/new');
  expect(await sitemap.rules()).toEqual(['http-error']);
  expect(paths().sort()).toEqual(['/gone', '/new', '/old', '/robots.txt']);
});

test('forgets a problem that the next check does not find', async () => {
  const { origin, routes } = await site();
  const server = await startServer({ settings, files: { 'sitemap.xml': listing(origin, '/a') } });
  await server.run('checkOnline', 'sitemap.xml');
  expect(server.rulesOf('sitemap.xml')).toEqual(['http-error']);
  routes['/a'] = page();
  await server.run('checkOnline', 'sitemap.xml');
  expect(server.rulesOf('sitemap.xml')).toEqual([]);
});

test('checks an index’s children, which need not be open', async () => {
  const { origin } = await site({ '/a.xml.gz': '' });
  const files = { 'sitemap.xml': sitemapIndex(`${origin}/a.xml.gz`), 'a.xml.gz': gzipSync(listing(origin, '/gone')) };
  const server = await startServer({ settings, files });
  await server.run('checkOnline', 'sitemap.xml');
  expect([server.rulesOf('sitemap.xml'), server.rulesOf('a.xml.gz')]).toEqual([[], ['http-error']]);
});

test('goes through the editor’s proxy', async () => {
  const proxy = await proxyTo(await site({ '/a': page() }));
  const server = await startServer({ files: { 'sitemap.xml': listing('http://shop.test', '/a') } });
  server.connection.onRequest('workspace/configuration', ({ items }) =>
    items.map(({ section }) => (section === 'http' ? { proxy: proxy.origin } : {})),
  );
  expect(await server.run('checkOnline', 'sitemap.xml')).toMatchObject({ faultyUrls: 0, unreachableHosts: 0 });
  expect(proxy.asked.filter((url) => !isProbe(url))).toEqual(['http://shop.test/robots.txt', 'http://shop.test/a']);
});

test('with a crawl, offers to add the pages that are not listed', async () => {
  const { origin } = await site({ '/': page('', '<a href="/new">New</a>'), '/new': page(), '/lonely': page() });
  const server = await startServer({
    settings: { servedAt: origin },
    files: { 'sitemap.xml': listing(SITE, '/', '/lonely') },
  });
  const sitemap = await server.open('sitemap.xml', listing(SITE, '/', '/lonely'));
  await server.run('checkOnline', 'sitemap.xml', { crawl: true });
  await until(async () => expect(await sitemap.rules()).toEqual(['unlisted-page', 'orphan-page']));
  const [add] = await sitemap.actions('urlset');
  expect(await sitemap.resultOf(add)).toBe(listing(SITE, '/', '/lonely', '/new'));
});

test('reports progress, and can be cancelled', async () => {
  const { origin, paths } = await site({ '/robots.txt': '', '/p0': page(), '*': anyRealPath(hang) });
  const server = await startServer({ files: { 'sitemap.xml': listing(origin, ...manyPaths(100)) } });
  const steps = [];
  server.connection.onUnhandledProgress(({ value }) => steps.push(value));
  const cancellation = new CancellationTokenSource();
  const running = server.connection.sendRequest(
    'workspace/executeCommand',
    { command: 'sitemap.server.checkOnline', arguments: [server.uriOf('sitemap.xml')], workDoneToken: 'check' },
    cancellation.token,
  );
  await until(() => expect(steps).toContainEqual({ kind: 'report', message: '1 of 100 URLs', percentage: 1 }));
  cancellation.cancel();
  await expect(running).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  expect(paths().length).toBeLessThanOrEqual(6);
});
