/** The answers that the server saves for the next Update, and where it saves them. */

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMPONENT, NEXT } from '../projects/support';
import { checkJson, pathsIn, read, write } from '../support/files';
import { startServer } from '../support/lsp';
import { listing, SITE } from '../support/sitemaps';
import { pages } from './support';

test('each site keeps its own answers', async () => {
  const { root, run, uriOf } = await startServer({
    files: pages('shop/a.html', 'blog/dist/a.html', 'blog/dist/b.html'),
  });
  await run('remember', 'shop', { root: uriOf('shop'), baseUrl: SITE, exclude: ['b.html'] });
  expect(await run('describeSite', 'blog/dist')).toMatchObject({ isConfigured: false, canRemember: true });
  await run('remember', 'blog/dist', { root: uriOf('blog/dist'), baseUrl: `${SITE}/blog` });
  expect(JSON.parse(read(root, 'blog/sitemap.config.json'))).toEqual({ root: 'dist', baseUrl: `${SITE}/blog` });
  for (const site of ['shop', 'blog/dist']) await run('generate', site);
  expect(pathsIn(root, 'shop/sitemap.xml')).toEqual(['/a.html']);
  expect(pathsIn(root, 'blog/dist/sitemap.xml')).toEqual(['/blog/a.html', '/blog/b.html']);
});

test('a first site in a folder of its own gets its own config file', async () => {
  const { root, run, uriOf } = await startServer({ files: pages('docs/build/index.html') });
  await run('remember', 'docs/build', { root: uriOf('docs/build'), baseUrl: SITE, sources: [] });
  expect(JSON.parse(read(root, 'docs/sitemap.config.json'))).toEqual({ root: 'build', baseUrl: SITE });
});

test('a declined addition and a declined drop stay declined, once their globs are remembered', async () => {
  const files = {
    ...pages('a.html', 'b.html', 'c.html', '[new].html'),
    'sitemap.xml': listing('/a.html', '/b.html', '/c.html', '/app.html'),
  };
  const { root, run, uriOf } = await startServer({
    files: { ...files, 'sitemap.config.json': '{ "exclude": ["drafts"] }' },
  });
  const { added, dropped } = (await run('update', '', { dryRun: true })).report;
  expect([added.length, dropped.length]).toEqual([1, 1]);
  expect((await run('update', '', { skip: [added[0].subject], keep: [dropped[0].subject] })).written).toEqual([]);
  await run('remember', '', { root: uriOf(), exclude: [added[0].glob], routes: [dropped[0].glob] });
  expect((await run('update', '', { prune: true })).written).toEqual([]);
  expect(JSON.parse(read(root, 'sitemap.config.json')).exclude).toEqual(['drafts', added[0].glob]);
});

test('a site’s address is remembered without its password', async () => {
  const { root, run } = await startServer();
  await run('remember', '', { sources: ['http://me:hu@sh@localhost:3000/@docs/'] });
  expect(JSON.parse(read(root, 'sitemap.config.json'))).toEqual({ sources: ['http://localhost:3000/@docs/'] });
});

test('a remembered table is what Update reads, into the folder that the project serves', async () => {
  const files = { 'data/products.csv': 'path\n/a\n', 'public/robots.txt': '' };
  const { root, run, uriOf } = await startServer({ files });
  const sources = [uriOf('data/products.csv')];
  const site = await run('describeSite', '', { sources });
  expect(site).toMatchObject({ root: uriOf('public'), hasPages: false, canRemember: true });
  await run('generate', '', { sources, root: site.root, baseUrl: SITE });
  await run('remember', 'public', { sources, root: site.root, baseUrl: SITE });
  expect(JSON.parse(read(root, 'sitemap.config.json'))).toEqual({
    sources: ['data/products.csv'],
    root: 'public',
    baseUrl: SITE,
  });

  write(root, { 'data/products.csv': 'path\n/a\n/b\n' });
  expect(await run('findSites')).toMatchObject([{ uri: uriOf(), sources: [join(root, 'data/products.csv')] }]);
  await run('update', '');
  expect(pathsIn(root, 'public/sitemap.xml')).toEqual(['/a', '/b']);
  expect(await checkJson(root, 'public/sitemap.xml')).toMatchObject([{ problems: [] }]);
});

