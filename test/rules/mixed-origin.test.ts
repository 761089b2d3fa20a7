import { expect, test } from 'vitest';
import { expectProblems } from '../support/check';
import { cli, folderWith } from '../support/files';
import { PAGES, pagesAnd } from '../support/site';
import { EXTENSIONS, listing, SITE, url, urlset } from '../support/sitemaps';
import { BASE, expectSilent, offers, ruleIds, withImage, withLocs } from '../support/values';

const amongOthers = (loc: string) => withLocs(loc, `${SITE}/b`, `${SITE}/c`);

test.each([
  ['⟦http://shop.test⟧/a', `preferred: ${SITE}/a`],
  ['⟦https://www.shop.test⟧/a', `preferred: ${SITE}/a`],
  [`⟦${SITE}:8443⟧/a`, `preferred: ${SITE}/a`],
  ['⟦https://other.test⟧/a', `unsafe: ${SITE}/a`],
  [`⟦${SITE}About.html⟧`, `unsafe: ${SITE}/About.html`],
])('%s', (loc, fix) => expect(offers('mixed-origin', amongOthers, loc).fixes).toEqual([fix]));

test('the origin of the site’s pages is the usual one, however few URLs it has', async () => {
  const strays = ['a', 'b', 'c', 'd'].map((name) => `https://cdn.test/${name}.pdf`);
  const { stdout } = await cli(folderWith({ ...PAGES, 'sitemap.xml': pagesAnd(...strays) }), 'check');
  expect(stdout).toContain(`"https://cdn.test" is not this file’s usual origin, "${SITE}"`);
});

test.each([
  ['https://partner.test', 'sitemap.xml', {}],
  ['https://www.shop.test', 'sitemap.xml', {}],
  ['https://partner.test', 'public/sitemap.xml', { 'package.json': '{"dependencies":{"astro":"5"}}' }],
])('a home page on %s does not outweigh the rest of %s', async (other, name, more) => {
  const root = folderWith({ ...more, [name]: listing('/a', '/b', '/c', `${other}/`, `${other}/d`) });
  expect((await cli(root, 'check')).stdout).toContain(`"${other}" is not this file’s usual origin, "${SITE}"`);
});

test('the first wins a tie', () => {
  expect(expectProblems('mixed-origin', withLocs('https://b.test/', '⟦https://a.test⟧/')).message).toContain(
    'usual origin, "https://b.test"',
  );
});

test('an entry on baseUrl is no stray, and an image may be anywhere', () => {
  expect(ruleIds(withLocs(`${SITE}/a`, 'https://old.test/a', 'https://old.test/b'), BASE)).not.toContain(
    'mixed-origin',
  );
  expectSilent(withImage('https://cdn.test/a.png'));
});

const translated = (other: string, rest = '') => {
  const links =
    `<xhtml:link rel="alternate" hreflang="en" href="${SITE}/"/>` +
    `<xhtml:link rel="alternate" hreflang="de" href="${other}/"/>`;
  return urlset(
    url(`${SITE}/`, links) + url(`${SITE}/a`) + url(`${SITE}/b`) + url(`${other}/`, links) + rest,
    EXTENSIONS,
  );
};

test('a domain that hreflang links lead to is the site’s own', () => {
  expectSilent(translated('https://laden.test', url('https://laden.test/impressum')));
  expectProblems('mixed-origin', translated('https://laden.test', url('⟦https://other.test⟧/')));
});

test('a link does not excuse a stray scheme', () => {
  expect(ruleIds(translated('http://shop.test'))).toEqual(['mixed-origin']);
});
