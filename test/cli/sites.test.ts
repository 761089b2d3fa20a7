import { expect, test } from 'vitest';
import { checkJson, cli, folderWith, read } from '../support/files';
import { NOINDEX, PAGES, pagesAnd } from '../support/site';
import { listing, page, SITE, sitemapIndex } from '../support/sitemaps';

const FEED = '<rss version="2.0"><channel><item><link>/a</link></item></channel></rss>';
const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

async function rulesByFile(root: string, ...args: string[]) {
  const files: { path: string; problems: { rule: string }[] }[] = await checkJson(root, ...args);
  return Object.fromEntries(files.map(({ path, problems }) => [path, problems.map(({ rule }) => rule)]));
}

test('what an index or a robots.txt names is checked whatever its name, but for a script', async () => {
  const root = folderWith({
    'robots.txt': `Sitemap: ${SITE}/sitemap.xml\nSitemap: ${SITE}/news.rss\n`,
    'sitemap.xml': sitemapIndex(`${SITE}/feed.xml`, `${SITE}/urls.txt`, `${SITE}/more.php`),
    'feed.xml': FEED,
    'news.rss': FEED,
    'unnamed.xml': FEED,
    'urls.txt': `${SITE}/b#top\n`,
    'more.php': '<?php print_sitemap();',
  });
  expect(await rulesByFile(root)).toEqual({
    'robots.txt': [],
    'sitemap.xml': [],
    'feed.xml': ['url-not-absolute'],
    'news.rss': ['url-not-absolute'],
    'urls.txt': ['url-fragment'],
  });
  expect(await rulesByFile(root, 'sitemap.xml')).toEqual({ 'sitemap.xml': [] });
});

test('each site of a repository has its own pages and settings', async () => {
  const root = folderWith({
    'shop/sitemap.config.json': JSON.stringify({ root: 'dist', baseUrl: SITE }),
    ...under('shop/dist', { ...PAGES, 'a.html': NOINDEX, 'sitemap.xml': pagesAnd() }),
    'dócs site/sitemap.config.json': '\uFEFF{ "rules": { "unlisted-page": "off" } }\r\n',
    ...under('dócs site', { ...PAGES, 'new.html': page(), 'sitemap.xml': pagesAnd('/gone') }),
    ...under('app/public', { 'index.html': page(), 'sitemap.xml': listing('/', '/pricing', '/blog') }),
  });
  expect(await rulesByFile(root)).toEqual({
    'app/public/sitemap.xml': [],
    'dócs site/sitemap.xml': ['missing-page'],
    'shop/dist/sitemap.xml': ['page-noindex'],
  });
});

test('--unsafe-fixes adds an unlisted page to one sitemap only, and removes no entry', async () => {
  const files = { ...PAGES, 'a.html': NOINDEX, 'new.html': page() };
  const root = folderWith({ ...files, 'sitemap-1.xml': pagesAnd('/gone'), 'sitemap-2.xml': pagesAnd() });
  await cli(root, 'check', '--unsafe-fixes');
  expect([read(root, 'sitemap-1.xml'), read(root, 'sitemap-2.xml')]).toEqual([
    pagesAnd('/gone', '/new.html'),
    pagesAnd(),
  ]);
});
