/** What Generate and Update refuse to do on a workspace's word alone. */

import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { site } from '../online/support';
import { folderWith, pathsIn, read } from '../support/files';
import { startServer } from '../support/lsp';
import { SITE } from '../support/sitemaps';
import { commitAll, pages, STALE } from './support';

const settings = { baseUrl: SITE };

test('neither a save nor an untrusted workspace requests a remembered site', async () => {
  const { origin, requests } = await site();
  const setup = { files: STALE, settings: { ...settings, sources: [origin] } };
  const [trusted, untrusted] = [
    await startServer(setup),
    await startServer({ ...setup, initializationOptions: { isTrusted: false } }),
  ];
  await trusted.run('updateForPage', 'b.html');
  expect(pathsIn(trusted.root)).toContain('/b.html');
  await expect(untrusted.run('update', '')).rejects.toThrow('trusted workspace');
  expect(requests).toEqual([]);
});

test('git waits for trust', async () => {
  const initializationOptions = { isTrusted: false };
  const { root, run, notify } = await startServer({ files: pages('a.html'), settings, initializationOptions });
  commitAll(root, '2021-01-02T12:00:00Z');
  expect((await run('generate')).report.notes.join()).toContain('untrusted');
  expect(read(root, 'sitemap.xml')).not.toContain('lastmod');
  await notify('sitemap/trustGranted', {});
  await run('update');
  expect(read(root, 'sitemap.xml')).toContain('<lastmod>2021-01-02T12:00:00Z</lastmod>');
});

test('the workspace’s settings cannot lead a write outside it', async () => {
  const outside = folderWith(pages('a.html'));
  const { run } = await startServer({ settings: { ...settings, root: outside } });
  for (const command of ['generate', 'update', 'findSites'])
    await expect(run(command)).rejects.toThrow('outside the project');
  expect(readdirSync(outside)).toEqual(['a.html']);
});
