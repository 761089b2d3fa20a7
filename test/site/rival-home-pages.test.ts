/** A sitemap lists the top of a host, and URLs elsewhere lead to the folder's pages too. */

import { describe, expect, test } from 'vitest';
import { cli, folderWith, read } from '../support/files';
import { PAGES, problemsIn } from '../support/site';
import { listing, locsIn, page, SITE, sitemapIndex } from '../support/sitemaps';

const ROBOTS = { 'robots.txt': `Sitemap: ${SITE}/sitemap.xml` };
const CNAME = { CNAME: 'shop.test\n' };
const canonical = (name: string, href: string) => ({ [name]: page(`<link rel="canonical" href="${href}">`) });
const ASKS = { status: 2, stderr: expect.stringContaining('--base-url') };

/** By chance, `/blog/a.html` has the name of a page at the top. */
const WITH_BLOG = { ...PAGES, 'sitemap.xml': listing('/', '/blog/', '/blog/post.html', '/blog/a.html') };

test.each([ROBOTS, CNAME])('Update asks where %o names the top, and a page the folder below it', async (files) => {
  const root = folderWith({ ...WITH_BLOG, ...files });
  expect(await cli(root, 'generate', '--prune')).toMatchObject(ASKS);
  expect(await problemsIn({ ...WITH_BLOG, ...files })).toEqual([]);
});

test.each([
  ['/', '/a.html'],
  ['/blog/', '/blog/a.html'],
])('a canonical link settles that the site is at %s', async (base, own) => {
  const root = folderWith({ ...WITH_BLOG, ...canonical('a.html', SITE + own), ...CNAME });
  await cli(root, 'generate');
  expect(locsIn(read(root, 'sitemap.xml'))).toEqual(expect.arrayContaining([`${SITE}/`, `${SITE}${base}b/`]));
});

const PARTNER = ['https://partner.test/', 'https://partner.test/post.html'];
const ONE_PAGE = { 'index.html': page(), 'sitemap.xml': listing('/', ...PARTNER) };

test.each([ROBOTS, CNAME, canonical('index.html', `${SITE}/`)])(
  'a site of one page is not taken for its partner’s, going by %o',
  async (files) => {
    const root = folderWith({ ...ONE_PAGE, ...files });
    expect(await cli(root, 'generate')).toMatchObject({ status: 0 });
    expect(read(root, 'sitemap.xml')).toBe(ONE_PAGE['sitemap.xml']);
    expect(await problemsIn({ ...ONE_PAGE, ...files })).toEqual(['mixed-origin /', 'mixed-origin /post.html']);
  },
);

test('Update drops nothing where only their home pages lead to a file, and nothing names either site', async () => {
  const root = folderWith(ONE_PAGE);
  expect(await cli(root, 'generate')).toMatchObject({ status: 0 });
  expect(read(root, 'sitemap.xml')).toBe(ONE_PAGE['sitemap.xml']);
});

test('a stale canonical link does not move a site of one page', async () => {
  const files = { ...canonical('index.html', 'https://old.test/'), 'sitemap.xml': listing('/') };
  expect(await problemsIn(files)).toEqual(['page-not-canonical /']);
  expect(await cli(folderWith(files), 'generate')).toMatchObject({ status: 2 });
});

test('a subdomain’s sitemap beside the site’s own is not taken to list this folder', async () => {
  const blog = listing('https://blog.shop.test/', 'https://blog.shop.test/post.html');
  const files = { ...PAGES, 'sitemap.xml': listing('/', '/a.html', '/b/'), 'sitemap-blog.xml': blog };
  expect(await problemsIn(files)).toEqual([]);
  const root = folderWith(files);
  const { stdout } = await cli(root, 'generate', '--out', 'sitemap-blog.xml');
  expect([read(root, 'sitemap-blog.xml'), stdout]).toEqual([blog, expect.stringContaining(`is not under ${SITE}/`)]);
});

test('where only a home page leads here and CNAME names another site, Update adds pages but drops none', async () => {
  const root = folderWith({ ...PAGES, CNAME: 'old.test', 'sitemap.xml': listing('/', '/post.html') });
  await cli(root, 'generate');
  expect(read(root, 'sitemap.xml')).toBe(listing('/', '/post.html', '/a.html', '/b/'));
});

describe.each(['https://a.test', 'https://z.test'])('an index that has a part on %s too', (other) => {
  const files = {
    ...PAGES,
    'sitemap.xml': sitemapIndex(`${SITE}/own.xml`, `${other}/other.xml`),
    'own.xml': listing('/', '/a.html', '/own.html'),
    'other.xml': listing(`${other}/`, `${other}/a.html`, `${other}/other.html`),
  };

  test('makes Update ask which site it is of', async () => {
    expect(await cli(folderWith(files), 'generate')).toMatchObject(ASKS);

    const root = folderWith(files);
    await cli(root, 'generate', '--base-url', SITE);
    expect([read(root, 'own.xml'), read(root, 'other.xml')]).toEqual([
      listing('/', '/a.html', '/b/'),
      files['other.xml'],
    ]);
  });

  test('has no page called missing or unlisted in either part', async () => {
    expect(await problemsIn(files)).toEqual(['mixed-origin /other.xml']);
    expect((await cli(folderWith(files), 'check')).stdout).toContain('the site’s address is in doubt');
  });

  test('is not merged, as that would mix two sites', async () => {
    const root = folderWith(files);
    expect(await cli(root, 'merge', 'sitemap.xml')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not a local file'),
    });
    expect(read(root, 'sitemap.xml')).toBe(files['sitemap.xml']);
  });
});

test('where only www is in doubt, a URL with no file is still missing', async () => {
  const listed = listing('/a.html', 'https://www.shop.test/b/', '/gone.html');
  expect(await problemsIn({ ...PAGES, 'sitemap.xml': listed })).toContain('missing-page /gone.html');
});
