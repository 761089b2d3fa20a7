import { spawnSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { checkJson, CLI, cli, folderWith, read, write } from '../support/files';
import { BAD_DATE, entryWith, locsIn, page, SITE } from '../support/sitemaps';

const GOOD = entryWith('');

const summaryOf = (files) => files.map(({ path, problems }) => [path, ...problems.map(({ rule }) => rule)]);
const piping = (input: string | Uint8Array, cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [CLI, 'check', '--format', 'json', ...args], { cwd, input, encoding: 'utf8' });
const piped = (...args: Parameters<typeof piping>) => summaryOf(JSON.parse(piping(...args).stdout).files);

test('a pattern that no shell has expanded stands for its files', async () => {
  const root = folderWith({
    'a.xml': BAD_DATE,
    'b.xml': GOOD,
    'old [1]/c.xml': BAD_DATE,
    'node_modules/d.xml': BAD_DATE,
  });
  expect(summaryOf(await checkJson(root, '*.xml'))).toEqual([['a.xml', 'date-format'], ['b.xml']]);
  expect(summaryOf(await checkJson(root, 'old [1]/?.xml'))).toEqual([['old [1]/c.xml', 'date-format']]);
  expect(await checkJson(root, '**/*.xml')).toHaveLength(3);
  expect(await cli(root, 'check', '*.gz')).toMatchObject({ status: 2, stderr: 'error: No file matches *.gz.\n' });
});

test.each([
  ['XML', `\uFEFF${BAD_DATE}`, 'date-format'],
  ['a text sitemap', `${SITE}/a\r\n/b\r\n`, 'url-not-absolute'],
  ['UTF-16, as PowerShell may write it', Buffer.from(`\uFEFF${GOOD}`, 'utf16le'), 'wrong-encoding'],
])('standard input may be %s', (_, input, rule) => {
  expect(piped(input, folderWith(), '-')).toEqual([['stdin', rule]]);
});

test('standard input has the working folder’s settings, but is no part of its site', () => {
  const root = folderWith({
    'b.html': page(),
    'sitemap.config.json': '{ "root": ".", "rules": { "date-format": "off" } }',
  });
  expect(piped(BAD_DATE, root, '-')).toEqual([['stdin']]);
});

test('with a name, it is checked in place of that file', () => {
  const root = folderWith({ 'site/sitemap.xml.gz': gzipSync(GOOD) });
  const name = 'site/sitemap.xml.gz';
  expect(piped(gzipSync(BAD_DATE), root, '-', '--stdin-filename', name)).toEqual([[name, 'date-format']]);
});

test('empty input does not pass', () => {
  expect(piping('', folderWith(), '-').status).toBe(1);
});

test.each([
  [['-', '--stdin-filename', 'sitemap.xml', '--fix'], 'cannot be fixed'],
  [['--stdin-filename', 'sitemap.xml'], 'give - as a path'],
  [['-', '-'], 'only once'],
])('check %j is refused', (args, cause) => {
  const root = folderWith({ 'sitemap.xml': GOOD });
  expect(piping(BAD_DATE, root, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(read(root, 'sitemap.xml')).toBe(GOOD);
});

test('a backslash in a glob is a slash, unless it escapes a bracket', async () => {
  const root = folderWith({ 'a.html': page(), 'drafts/b.html': page(), '[id].html': page() });
  await cli(root, 'generate', '--base-url', SITE, '--exclude', '.\\drafts\\**', '--exclude', '\\[id\\].html');
  expect(locsIn(read(root, 'sitemap.xml'))).toEqual([`${SITE}/a.html`]);
  write(root, { 'old/sitemap.xml': BAD_DATE });
  expect((await checkJson(root, '--ignore-files', 'old\\*.xml')).map(({ path }) => path)).toEqual(['sitemap.xml']);
});

test.skipIf(process.platform === 'win32').each([
  ['XML', BAD_DATE, 'date-format'],
  ['a text sitemap', `${SITE}/a\n/b\n`, 'url-not-absolute'],
  ['not UTF-8', Buffer.from(entryWith('<!-- café -->'), 'latin1'), 'wrong-encoding'],
])('a pipe that is named as a file may be %s', (_, input, rule) => {
  const command = 'cat input | "$0" "$1" check --format json /dev/stdin';
  const { stdout } = spawnSync('sh', ['-c', command, process.execPath, CLI], { cwd: folderWith({ input }) });
  expect(summaryOf(JSON.parse(String(stdout)).files)).toEqual([['/dev/stdin', rule]]);
});
