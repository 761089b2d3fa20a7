/** What the command line does when its output cannot be written. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { CLI, folderWith, read } from '../support/files';
import { numbered } from '../support/sitemaps';

/** Warnings alone, so that a check would exit with 0. */
const withWarnings = (count: number) => ({ 'sitemap.xml': numbered(count).replaceAll('</loc>', '#top</loc>') });

function shell(cwd: string, script: string) {
  const define = 'node="$1"; cli="$2"; tool() { "$node" "$cli" "$@"; }';
  return spawnSync('sh', ['-c', `${define}; ${script}`, '-', process.execPath, CLI], { cwd, encoding: 'utf8' });
}

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test.each(['check . --format json', 'check . --format html', 'split sitemap.xml --max-urls 9 --dry-run'])(
    '%s fails when the disk takes only a part of it',
    (command) => {
      const { status, stderr } = shell(folderWith(withWarnings(20)), `ulimit -f 1; tool ${command} >report`);
      expect([status, stderr.match(/^error: .*/gm)]).toEqual([2, [expect.stringContaining('Cannot write the output')]]);
    },
  );

  test('also when it is the last piece that is cut short', () => {
    const root = folderWith(withWarnings(1));
    const { length } = shell(root, 'tool check .').stdout;
    // A limit is a number of blocks of 512 bytes, or of 1,024 in some shells.
    const fill = `(ulimit -f 2; head -c 9999 /dev/zero >full); head -c $(($(wc -c <full) - ${length - 1})) full >report`;
    expect(shell(root, `${fill}; ulimit -f 2; tool check . >>report`).status).toBe(2);
    expect(read(root, 'report')).toHaveLength(read(root, 'full').length);
  });

  test('a second Ctrl-C ends a command whose reader has stalled', async ({ onTestFinished }) => {
    const child = spawn(process.execPath, [CLI, 'check', '--format', 'json'], { cwd: folderWith(withWarnings(3000)) });
    await once(child.stdout, 'readable');
    const presses = setInterval(() => child.kill('SIGINT'), 50);
    onTestFinished(() => {
      clearInterval(presses);
      child.kill('SIGKILL');
    });
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  });

  // Node sets a pipe not to wait once it opens a stream on it, and so for each program that shares the pipe.
  describe.each([
    ['waits', ''],
    ['is set not to wait', 'process.stdout'],
  ])('on a pipe that %s', (_, preload) => {
    const files = { ...withWarnings(900), 'preload.cjs': preload };
    const check = 'NODE_OPTIONS="-r ./preload.cjs" tool check . --format json';

    test('a slow reader gets all of it, in order', () => {
      const root = folderWith(files);
      const { stdout, stderr } = shell(root, `${check} >report; ${check} | (sleep 0.5; cat)`);
      expect(stdout.length).toBeGreaterThan(2 ** 17);
      expect([stdout, stderr]).toEqual([read(root, 'report'), '']);
    });

    test('a reader that closes it changes neither the status nor the messages', () => {
      const script = `(${check}; echo "status $?" >&2) | (sleep 0.5; head -c 1)`;
      expect(shell(folderWith(files), script)).toMatchObject({ stdout: '{', stderr: 'status 0\n' });
    });
  });
});
