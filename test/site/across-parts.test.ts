import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cli, folderWith, read } from '../support/files';
import { expectAudit, NOINDEX, pagesAnd, problemsIn, SOUND_SITE } from '../support/site';
import { EXTENSIONS, listing, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const INDEX = { 'sitemap.xml': sitemapIndex(`${SITE}/one.xml.gz`, `${SITE}/two.xml`) };
const after = (first: string) => ({ files: { ...INDEX, 'one.xml.gz': gzipSync(first) }, name: 'two.xml' });
const link = (code: string, href = `${SITE}/${code}/`) =>
  `<xhtml:link rel="alternate" hreflang="${code}" href="${href}"/>`;
const version = (code: string, ...links: string[]) => urlset(url(`${SITE}/${code}/`, links.join('')), EXTENSIONS);

test('the later part has the duplicate, and links to the first', async () => {
  const place = after(listing('/a', '/b/'));
  const { related, fixes } = await expectAudit('duplicate-url', listing('/c', '⟦/b/index.html⟧'), place);
  expect(related).toBe('one.xml.gz:4');
  expect(fixes).toMatchObject([{ safe: false, result: listing('/c') }]);
});

test('a part is compared though it has both a syntax error and bytes that are not UTF-8', async () => {
  const files = { ...INDEX, 'one.xml.gz': gzipSync(Buffer.from(listing('/café', '/a?b&c', '/b/'), 'latin1')) };
  const { related } = await expectAudit('duplicate-url', listing('/c', '⟦/b/⟧'), { files, name: 'two.xml' });
  expect(related).toBe('one.xml.gz:5');
});

test('a feed is meant to repeat the other parts', async () => {
  const feed = `<rss version="2.0"><channel><item><link>${SITE}/a</link></item></channel></rss>`;
  await expectAudit('duplicate-url', listing('/a'), after(feed));
});

test('sitemaps that no index joins are not compared', async () => {
  await expectAudit('duplicate-url', listing('/a'), { files: { 'sitemap-old.xml': listing('/a') } });
});

test('a return link is looked for in the other parts', async () => {
  const rule = 'hreflang-missing-return';
  await expectAudit(rule, version('en', link('en'), link('de')), after(version('de', link('en'), link('de'))));
  const { related } = await expectAudit(
    rule,
    version('en', link('en'), link('de', `⟦${SITE}/de/⟧`)),
    after(version('de')),
  );
  expect(related).toBe('one.xml.gz:3');
});

test('an index’s date that is older than its part is brought up to date', async () => {
  const indexAt = (day: string) => sitemapIndex(`${SITE}/one.xml`).replace('</loc>', `</loc><lastmod>${day}</lastmod>`);
  const root = folderWith({
    'sitemap.xml': indexAt('2024-01-01'),
    'one.xml': urlset(url(`${SITE}/a`, '<lastmod>2025-02-02</lastmod>')),
  });
  await cli(root, 'check', '--unsafe-fixes');
  expect(read(root, 'sitemap.xml')).toBe(indexAt('2025-02-02'));
});

test.each([
  ['a sibling', 'sitemap-images.xml', listing('/b/', '/c.html', '/d.html'), ['duplicate-url /b/']],
  ['a sitemap with nothing of its own', 'sitemap-blog.xml', listing('/b/'), ['duplicate-url /b/']],
  ['a text copy that has fallen behind', 'sitemap.txt', `${SITE}/b/\n`, []],
  ['a part of the site, whatever it is called', 'sitemap-old.xml', listing('/b/'), ['duplicate-url /b/']],
  ['a copy that has fallen behind', 'sitemap-blog.xml', listing('/', '/b/'), []],
  ['a copy that has drifted', 'sitemap-blog.xml', listing('/', '/b/', '/c.html', '/d.html'), ['unlisted-page (note)']],
  [
    'a backup with a section that is gone',
    'sitemap-2.xml',
    listing('/', '/b/', '/old/a.html'),
    ['missing-page /old/a.html'],
  ],
  ['a copy for Baidu', 'sitemap-2.xml', urlset(url(`${SITE}/b/`, '<data></data>')), ['unknown-element /b/']],
  ['a whole copy', 'sitemap-2.xml', pagesAnd(), []],
])('a URL that %s lists too', async (_, name, text, expected) => {
  const more = text.includes('c.html') ? { 'c.html': page(), 'd.html': page() } : {};
  expect(await problemsIn({ ...SOUND_SITE, ...more, [name]: text })).toEqual(expected);
});

const POSTS = { 'post/a.html': page(), 'post/b.html': page(), 'sitemap.xml': pagesAnd('/post/a.html', '/post/b.html') };
const robots = (...names: string[]) => ({ 'robots.txt': names.map((name) => `Sitemap: ${SITE}/${name}\n`).join('') });
const [ONE_FOLDER, BACKUP] = [listing('/post/a.html', '/post/b.html'), listing('/', '/a.html', '/old/a.html')];

test.each([
  [false, 'one folder, and robots.txt passes it over', ONE_FOLDER, robots('sitemap.xml')],
  [true, 'one folder, and robots.txt names it', ONE_FOLDER, robots('sitemap.xml', 'second.xml')],
  [
    false,
    'the top and a section that robots.txt passes over',
    BACKUP,
    { ...robots('sitemap.xml'), 'old/a.html': page() },
  ],
  [false, 'the top and a section that says noindex', BACKUP, { 'old/a.html': NOINDEX }],
  [false, 'the top and a section that redirects', BACKUP, { _redirects: '/old/* /post/:splat 301' }],
  [false, 'two sections and one that is gone', listing('/a.html', '/post/a.html', '/old/a.html'), {}],
  [true, 'the top and a section of its own', BACKUP, { 'old/a.html': page() }],
  [
    true,
    'a repeat and a page of its own',
    listing('/a.html', '/c.html'),
    { ...robots('sitemap.xml'), 'c.html': page() },
  ],
])('duplicate-url is %s for a second sitemap of %s', async (isReported, _, text, more) => {
  const problems = await problemsIn({ ...SOUND_SITE, ...POSTS, ...more, 'second.xml': text }, 'second.xml');
  expect(problems.some((each) => each.startsWith('duplicate-url'))).toBe(isReported);
});

test.each([1, 40])(
  'a sitemap with a section of its own, of %i pages, is no copy for listing the top too',
  async (size) => {
    const posts = Array.from({ length: size }, (_, index) => `b/${index}.html`);
    const files = { ...SOUND_SITE, ...Object.fromEntries(posts.map((name) => [name, page()])) };
    const blog = listing('/', '/b/', ...posts.map((name) => `/${name}`));
    expect(await problemsIn({ ...files, 'sitemap-blog.xml': blog })).toEqual(['duplicate-url /', 'duplicate-url /b/']);
  },
);

test('a sitemap that repeats several sections, and has nothing of its own, is a copy', async () => {
  const posts = ['/2024/a.html', '/2025/b.html'];
  const files = { ...SOUND_SITE, '2024/a.html': page(), '2025/b.html': page(), 'sitemap.xml': pagesAnd(...posts) };
  expect(await problemsIn({ ...files, 'sitemap-2.xml': listing(...posts) })).toEqual([]);
});

test('a part of an index may repeat another to give its images', async () => {
  const image = `<image:image><image:loc>https://cdn.test/a.png</image:loc></image:image>`;
  const files = { 'one.xml.gz': gzipSync(urlset(url(`${SITE}/a`, image), EXTENSIONS)), 'two.xml': listing('/a', '/b') };
  expect(await problemsIn({ ...INDEX, ...files })).toEqual([]);
});
