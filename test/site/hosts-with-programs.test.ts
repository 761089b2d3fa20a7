/** Firebase, Cloudflare Workers, Apache, functions and Jekyll. A real Apache is asked in `test/platforms/`. */

import { describe, expect, test } from 'vitest';
import { parseUrl, type Url } from '../../server/src/core/sitemap/url';
import { attempt, expectClean } from '../generate/support';
import { cli, folderWith, pathsIn, read } from '../support/files';
import { PAGES, pagesAnd, problemsIn, siteOf } from '../support/site';
import { listing, locsIn, page, SITE } from '../support/sitemaps';

/** What each path gets: a kind, or a redirect's status and target. */
async function expectAnswers(files: Record<string, string>, expected: Record<string, string>, origin = SITE) {
  const site = await siteOf({ ...PAGES, ...files }, { baseUrl: origin });
  const answers = Object.keys(expected).map((path) => {
    const found = site.resolve(parseUrl(origin + path) as Url);
    return [path, found.kind === 'redirect' ? `${found.status} ${found.target.href.replace(origin, '')}` : found.kind];
  });
  expect(Object.fromEntries(answers)).toEqual(expected);
}

const inFolder = (name: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]));

describe('Firebase', () => {
  const hosting = (config: object) => ({ 'firebase.json': JSON.stringify({ hosting: { public: '.', ...config } }) });

  test.each([
    [{}, { '/a': 'missing', '/a.html': 'page', '/b': '301 /b/', '/': 'page' }],
    [{ cleanUrls: true }, { '/a': 'page', '/a.html': '301 /a', '/b/index.html': '301 /b/', '/index.html': '301 /' }],
    [
      { cleanUrls: true, trailingSlash: true },
      { '/a': '301 /a/', '/a.html': '301 /a/', '/a/': 'page' },
    ],
    [{ i18n: { root: '/languages' } }, { '/x.html': 'unknown', '/a.html': 'page' }],
    [{ trailingSlash: false }, { '/b/': '301 /b', '/b': 'page', '/': 'page' }],
    [{ rewrites: [{ source: '/a', destination: '/a.html' }] }, { '/a': 'page', '/c': 'missing' }],
    [{ rewrites: [{ source: '/api/**', function: 'api' }] }, { '/api/x/y': 'unknown', '/apix': 'missing' }],
    [{ rewrites: [{ source: '!/@(js|css)/**', destination: '/index.html' }] }, { '/x': 'unknown', '/js/x': 'missing' }],
    [
      {
        redirects: [
          { source: '/a.html', destination: '/b/', type: 302 },
          { source: '/blog/:post*', destination: 'https://blog.test/:post', type: 301 },
          { source: '/old{,/**}', destination: '/b/' },
          { regex: '/users/(\\d+)/(?P<tab>[a-z]+)', destination: '/u/:1/:tab' },
        ],
      },
      {
        '/a.html': '302 /b/',
        '/blog/x/y': '301 https://blog.test/x/y',
        '/old/x': '301 /b/',
        '/users/7/posts': '301 /u/7/posts',
        '/en/users/7/posts': 'unknown',
        '/older': 'missing',
      },
    ],
  ])('with %j', (config, expected) => expectAnswers(hosting(config), expected));

  test('takes the site that deploys this folder from a list, and reads its headers', async () => {
    const headers = [{ source: '/b/**', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }];
    const config = {
      hosting: [
        { public: 'admin', cleanUrls: true },
        { public: 'www', headers },
      ],
    };
    const site = inFolder('www', { ...PAGES, 'b/c.html': page(), 'sitemap.xml': listing('/', '/a.html', '/b/c.html') });
    const problems = await problemsIn({ 'firebase.json': `// Ours\n${JSON.stringify(config)}`, ...site });
    expect(problems).toEqual(['page-noindex /b/c.html']);
  });

  test('of two sites that deploy this folder, relies only on what both say', async () => {
    const both = { source: '/was', destination: '/b/' };
    const staging = {
      public: '.',
      cleanUrls: true,
      redirects: [{ source: '/{a.html,try}', destination: '/b/' }, both],
      headers: [{ source: '**', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }],
    };
    const files = { 'firebase.json': JSON.stringify({ hosting: [staging, { public: '.', redirects: [both] }] }) };
    await expectAnswers(files, { '/a.html': 'page', '/was': '301 /b/', '/try': 'unknown', '/gone': 'missing' });
    expect(await problemsIn({ ...PAGES, ...files, 'sitemap.xml': pagesAnd() })).toEqual([]);
  });

  test('is not the host of a project that only uses its database', () =>
    expectAnswers({ 'firebase.json': '{"firestore":{}}' }, { '/a': 'page', '/b': 'page' }));
});

