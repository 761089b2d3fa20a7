import { expect, test } from 'vitest';
import { expectAudit, PAGES } from '../support/site';
import { listing, SITE } from '../support/sitemaps';

const RULE = 'blocked-by-robots';
const ruledBy = (robots: string) => ({ files: { 'robots.txt': robots } });

test('it links to the line, also where the pages are not files', async () => {
  const { fixes, related } = await expectAudit(
    RULE,
    listing('/', '⟦/cart⟧'),
    ruledBy('User-agent: *\n\nDisallow: /cart'),
  );
  expect(related).toBe('robots.txt:3');
  expect(fixes).toMatchObject([{ safe: false, result: listing('/') }]);
});

test('another site’s robots.txt rules nothing', async () => {
  await expectAudit(RULE, listing('/a'), ruledBy('User-agent: *\nDisallow: /\nSitemap: https://other.test/other.xml'));
});

test('a robots.txt below the top of the host rules nothing', async () => {
  const files = { ...PAGES, 'robots.txt': 'User-agent: *\nDisallow: /' };
  await expectAudit(RULE, listing('/docs/', '/docs/a', '/docs/b'), { files });
});

test('the robots.txt above a base path with a space counts', async () => {
  const files = { 'robots.txt': 'User-agent: *\nDisallow: /*/cart' };
  const settings = { baseUrl: `${SITE}/my%20shop/` };
  await expectAudit(RULE, listing('/my%20shop/', '⟦/my%20shop/cart⟧'), {
    files,
    name: 'my shop/sitemap.xml',
    settings,
  });
});
