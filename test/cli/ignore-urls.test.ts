import { expect, test } from 'vitest';
import { checkJson, cli, folderWith, read } from '../support/files';
import { NOINDEX, PAGES, pagesAnd, problemsIn } from '../support/site';
import { listing, page } from '../support/sitemaps';

const config = (ignoreUrls: object, more = {}) => ({ 'sitemap.config.json': JSON.stringify({ ignoreUrls, ...more }) });

test('a known exception passes --max-warnings 0, for its rule alone', async () => {
  const files = { ...PAGES, 'legal/terms.html': NOINDEX, 'sitemap.xml': pagesAnd('/legal/terms.html') };
  const statusWith = async (ignoreUrls: object) =>
    (await cli(folderWith({ ...files, ...config(ignoreUrls) }), 'check', '--max-warnings', '0')).status;
  expect(await statusWith({ 'page-noindex': ['legal/**'] })).toBe(0);
  expect(await statusWith({ 'page-noindex': ['legal/**', '!legal/terms.html'] })).toBe(1);
  expect(await statusWith({ 'missing-page': ['legal/**'] })).toBe(1);
});

test('globs start at the site’s address', async () => {
  const settings = config({ 'url-fragment': ['app'] }, { baseUrl: 'https://shop.test/docs' });
  const problems = await problemsIn({ ...settings, 'sitemap.xml': listing('/docs/app/a#x', '/docs/b#y') });
  expect(problems).toEqual(['url-fragment /docs/b']);
});

test('a problem that stands for many URLs leaves out the ignored ones', async () => {
  const gone = ['/shop/a', '/shop/b', '/cart/c', '/cart/d'];
  const root = folderWith({
    ...PAGES,
    'new.html': page(),
    'draft.html': page(),
    'sitemap.xml': pagesAnd(...gone),
    ...config({ 'missing-page': ['shop/**'], 'unlisted-page': ['draft.html'] }),
  });
  const urls = (await checkJson(root, '.')).flatMap(({ problems }) => problems.flatMap((each) => each.urls ?? []));
  expect(urls.map((href) => new URL(href).pathname)).toEqual(['/new.html', '/cart/c', '/cart/d']);
});

test('no fix touches an ignored URL', async () => {
  const root = folderWith({ 'sitemap.xml': listing('/app/a#x', '/b#y'), ...config({ 'url-fragment': ['app/**'] }) });
  await cli(root, 'check', '--unsafe-fixes');
  expect(read(root, 'sitemap.xml')).toBe(listing('/app/a#x', '/b'));
});

test('a misspelt rule is named', async () => {
  const root = folderWith({ 'sitemap.xml': listing('/a'), ...config({ 'page-noidnex': ['a'] }) });
  expect(await cli(root, 'check')).toMatchObject({ status: 2, stderr: expect.stringContaining('"page-noindex"') });
});