describe('Cloudflare Workers', () => {
  const toml = (assets: string, top = '') => ({ 'wrangler.toml': `${top}\n[assets]\ndirectory = "./"\n${assets}` });

  test.each([
    [toml(''), { '/a.html': '307 /a', '/b': '307 /b/', '/gone': 'missing' }],
    [toml('html_handling = "force-trailing-slash"'), { '/a': '307 /a/', '/a/': 'page' }],
    [toml('html_handling = "drop-trailing-slash"'), { '/b/': '307 /b', '/b': 'page', '/': 'page' }],
    [toml('html_handling = "none"'), { '/a.html': 'page' }],
    [toml('not_found_handling = "single-page-application"'), { '/gone': 'unknown' }],
    [
      { ...toml('', 'main = "worker.js"'), _redirects: '/was /a 301' },
      { '/gone': 'unknown', '/was': '301 /a' },
    ],
    [{ ...toml('run_worker_first = true', 'main = "worker.js"'), _redirects: '/was /a 301' }, { '/was': 'unknown' }],
    [
      toml('[env.live]\nmain = "worker.js"\nassets = { directory = ".", html_handling = "none" }'),
      { '/a.html': 'page', '/gone': 'unknown' },
    ],
    [{ 'wrangler.toml': 'main = "api.js"' }, { '/a.html': 'page', '/gone': 'missing' }],
  ])('with %j', (files, expected) => expectAnswers(files, expected));

  test('Update gives each entry the spelling that is served', async () => {
    const root = folderWith({
      ...PAGES,
      'wrangler.jsonc': '{"assets":{"directory":".",},} // Ours',
      'sitemap.xml': pagesAnd(),
    });
    await attempt(root);
    expect(pathsIn(root)).toEqual(['/', '/a', '/b/']);
    await expectClean(root);
  });
});

describe('a function', () => {
  const HANDLER = 'export async function onRequestGet() {}';
  const netlify = (config: string) => ({
    'netlify/functions/quote.mts': `export const config: Config = { ${config} };`,
  });

  test.each([
    [
      { 'functions/quote.js': HANDLER },
      { '/quote': 'unknown', '/quote/': 'unknown', '/quotes': 'missing', '/a.html': 'page' },
    ],
    [{ 'functions/shop/[[path]].ts': HANDLER }, { '/shop': 'unknown', '/shop/a/b': 'unknown', '/gone': 'missing' }],
    [{ 'functions/shop/_middleware.ts': 'export const onRequest = [];' }, { '/shop/a': 'unknown', '/gone': 'missing' }],
    [{ 'functions/quote.js': 'export const quote = onRequest(() => {});' }, { '/quote': 'missing' }],
    [
      { '_worker.js': '', _redirects: '/was /a.html 301' },
      { '/was': 'unknown', '/a.html': 'page' },
    ],
    [
      netlify('method: "GET", path: ["/quote", \'/q/:id\',]'),
      { '/quote': 'unknown', '/q/7': 'unknown', '/gone': 'missing' },
    ],
    [netlify('path: PATHS'), { '/gone': 'unknown' }],
    [netlify('schedule: "@daily"'), { '/gone': 'missing' }],
    [
      { 'netlify.toml': '[[edge_functions]]\npath = "/geo/*"\nfunction = "geo"' },
      { '/geo/fr': 'unknown', '/gone': 'missing' },
    ],
    [
      { 'vercel.json': '{}', 'api/og/[id].ts': '' },
      { '/api/og/7': 'unknown', '/api/gone': 'missing' },
    ],
    [{ 'vercel.json': '{}', 'middleware.js': '' }, { '/gone': 'unknown' }],
  ])('in %j', (files, expected) => expectAnswers(files, expected));
});

describe('a rule that may not apply', () => {
  const beta = { source: '/beta', has: [{ type: 'cookie', key: 'beta' }], destination: '/a.html' };
  test.each([
    [{ 'vercel.json': JSON.stringify({ redirects: [beta] }) }, { '/beta': 'unknown' }],
    [
      { 'netlify.toml': '', _redirects: '/beta /a.html 302 Cookie=beta\n/was /de/ 302 Language=de\n/was /b/ 301' },
      { '/beta': 'unknown', '/was': '301 /b/' },
    ],
    [
      { 'netlify.toml': '', _redirects: '/café /b/\n/th%C3%A9 /b/' },
      { '/caf%C3%A9': 'unknown', '/th%C3%A9': '301 /b/' },
    ],
    [
      { '.htaccess': 'RewriteEngine On\nRewriteRule ^x/(a+)+$ /b/ [R=301,L]' },
      { '/x/aaaa': 'unknown', '/y': 'missing' },
    ],
    [{ '.htaccess': 'RedirectMatch 301 ^/x/[[:digit:]]$ /b/' }, { '/x/1': 'unknown', '/y': 'missing' }],
    [
      { '.htaccess': 'Redirect 301 /a.html /b/\nRedirect 301 /was /b/', CNAME: 'shop.test' },
      { '/a.html': 'page', '/was': 'unknown' },
    ],
  ])('in %j', (files, expected) => expectAnswers(files, expected));
});

