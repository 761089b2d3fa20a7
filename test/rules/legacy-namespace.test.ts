import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { NS, SITE, url, urlset } from '../support/sitemaps';

const LEGACY = 'http://www.google.com/schemas/sitemap/0.84';

test('moves to 0.9, in schemaLocation too', () => {
  const located = (namespace: string) =>
    urlset(
      url(`${SITE}/a`),
      ` xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="${namespace}\n${namespace}/sitemap.xsd"`,
    );
  expect(expectProblems('legacy-namespace', located(LEGACY).replace(NS, `⟦${LEGACY}⟧`)).fixed).toBe(located(NS));
});

test('is found in an index, under a prefix', () => {
  const index = (namespace: string) =>
    `<g:sitemapindex xmlns:g="${namespace}"><g:sitemap><g:loc>${SITE}/a.xml</g:loc></g:sitemap></g:sitemapindex>`;
  expect(expectProblems('legacy-namespace', index(`⟦${LEGACY}⟧`)).fixed).toBe(index(NS));
});
