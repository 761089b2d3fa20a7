/** What follows a sitemap to a new address, and dropping entries by what an online check found. */
import { expect, test } from 'vitest';
import { site } from '../online/support';
import { cli, folderWith, read } from '../support/files';
import { startServer } from '../support/lsp';
import { listing, page, SITE } from '../support/sitemaps';
import { answer } from '../support/web';

const NEW = 'https://new.test';
const FILES = {
  'public/index.html': page(),
  'public/sitemap.xml': listing('/'),
  'public/robots.txt': `\uFEFFUser-agent: *\r\nSitemap: ${SITE}/sitemap.xml # ours\r\nSitemap: https://cdn.test/a.xml\r\n`,
  'sitemap.config.json': `\uFEFF{\n  // ours\n  "root": "public",\n  "baseUrl": "${SITE}/",\n}\n`,
};
const contentsOf = (root: string, files: object) => Object.keys(files).map((name) => read(root, name));
const moved = (files: Record<string, string>) => Object.values(files).map((text) => text.replaceAll(SITE, NEW));

test('a move names what keeps the old address, and --whole-site takes that along', async () => {
  const root = folderWith(FILES);
  const move = (...flags: string[]) => cli(root, 'edit', 'public/sitemap.xml', '--from', SITE, '--to', NEW, ...flags);
  expect((await move()).stderr).toContain('still in robots.txt and baseUrl in sitemap.config.json. --whole-site');
  expect(contentsOf(root, FILES).slice(2)).toEqual(Object.values(FILES).slice(2));
  await move('--whole-site');
  expect(contentsOf(root, FILES)).toEqual(moved(FILES));
});

test('a move of one section leaves them alone, without a word', async () => {
  const root = folderWith({ ...FILES, 'public/sitemap.xml': listing('/', '/blog/a') });
  const flags = ['--from', `${SITE}/blog`, '--to', `${SITE}/news`, '--whole-site'];
  expect(await cli(root, 'edit', 'public/sitemap.xml', ...flags)).toMatchObject({
    stdout: 'Moved 1 URL.\n',
    stderr: '',
  });
});

test('in an editor, the workspace’s own setting follows too, and Undo takes it all back', async () => {
  const files = { ...FILES, '.vscode/settings.json': `{ "sitemap.baseUrl": "${SITE}/" }` };
  const { run, root } = await startServer({ files });
  await run('edit', 'public/sitemap.xml', { from: SITE, to: NEW, wholeSite: true });
  expect(contentsOf(root, files)).toEqual(moved(files));
  await run('undo');
  expect(contentsOf(root, files)).toEqual(Object.values(files));
});

test('after an online check, the pages that are gone can be dropped, and those that only failed cannot', async () => {
  const { origin } = await site({ '/a': answer(200, { 'content-type': 'text/html' }, page()), '/down': answer(500) });
  const pages = (...paths: string[]) => listing(...paths.map((path) => origin + path));
  const { run, root } = await startServer({ files: { 'sitemap.xml': pages('/a', '/gone', '/down') } });
  const drop = () => run('edit', 'sitemap.xml', { dropProblem: ['http-error'] });
  await expect(drop()).rejects.toThrow('Only an online check finds http-error');

  await run('checkOnline', 'sitemap.xml');
  const { problems } = await run('entryProblems', 'sitemap.xml');
  expect(problems).toContainEqual({ rule: 'http-error', entries: 1, message: expect.stringContaining('/gone') });
  await drop();
  expect(read(root, 'sitemap.xml')).toBe(pages('/a', '/down'));
});
