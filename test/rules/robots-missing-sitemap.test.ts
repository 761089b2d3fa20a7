import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { expectAudit } from '../support/site';
import { listing, SITE, sitemapIndex } from '../support/sitemaps';

const RULE = 'robots-missing-sitemap';
const LINE = `Sitemap: ${SITE}/sitemap.xml`;
const name = 'robots.txt';

test('the line is added with the file’s own line ends', async () => {
  const { fixes } = await expectAudit(RULE, '⟦User-agent: *⟧\r\nDisallow:', {
    name,
    files: { 'sitemap.xml': listing('/') },
  });
  expect(fixes).toMatchObject([{ safe: false, result: `User-agent: *\r\nDisallow:\r\n\r\n${LINE}\r\n` }]);
});

test('parts and packed copies need no line', async () => {
  const index = sitemapIndex(`${SITE}/sitemap-1.xml`);
  const files = { 'sitemap.xml': index, 'sitemap.xml.gz': gzipSync(index), 'sitemap-1.xml': listing('/') };
  await expectAudit(RULE, LINE, { name, files });
});

test('a file that only has the name is no sitemap', async () => {
  await expectAudit(RULE, 'User-agent: *', { name, files: { 'sitemap.xml': '<SiteMap/>', 'sitemap.txt': 'To do' } });
});
