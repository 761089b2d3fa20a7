import { renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith, write } from '../support/files';
import { startServer, until } from '../support/lsp';
import { NOINDEX, PAGES, pagesAnd } from '../support/site';
import { listing, page, SITE, sitemapIndex } from '../support/sitemaps';

type Server = Awaited<ReturnType<typeof startServer>>;

const FEED = '<rss version="2.0"><channel><item><link>/a</link></item></channel></rss>';
const untilRules = (server: Server, rules: string[], path = 'sitemap.xml') =>
  until(() => expect(server.rulesOf(path)).toEqual(rules));

async function save(server: Server, files: Record<string, string>) {
  write(server.root, files);
  await server.touch(...Object.keys(files));
}

test('problems follow the pages, robots.txt and the config file', async () => {
  const server = await startServer({ files: PAGES });
  await server.open('sitemap.xml', pagesAnd('/c'));
  await untilRules(server, ['missing-page']);
  await save(server, { 'c.html': NOINDEX });
  await untilRules(server, ['page-noindex']);
  await save(server, { 'c.html': page(), 'robots.txt': 'User-agent: *\nDisallow: /c' });
  await untilRules(server, ['blocked-by-robots']);
  await save(server, { 'robots.txt': '', 'new.html': page() });
  await untilRules(server, ['unlisted-page']);
  await save(server, { 'sitemap.config.json': '{ "exclude": ["new.html"] }' });
  await untilRules(server, []);
});

test('a folder that is renamed or deleted is reported without its pages', async () => {
  const server = await startServer({ files: { ...PAGES, 'c/index.html': NOINDEX } });
  await server.open('sitemap.xml', pagesAnd('/c/'));
  await untilRules(server, ['page-noindex']);
  renameSync(join(server.root, 'c'), join(server.root, 'd'));
  await server.touch('c', 'd');
  await untilRules(server, ['missing-page']);
  rmSync(join(server.root, 'b'), { recursive: true });
  await server.touch('b');
  await untilRules(server, ['missing-page', 'missing-page']);
});

test('the audit switches itself on as URLs are typed, also in a hidden build folder', async () => {
  const files = { '.output/index.html': page(), '.output/a.html': page(), '.output/c.html': NOINDEX };
  const server = await startServer({ files });
  const sitemap = await server.open('.output/sitemap.xml', listing('/', '/x', '/y'));
  await sitemap.change('/x<', '/a<');
  await sitemap.change('/y<', '/c<');
  await untilRules(server, ['page-noindex'], '.output/sitemap.xml');
});

test('unsaved text counts in another part and in robots.txt, until it is closed', async () => {
  const index = sitemapIndex(`${SITE}/one.xml`, `${SITE}/two.xml`);
  const files = { 'sitemap.xml': index, 'one.xml': listing('/a'), 'two.xml': listing('/b'), 'robots.txt': '' };
  const server = await startServer({ files });
  await server.open('two.xml', files['two.xml']);
  const first = await server.open('one.xml', files['one.xml']);
  await first.change('/a<', '/b<');
  await untilRules(server, ['duplicate-url'], 'two.xml');
  await first.close();
  await server.open('robots.txt', 'User-agent: *\nDisallow: /b', 'robots-txt');
  await untilRules(server, ['blocked-by-robots'], 'two.xml');
  await untilRules(server, ['robots-missing-sitemap'], 'robots.txt');
});

test('with no watcher, saving the sitemap reads the pages again', async () => {
  const server = await startServer({ files: PAGES, capabilities: {} });
  const { textDocument } = await server.open('sitemap.xml', pagesAnd('/c'));
  await untilRules(server, ['missing-page']);
  write(server.root, { 'c.html': NOINDEX });
  await server.notify('textDocument/didSave', { textDocument });
  await untilRules(server, ['page-noindex']);
});

test('a feed is ours only while an index lists it', async () => {
  const server = await startServer({ files: { 'feed.xml': FEED, 'sitemap.xml': sitemapIndex(`${SITE}/feed.xml`) } });
  await server.open('feed.xml', FEED);
  await untilRules(server, ['url-not-absolute'], 'feed.xml');
  await save(server, { 'sitemap.xml': listing('/') });
  await untilRules(server, [], 'feed.xml');
});

test('checking the workspace audits closed files and listed feeds, and keeps up with them', async () => {
  const index = sitemapIndex(`${SITE}/pages.xml`, `${SITE}/feed.xml`);
  const files = { ...PAGES, 'sitemap.xml': index, 'pages.xml': pagesAnd('/c'), 'feed.xml': FEED };
  const server = await startServer({ files });
  expect(await server.run('checkWorkspace')).toMatchObject({ files: 3, errors: 1, warnings: 1 });
  await save(server, { 'c.html': NOINDEX, 'feed.xml': FEED.replace('/a', `${SITE}/a.html#top`) });
  await untilRules(server, ['page-noindex'], 'pages.xml');
  await untilRules(server, ['url-fragment'], 'feed.xml');
});

test('each workspace folder has its own root', async () => {
  const dist = { 'dist/index.html': page(), 'dist/a.html': page(), 'dist/b.html': page() };
  const capabilities = { workspace: { configuration: true, workspaceFolders: true } };
  const server = await startServer({ files: dist, settings: { root: 'dist' }, capabilities });
  const second = folderWith({
    ...dist,
    'dist/a.html': NOINDEX,
    'dist/robots.txt': `Sitemap: ${SITE}/maps/sitemap.xml`,
  });
  const added = [{ uri: pathToFileURL(second).href, name: 'second' }];
  await server.notify('workspace/didChangeWorkspaceFolders', { event: { added, removed: [] } });
  const other = join('..', basename(second), 'dist/maps/sitemap.xml');
  await server.open('dist/sitemap.xml', pagesAnd('/gone'));
  await server.open(other, pagesAnd());
  await untilRules(server, ['missing-page'], 'dist/sitemap.xml');
  await untilRules(server, ['page-noindex'], other);
});
