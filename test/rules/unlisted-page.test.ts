import { expect, test } from 'vitest';
import { fixed } from '../support/check';
import { amid, expectAudit, markRoot, NOINDEX, PAGES, pagesAnd } from '../support/site';
import { listing, locsIn, page, SITE, sitemapIndex } from '../support/sitemaps';

const RULE = 'unlisted-page';

test('one note on the root adds them all, in the style of the others', async () => {
  const files = { ...PAGES, 'fish & chips.html': page(), 'new/index.html': page() };
  const { message, severity, fixes } = await expectAudit(RULE, markRoot(listing('/', '/a', '/b')), { files });
  expect([severity, message]).toEqual(['info', expect.stringContaining('2 pages are in no sitemap')]);
  expect(fixes).toMatchObject([{ safe: false, result: listing('/', '/a', '/b', '/fish%20&amp;%20chips', '/new') }]);
});

test('the fix writes a page’s own date, and what the pages setting gives it', async () => {
  const files = { ...PAGES, 'c.html': page('<meta property="article:modified_time" content="2024-03-05">') };
  const settings = { pages: [{ match: 'c.html', priority: 0.8 }] };
  const { fixes } = await expectAudit(RULE, markRoot(pagesAnd()), { files, settings });
  expect(fixes[0]?.result).toContain('/c.html</loc><lastmod>2024-03-05</lastmod><priority>0.8</priority></url>');
});

test.each([
  ['one line', (xml: string) => xml.replace(/\n */g, '')],
  [
    'CRLF and a line for each element',
    (xml: string) => xml.replace(/<loc>.*<\/loc>/g, '\n    $&\n  ').replaceAll('\n', '\r\n'),
  ],
])('the fix keeps a layout of %s', async (_, layOut) => {
  const { fixes } = await expectAudit(RULE, markRoot(layOut(pagesAnd())), { files: { ...PAGES, 'c.html': page() } });
  expect(fixes[0]?.result).toBe(layOut(pagesAnd('/c.html')));
});

test('pages that do not belong in a sitemap do not count', async () => {
  const files = {
    ...PAGES,
    '404.html': page(),
    'google0123456789abcdef.html': '',
    'thanks.html': NOINDEX,
    'old.html': page('<meta http-equiv="refresh" content="0; url=/">'),
    'print.html': page('<link rel="canonical" href="/a.html">'),
    'cart.html': page(),
    'drafts/c.html': page(),
    'node_modules/c.html': page(),
    'robots.txt': 'User-agent: *\nDisallow: /cart',
  };
  await expectAudit(RULE, pagesAnd(), { files, settings: { exclude: ['drafts'] } });
});

test('nor do those of another sitemap, or of another site in a sub-folder', async () => {
  const files = {
    ...PAGES,
    'c.html': page(),
    'sitemap-more.txt': `${SITE}/c`,
    'other/d.html': page(),
    'other/sitemap.xml': listing('https://other.test/d.html'),
  };
  await expectAudit(RULE, pagesAnd(), { files });
});

test('a page that another fix would list is not added a second time', async () => {
  const old = page('<meta http-equiv="refresh" content="0; url=/new.html">');
  const files = { ...PAGES, 'old.html': old, 'new.html': page(), 'ferns.html': page(), 'more.html': page() };
  const sitemap = pagesAnd('/old.html', '/Ferns.html');
  const options = await amid(sitemap, { files });
  expect(fixed(sitemap, { ...options, unsafe: true })).toBe(pagesAnd('/new.html', '/ferns.html', '/more.html'));
});

test('of an index’s parts, only the last says so', async () => {
  const second = listing('/c.html', '/d.html', '/e.html');
  const files = {
    ...PAGES,
    ...Object.fromEntries(['c', 'd', 'e', 'new'].map((name) => [`${name}.html`, page()])),
    'sitemap.xml': sitemapIndex(`${SITE}/one.xml`, `${SITE}/two.xml`),
    'one.xml': pagesAnd(),
    'two.xml': second,
  };
  await expectAudit(RULE, pagesAnd(), { files, name: 'one.xml' });
  const { fixes } = await expectAudit(RULE, markRoot(second), { files, name: 'two.xml' });
  expect(locsIn(fixes[0]?.result ?? '').slice(3)).toEqual([`${SITE}/new.html`]);
});
