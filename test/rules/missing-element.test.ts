import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { entryWith, NS, urlset } from '../support/sitemaps';
import { expectSilent, offers } from '../support/values';

test.each([
  ['<⟦url⟧/>', '<url><loc></loc></url>'],
  ['<⟦url⟧><priority>1</priority></url>', '<url><loc></loc><priority>1</priority></url>'],
  ['\t<⟦url⟧>\r\n\t</url>', '\t<url>\r\n\t\t<loc></loc>\r\n\t</url>'],
  ['<⟦url⟧>\n  <priority>1</priority>\n</url>', '<url>\n  <loc></loc>\n  <priority>1</priority>\n</url>'],
])('%j gets a loc in its own layout', (marked, result) => {
  expect(offers('missing-element', (entry) => urlset(entry), marked).fixes).toEqual([`unsafe: ${result}`]);
});

test('all that a news item lacks is one problem, and comes with its own required children', () => {
  const { message, fixes } = offers(
    'missing-element',
    entryWith,
    '<⟦news:news⟧><news:title>T</news:title></news:news>',
  );
  expect(message).toContain('no <news:publication> or <news:publication_date>');
  expect(fixes[0]).toContain('<news:publication><news:name></news:name><news:language></news:language>');
});

test('uses the file’s own prefix', () => {
  const { fixes } = expectProblems('missing-element', `<s:urlset xmlns:s="${NS}"><⟦s:url⟧/></s:urlset>`);
  expect(fixes[0]?.result).toContain('<s:url><s:loc></s:loc></s:url>');
});

test('a feed’s item needs no link', () => expectSilent('<rss><channel><item><title>T</title></item></channel></rss>'));
