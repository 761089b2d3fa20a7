import { expect, test } from 'vitest';
import { check, documentOf, expectProblems } from '../support/check';
import { DECLARATION, listing, SITE, sitemapIndex } from '../support/sitemaps';
import { BASE, expectSilent, withLoc } from '../support/values';

const GOOD = withLoc(`${SITE}/a`);

test.each(['urlSet', 'URLSET', 'urlest', 'urls', 'sitemap'])('<%s> is renamed at both ends', (name) => {
  const marked = GOOD.replace('<urlset', `<⟦${name}⟧`).replace('</urlset', `</${name}`);
  expect(expectProblems('wrong-root', marked).fixes).toMatchObject([{ safe: false, preferred: true, result: GOOD }]);
});

test('a lost space before xmlns is put back', () => {
  expect(expectProblems('wrong-root', GOOD.replace('urlset xmlns', '⟦urlsetxmlns⟧')).fixed).toBe(GOOD);
});

test.each([
  ['<!DOCTYPE html>\n<⟦html⟧><body><p>Not found<br>', 'an HTML page'],
  [`<⟦br⟧><b>Warning</b>${GOOD}`, 'comes before <urlset>'],
  [`<⟦url⟧><loc>${SITE}/a</loc></url>`, 'an entry, not a root'],
  [`⟦${SITE}/a⟧\n${SITE}/b\n`, 'in .txt'],
  ['⟦404: Not Found⟧', 'not XML'],
])('%j', (marked, words) => expect(expectProblems('wrong-root', marked).message).toContain(words));

test.each(['⟦⟧', `⟦${DECLARATION.trim()}⟧\r\n`])('%j is offered a skeleton that is valid', (marked) => {
  const [fix] = expectProblems('wrong-root', marked, BASE).fixes;
  expect(fix?.result).toContain(`<loc>${SITE}/</loc>`);
  expectSilent(fix?.result ?? '');
});

test('other XML is reported only when it is given as a sitemap', () => {
  expectSilent('<SiteMap><Area Id="a"/></SiteMap>');
  expectSilent('<html></html>', { recognisedBy: 'content' });
  expectProblems('wrong-root', '<⟦SiteMap⟧><Area Id="a"/></SiteMap>', { recognisedBy: 'request' });
});

test('prose is no sitemap, and is one error only where it was meant as one', () => {
  const notes = 'Things to do before the launch\nAsk about the old blog.\n';
  expect(check(notes, { path: '/site/sitemap-notes.txt' }).problems).toEqual([]);
  for (const options of [
    { path: '/site/sitemap.txt' },
    { path: '/site/sitemap-notes.txt', recognisedBy: 'request' },
  ] as const) {
    expect(check(notes, options).problems).toMatchObject([{ message: expect.stringContaining('holds no URL') }]);
  }
});

test.each([
  ['sitemap-notes.txt', 'Submit it again at https://search.test/console after the launch.\n', 'unknown'],
  ['sitemap-notes.txt', 'Submit\u00A0it\u00A0again:\r\nhttps://search.test/console\r\n', 'unknown'],
  ['sitemap-1.txt', 'All of our pages\n/about\n/team\n', 'text'],
  ['sitemap-1.txt', 'https://shop.test/a page with spaces\n', 'text'],
  ['sitemap.txt', 'All of our pages\nas they are today\n/about\n', 'text'],
])('%s with %j is read as %s', (name, text, kind) => {
  expect(documentOf(text, `/site/${name}`).kind).toBe(kind);
});

test('an index of pages is a warning, whose fix makes it a list of pages', () => {
  const { severity, fixes } = expectProblems('wrong-root', sitemapIndex(`${SITE}/about`, `⟦${SITE}/⟧`));
  expect(severity).toBe('warning');
  expect(fixes).toMatchObject([{ safe: false, result: listing('/about', '/') }]);
});

test('a page among an index’s sitemaps has no such fix, and a sitemap may be at any other address', () => {
  expect(expectProblems('wrong-root', sitemapIndex(`${SITE}/posts.xml`, `⟦${SITE}/team.html⟧`)).fixes).toEqual([]);
  expectProblems('wrong-root', sitemapIndex(`${SITE}/?sitemap=1`, `${SITE}/feed/`));
});