test('Netlify finds a page in any letter case, so Update neither drops it nor lists it twice', async () => {
  const root = folderWith({ ...PAGES, 'Team.html': page(), 'netlify.toml': '', 'sitemap.xml': pagesAnd('/team.html') });
  await attempt(root, '--prune');
  expect(read(root, 'sitemap.xml')).toBe(pagesAnd('/team.html'));
});

describe('GitHub Pages', () => {
  const ORIGIN = 'https://ana.github.io';
  const files = { 'notes.md': '', 'docs/README.md': '', '_site/x.html': page() };

  test.each([
    [files, { '/notes.html': 'unknown', '/docs/': 'unknown', '/_site/x.html': 'unknown', '/gone.html': 'missing' }],
    [{ '_posts/2024-01-02-hello.md': '' }, { '/2024/01/02/hello.html': 'unknown' }],
    [
      { ...files, '.nojekyll': '' },
      { '/notes.html': 'missing', '/_site/x.html': 'page' },
    ],
  ])('with %j', (given, expected) => expectAnswers(given, expected, ORIGIN));

  test('Update adds no page that Jekyll would leave out, and drops none', async () => {
    const listed = ['/', '/a.html', '/b/', '/_site/x.html', '/notes.html'].map((path) => ORIGIN + path);
    const root = folderWith({ ...PAGES, ...files, '_drafts/y.html': page(), 'sitemap.xml': listing(...listed) });
    await cli(root, 'generate');
    expect(locsIn(read(root, 'sitemap.xml'))).toEqual(listed);
  });
});

describe('Apache', () => {
  test('a header that says noindex counts only where it is always sent', async () => {
    const htaccess = '<Files "*.pdf">\nHeader set X-Robots-Tag noindex\n</Files>';
    const files = {
      ...PAGES,
      '.htaccess': htaccess,
      'b/.htaccess': '\uFEFFHeader always set X-Robots-Tag "noindex, nofollow"\r\n',
    };
    expect(await problemsIn({ ...files, 'sitemap.xml': pagesAnd() })).toEqual(['page-noindex /b/']);
  });

  test.each([
    ['Redirect permanent /was.html /b/', 'moved'],
    ['# Old Mac line ends\rRedirect permanent \\\r  /was.html /b/\r', 'moved'],
    ['RewriteEngine On\nRewriteRule ^was\\.html$ /b/ [R=301,L]', 'moved'],
    ['RewriteEngine On\nRewriteRule ^w.* /b/ [R=301,L]', 'lost'],
    ['RewriteEngine On\nRewriteCond %{THE_REQUEST} ^\\S+\\s/was\\.html\\s\nRewriteRule ^ /b/ [R=301,L]', 'moved'],
    ['RedirectMatch 301 ^/[a-z]+\\.html$ /b/', 'lost'],
    ['Redirect /was.html /b/', 'lost'],
  ])('under %j, a removed URL is %s', async (rules, outcome) => {
    const site = inFolder('dist', { ...PAGES, '.htaccess': rules, 'sitemap.xml': pagesAnd() });
    const root = folderWith({ 'old.xml': pagesAnd('/was.html'), ...site });
    const { status } = await cli(root, 'diff', 'old.xml', 'dist/sitemap.xml', '--max-removed', '0');
    expect(status).toBe(outcome === 'moved' ? 0 : 1);
  });
});

test.each([
  ['guide.md', '---\ntitle: Guide\n---\n', []],
  ['pages/team.html', '---\npermalink: /guide.html\n---\n<p>Our team</p>', []],
  ['readme.md', '# Notes', ['missing-page /guide.html']],
  ['google0123456789abcdef.html', 'google-site-verification: 1', ['missing-page /guide.html']],
])('on any host, a _config.yml beside %s tells whether Jekyll may make a page', async (name, text, problems) => {
  const files = { ...PAGES, [name]: text, 'sitemap.xml': pagesAnd('/guide.html') };
  expect(await problemsIn(files)).toEqual(['missing-page /guide.html']);
  expect(await problemsIn({ ...files, '_config.yml': 'theme: minima' })).toEqual(problems);
});
