import { expect, test } from 'vitest';
import { expectAudit } from '../support/site';
import { listing, page, SITE, sitemapIndex } from '../support/sitemaps';

const RULE = 'outside-scope';
const FILES = { 'blog/a.html': page(), 'about.html': page() };
const IN_BLOG = { name: 'blog/sitemap.xml', settings: { root: '.', baseUrl: SITE } };

test('a URL that is not under baseUrl', async () => {
  const settings = { baseUrl: `${SITE}/docs` };
  await expectAudit(RULE, listing('/docs', '/docs/a', '⟦/docs-old/a⟧'), { files: {}, settings });
});

test('a whole file on another origin is one problem', async () => {
  const settings = { baseUrl: 'https://www.shop.test' };
  const { message } = await expectAudit(RULE, listing('⟦/a⟧', '/b'), { files: {}, settings });
  expect(message).toContain('the origin of 2 URLs');
});

test('baseUrl says nothing of a sitemap outside its root', async () => {
  const settings = { root: 'dist', baseUrl: 'https://other.test' };
  await expectAudit(RULE, listing('/a'), { files: {}, name: 'docs/sitemap.xml', settings });
});

test('a URL above the sitemap’s folder', async () => {
  await expectAudit(RULE, listing('/blog/a', '⟦/about⟧'), { ...IN_BLOG, files: FILES });
});

test('the pages beside it tell the folder without any setting', async () => {
  const files = { 'blog/a.html': page(), 'blog/b.html': page(), 'blog/c.html': page() };
  await expectAudit(RULE, listing('/blog/a', '/blog/b', '/blog/c', '⟦/about⟧'), { files, name: IN_BLOG.name });
});

test.each([
  { 'robots.txt': `Sitemap: ${SITE}/blog/sitemap.xml` },
  { 'sitemap.xml': sitemapIndex(`${SITE}/blog/sitemap.xml`) },
])('being named lifts that limit: %o', async (files) => {
  await expectAudit(RULE, listing('/blog/a', '/about'), { ...IN_BLOG, files: { ...FILES, ...files } });
});

test.each([
  ['another domain', 'Sitemap: https://old.test/sitemap.xml', '⟦/a⟧'],
  ['its www', 'Sitemap: https://www.shop.test/sitemap.xml', '/a'],
  ['another domain, as well as its own', `Sitemap: https://old.test/sitemap.xml\nSitemap: ${SITE}/sitemap.xml`, '/a'],
  ['another domain, by another name', 'Sitemap: https://old.test/shop.xml', '/a'],
])('a robots.txt that names the sitemap on %s', async (_, robots, first) => {
  await expectAudit(RULE, listing(first, '/b'), { files: { 'robots.txt': robots } });
});
