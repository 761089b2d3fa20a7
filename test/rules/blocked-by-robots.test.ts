import { expect, test } from 'vitest';
import { expectAudit, listing, PAGES } from '../support/site';
import { SITE } from '../support/sitemaps';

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

test.each([
  ['a named group replaces *', 'User-agent: *\nDisallow: /\nUser-agent: Googlebot\nDisallow: /b', ['/a', '⟦/b⟧']],
  ['another crawler’s group', 'User-agent: Googlebot-Image\nDisallow: /', ['/a']],
  ['the longest pattern wins', 'User-agent: *\nDisallow: /a\nAllow: /a/b', ['⟦/a/c⟧', '/a/b']],
  ['Allow wins a tie', 'User-agent: *\nDisallow: /a\nAllow: /a', ['/a']],
  ['wildcards', 'User-agent: *\nDisallow: /*.pdf$\nDisallow: /*?s=', ['⟦/a.pdf⟧', '/a.pdf?v=1', '⟦/a?s=1⟧']],
  ['a lone wildcard', 'User-agent: *\nDisallow: *', ['⟦/⟧']],
  ['an empty Disallow', 'User-agent: *\nDisallow:', ['/']],
  ['letter case of paths', 'User-agent: *\nDisallow: /A', ['/a', '⟦/A⟧']],
  ['accents', 'User-agent: *\nDisallow: /café\nDisallow: /th%c3%a9', ['⟦/caf%C3%A9⟧', '⟦/th%C3%A9⟧']],
  ['as Windows saves it', '\uFEFFUSER-AGENT : *\r\n\r\n\tdisallow:/a # old\r\n', ['⟦/a⟧', '/b']],
  ['Sitemap in a group', 'User-agent: *\nSitemap: https://shop.test/s.xml\nUser-agent: x\nDisallow: /a', ['⟦/a⟧']],
  ['another site’s file', 'User-agent: *\nDisallow: /\nSitemap: https://other.test/sitemap.xml', ['/a']],
])('%s', async (_, robots, paths) => {
  await expectAudit(RULE, listing(...paths), ruledBy(robots));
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
