/** Which folders the server offers as sites, and what it suggests for them. */

import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { pathsIn, read } from '../support/files';
import { startServer } from '../support/lsp';
import { listing, page, SITE } from '../support/sitemaps';
import { canonical, pages } from './support';

const settings = { baseUrl: SITE };

test('Generate finds the one site by itself', async () => {
  const { root, run } = await startServer({ files: pages('dist/a.html'), settings });
  expect((await run('generate')).written).toEqual([join(root, 'dist/sitemap.xml')]);
  expect(pathsIn(root, 'dist/sitemap.xml')).toEqual(['/a.html']);
});

test('the folders on offer have their page counts, the likeliest first', async () => {
  const files = pages(
    'src/x.html',
    'apps/web/public/a.html',
    'dist/a.html',
    'dist/docs/b.html',
    'guide/.vitepress/dist/a.html',
  );
  const { root, run } = await startServer({ files: { ...files, 'build/app.js': '', '.gitignore': 'dist' } });
  const sites = await run('findSites');
  expect(
    sites.map(({ uri, pageCount }) => [relative(root, fileURLToPath(uri)).replaceAll('\\', '/'), pageCount]),
  ).toEqual([
    ['dist', 2],
    ['guide/.vitepress/dist', 1],
    ['apps/web/public', 1],
    ['src', 1],
    ['', 4],
  ]);
  await expect(run('generate')).rejects.toThrow('Several folders');
});

test.each([
  ['the pages’ canonical links', { 'dist/a.html': page(canonical(`${SITE}/a`)) }],
  ['the existing sitemap', { 'dist/sitemap.xml': listing('/a') }],
  ['CNAME', { CNAME: 'shop.test\n' }],
  ['package.json', { 'package.json': JSON.stringify({ homepage: SITE }) }],
])('the address is suggested from %s', async (source, files) => {
  const { run } = await startServer({ files: { ...pages('dist/a.html'), ...files } });
  expect(await run('describeSite', 'dist')).toMatchObject({ baseUrl: `${SITE}/`, source, isConfigured: false });
});

test('pages that are all in src leave it open which folder is deployed', async () => {
  const { run, uriOf } = await startServer({ files: pages('src/index.html', 'src/a/b.html'), settings });
  expect((await run('findSites')).map(({ uri }) => uri)).toEqual([uriOf('src'), uriOf()]);
  await expect(run('generate')).rejects.toThrow('Several folders');
});

test('a second site is on offer beside the configured one, and takes over only the settings that they share', async () => {
  const config = { root: 'shop', baseUrl: SITE, exclude: ['a.html'], urlStyle: 'clean' };
  const files = { ...pages('shop/b.html', 'blog/a.html'), 'sitemap.config.json': JSON.stringify(config) };
  const { root, run, uriOf } = await startServer({ files });
  const offered = async (options) => (await run('findSites', undefined, options)).map(({ uri }) => uri);
  expect(await offered({})).toEqual([uriOf('shop')]);
  expect(await offered({ all: true })).toEqual([uriOf('shop'), uriOf('blog'), uriOf()]);
  await expect(run('generate', 'blog')).rejects.toMatchObject({ data: { remedy: 'baseUrl' } });

  await run('remember', 'blog', { root: uriOf('blog'), baseUrl: `${SITE}/blog` });
  await run('generate', 'blog');
  expect(pathsIn(root, 'blog/sitemap.xml')).toEqual(['/blog/a']);
  expect(JSON.parse(read(root, 'sitemap.config.json'))).toEqual(config);
  expect(await offered({})).toEqual([uriOf('shop'), uriOf('blog')]);
});

test('a build inside a folder with a build’s name is offered, and Update finds it beside another site', async () => {
  const builds = ['sites/docs/dist', 'www/public', 'docs/build'];
  const files = {
    ...pages(...builds.map((folder) => `${folder}/index.html`), 'out/index.html', 'out/docs/index.html'),
    ...pages('sites/docs/index.html', 'public/index.html'),
    'sites/docs/package.json': '{}',
    'public/sitemap.xml': listing('/'),
  };
  const { root, run, uriOf } = await startServer({ files, settings: { root: 'out', baseUrl: SITE } });
  const offered = async (options) => (await run('findSites', undefined, options)).map(({ uri }) => uri);
  expect(await offered({ all: true })).toEqual(expect.arrayContaining(builds.map((folder) => uriOf(folder))));
  expect(await offered({ all: true })).not.toContain(uriOf('out/docs'));

  await run('generate', 'docs/build', { baseUrl: 'https://docs.test' });
  expect(read(root, 'docs/build/sitemap.xml')).toContain('<loc>https://docs.test/</loc>');
  expect(await offered({})).toEqual([uriOf('out'), uriOf('docs/build')]);
});

test('a folder of pages with a build inside it is not the only site', async () => {
  const onlySite = async (...names: string[]) => {
    const { run } = await startServer({ files: pages(...names) });
    return (await run('findSites')).some(({ isOnlySite }) => isOnlySite);
  };
  expect(await onlySite('index.html', 'docs/index.html')).toBe(true);
  expect(await onlySite('index.html', 'app/build/index.html')).toBe(false);
});

test('Update finds a sitemap under another usual name', async () => {
  const { root, run } = await startServer({
    files: { ...pages('a.html', 'b.html'), 'sitemap.txt': `${SITE}/a.html\n` },
  });
  expect((await run('update')).written).toEqual([join(root, 'sitemap.txt')]);
});

test('the sources of the site in root are not read into another site’s sitemap', async () => {
  const files = {
    ...pages('blog/a.html', 'blog/b.html'),
    'blog/sitemap.xml': listing('/a.html'),
    'shop.csv': `${SITE}/p\n`,
  };
  const { root, run } = await startServer({ files, settings: { root: 'shop', sources: ['shop.csv'] } });
  await run('update', 'blog/sitemap.xml');
  expect(pathsIn(root, 'blog/sitemap.xml')).toEqual(['/a.html', '/b.html']);
});

test('a bad option or a missing address is named', async () => {
  const { run } = await startServer({ files: pages('a.html') });
  await expect(run('generate', '', { format: 'pdf' })).rejects.toThrow(
    '"format" is "pdf", but must be xml, text or html',
  );
  await expect(run('generate', '')).rejects.toMatchObject({ data: { remedy: 'baseUrl' } });
});
