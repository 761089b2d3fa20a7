import { spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, cpSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { nodeHost } from '../../server/src/host';
import { cli, CLI, folderWith, read, write } from '../support/files';
import { numbered, SITE, sitemapIndex } from '../support/sitemaps';
import { contentsOf, convertIn, listing, reachable, splitIn } from './support';

const onPosix = describe.skipIf(process.platform === 'win32');
const PAGES = ['a', 'b'].map((page) => `${SITE}/${page}`);
const whole = { 'sitemap.xml': listing('a', 'b') };
const inParts = {
  'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml`),
  'a.xml': listing('a'),
  'b.xml': listing('b'),
};
const listed = { 'sitemap.xml': sitemapIndex(`${SITE}/posts.xml`), 'posts.xml': listing('a', 'b') };

function interrupt(cwd: string, args: string[], signal: string, step: number) {
  const env = { ...process.env, DIE_WITH: signal, DIE_AT: String(step) };
  const preload = new URL('die-at-write.mjs', import.meta.url).href;
  return spawnSync(process.execPath, ['--import', preload, CLI, ...args], { cwd, env, encoding: 'utf8' });
}

onPosix.each([
  ['split', whole, ['split', 'sitemap.xml', '--max-urls', '1'], 3],
  ['split of a listed file', listed, ['split', 'posts.xml', '--max-urls', '1'], 3],
  ['merge', inParts, ['merge', 'sitemap.xml'], 1],
  ['convert', whole, ['convert', 'sitemap.xml', '--out', 'sitemap.txt.gz'], 1],
])('%s', (_, files, args, writes) => {
  test('loses no entry to a kill at any write, and a second run completes it', async () => {
    const undisturbed = folderWith(files);
    await cli(undisturbed, ...args);
    for (let step = 1; step <= 2 * writes; step++) {
      const root = folderWith(files);
      expect(interrupt(root, args, 'SIGKILL', step).signal).toBe('SIGKILL');
      expect([...new Set(reachable(root))]).toEqual(PAGES);
      expect((await cli(root, ...args)).status).toBe(0);
      expect(contentsOf(root)).toEqual(contentsOf(undisturbed));
    }
  }, 120_000);

  test('leaves the folder as it was after Ctrl-C', () => {
    const root = folderWith(files);
    expect(interrupt(root, args, 'SIGINT', writes)).toMatchObject({ status: 2, stderr: 'Cancelled.\n' });
    expect(contentsOf(root)).toEqual(files);
  });
});

onPosix('a write that fails', () => {
  test('for want of room leaves no file or folder behind', () => {
    const files = { 'sitemap.xml': listing('a', 'b'.repeat(1500)) };
    const root = folderWith(files);
    const command = [process.execPath, CLI, 'split', 'sitemap.xml', '--max-urls', '1', '--out', 'new/in/index.xml'];
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', '-', ...command], { cwd: root });
    expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/Cannot write new\/in\/index-2\.xml: .*size/)]);
    expect(contentsOf(root)).toEqual(files);
  });

  test.each([
    ['folder', 0o555, 0o666, 'Cannot write sitemap-1.xml: permission is denied.'],
    ['file', 0o777, 0o444, 'Cannot write sitemap.xml: it is read-only.'],
  ])('on a read-only %s names the cause', (_, folderMode, fileMode, message) => {
    const [root, program] = [folderWith(whole), folderWith()];
    // Root may write anything, so then the CLI runs as an ordinary user, from a copy that such a user can read.
    const uid = process.getuid() === 0 ? 65_534 : undefined;
    cpSync(dirname(CLI), program, { recursive: true });
    chmodSync(program, 0o755);
    chmodSync(join(root, 'sitemap.xml'), fileMode);
    chmodSync(root, folderMode);
    onTestFinished(() => chmodSync(root, 0o700));
    const args = [join(program, 'cli.js'), 'split', 'sitemap.xml', '--max-urls', '1'];
    const result = spawnSync(process.execPath, args, { cwd: root, uid, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 2, stderr: `error: ${message}\n` });
    expect(contentsOf(root)).toEqual(whole);
  });
});

describe('a file that changes underneath is left as it is', () => {
  /** The real host, with someone else at work just before each `step` of a write. */
  const meddling = (step: 'stage' | 'commit', meddle: () => void) => ({
    ...nodeHost,
    writer: {
      ...nodeHost.writer,
      async stage(...args) {
        if (step === 'stage') meddle();
        const file = await nodeHost.writer.stage(...args);
        return step === 'stage' ? file : { ...file, commit: () => (meddle(), file.commit()) };
      },
    },
  });

  test.each(['stage', 'commit'])('the source, at a %s', async (step) => {
    const root = folderWith(whole);
    const host = meddling(step, () => write(root, { 'sitemap.xml': numbered(3) }));
    await expect(splitIn(root, 'sitemap.xml', { maxUrls: 1 }, host)).rejects.toThrow(
      /sitemap.xml changed in the meantime/,
    );
    expect(read(root, 'sitemap.xml')).toBe(numbered(3));
    expect(readdirSync(root).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test('a name that was free', async () => {
    const root = folderWith(whole);
    const host = meddling('stage', () => appendFileSync(join(root, 'a.txt'), 'mine'));
    await expect(convertIn(root, 'sitemap.xml', { out: 'a.txt' }, host)).rejects.toThrow(/a.txt changed/);
    expect(contentsOf(root)).toEqual({ ...whole, 'a.txt': 'mine' });
  });
});

onPosix('what survives', () => {
  test('a mode, and a symbolic link', async () => {
    const root = folderWith({ 'shared/real.xml': listing('a', 'b') });
    chmodSync(join(root, 'shared/real.xml'), 0o660);
    symlinkSync('shared/real.xml', join(root, 'sitemap.xml'));
    await splitIn(root, 'sitemap.xml', { maxUrls: 1 });
    expect(lstatSync(join(root, 'sitemap.xml')).isSymbolicLink()).toBe(true);
    expect(statSync(join(root, 'shared/real.xml')).mode & 0o777).toBe(0o660);
    expect(reachable(root)).toEqual(PAGES);
  });

  test('a link to a file that is not there yet', async () => {
    const root = folderWith(whole);
    symlinkSync('later.txt', join(root, 'link.txt'));
    await convertIn(root, 'sitemap.xml', { out: 'link.txt' });
    expect(read(root, 'later.txt')).toBe(`${PAGES.join('\n')}\n`);
  });

  test('the temporary file of a run that is still going', async () => {
    const name = `.sitemap-tools-${process.pid}-abc.tmp`;
    const root = folderWith({ ...whole, [name]: '' });
    expect((await cli(root, 'split', 'sitemap.xml', '--max-urls', '1')).status).toBe(0);
    expect(existsSync(join(root, name))).toBe(true);
  });
});
