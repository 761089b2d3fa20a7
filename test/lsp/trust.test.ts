import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listing, site } from '../online/support';
import { folderWith } from '../support/files';
import { startServer, until } from '../support/lsp';
import { numbered, page, SITE } from '../support/sitemaps';

test('checking and fixing work in Restricted Mode, and git waits for trust', async () => {
  const bin = folderWith({ git: '#!/bin/sh\ntouch "$0.ran"\nexit 1\n' });
  chmodSync(join(bin, 'git'), 0o755);
  vi.stubEnv('PATH', bin + delimiter + process.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());

  const text = numbered(3, '<lastmod>2005-07-04</lastmod>').replace('2005-07-04', '2005-7-4');
  const server = await startServer({
    files: {
      'sitemap.xml': text,
      'p0.html': page(),
      'p1.html': page(),
      'p2.html': page('<meta name=robots content=none>'),
    },
    settings: { root: '.', baseUrl: SITE },
    initializationOptions: { isTrusted: false, hasCommands: true },
  });
  const sitemap = await server.open('sitemap.xml', text);
  await until(async () => expect(await sitemap.rules()).toEqual(['date-format', 'page-noindex']));
  expect(await server.run('fixAll', 'sitemap.xml')).toMatchObject({ fixed: 1 });
  await server.run('checkWorkspace');
  expect(existsSync(join(bin, 'git.ran'))).toBe(false);

  await server.notify('sitemap/trustGranted', {});
  await until(() => expect(existsSync(join(bin, 'git.ran'))).toBe(true));
});

test('the network waits for trust', async () => {
  const { origin, requests, paths } = await site({ '*': page() });
  const files = { 'sitemap.xml': listing(origin, '/a') };
  const server = await startServer({ files, initializationOptions: { isTrusted: false } });
  for (const command of ['checkOnline', 'openUrl', 'submit']) {
    const options = { url: origin, endpoint: origin, yes: true };
    await expect(server.run(command, 'sitemap.xml', options)).rejects.toThrow('needs a trusted workspace');
  }
  expect([requests, readdirSync(server.root)]).toEqual([[], ['sitemap.xml']]);

  await server.notify('sitemap/trustGranted', {});
  await server.run('checkOnline', 'sitemap.xml');
  expect(paths()).toEqual(['/robots.txt', '/a']);
});