test('an answer belongs to its table, also one that an earlier release kept for all', async () => {
  const config = { baseUrl: SITE, sources: ['de.csv'], urlColumn: 'link', dateOrder: 'dmy' };
  const files = {
    'de.csv': 'link,date\n/de,4/6/2026\n',
    'us.csv': 'url,date\n/us,4/6/2026\n',
    'uk.csv': 'url,date\n/uk,5/6/2026\n',
    'sitemap.config.json': JSON.stringify(config),
  };
  const { root, run, uriOf } = await startServer({ files });
  const question = (table: string) => ({ data: { remedy: 'dateOrder', subject: uriOf(table) } });
  const [sources, tables] = [[uriOf('us.csv'), uriOf('uk.csv')], { [uriOf('us.csv')]: { dateOrder: 'mdy' } }];
  await expect(run('generate', '', { sources })).rejects.toMatchObject(question('us.csv'));
  await expect(run('generate', '', { sources, tableAnswers: tables })).rejects.toMatchObject(question('uk.csv'));

  await run('remember', '', { sources, tables });
  await expect(run('update', '')).rejects.toMatchObject(question('uk.csv'));
  await run('remember', '', { tables: { [uriOf('uk.csv')]: { dateOrder: 'dmy' } } });
  await run('update', '');
  expect(read(root, 'sitemap.xml').match(/2026-[\d-]+/g)).toEqual(['2026-06-04', '2026-06-05', '2026-04-06']);
  expect(JSON.parse(read(root, 'sitemap.config.json'))).toEqual({
    ...config,
    sources: ['de.csv', 'us.csv', 'uk.csv'],
    tables: { 'us.csv': { dateOrder: 'mdy' }, 'uk.csv': { dateOrder: 'dmy' } },
  });
});

test('a table is remembered beside the folder that the sitemap was made from', async () => {
  const files = { ...pages('dist/index.html', 'dist/a.html'), 't.csv': 'path\n/p\n' };
  const { root, run, uriOf } = await startServer({ files });
  await run('generate', 'dist', { baseUrl: SITE });
  const sources = [uriOf('t.csv')];
  const site = await run('describeSite', '', { sources });
  expect(site).toMatchObject({ root: uriOf('dist'), folderToName: uriOf('dist') });
  await run('remember', 'dist', { root: site.root, baseUrl: SITE, sources: [site.folderToName, ...sources] });

  write(root, pages('dist/b.html'));
  expect((await run('update', '')).report).toMatchObject({ doubtful: [], dropped: [] });
  expect(pathsIn(root, 'dist/sitemap.xml')).toEqual(['/', '/a.html', '/b.html', '/p']);
});

test('a table is remembered beside a project’s routes', async () => {
  const { root, run, uriOf } = await startServer({ files: { ...NEXT, 't.csv': 'path\n/p\n' } });
  await run('generate', '', { baseUrl: SITE });
  const site = await run('describeSite', '', { sources: [uriOf('t.csv')] });
  const answers = { root: site.root, baseUrl: SITE, sources: [site.folderToName, uriOf('t.csv')] };
  const { report, root: written } = await run('generate', '', answers);
  expect(report).toMatchObject({ addedCount: 1, doubtful: [] });
  await run('remember', '', { ...answers, root: written });

  write(root, { 'app/new/page.tsx': COMPONENT });
  expect((await run('update', '')).report).toMatchObject({ doubtful: [], dropped: [] });
  expect(pathsIn(root, 'public/sitemap.xml')).toEqual(['/', '/about', '/p', '/new']);
});
