import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { expectAudit } from '../support/site';
import { listing, SITE, sitemapIndex } from '../support/sitemaps';

const RULE = 'nested-index';
const [ONE, TWO] = [`${SITE}/one.xml`, `${SITE}/two.xml`];
const PARTS = { 'one.xml': listing('/a'), 'two.xml': listing('/b') };

test('an index that lists itself', async () => {
  const { fixes } = await expectAudit(RULE, sitemapIndex(ONE, `⟦${SITE}/sitemap.xml⟧`), { files: PARTS });
  expect(fixes).toMatchObject([{ safe: false, result: sitemapIndex(ONE) }]);
});

test('a lone namesake may be another host’s, until baseUrl tells', async () => {
  const marked = sitemapIndex(`⟦${SITE}/sitemap.xml⟧`);
  expect((await expectAudit(RULE, marked)).severity).toBe('warning');
  expect((await expectAudit(RULE, marked, { settings: { baseUrl: SITE } })).severity).toBe('error');
  const settings = { baseUrl: SITE, rules: { 'outside-scope': 'off' } } as const;
  await expectAudit(RULE, sitemapIndex('https://cdn.test/sitemap.xml'), { settings });
});

test('another index is inlined, less what is listed already', async () => {
  const files = { ...PARTS, 'more.xml.gz': gzipSync(sitemapIndex(ONE, TWO)) };
  const { fixes } = await expectAudit(RULE, sitemapIndex(ONE, `⟦${SITE}/more.xml.gz⟧`), { files });
  expect(fixes).toMatchObject([{ safe: false, result: sitemapIndex(ONE, TWO) }]);
});

test.each([
  [`${SITE}/en/sitemap.xml`, `${SITE}/de/sitemap.xml`],
  [`${SITE}/blog/sitemap.xml`],
  [`${SITE}/sitemap.xml?page=1`, `${SITE}/sitemap.xml?page=2`],
  [ONE, `${SITE}/sitemap.xml?page=2`],
])('a namesake elsewhere is not the index itself: %s', async (...locs) => {
  await expectAudit(RULE, sitemapIndex(...locs), { files: PARTS });
});
