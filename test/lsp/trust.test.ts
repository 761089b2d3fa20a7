import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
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
