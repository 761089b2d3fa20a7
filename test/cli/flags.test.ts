import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli, folderWith } from '../support/files';
import { entryWith, SITE } from '../support/sitemaps';

const FILES = { 'sitemap.xml': entryWith(''), 'dist/index.html': '<title>Home</title>' };

describe.each([
  ['generate', 'dist', '--base-url', SITE],
  ['split', 'sitemap.xml'],
  ['merge', 'sitemap.xml'],
  ['convert', 'sitemap.xml'],
])('%s', (...command) => {
  test.each([
    ['dist', /Name a file, such as dist.sitemap\.xml/],
    ['public/', /Name a file, such as public.sitemap\.xml/],
    ['-', /cannot go to standard output/],
    ...(process.platform === 'win32' ? [] : [['/dev/stdout', /cannot go to standard output/] as const]),
  ])('refuses --out %s', async (out, cause) => {
    const root = folderWith(FILES);
    const { status, stderr } = await cli(root, ...command, '--out', out);
    expect(stderr).toMatch(cause);
    expect(status).toBe(2);
    expect(readdirSync(root).sort()).toEqual(['dist', 'sitemap.xml']);
  });
});

test.each(['split', 'merge', 'submit'])('%s says that it takes no URL', async (command) => {
  const { status, stderr } = await cli(folderWith(FILES), command, `${SITE}/sitemap.xml`);
  expect(stderr).toContain('This command reads from disk, so give a path.');
  expect(status).toBe(2);
});

test('check refuses a --root that is not there, in place of auditing against another folder', async () => {
  const { status, stderr } = await cli(folderWith(FILES), 'check', '--root', 'dsit');
  expect(stderr).toBe('error: --root is dsit, but there is no such folder.\n');
  expect(status).toBe(2);
});
