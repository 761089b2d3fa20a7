/** Which address a site has, and which sitemap is its own. */

import { expect, test } from 'vitest';
import { pathsIn } from '../generate/support';
import { cli, folderWith, read } from '../support/files';
import { listing, PAGES } from '../support/site';
import { page, SITE, url, urlset } from '../support/sitemaps';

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

test('a few URLs of another host do not give the site its address', async () => {
  const listed = ['https://partner.test/', 'https://partner.test/a.html', '/a.html', '/b/', '/c.html'];
  const root = folderWith({ ...PAGES, 'c.html': page(), 'sitemap.xml': listing(...listed) });
  await cli(root, 'generate');
  expect(read(root, 'sitemap.xml')).toBe(listing(...listed, '/'));
});

test('a note that is called sitemap.txt is left alone', async () => {
  const root = folderWith({ ...PAGES, 'sitemap.txt': 'Still to write:\n- careers\n' });
  await cli(root, 'generate', '--base-url', SITE);
  expect([pathsIn(root), read(root, 'sitemap.txt')]).toEqual([['/', '/a.html', '/b/'], 'Still to write:\n- careers\n']);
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
