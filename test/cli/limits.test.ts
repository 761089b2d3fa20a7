import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folderWith } from '../support/files';

async function refusalOf(root: string, ...args: string[]) {
  const { status, stderr } = await cli(root, ...args);
  expect(status).toBe(2);
  return stderr;
}

test.each([
  ['lines', '\n'.repeat(2_000_002), 'over 2,000,000 entries or lines'],
  ['problems', '/a\n'.repeat(1_000_002), 'over 1,000,000 problems'],
])('a check refuses too many %s', { timeout: 180_000 }, async (_, text, reason) => {
  expect(await refusalOf(folderWith({ 'sitemap.txt': text }), 'check')).toContain(reason);
});

test.each([
  ['check', 500 * 2 ** 20, 'over 500 MB of text. Split it first.'],
  ['split', 2 ** 30, 'over 1 GB of text'],
])('%s refuses a file that is too large', async (command, limit, reason) => {
  const root = folderWith({ 'sitemap.xml': '' });
  truncateSync(join(root, 'sitemap.xml'), limit + 1);
  expect(await refusalOf(root, command, 'sitemap.xml')).toContain(reason);
});
