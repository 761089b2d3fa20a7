import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { SITE, url, urlset } from '../support/sitemaps';

const live = { pages: [], unreachable: new Map([[SITE, 'the connection is refused']]) };

test('reports a host once, on its first URL', () => {
  const { message } = expectProblems('host-unreachable', urlset(url(`⟦${SITE}/a⟧`) + url(`${SITE}/b`)), { live });
  expect(message).toContain('"https://shop.test" cannot be reached: the connection is refused.');
});

test('does so in a robots.txt', () => {
  expectProblems('host-unreachable', `Sitemap: ⟦${SITE}/a.xml⟧\nSitemap: ${SITE}/b.xml\n`, {
    live,
    path: '/robots.txt',
  });
});
