/** Each stated limit of a table, at its real size. */
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folderWith } from '../support/files';
import { refusalOf, SITE } from './support';

test('a row', async () => {
  const { message } = await refusalOf(`title,url\n"${'x'.repeat(2 ** 24 + 2 ** 17)}`);
  expect(message).toBe('pages.csv, line 2: this row is over 16 MB. A closing quote may be missing.');
});

test('the rows', async () => {
  const rows = `{"pages":[${'1,'.repeat(5_000_001)}1]}`;
  expect((await refusalOf(rows)).message).toContain('has over 5,000,000 rows');
}, 60_000);

test('an object that wraps the list', async () => {
  const json = Buffer.alloc(2 ** 27 + 1, 'x');
  json.write('{"pages":["');
  expect((await refusalOf(json, { chunkSize: 2 ** 20 })).message).toMatch(/line 1: .* over 128 MB\. .* JSON Lines/);
});

test('the text of a pipe', async () => {
  const bytes = new Uint8Array(2 ** 30 + 1);
  const { message } = await refusalOf(bytes, { name: 'standard input', chunkSize: bytes.length });
  expect(message).toContain('standard input is over 1 GB');
});

test.each([
  ['generate', 'pages.csv'],
  ['generate', 'pages.txt'],
  ['convert', 'pages.json', '--out', 'sitemap.xml'],
])('%s refuses %s by its size, before it meets the bytes that are no text', async (command, name, ...flags) => {
  const root = folderWith({ [name]: '' });
  truncateSync(join(root, name), 2 ** 30 + 1);
  const { status, stderr } = await cli(root, command, name, ...flags, '--base-url', SITE);
  expect([status, stderr]).toEqual([2, expect.stringContaining('over 1 GB')]);
});
