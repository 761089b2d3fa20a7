import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clearProgress, startTask } from '../../server/src/cli/terminal';
import { listing, manyPaths, site } from '../online/support';
import { CLI, folderWith } from '../support/files';
import { until } from '../support/lsp';
import { entryWith } from '../support/sitemaps';
import { hang } from '../support/web';

/** These tests get their terminal from util-linux's `script`. */
const terminalTest = test.runIf(process.platform === 'linux');

function onTerminal(cwd: string, args: string, env: object = {}) {
  const child = spawn('script', ['-qec', `exec "$NODE" "$CLI" ${args}`, '/dev/null'], {
    cwd,
    env: { PATH: process.env.PATH, TERM: 'xterm-256color', NODE: process.execPath, CLI, ...env },
  });
  onTestFinished(() => void child.kill());
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => (screen += chunk));
  return {
    type: (keys: string) => child.stdin.write(keys),
    shows: (text: string | RegExp) => until(() => expect(screen).toMatch(text)),
    ended: once(child, 'close').then(([status]) => ({ status, screen })),
  };
}

terminalTest('there is colour only on a terminal, and not with NO_COLOR', async () => {
  const cwd = folderWith({ 'sitemap.xml': entryWith('<lastmod>x</lastmod>') });
  const isColoured = async (args: string, env?: object) => {
    const { screen } = await onTerminal(cwd, args, env).ended;
    expect(screen).toContain('error[date-format]');
    return screen.includes('\x1b[31m');
  };
  expect(await isColoured('check')).toBe(true);
  expect(await isColoured('check | cat')).toBe(false);
  expect(await isColoured('check', { NO_COLOR: '1' })).toBe(false);
});

terminalTest('long work shows progress, and Ctrl-C cancels it', async () => {
  const { origin, routes } = await site({ '*': (response) => setTimeout(() => response.end(), 100) });
  const terminal = onTerminal(folderWith({ 'sitemap.xml': listing(origin, ...manyPaths(5000)) }), 'check --online');
  await terminal.shows(/\d+ of 5,000 URLs \d+%/);
  routes['*'] = hang;
  terminal.type('\x03');
  expect(await terminal.ended).toEqual({ status: 2, screen: expect.stringMatching(/\[KCancelled\.\s*$/) });
});

terminalTest.each([
  ['y\n', 0, 1],
  ['\n', 2, 0],
  ['\x03', 2, 0],
])('submit asks first, and takes %j', async (keys, status, batches) => {
  const [shop, engine] = [await site({ '/the-site-key.txt': 'the-site-key' }), await site({ '*': '' })];
  const cwd = folderWith({ 'sitemap.xml': listing(shop.origin, '/a') });
  const terminal = onTerminal(cwd, `submit sitemap.xml --key the-site-key --endpoint ${engine.origin}`);
  await terminal.shows('Send them? [y/N]');
  expect(engine.requests).toEqual([]);
  terminal.type(keys);
  expect([(await terminal.ended).status, engine.requests.length]).toEqual([status, batches]);
});

test.skipIf(process.stderr.isTTY)('off a terminal, progress is a plain line every 30 seconds', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const task = startTask();
  onTestFinished(clearProgress);
  for (let second = 0; second < 80; second++) {
    task.report('Checking', second / 100);
    vi.advanceTimersByTime(1000);
  }
  expect(written.mock.calls.flat()).toEqual(['Checking 30%\n', 'Checking 60%\n']);
});
