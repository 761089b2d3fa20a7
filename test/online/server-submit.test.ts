/** The server's two ways to tell search engines of a sitemap: IndexNow and robots.txt. */

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver';
import { folderWith, read, write } from '../support/files';
import { startServer, textEditsOf, until, withTextEdits } from '../support/lsp';
import { numbered, SITE, sitemapIndex } from '../support/sitemaps';
import { answer, hang, inTurn } from '../support/web';
import { listing, manyPaths, site } from './support';

const KEY = 'a1b2c3d4e5';

describe('submit', () => {
  test('sends only with "yes"', async () => {
    const [shop, engine] = [await site({ [`/${KEY}.txt`]: KEY }), await site({ '*': '' })];
    const server = await startServer({ files: { 'sitemap.xml': listing(shop.origin, '/a') } });
    const options = { key: KEY, endpoint: engine.origin };
    const preview = await server.run('submit', 'sitemap.xml', options);
    expect([preview.urls, read(preview.written[0]), engine.requests]).toEqual([[`${shop.origin}/a`], KEY, []]);
    const { replies } = await server.run('submit', 'sitemap.xml', { ...options, yes: true });
    expect([replies, engine.requests.length]).toEqual([[expect.stringContaining('200 OK')], 1]);
  });

  test('shows the batch that it waits for, and when cancelled tells how many URLs were accepted', async () => {
    const [shop, engine] = [await site({ [`/${KEY}.txt`]: KEY }), await site({ '*': inTurn(answer(200), hang) })];
    const server = await startServer({ files: { 'sitemap.xml': listing(shop.origin, ...manyPaths(25_000)) } });
    const steps = [];
    server.connection.onUnhandledProgress(({ value }) => steps.push(value.message));
    const cancellation = new CancellationTokenSource();
    const args = [server.uriOf('sitemap.xml'), { key: KEY, endpoint: engine.origin, yes: true }];
    const params = { command: 'sitemap.server.submit', arguments: args, workDoneToken: 'submit' };
    const running = server.connection.sendRequest('workspace/executeCommand', params, cancellation.token);
    await until(() => expect(steps.at(-1)).toBe('Batch 2 of 3'));
    cancellation.cancel();
    await expect(running).rejects.toThrow('Accepted: 10,000 of 25,000 URLs.');
  });

  test('takes the endpoint from the global settings, and not from a folder’s or a config file', async () => {
    const { origin, requests } = await site();
    const server = await startServer({ files: { 'sitemap.xml': listing(origin, '/a') } });
    server.connection.onRequest('workspace/configuration', ({ items: [{ scopeUri }] }) => [
      { indexNow: { endpoint: `${origin}/${scopeUri ? 'folder' : 'user'}` } },
    ]);
    const preview = () => server.run('submit', 'sitemap.xml', { dryRun: true });
    expect((await preview()).summary).toContain(`to ${origin}/user,`);
    write(server.root, { 'sitemap.config.json': JSON.stringify({ indexNow: { endpoint: `${origin}/config` } }) });
    await expect(preview()).rejects.toThrow('indexNow');
    expect(requests).toEqual([]);
  });
});

describe('addRobotsLine', () => {
  const LINE = `Sitemap: ${SITE}/maps/site%20map.xml`;

  test('adds the line once, to the robots.txt above', async () => {
    const server = await startServer({ files: { 'maps/site map.xml': numbered(1), 'robots.txt': '\uFEFF# Ours\r\n' } });
    expect(await server.run('addRobotsLine', 'maps/site map.xml')).toMatchObject({
      written: [join(server.root, 'robots.txt')],
    });
    expect(await server.run('addRobotsLine', 'maps/site map.xml')).toMatchObject({ written: [] });
    expect(read(server.root, 'robots.txt').replace('\r\n\r\n', '\r\n')).toBe(`\uFEFF# Ours\r\n${LINE}\r\n`);
  });

  test('edits an open robots.txt, and not its file', async () => {
    const server = await startServer({ files: { 'maps/site map.xml': numbered(1), 'robots.txt': '' } });
    await server.open('robots.txt', '# Unsaved\n', 'robots-txt');
    await server.run('addRobotsLine', 'maps/site map.xml');
    const [{ edit }] = server.paramsOf('workspace/applyEdit');
    expect(withTextEdits('# Unsaved\n', textEditsOf(edit)).split(/\n+/)).toEqual(['# Unsaved', LINE, '']);
    expect(read(server.root, 'robots.txt')).toBe('');
  });

  test('names a part’s index, in a new file', async () => {
    const files = { 'sitemap.xml': sitemapIndex(`${SITE}/sitemap-1.xml`), 'sitemap-1.xml': numbered(1) };
    const server = await startServer({ files });
    await server.run('addRobotsLine', 'sitemap-1.xml');
    expect(read(server.root, 'robots.txt')).toBe(`Sitemap: ${SITE}/sitemap.xml\n`);
  });

  test('is refused for a site below the top of its host', async () => {
    const server = await startServer({ files: { 'sitemap.xml': numbered(1) }, settings: { baseUrl: `${SITE}/docs/` } });
    await expect(server.run('addRobotsLine', 'sitemap.xml')).rejects.toThrow(`Sitemap: ${SITE}/docs/sitemap.xml`);
  });
});

test('a setting cannot put the key file or robots.txt outside the workspace', async () => {
  const { origin } = await site();
  const above = folderWith({ 'app/sitemap.xml': listing(origin, '/a') });
  const server = await startServer({
    settings: { root: '..' },
    capabilities: { workspace: { configuration: true, workspaceFolders: true } },
  });
  const uri = pathToFileURL(join(above, 'app')).href;
  await server.notify('workspace/didChangeWorkspaceFolders', { event: { added: [{ uri, name: 'app' }], removed: [] } });
  for (const name of ['submit', 'addRobotsLine']) {
    const params = { command: `sitemap.server.${name}`, arguments: [`${uri}/sitemap.xml`, { endpoint: origin }] };
    await expect(server.request('workspace/executeCommand', params)).rejects.toThrow('outside');
  }
  expect(readdirSync(above)).toEqual(['app']);
});
