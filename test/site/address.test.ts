/** Which address a site has, and which sitemap is its own. */

import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../server/src/core/settings/settings';
import { SiteLoader } from '../../server/src/core/site/loader';
import { nodeWorkspace } from '../../server/src/hosts/node';
import { documentOf } from '../support/check';
import { checkJson, cli, folderWith, pathsIn, read } from '../support/files';
import { PAGES, problemsIn } from '../support/site';
import { listing, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

test.each([
  ['a stray URL above it', ['/a.html', '/repo/', '/repo/a.html', '/repo/b/']],
  ['the top of the host', ['/', '/repo/', '/repo/a.html', '/repo/b/']],
  ['no home page', ['/repo/a.html', '/repo/b/']],
])('a base path is found in a sitemap that lists %s', async (_, paths) => {
  const root = folderWith({ ...PAGES, 'c.html': page(), 'sitemap.xml': listing(...paths) });
  await cli(root, 'generate');
  expect(pathsIn(root)).toEqual(expect.arrayContaining([...paths, '/repo/c.html']));
});

test.each([
  ['split', 'sitemap.xml'],
  ['generate', 'urls.csv'],
])('%s takes the origin whose home page is listed, however many URLs another has', async (...args) => {
  const strays = ['a', 'b', 'c'].map((name) => url(`https://cdn.test/${name}`)).join('');
  const listed = (...paths: string[]) => ({
    'sitemap.xml': urlset(strays + paths.map((path) => url(SITE + path)).join('')),
    'urls.csv': 'url\n/new\n',
  });
  const root = folderWith(listed('/', '/a'));
  await cli(root, ...args, '--max-urls', '4');
  expect(pathsIn(root)).toEqual(['/sitemap-1.xml', '/sitemap-2.xml']);
  const refused = await cli(folderWith(listed('/a', '/b')), ...args, '--max-urls', '4');
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('--base-url')]);
});

test.each([
  ['split', 'sitemap.xml'],
  ['generate', 'urls.csv'],
])('%s does not guess which folder of its host the parts are in', async (...args) => {
  const paths = ['/proj/a', '/proj/b', '/proj/c'];
  const root = folderWith({
    'sitemap.xml': listing(...paths),
    'urls.csv': `url\n${paths.map((path) => SITE + path).join('\n')}\n`,
  });
  expect(await cli(root, ...args, '--max-urls', '2')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${SITE}/proj/`),
  });
  await cli(root, ...args, '--max-urls', '2', '--base-url', `${SITE}/proj`);
  expect(pathsIn(root)).toEqual(['/proj/sitemap-1.xml', '/proj/sitemap-2.xml']);
});

const WWW = 'https://www.shop.test';
const PARTNER = ['https://partner.test/', 'https://partner.test/a.html'];
test.each([
  ['robots.txt names it', PARTNER, { 'robots.txt': `Sitemap: ${SITE}/sitemap.xml` }],
  ['a canonical link names it', PARTNER, { 'a.html': page(`<link rel="canonical" href="${SITE}/a.html">`) }],
  ['it lists its home page too', [...PARTNER, '/'], {}],
  ['it alone has a page of its own', ['x', 'y', 'z', 'a.html'].map((name) => `https://partner.test/${name}`), {}],
  ['the other is the same without https', ['http://shop.test/c.html'], {}],
  ['robots.txt has no www', [`${WWW}/c.html`], { 'robots.txt': `Sitemap: ${SITE}/sitemap.xml` }],
  ['its CNAME has no www', [`${WWW}/c.html`], { CNAME: 'shop.test\n' }],
  ['its twin with www only repeats it', [`${WWW}/a.html`], {}],
  ['its twin with www lists only a page that is gone', [`${WWW}/gone.html`], {}],
])('of two origins that lead to files, one is the site’s as %s', async (_, first, files) => {
  const sitemap = listing(...first, '/a.html', '/b/');
  const root = folderWith({ ...PAGES, 'c.html': page(), 'new.html': page(), ...files, 'sitemap.xml': sitemap });
  await cli(root, 'generate');
  expect(read(root, 'sitemap.xml')).toContain(`${SITE}/new.html`);
});

test('where the facts point to two origins, Update asks, and Check calls no page unlisted', async () => {
  const files = { ...PAGES, 'c.html': page(), 'sitemap.xml': listing(...PARTNER, '/a.html', '/b/', '/c.html') };
  const root = folderWith(files);
  expect(await cli(root, 'generate')).toMatchObject({ status: 2, stderr: expect.stringContaining('--base-url') });
  expect((await problemsIn(files)).filter((each) => !each.startsWith('mixed-origin'))).toEqual([]);
  await cli(root, 'generate', '--base-url', SITE);
  expect(read(root, 'sitemap.xml')).toBe(listing(...PARTNER, '/a.html', '/b/', '/c.html', '/'));
});

test('where only www is in doubt, Update asks, and Check still names the unlisted pages', async () => {
  const files = { ...PAGES, 'sitemap.xml': listing('/a.html', `${WWW}/b/`) };
  expect(await cli(folderWith(files), 'generate')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--base-url'),
  });
  const [{ problems }] = await checkJson(folderWith(files));
  expect(problems).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('1 page is in no sitemap: "index.html"') }),
  );
});

test.each([SITE, WWW])('an index whose parts are on %s settles a doubt about www', async (origin) => {
  const index = sitemapIndex(`${origin}/sitemap-1.xml`);
  const root = folderWith({ ...PAGES, 'sitemap.xml': index, 'sitemap-1.xml': listing('/a.html', `${WWW}/b/`) });
  await cli(root, 'generate');
  expect(read(root, 'sitemap-1.xml')).toContain(`<loc>${origin}/</loc>`);
});

test('a check picks none of several origins that lead to no page, and says so', async () => {
  const listed = listing('https://cdn.test/x.pdf', 'https://cdn.test/y.pdf', '/gone');
  const [{ problems, coverage }] = await checkJson(
    folderWith({ ...PAGES, 'sitemap.config.json': '{"root":"."}', 'sitemap.xml': listed }),
  );
  expect([problems.map(({ rule }) => rule), coverage]).toMatchObject([
    ['mixed-origin'],
    { checked: 0, reasons: [expect.stringContaining('several origins')] },
  ]);
});

test.each(['ferns', 'café', 'ужин', 'a b', 'v1.2'])('a page in the folder %s alone finds the site', async (name) => {
  const path = `/${encodeURI(name)}/a.html`;
  const root = folderWith({ [`${name.normalize('NFD')}/a.html`]: page() });
  const site = await new SiteLoader(nodeWorkspace).load(
    documentOf(listing(path), `${root}/sitemap.xml`),
    DEFAULT_SETTINGS,
  );
  expect(site?.address).toMatchObject({ url: { href: `${SITE}/` }, evidence: 'the existing sitemap' });
});

test.each([
  ['only its home page has a namesake here', ['/', '/pricing'], []],
  ['the address is another', ['/', '/a.html'], ['--base-url', SITE]],
])('another site’s sitemap is not the one to update where %s', async (_, paths, flags) => {
  const theirs = listing(...paths.map((path) => `https://partner.test${path}`));
  const root = folderWith({ ...PAGES, 'partner.xml': theirs });
  await cli(root, 'generate', ...flags);
  expect(read(root, 'partner.xml')).toBe(theirs);
});
