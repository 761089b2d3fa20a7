import { expect, test } from 'vitest';
import { expectAudit } from '../support/site';
import { listing, SITE } from '../support/sitemaps';

const RULE = 'robots-sitemap-line';
const PLACE = { files: { 'sitemap.xml': listing('/') }, name: 'robots.txt' };
const FULL = `${SITE}/sitemap.xml`;

test('a path is resolved safely against baseUrl', async () => {
  const { fixed } = await expectAudit(RULE, '\uFEFFSITEMAP : ⟦/sitemap.xml⟧ # ours\r\n', {
    ...PLACE,
    settings: { baseUrl: SITE },
  });
  expect(fixed).toBe(`\uFEFFSITEMAP : ${FULL} # ours\r\n`);
});

test.each([
  '/sitemap.xml',
  'sitemap.xml',
  'shop.test/sitemap.xml',
  '//shop.test/sitemap.xml',
  'https:/shop.test/sitemap.xml',
  `"${FULL}"`,
])('the full address of %s is a guess', async (value) => {
  const { fixes } = await expectAudit(RULE, `Sitemap: ⟦${value}⟧\n`, PLACE);
  expect(fixes).toMatchObject([{ safe: false, result: `Sitemap: ${FULL}\n` }]);
});

test.each(['⟦Sitemap:⟧\n', `Sitemap: ⟦${FULL}, ${SITE}/more.xml⟧\n`])('%j has no fix', async (marked) => {
  expect((await expectAudit(RULE, marked, PLACE)).fixes).toEqual([]);
});

test.each([
  'sitemap:https://cdn.test/sitemap.xml',
  '# Sitemap: /sitemap.xml',
  'Sitemap: {{ "sitemap.xml" | absolute_url }}',
  'Sitemap: <%= site %>/sitemap.xml',
])('%s is fine', async (text) => {
  await expectAudit(RULE, text, PLACE);
});
