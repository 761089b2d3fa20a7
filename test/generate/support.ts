import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { pathsIn, read } from '../support/files';
import { checkJsonInProcess, cliInProcess } from '../support/in-process';
import { listing, page, SITE } from '../support/sitemaps';

export const NOINDEX = '<meta name="robots" content="noindex">';
export const canonical = (href: string) => `<link rel="canonical" href="${href}">`;
export const modified = (date: string) => `<meta property="article:modified_time" content="${date}">`;
export const pages = (...names: string[]) => Object.fromEntries(names.map((name) => [name, page()]));

/** A site with one page that is not listed, and two entries that have no page. */
export const STALE = { ...pages('a.html', 'b.html'), 'sitemap.xml': listing('/a.html', '/x/', '/y/') };

export const attempt = (root: string, ...flags: string[]) =>
  cliInProcess(root, 'generate', '--base-url', SITE, ...flags);

export async function generate(root: string, ...flags: string[]) {
  const result = await attempt(root, ...flags);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

/** Expects that the command fails with one line and changes nothing, and gives that line. */
export async function refusal(root: string, ...args: string[]) {
  const before = snapshot(root);
  const { status, stderr } = await cliInProcess(root, 'generate', ...args);
  expect([status, stderr.trimEnd().split('\n').length], stderr).toEqual([2, 1]);
  expect(snapshot(root)).toEqual(before);
  return stderr;
}

/** The pages that a crawler finds, starting from sitemap.xml. */
export const reachable = (root: string) =>
  read(root, 'sitemap.xml').includes('<sitemapindex')
    ? pathsIn(root).flatMap((part) => pathsIn(root, part))
    : pathsIn(root);

export function snapshot(root: string) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ parentPath, name }) => [join(parentPath, name), read(parentPath, name)]));
}

export async function expectClean(root: string) {
  const problems = (await checkJsonInProcess(root, '.')).flatMap((file) => file.problems);
  expect(problems.filter(({ severity }) => severity === 'error' || severity === 'warning')).toEqual([]);
}

export function git(root: string, date: string, ...args: string[]) {
  const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@shop.test', '-c', 'commit.gpgsign=false'];
  execFileSync('git', [...identity, ...args], { cwd: root, env, stdio: 'ignore' });
}

export function commitAll(root: string, date: string) {
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Edit']]) git(root, date, ...args);
}
