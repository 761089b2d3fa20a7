import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt, commitAll, expectClean, generate, refusal } from '../generate/support';
import { cli, folderWith, pathsIn, read, write } from '../support/files';
import { listing, page, SITE } from '../support/sitemaps';
import { COMPONENT, each, manifest, NEXT, reactApp, reactRoutes, SHELL, under } from './support';

const SITEMAP = 'public/sitemap.xml';
const ABOUT = reactRoutes('<Route path="about" element={<A />} /><Route path="help" element={<A />} />');

test('a first sitemap has the routes and the public pages, and names what it left out', async () => {
  const root = folderWith({
    ...NEXT,
    'next.config.js': "module.exports = { basePath: '/shop' };",
    ...each(COMPONENT, 'app/admin/page.tsx', 'app/blog/[slug]/page.tsx'),
    'public/terms.html': page(),
  });
  // The built program, which has to load its parser of JavaScript from a file of its own.
  const { status, stdout, stderr } = await cli(root, 'generate', '--base-url', SITE);
  expect(status, stderr).toBe(0);
  expect(pathsIn(root, SITEMAP)).toEqual(['/shop', '/shop/about', '/shop/terms.html']);
  expect(stdout + stderr).toMatch(/table or a crawl .* \/blog\/:slug/);
  await expectClean(root);
  expect(stdout + stderr).toContain('/shop/admin is private');
});

test('an update keeps private and parameterised entries and the sitemap’s spelling, and --check guards it', async () => {
  const files = reactRoutes('<Route path="about" /><Route path="help" /><Route path="cart" /><Route path="p/:id" />');
  const root = folderWith({ ...files, [SITEMAP]: listing('/', '/About/', '/cart/', '/p/7/', '/team/') });
  expect((await attempt(root, '--check')).status).toBe(1);
  await generate(root, '--prune');
  expect(pathsIn(root, SITEMAP)).toEqual(['/', '/About/', '/cart/', '/p/7/', '/help/']);
  expect((await attempt(root, '--check', '--prune')).status).toBe(0);
});

test('an exception in exclude lists a private route', async () => {
  const root = folderWith({
    ...NEXT,
    'app/cart/page.tsx': COMPONENT,
    'sitemap.config.json': '{ "exclude": ["!cart"] }',
  });
  await generate(root);
  expect(pathsIn(root, SITEMAP)).toContain('/cart');
});

test('a route is dated by its own file, and not by its router', async () => {
  const routes = '<Route path="a" element={<A />} /><Route path="b" element={<p />} />';
  const root = folderWith(reactRoutes(routes, "import A from './A';", { 'src/A.tsx': COMPONENT }));
  commitAll(root, '2024-03-01T12:00:00Z');
  await generate(root);
  expect(
    [...read(root, SITEMAP).matchAll(/test(\S*)<\/loc>\s*<lastmod>(.{10})/g)].map((found) => found.slice(1)),
  ).toEqual([['/a', '2024-03-01']]);
});

test('the shell and the templates of an app are no pages', async () => {
  const build = { options: { assets: ['src/assets', 'src/sitemap.xml'] } };
  const root = folderWith({
    'angular.json': JSON.stringify({ projects: { shop: { architect: { build } } } }),
    ...each(page(), 'src/index.html', 'src/app/app.component.html', 'src/assets/terms.html'),
    'src/main.ts': "provideRouter([{ path: '', component: Home }]);",
  });
  await generate(root);
  expect(pathsIn(root, 'src/sitemap.xml')).toEqual(['/', '/assets/terms.html']);
});

test('a project inside a site of HTML files gives that site only its build', async () => {
  const root = folderWith({ 'index.html': page(), ...under('demo', { ...ABOUT, 'dist/index.html': page() }) });
  await generate(root);
  expect(pathsIn(root)).toEqual(['/', '/demo/dist/']);
});

test('a sitemap that is kept outside the public folder is the one to update', async () => {
  const root = folderWith({ ...NEXT, 'app/sitemap.xml': listing('/') });
  await generate(root);
  expect([pathsIn(root, 'app/sitemap.xml'), existsSync(join(root, 'public'))]).toEqual([['/', '/about'], false]);
});

test('a folder inside the public one is listed as files', async () => {
  const root = folderWith({ ...NEXT, 'public/docs/index.html': page() });
  await generate(root, 'public/docs');
  expect(pathsIn(root, 'public/docs/sitemap.xml')).toEqual(['/']);
});

test.each([
  ['a sitemap made by code', { ...NEXT, 'app/sitemap.ts': '' }, /of its own, in app.sitemap\.ts:1/],
  [
    'a sitemap made by a script',
    { ...NEXT, 'package.json': '{ "dependencies": { "next": "*" },\n"scripts": { "postbuild": "next-sitemap" } }' },
    /package\.json:2/,
  ],
  [
    'a generator’s source',
    { '_config.yml': '', ...each(page(), '_layouts/post.html', 'index.html') },
    /Jekyll .* Build it/,
  ],
  [
    'a router that is not read',
    { 'package.json': manifest('vite', 'react', 'wouter'), 'index.html': SHELL },
    /Build it/,
  ],
  ['a router that is half typed', reactApp('<Routes>\n<Route pa'), /App\.tsx:2 has a syntax error/],
  ['the folder above a project', under('web', ABOUT), /a project in .*web/],
])('%s is refused', async (_, files, cause) =>
  expect(await refusal(folderWith(files), '--base-url', SITE)).toMatch(cause),
);

test('a named file is written beside a sitemap made by code, with a warning', async () => {
  const root = folderWith(NEXT);
  write(root, { 'app/sitemap.ts': '' });
  expect((await generate(root, '--out', 'public/pages.xml')).stderr).toContain('may replace this one');
});

const MOVED = { 'public/_redirects': '/ /about\n/help /about 301\n/* /index.html 200\n' };

test.each([{ 'netlify.toml': '' }, {}])('a host’s redirect beats a route that has no file, with %o', async (host) => {
  const root = folderWith({ ...ABOUT, ...MOVED, ...host, [SITEMAP]: listing('/', '/about', '/help') });
  expect((await cli(root, 'check')).stdout.match(/\[page-redirects\].*/g)).toEqual([expect.stringContaining('/about')]);
  await generate(root);
  expect(pathsIn(root, SITEMAP)).toEqual(['/', '/about']);
});

test('on Netlify, a route that the build writes as a file beats a redirect that is not forced', async () => {
  const root = folderWith({ ...NEXT, 'netlify.toml': '', 'public/_redirects': '/about /', [SITEMAP]: listing('/') });
  await generate(root);
  expect(pathsIn(root, SITEMAP)).toEqual(['/', '/about']);
});
