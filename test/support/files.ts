import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { locsIn, SITE } from './sitemaps';

export const CLI = resolve('dist/cli.js');

export function write(root: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** Takes what has to be done at the end of the test, or of the file. */
export type AtEnd = (cleanUp: () => void) => void;

/** A temporary folder with these files, removed after the test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}, atEnd: AtEnd = onTestFinished) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sitemap-tools-')));
  atEnd(() => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

export const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

/** What a sitemap in a folder lists, with the site's origin left off. */
export const pathsIn = (root: string, name = 'sitemap.xml') =>
  locsIn(read(root, name)).map((loc) => loc?.replace(SITE, '') ?? '');

/** Runs the built CLI. */
export async function cli(cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status: status as number, stdout, stderr };
}

/** The files of `check --format json`. */
export const checkJson = async (cwd: string, ...args: string[]) =>
  filesOf(await cli(cwd, 'check', '--format', 'json', ...args));

export function filesOf({ stdout, stderr }: { stdout: string; stderr: string }) {
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).files;
}

/** Sets something up once for all the tests of a file. Gives a function by which a test gets it. */
export function forAllTests<T>(setUp: (atEnd: AtEnd) => T | Promise<T>) {
  const cleanUps: (() => void)[] = [];
  let made: T;
  beforeAll(async () => {
    made = await setUp((cleanUp) => cleanUps.unshift(cleanUp));
  });
  afterAll(() => cleanUps.forEach((cleanUp) => cleanUp()));
  return () => made;
}
