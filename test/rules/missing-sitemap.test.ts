import { expect, test } from 'vitest';
import { expectAudit } from '../support/site';
import { listing, SITE, sitemapIndex } from '../support/sitemaps';

const RULE = 'missing-sitemap';
const [ONE, GONE] = [`${SITE}/one.xml`, `${SITE}/gone.xml`];

test('a child that is missing beside one that is there', async () => {
  const { fixes } = await expectAudit(RULE, sitemapIndex(ONE, `⟦${GONE}⟧`), { files: { 'one.xml': listing('/') } });
  expect(fixes).toMatchObject([{ safe: false, result: sitemapIndex(ONE) }]);
});

test.each([
  ['routes', {}, { routes: ['gone.xml'] }],
  ['a rewrite', { _redirects: '/gone.xml https://cms.test/sitemap.xml 200!' }, {}],
  ['rules that cannot be read', { 'vercel.json': '{' }, {}],
])('one that may be served by %s is not missing', async (_, files, settings) => {
  await expectAudit(RULE, sitemapIndex(ONE, GONE), { files: { 'one.xml': listing('/'), ...files }, settings });
});

test('an index on its own is silent, unless a root is set', async () => {
  await expectAudit(RULE, sitemapIndex(ONE, GONE), { files: {} });
  await expectAudit(RULE, sitemapIndex(`⟦${ONE}⟧`, `⟦${GONE}⟧`), { files: {}, settings: { root: '.' } });
});

test('a child that would climb out of the root is not looked for', async () => {
  const place = { files: { 'site/one.xml': listing('/'), 'up.xml': sitemapIndex(ONE) }, name: 'site/sitemap.xml' };
  await expectAudit(RULE, sitemapIndex(ONE, `${SITE}/..%2Fup.xml`, `⟦${SITE}/%2e%2e/up.xml⟧`), place);
});
