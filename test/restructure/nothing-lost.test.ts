/** Each command that writes, against each way in which a write can go wrong. */

import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, lstatSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cli, CLI, folderWith, forAllTests } from '../support/files';
import { indexOf, SITE, url, urlset } from '../support/sitemaps';
import { contentsOf, listing, reachable } from './support';

/** Even packed, a file with this page is over the 1,024 bytes of a "full" disk. */
const LONG = createHash('shake256', { outputLength: 1400 }).digest('base64url');
const PAGES = [`${SITE}/a`, `${SITE}/${LONG}`];
const whole = listing('a', LONG);
const faulty = urlset(PAGES.map((page) => url(page, '<lastmod>2024-3-5</lastmod>')).join(''));

/** `top` is the file from which every page must be reachable, and `target` an existing one that is replaced. */
const JOBS = [
  { command: 'check --fix sitemap.xml', files: { 'sitemap.xml': faulty } },
  { command: 'check --fix sitemap.xml.gz', files: { 'sitemap.xml.gz': gzipSync(faulty) }, top: 'sitemap.xml.gz' },
  { command: 'split sitemap.xml --max-urls 1', files: { 'sitemap.xml': whole }, writes: 3 },
  {
    command: 'split posts.xml --max-urls 1',
    files: { 'sitemap.xml': indexOf('posts.xml'), 'posts.xml': whole },
    target: 'posts.xml',
    writes: 3,
  },
  {
    command: 'merge sitemap.xml',
    files: { 'sitemap.xml': indexOf('a.xml', 'b.xml'), 'a.xml': listing('a'), 'b.xml': listing(LONG) },
  },
  {
    command: 'edit sitemap.xml --drop-problem duplicate-url --strip priority',
    files: {
      'sitemap.xml': indexOf('a.xml', 'b.xml', 'c.xml'),
      'a.xml': urlset(url(PAGES[0], '<priority>0.5</priority>')),
      'b.xml': listing(LONG, 'a'),
      'c.xml': listing('a'),
    },
    writes: 3,
  },
  {
    command: 'convert sitemap.xml --out a.txt.gz --overwrite',
    files: { 'sitemap.xml': whole, 'a.txt.gz': gzipSync(`${SITE}/old\n`) },
    target: 'a.txt.gz',
  },
];

/** The build, where any user can read it. */
const readableCopy = forAllTests((atEnd) => {
  const copy = folderWith({}, atEnd);
  cpSync(dirname(CLI), copy, { recursive: true, filter: (path) => !path.endsWith('.map') });
  chmodSync(copy, 0o755);
  return copy;
});

describe.skipIf(process.platform === 'win32').each(JOBS)('$command', (job) => {
  const { command, files, top = 'sitemap.xml', target = top, writes = 1 } = job;
  const args = command.split(' ');
  const before = () => contentsOf(folderWith(files));
  const run = (cwd: string, program: string[], options: SpawnSyncOptions = {}) =>
    spawnSync(program[0], [...program.slice(1), ...args], { ...options, cwd, encoding: 'utf8' });

  function disturb(root: string, step: number, how: { SIGNAL: string } | { TOUCH: string }) {
    const preload = new URL('disturb-write.mjs', import.meta.url).href;
    const env = { ...process.env, ...how, DISTURB_AT: String(step) };
    return run(root, [process.execPath, '--import', preload, CLI], { env });
  }

  async function undisturbed() {
    const root = folderWith(files);
    expect((await cli(root, ...args)).status).toBe(0);
    expect(contentsOf(root)).not.toEqual(before());
    return contentsOf(root);
  }

  test('a kill at any write loses no entry, and a second run completes the job', async () => {
    const expected = await undisturbed();
    for (let step = 1; step <= 2 * writes; step++) {
      const root = folderWith(files);
      expect(disturb(root, step, { SIGNAL: 'SIGKILL' }).signal).toBe('SIGKILL');
      expect([...new Set(reachable(root, top))]).toEqual(PAGES);
      expect((await cli(root, ...args)).status).toBe(0);
      expect(contentsOf(root)).toEqual(expected);
    }
  }, 120_000);

  test('Ctrl-C leaves the folder as it was', () => {
    const root = folderWith(files);
    expect(disturb(root, writes, { SIGNAL: 'SIGINT' })).toMatchObject({ status: 2, stderr: 'Cancelled.\n' });
    expect(contentsOf(root)).toEqual(before());
  });

  test('a full disk leaves the folder as it was', () => {
    const root = folderWith(files);
    const result = run(root, ['sh', '-c', 'ulimit -f 1; exec "$@"', '-', process.execPath, CLI]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: Cannot write .* size\.\n$/) });
    expect(contentsOf(root)).toEqual(before());
  });

  test.each([
    ['folder', 0o555, 0o666, 'permission is denied'],
    ['file', 0o777, 0o444, 'it is read-only'],
  ])('a read-only %s is named as the cause', (_, folderMode, fileMode, cause) => {
    const root = folderWith(files);
    // Root may write anything, so then the CLI runs as an ordinary user.
    const uid = process.getuid() === 0 ? 65_534 : undefined;
    for (const name of Object.keys(files)) chmodSync(join(root, name), name === target ? fileMode : 0o666);
    chmodSync(root, folderMode);
    onTestFinished(() => chmodSync(root, 0o700));
    const { status, stderr } = run(root, [process.execPath, join(readableCopy(), 'cli.js')], { uid });
    expect([status, stderr]).toEqual([2, expect.stringMatching(`^error: Cannot write \\S+: ${cause}.\n$`)]);
    expect(contentsOf(root)).toEqual(before());
  });

  test.each(Object.keys(files))('a change to %s in the meantime stops it', (name) => {
    const root = folderWith(files);
    const { status, stderr } = disturb(root, writes, { TOUCH: name });
    expect([status, stderr]).toEqual([2, expect.stringContaining(`${name} changed in the meantime`)]);
    expect(contentsOf(root)).toEqual(before());
  });

  test('a mode and a symbolic link survive', async () => {
    const root = folderWith(files);
    const [link, real] = [join(root, target), join(folderWith(), 'real')];
    renameSync(link, real);
    symlinkSync(real, link);
    chmodSync(real, 0o660);
    await cli(root, ...args);
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o660]);
    expect(contentsOf(root)).toEqual(await undisturbed());
  });
});

test.each([
  ['a file that is not UTF-8', Buffer.from(faulty.replace('/a', '/é'), 'latin1')],
  ['gzip data that is cut short', gzipSync(faulty).subarray(0, -20), 'sitemap.xml.gz'],
])('check --fix does not rewrite %s', async (_, bytes, name = 'sitemap.xml') => {
  const root = folderWith({ [name]: bytes });
  expect((await cli(root, 'check', '--fix', name)).status).toBeGreaterThan(0);
  expect(readFileSync(join(root, name))).toEqual(bytes);
});
