import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { EXTENSIONS, NS, SITE, sitemapIndex, urlset } from '../support/sitemaps';
import { expectSilent, ruleIds, TEXT } from '../support/values';

test.each([
  ['pages', urlset('<!-- none yet -->').replace('urlset', '⟦urlset⟧')],
  ['pages', `<⟦urlset⟧ xmlns="${NS}"${EXTENSIONS}/>`],
  ['sitemaps', sitemapIndex().replace('sitemapindex', '⟦sitemapindex⟧')],
])('no %s', (things, marked) => expect(expectProblems('no-entries', marked).message).toContain(`lists no ${things}`));

test('a text sitemap of blank lines has none', () => {
  expect(ruleIds('\r\n\r\n', TEXT)).toEqual(['no-entries']);
});

test('a news sitemap may be empty', () => {
  expectSilent(urlset('', ' xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"'));
  expectSilent(urlset('', EXTENSIONS), { path: '/site/news-sitemap.xml' });
});

test('an entry under a wrong name is the one problem', () => {
  expect(ruleIds(urlset(`<ulr><loc>${SITE}/a</loc></ulr>`))).toEqual(['unknown-element']);
});
