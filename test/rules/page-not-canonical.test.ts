import { expect, test } from 'vitest';
import { parseUrl, type Url } from '../../server/src/core/sitemap/url';
import { expectProblems } from '../support/check';
import { expectAudit, PAGES, pagesAnd } from '../support/site';
import { listing, page, SITE } from '../support/sitemaps';

const RULE = 'page-not-canonical';
const canonical = (href: string, name = 'c.html', before = '') => ({
  files: { ...PAGES, [name]: page(`${before}\n<link rel="canonical" href="${href}">`) },
});

test('it links to the tag, and offers the canonical URL', async () => {
  const { fixes, related } = await expectAudit(RULE, pagesAnd('⟦/c.html⟧'), canonical('/c'));
  expect(related).toBe('c.html:2');
  expect(fixes).toMatchObject([
    { safe: false, result: pagesAnd('/c') },
    { safe: false, result: pagesAnd() },
  ]);
});

test.each([
  ['/c.html', 'c.html', 'c.html'],
  ['/c.html', 'HTTPS://SHOP.test:443/c.html#top', 'c.html'],
  ['/c.html', '', 'c.html'],
  ['/caf%C3%A9%20noir', '/café noir', 'café noir.html'],
  ['/~c/', '/%7ec/', '~c/index.html'],
])('%s agrees with "%s"', async (path, href, name) => {
  await expectAudit(RULE, pagesAnd(path), canonical(href, name));
});

test('a stray scheme is left to mixed-origin', async () => {
  await expectAudit('mixed-origin', pagesAnd('⟦http://shop.test⟧/c.html'), canonical(`${SITE}/c.html`));
});

test('<base> applies', async () => {
  const { message } = await expectAudit(
    RULE,
    pagesAnd('⟦/c.html⟧'),
    canonical('c.html', 'c.html', '<base href="/v2/">'),
  );
  expect(message).toContain(`${SITE}/v2/c.html`);
});

test('the live page’s canonical URL needs no files', () => {
  const [url, other] = [parseUrl(`${SITE}/c.html`), parseUrl(`${SITE}/c`)] as [Url, Url];
  const live = {
    pages: [{ url, indexability: { kind: 'canonical', signal: { from: 'tag' }, target: other } }],
    unreachable: new Map(),
  };
  expect(expectProblems(RULE, listing('⟦/c.html⟧'), { live }).fixes[0]?.result).toBe(listing('/c'));
});
