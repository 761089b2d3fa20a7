import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { nodeWorkspace } from '../../server/src/hosts/node';
import { cli, CLI, folderWith, read, write } from '../support/files';
import { numbered, SITE } from '../support/sitemaps';
import { contentsOf, convertIn, listing, partsOf, splitIn } from './support';

const whole = { 'sitemap.xml': listing('a', 'b') };

test.each([1, 3])('a file that fails to reach the disk, as number %i, leaves the folder as it was', async (failing) => {
  const root = folderWith(whole);
  const handle = await open(`${root}/sitemap.xml`);
  await handle.close();
  let count = 0;
  const sync = vi.spyOn(Object.getPrototypeOf(handle), 'sync').mockImplementation(async () => {
    if (++count === failing) throw Object.assign(new Error('no space'), { code: 'ENOSPC', errno: -28 });
  });
  const splitting = splitIn(root, 'sitemap.xml', { maxUrls: 1 }).finally(() => sync.mockRestore());
  await expect(splitting).rejects.toThrow(/Cannot write .*full/);
  expect([readdirSync(root), read(root, 'sitemap.xml')]).toEqual([['sitemap.xml'], whole['sitemap.xml']]);
});

describe('a file that changes underneath is left as it is', () => {
  /** The real host, with someone else at work just before each `step` of a write. */
  const meddling = (step: 'stage' | 'commit', meddle: () => void) => ({
    ...nodeWorkspace,
    writer: {
      ...nodeWorkspace.writer,
      async stage(...args) {
        if (step === 'stage') meddle();
        const file = await nodeWorkspace.writer.stage(...args);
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

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test('a full disk leaves no new folder behind', () => {
    const files = { 'sitemap.xml': listing('a', 'b'.repeat(1500)) };
    const root = folderWith(files);
    const command = [process.execPath, CLI, 'split', 'sitemap.xml', '--max-urls', '1', '--out', 'new/in/index.xml'];
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', '-', ...command], { cwd: root });
    expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/Cannot write new\/in\/index-2\.xml: .*size/)]);
    expect(contentsOf(root)).toEqual(files);
  });

  test('a dangling link is not taken for a free name', async () => {
    const [root, elsewhere] = [folderWith({ ...whole, 'list.txt': `${SITE}/a\n${SITE}/b` }), folderWith()];
    for (const name of ['sitemap-1.xml', 'list.xml']) symlinkSync(join(elsewhere, name), join(root, name));
    await splitIn(root, 'sitemap.xml', { maxUrls: 1, overwrite: true });
    expect(partsOf(root)).toEqual(['sitemap-2.xml', 'sitemap-3.xml']);
    await expect(splitIn(root, 'list.txt', { maxUrls: 1 })).rejects.toMatchObject({ remedy: 'overwrite' });
    expect(contentsOf(elsewhere)).toEqual({});
  });

  test('one that the user names is written through', async () => {
    const root = folderWith(whole);
    symlinkSync('later.txt', join(root, 'link.txt'));
    await convertIn(root, 'sitemap.xml', { out: 'link.txt' });
    expect(read(root, 'later.txt')).toBe(`${SITE}/a\n${SITE}/b\n`);
  });

  test('the temporary file of a run that is still going is kept', async () => {
    const name = `.sitemap-tools-${process.pid}-abc.tmp`;
    const root = folderWith({ ...whole, [name]: '' });
    expect((await cli(root, 'split', 'sitemap.xml', '--max-urls', '1')).status).toBe(0);
    expect(existsSync(join(root, name))).toBe(true);
  });
});
