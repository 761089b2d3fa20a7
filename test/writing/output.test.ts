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

  test('a slow reader gets all of a long report, in order', () => {
    const root = folderWith(withWarnings(900));
    const check = 'tool check . --format json';
    const { stdout, stderr } = shell(root, `${check} >report; ${check} | (sleep 0.5; cat)`);
    expect(stdout.length).toBeGreaterThan(2 ** 17);
    expect([stdout, stderr]).toEqual([read(root, 'report'), '']);
  });

  test('a short report waits for a pipe that something else has filled, and set not to wait', () => {
    const fill = `try { for (;;) require('node:fs').writeSync(process.stdout.fd, 'x'.repeat(4096)); } catch {}`;
    const root = folderWith({ ...withWarnings(1), 'fill.cjs': fill });
    const { stdout, stderr } = shell(root, 'NODE_OPTIONS="-r ./fill.cjs" tool check . | (sleep 0.5; cat)');
    expect([stdout.replace(/^x+/, ''), stderr]).toEqual([shell(root, 'tool check .').stdout, '']);
  });

  test.each([1, 900])(
    'a reader that closes the pipe on %i problems changes neither the status nor the messages',
    (count) => {
      const script = '(tool check . --format json; echo "status $?" >&2) | true';
      expect(shell(folderWith(withWarnings(count)), script)).toMatchObject({ stdout: '', stderr: 'status 0\n' });
    },
  );

  test('nor does one that closes it after the beginning', () => {
    const script = '(tool check . --format json; echo "status $?" >&2) | head -c 1';
    expect(shell(folderWith(withWarnings(900)), script)).toMatchObject({ stdout: '{', stderr: 'status 0\n' });
  });
});
