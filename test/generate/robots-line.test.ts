/** When Generate offers to name the sitemap in robots.txt. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NEXT } from '../projects/support';
import { site } from '../online/support';
import { read } from '../support/files';
import { startServer } from '../support/lsp';
import { page, SITE } from '../support/sitemaps';
import { answer } from '../support/web';
import { pages } from './support';

const settings = { baseUrl: SITE };

test('the robots.txt line is offered until it is there', async () => {
  const { root, run } = await startServer({
    files: { ...pages('a.html'), 'robots.txt': 'User-agent: *\r\n' },
    settings,
  });
  const { address } = (await run('generate')).report.robots;
  await run('addRobotsLine', 'robots.txt', { address });
  expect(read(root, 'robots.txt')).toBe(`User-agent: *\r\n\r\nSitemap: ${SITE}/sitemap.xml\r\n`);
  expect((await run('generate')).report.robots).toBeUndefined();
});

test.each([
  ['app/robots.ts', { ...NEXT, 'app/robots.ts': 'export default () => ({ rules: { disallow: "/cart" } });' }],
  ['app/robots.txt/route.ts', { ...NEXT, 'app/robots.txt/route.ts': 'export const GET = () => new Response("");' }],
])('no robots.txt is made that would hide %s', async (maker, files) => {
  const { root, run } = await startServer({ files, settings });
  expect((await run('generate')).report.robots).toBeUndefined();
  await expect(run('addRobotsLine', 'public/sitemap.xml')).rejects.toThrow(join(root, maker));
  expect(existsSync(join(root, 'public/robots.txt'))).toBe(false);
});

test('a robots.txt is offered for an app that has none, and for a running site only if that has none either', async () => {
  const { origin, routes } = await site({ '/': answer(200, { 'content-type': 'text/html' }, page()) });
  const { run } = await startServer({ files: NEXT, settings });
  expect((await run('generate', '', { dryRun: true })).report.robots).toMatchObject({ exists: false });
  const afterCrawl = async (options = {}) =>
    (await run('generate', '', { dryRun: true, sources: [origin], ...options })).report.robots;
  expect(await afterCrawl()).toMatchObject({ exists: false });
  routes['/robots.txt'] = 'User-agent: *\nDisallow: /cart\n';
  expect(await afterCrawl()).toBeUndefined();
  expect(await afterCrawl({ ignoreRobots: true })).toBeUndefined();
});
