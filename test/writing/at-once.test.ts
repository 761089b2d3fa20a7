/** Two runs that write the same files at once. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../server/src/base/task';
import { fileUri } from '../../server/src/base/uri';
import { applyPlan } from '../../server/src/core/operations/plan';
import { nodeWorkspace } from '../../server/src/hosts/node';
import { contentsOf, listing, reachable } from '../restructure/support';
import { cli, folderWith, write } from '../support/files';
import { SITE } from '../support/sitemaps';

const NAMES = Array.from({ length: 20 }, (_, index) => `${index}.txt`);
const filled = (text: string) => Object.fromEntries(NAMES.map((name) => [name, text]));

/** The runs go in opposite orders, so each finds its first files unchanged. */
async function planOf(root: string, names: string[], text: string) {
  const uris = names.map((name) => fileUri(join(root, name)));
  const seen = new Map(await Promise.all(uris.map(async (uri) => [uri, await nodeWorkspace.stat(uri)] as const)));
  return { writes: uris.map((uri) => ({ uri, content: () => [text], entryCount: undefined })), removals: [], seen };
}

test('of two plans, one is applied whole and the other says why it is not', async () => {
  const root = folderWith(filled('old'));
  const plans = [await planOf(root, NAMES, 'first'), await planOf(root, NAMES.toReversed(), 'second')];
  // Both have staged every file before either renames one.
  let release: () => void;
  const bothStaged = new Promise<void>((resolve) => (release = resolve));
  let staged = 0;
  const close = () => (++staged === 2 && release(), bothStaged);
  const results = await Promise.allSettled(
    plans.map((plan) => applyPlan({ ...plan, close }, nodeWorkspace, UNWATCHED)),
  );

  const loser = results.findIndex(({ status }) => status === 'rejected');
  expect(results[loser]).toMatchObject({ reason: { message: expect.stringContaining('changed in the meantime') } });
  expect(contentsOf(root)).toEqual(filled(loser === 0 ? 'second' : 'first'));
});

test('two splits into one index leave all the parts of one of them', async () => {
  const pages = (name: string) => Array.from({ length: 60 }, (_, index) => `${name}${index}`);
  const root = folderWith({ 'a.xml': listing(...pages('a')), 'b.xml': listing(...pages('b')) });
  const flags = ['--out', 'public/sitemap.xml', '--overwrite', '--max-urls', '1', '--base-url', SITE];
  await cli(root, 'split', 'a.xml', ...flags, '--max-urls', '2');
  const runs = await Promise.all(
    ['a', 'b'].map(async (name) => ({ name, ...(await cli(root, 'split', `${name}.xml`, ...flags)) })),
  );

  const winners = runs.filter(({ status }) => status === 0).map(({ name }) => pages(`${SITE}/${name}`));
  expect(winners).toContainEqual(reachable(join(root, 'public')));
  for (const { status, stderr } of runs) if (status !== 0) expect(stderr).toContain('changed in the meantime');
});

test('a run waits for a lock that is held, and can be cancelled meanwhile', async () => {
  const lock = { [`.sitemap-tools-${process.ppid}-abc.lock`]: '' };
  const root = folderWith({ ...filled('old'), ...lock });
  const task = { ...UNWATCHED, signal: AbortSignal.timeout(300) };
  await expect(applyPlan(await planOf(root, NAMES, 'new'), nodeWorkspace, task)).rejects.toThrow('aborted');
  expect(contentsOf(root)).toEqual({ ...filled('old'), ...lock });
});

test('the lock of a killed run blocks nothing, also where its process id is in use again', async () => {
  const killed = spawn(process.execPath, ['-e', '']);
  await once(killed, 'exit');
  const root = folderWith();
  const [ended, reused] = [killed.pid, process.ppid].map((id) => `.sitemap-tools-${id}-abc.lock`);
  write(root, { [ended]: '', [reused]: '' });
  utimesSync(join(root, reused), 1, 1);
  await applyPlan(await planOf(root, ['a.txt'], 'new'), nodeWorkspace, UNWATCHED);
  expect(readdirSync(root)).toEqual(['a.txt']);
});
