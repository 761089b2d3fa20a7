/** What a site gets from outside the folder that holds its sitemap, and so is not missing. */

import { expect, test } from 'vitest';
import { COMPONENT, each, manifest, NEXT, reactRoutes, under } from '../projects/support';
import { checkJson, cli, folderWith, pathsIn, read } from '../support/files';
import { PAGES, problemsIn } from '../support/site';
import { indexOf, listing, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const ASTRO = { 'package.json': manifest('astro'), ...each('', 'src/pages/index.astro', 'src/pages/about.astro') };
const EXPORT = { ...NEXT, 'next.config.js': "module.exports = { output: 'export', trailingSlash: true };" };
const NO_FOLDER = 'RewriteEngine On\nRewriteCond %{REQUEST_FILENAME} !-d\n';

test.each([
  [EXPORT, 'RewriteCond %{REQUEST_FILENAME} !-f\nRewriteRule . / [R=301,L]'],
  [ASTRO, 'RewriteRule ^(.*)/$ /$1 [R=301,L]'],
])('Apache may find a route among the built files: %#', async (project, rule) => {
  const listed = listing('/', '/about/', '/gone/');
  const files = { ...project, 'public/.htaccess': NO_FOLDER + rule, 'public/sitemap.xml': listed };
  expect(await problemsIn(files)).toEqual(['page-redirects /gone/']);
});

test('Apache finds no file for a route of a single-page app', async () => {
  const htaccess = `${NO_FOLDER}RewriteRule ^(.*)/$ /$1 [R=301,L]`;
  const files = { 'public/.htaccess': htaccess, 'public/sitemap.xml': listing('/', '/about/') };
  expect(await problemsIn(reactRoutes('<Route path="about" />', '', files))).toContain('page-redirects /about/');
});

const TO_DOCS = { source: '/docs/:path*', destination: 'https://docs.test/:path*' };
const json = JSON.stringify;
const APP_IN_WEB = under('web', { ...reactRoutes(''), 'public/sitemap.xml': listing('/', '/docs/a.html') });

test.each([
  ['netlify.toml', '[build]\nbase = "web"\n[[redirects]]\nfrom = "/docs/*"\nto = "https://docs.test"\nstatus = 200'],
  ['vercel.json', json({ outputDirectory: 'web/dist', rewrites: [TO_DOCS] })],
  ['vercel.json', json({ redirects: [TO_DOCS] })],
  ['firebase.json', json({ hosting: { source: 'web', rewrites: [{ source: '/docs/**', function: 'docs' }] } })],
  ['wrangler.json', json({ main: 'worker.js', assets: { directory: 'web/dist' } })],
])('a %s above the project may serve a URL: %s', async (name, text) => {
  const [{ problems, coverage }] = await checkJson(folderWith({ ...APP_IN_WEB, [name]: text }), 'web');
  expect([problems.filter(({ severity }) => severity !== 'hint'), coverage.unchecked]).toEqual([[], 1]);
});

test('a config above the project does not count if it deploys another folder, or lies outside the repository', async () => {
  const config = (more: object) => ({ ...APP_IN_WEB, 'vercel.json': json({ redirects: [TO_DOCS], ...more }) });
  const missing = ['missing-page /docs/a.html'];
  expect(await problemsIn(config({ outputDirectory: 'admin/dist' }))).toEqual(missing);
  expect(await problemsIn({ ...config({}), 'web/.git/HEAD': '' })).toEqual(missing);
  expect(await problemsIn(config({}), '--hosting', 'vercel')).toEqual(['page-redirects /docs/a.html']);
});

test.each([SITE, 'https://shop.vercel.app'])('a config above the package overrules nothing at %s', async (origin) => {
  const listed = listing(...['/', '/a.html', '/b/', '/old.html'].map((path) => origin + path));
  const site = { ...PAGES, _redirects: '/old.html /a.html 301', 'sitemap.xml': listed };
  const files = under('web', { 'package.json': '{}', ...under('public', site) });
  const config = json({ redirects: [{ source: '/a.html', destination: '/' }] });
  expect(await problemsIn({ ...files, 'vercel.json': config })).toEqual(await problemsIn(files));
});

test('Angular publishes all of its assets, wherever they lie', async () => {
  const everything = (input: string, output = '/') => ({ glob: '**/*', input, output });
  const assets = [everything('public'), everything('static'), everything('help', '/manual'), 'src/_redirects'];
  const paths = ['/', '/legal.html', '/legal', '/manual/a.html', '/docs/x', '/gone.html'];
  const root = folderWith({
    'package.json': manifest('@angular/core'),
    'angular.json': json({ projects: { shop: { architect: { build: { options: { assets } } } } } }),
    'src/index.html': page('', '<app-root></app-root>'),
    'src/main.ts': `import { provideRouter } from '@angular/router';\nprovideRouter([{ path: '', component: Home }]);`,
    'src/_redirects': '/docs/* https://docs.test/:splat 200\n/* /index.html 200',
    ...each(COMPONENT, 'static/legal.html', 'help/a.html'),
    'public/sitemap.xml': listing(...paths),
  });
  await cli(root, 'generate');
  expect(pathsIn(root, 'public/sitemap.xml')).toEqual(paths.slice(0, -1));
});

test('a section’s sitemap is compared with the whole site', async () => {
  const files = { ...PAGES, 'b/c.html': page(), 'b/sitemap.xml': listing('/b/', '/b/c.html', '/gone.html') };
  expect(await problemsIn({ ...files, 'sitemap.xml': listing('/', '/a.html') })).toContain('missing-page /gone.html');
  expect(await problemsIn(files)).not.toContain('missing-page /gone.html');
});

test('a relative entry goes by its own part, wherever the index’s other parts lie', async () => {
  const root = folderWith({
    ...PAGES,
    'sitemap.xml': indexOf('pages.xml', 'b/sitemap.xml'),
    'pages.xml': urlset(url(`${SITE}/`) + url('a.html')),
    'b/sitemap.xml': listing('/b/'),
  });
  await cli(root, 'generate');
  expect(read(root, 'pages.xml')).toBe(listing('/', '/a.html'));
});

test('building afresh names a part that a program serves, which it no longer lists', async () => {
  const index = sitemapIndex(`${SITE}/pages.xml`, `${SITE}/shop/sitemap.php`);
  const root = folderWith({ ...PAGES, 'sitemap.xml': index, 'pages.xml': listing('/', '/a.html', '/b/') });
  expect(await cli(root, 'generate', '--overwrite', '--check')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/sitemap\.php.* no longer lists it/),
  });
});
