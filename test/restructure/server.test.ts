import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver/node';
import { folderWith, read } from '../support/files';
import { startServer } from '../support/lsp';
import { numbered, SITE, sitemapIndex } from '../support/sitemaps';
import { contentsOf, listing, reachable } from './support';

test('the three commands follow the settings and their options', async () => {
  const { root, run, uriOf } = await startServer({ files: { 'sitemap.xml': numbered(2) }, settings: { maxUrls: 1 } });
  const { written } = await run('split', 'sitemap.xml', { gzip: true });
  expect(written).toEqual(['sitemap-1.xml.gz', 'sitemap-2.xml.gz', 'sitemap.xml'].map((name) => join(root, name)));
  await run('merge', 'sitemap.xml', { out: 'all/pages.xml', maxUrls: 2 });
  await run('convert', 'all/pages.xml', { out: uriOf('pages.txt') });
  expect([read(root, 'all/pages.xml'), read(root, 'pages.txt')]).toEqual([numbered(2), `${SITE}/p0\n${SITE}/p1\n`]);
});

test('an open buffer beats the file on disk', async () => {
  const { root, run, open } = await startServer({ files: { 'sitemap.xml': listing('a') } });
  await open('sitemap.xml', listing('a', 'unsaved'));
  await run('split', 'sitemap.xml', { maxUrls: 1 });
  expect(reachable(root)).toEqual([`${SITE}/a`, `${SITE}/unsaved`]);
});

test('Convert reads the open text of a sitemap, and of the parts of an index', async () => {
  const files = { 'sitemap.xml': sitemapIndex(`${SITE}/one.xml`), 'one.xml': listing('a') };
  const { root, run, open } = await startServer({ files });
  await open('one.xml', listing('a', 'unsaved'));
  await run('convert', 'one.xml', { out: 'part.txt' });
  await run('convert', 'sitemap.xml', { out: 'all.txt' });
  expect([read(root, 'part.txt'), read(root, 'all.txt')]).toEqual(Array(2).fill(`${SITE}/a\n${SITE}/unsaved\n`));
});

test('an open text that has lost characters to a wrong encoding is not written', async () => {
  const bytes = Buffer.from(listing('café', 'b'), 'latin1');
  const { root, run, open } = await startServer({ files: { 'sitemap.xml': bytes } });
  await open('sitemap.xml', bytes.toString());
  await expect(run('convert', 'sitemap.xml', { out: 'sitemap.xml', overwrite: true })).rejects.toThrow('has lost');
  await expect(run('split', 'sitemap.xml', { maxUrls: 1 })).rejects.toThrow('has lost');
  expect(readFileSync(join(root, 'sitemap.xml'))).toEqual(bytes);
});

test('a refusal tells the client its remedy', async () => {
  const { run } = await startServer({ files: { 'a.xml': listing('docs/a', 'docs/b'), 'b.xml': listing('a&b') } });
  await expect(run('split', 'a.xml', { maxUrls: 1 })).rejects.toMatchObject({
    data: { remedy: 'baseUrl', subject: `${SITE}/docs/` },
  });
  await expect(run('split', 'b.xml')).rejects.toMatchObject({ data: { remedy: 'fix' } });
  await expect(run('convert', 'a.xml', { out: 'b.xml' })).rejects.toMatchObject({ data: { remedy: 'overwrite' } });
  await expect(run('convert', 'a.xml')).rejects.toThrow('needs "out"');
});

test('a cancel leaves the folder as it was', async () => {
  const files = { 'sitemap.xml': numbered(2) };
  const { root, connection, uriOf } = await startServer({ files });
  const cancellation = new CancellationTokenSource();
  // The command asks for the settings, so it is under way by then.
  connection.onRequest('workspace/configuration', () => (cancellation.cancel(), [{ maxUrls: 1 }]));
  const command = { command: 'sitemap.server.split', arguments: [uriOf('sitemap.xml')] };
  const running = connection.sendRequest('workspace/executeCommand', command, cancellation.token);
  await expect(running).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  expect(contentsOf(root)).toEqual(files);
});

test('an index outside the workspace is not written to', async () => {
  const index = sitemapIndex(`${SITE}/blog/posts.xml`);
  const site = folderWith({ 'sitemap.xml': index, 'blog/posts.xml': listing('a', 'b') });
  const workspace = { workspaceFolders: true };
  const { request, notify } = await startServer({ capabilities: { workspace } });
  const uri = pathToFileURL(join(site, 'blog')).href;
  await notify('workspace/didChangeWorkspaceFolders', { event: { added: [{ uri, name: 'blog' }], removed: [] } });
  const command = { command: 'sitemap.server.split', arguments: [`${uri}/posts.xml`, { maxUrls: 1 }] };
  await expect(request('workspace/executeCommand', command)).rejects.toThrow(/sitemap\.xml, which is outside/);
  expect([read(site, 'sitemap.xml'), contentsOf(join(site, 'blog'))]).toEqual([
    index,
    { 'posts.xml': listing('a', 'b') },
  ]);
});

test.skipIf(process.platform === 'win32')('nor is a file that a link in the workspace leads to', async () => {
  const elsewhere = folderWith({ 'notes.xml': 'mine' });
  const { root, run } = await startServer({ files: { 'sitemap.xml': numbered(2) } });
  symlinkSync(join(elsewhere, 'notes.xml'), join(root, 'sitemap-2.xml'));
  await expect(run('split', 'sitemap.xml', { maxUrls: 1, overwrite: true })).rejects.toThrow('which is outside');
  expect(contentsOf(root)).toEqual({ 'sitemap.xml': numbered(2), 'sitemap-2.xml': 'mine' });
});
