/** What makes a URL missing, and that Check, Update and Diff say the same of it. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileUri } from '../../server/src/base/uri';
import { DEFAULT_SETTINGS } from '../../server/src/core/settings/settings';
import { SiteLoader } from '../../server/src/core/site/loader';
import { parseUrl } from '../../server/src/core/sitemap/url';
import { memoryWorkspace } from '../../server/src/core/workspace/memory';
import { check, documentOf } from '../support/check';
import { checkJson, cli, folderWith, pathsIn, read, write } from '../support/files';
import { NOINDEX, PAGES, pagesAnd, problemsIn } from '../support/site';
import { listing, page, SITE, url, urlset } from '../support/sitemaps';

const SHELL = page('<script type="module" src="/assets/app.js"></script>', '<div id="root"></div>');
const config = (settings: object) => ({ 'sitemap.config.json': JSON.stringify(settings) });

/** What the site says of a path, and the rules that report it, in a sitemap of these paths. */
async function verdictOn(path: string, listed: string[], files: Record<string, string>) {
  const workspace = memoryWorkspace();
  for (const [name, text] of Object.entries(files)) workspace.set(fileUri(`/site/${name}`), text);
  const text = listing(...listed);
  const site = await new SiteLoader(workspace).load(documentOf(text, '/site/sitemap.xml'), DEFAULT_SETTINGS);
  const start = text.indexOf(`>${SITE}${path}<`) + 1;
  const isReported = check(text, { path: '/site/sitemap.xml', site }).problems.some(
    ({ rule, details, start: at }) =>
      rule.id === 'missing-page' && (details.urls?.includes(SITE + path) ?? at === start),
  );
  return { found: site?.audit?.site.resolve(parseUrl(SITE + path)), isReported };
}

test('adding entries never changes what is said of another', async () => {
  const stem = fc
    .array(fc.constantFrom('a', 'b', 'shop', 'Shop'), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join('/'));
  const path = fc
    .tuple(stem, fc.constantFrom('', '/', '.html', '.pdf', '?q=1'))
    .map(([name, ending]) => `/${name}${ending}`);
  const file = fc.tuple(
    stem,
    fc.constantFrom('.html', '/index.html', '.pdf', '/index.php'),
    fc.constantFrom(page(), NOINDEX),
  );
  const rest = fc.record(
    {
      'index.html': fc.constantFrom(page(), SHELL),
      _redirects: fc.constantFrom('/a/* /b/:splat 301!', '/shop/* /index.html 200'),
    },
    { requiredKeys: [] },
  );
  const origin = fc.constantFrom('', '', 'http://shop.test', 'https://www.shop.test', 'https://partner.test');
  const other = fc.tuple(origin, fc.oneof(path, fc.constantFrom('/', '/terms.html'))).map((parts) => parts.join(''));
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(
      fc.array(file, { maxLength: 6 }),
      rest,
      path,
      fc.uniqueArray(other, { maxLength: 40, size: 'max' }),
      fc.boolean(),
      async (some, more, asked, added, isDeclared) => {
        // The home page and one page settle the site and its address. Only robots.txt outweighs another home page.
        const others = added.filter((each) => isDeclared || /^\/|\.(html|pdf)$/.test(each));
        const files = {
          ...Object.fromEntries(some.map(([name, ending, text]) => [name + ending, text])),
          ...more,
          ...(isDeclared && { 'robots.txt': `Sitemap: ${SITE}/sitemap.xml` }),
          'terms.html': page(),
        };
        const settled = ['/', '/terms.html', asked];
        const alone = await verdictOn(asked, settled, files);
        expect(
          await verdictOn(asked, [...others.filter((each) => !settled.includes(each)), ...settled], files),
        ).toEqual(alone);
        expect(alone.isReported).toBe(alone.found?.kind === 'missing');
        seen.add(alone.found?.kind);
      },
    ),
    { seed: 21, numRuns: 150 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['missing', 'page', 'redirect', 'unknown']));
});

const LITTLE = { 'a.html': page(), 'b/index.html': page() };
test.each([
  ['missing', '/pricing', 'in a site', PAGES],
  ['missing', '/about.html', 'in a folder without a home page', LITTLE],
  ['missing', '/c/', 'beside b/index.html', LITTLE],
  ['missing', '/A', 'beside a.html', LITTLE],
  ['missing', '/pricing', 'in the folder that root names', { ...LITTLE, ...config({ root: '.' }) }],
  ['missing', '/shop/c.html', 'below an index script', { ...PAGES, 'shop/index.php': '' }],
  ['unknown', '/pricing', 'in a folder without a home page', LITTLE],
  ['unknown', '/blog/c.html', 'in a folder without a home page', LITTLE],
  ['unknown', '/pricing', 'beside an empty shell', { ...PAGES, 'index.html': SHELL }],
  ['unknown', '/app/orders', 'below an empty shell', { ...PAGES, 'app/index.html': SHELL }],
  ['unknown', '/shop/ferns', 'below an index script', { ...PAGES, 'shop/index.php': '' }],
  ['unknown', '/shop/ferns', 'under a rewrite', { ...PAGES, _redirects: '/shop/* https://app.test/:splat 200' }],
  ['unknown', '/shop/ferns', 'in routes', { ...PAGES, ...config({ routes: ['shop'] }) }],
])('every command finds it %s: %s %s', async (verdict, path, _, files) => {
  const [kept, before] = [['/a.html', '/b/'], listing('/a.html', '/b/', path)];
  const root = folderWith({ ...files, 'sitemap.xml': before });
  const [{ problems, coverage }] = await checkJson(root, 'sitemap.xml');
  await cli(root, 'generate', '.', '--base-url', SITE, '--prune');
  const isKept = pathsIn(root).includes(path);
  write(root, { 'sitemap.xml': listing(...kept), 'old.txt': SITE + path });
  const { removed } = JSON.parse((await cli(root, 'diff', 'old.txt', 'sitemap.xml', '--format', 'json')).stdout);
  expect([
    problems.some(({ rule }) => rule === 'missing-page'),
    coverage.unchecked,
    isKept,
    removed[0].outcome,
  ]).toEqual(verdict === 'missing' ? [true, 0, false, 'gone'] : [false, 1, true, 'unknown']);
});

test('where sources names a table too, a URL with no file may be one of its rows', async () => {
  const files = { ...PAGES, 'rows.csv': 'url\n/ferns.html\n', ...config({ root: '.', sources: ['.', 'rows.csv'] }) };
  expect(await problemsIn({ ...files, 'sitemap.xml': pagesAnd('/ferns.html') })).toEqual([]);
});

test('a build that lost all but two pages fails both guards', async () => {
  const lost = Array.from({ length: 30 }, (_, index) => `/p${index}/`);
  const root = folderWith({
    'index.html': page(),
    'a/index.html': page(),
    'sitemap.xml': listing('/', '/a/', ...lost),
  });
  expect((await cli(root, 'check', '--max-warnings', '0')).status).toBe(1);
  expect((await cli(root, 'generate', '--check')).status).toBe(1);
});

test.each([
  ['/p/* /b/ 301', 'redirected'],
  ['/p/* /:splat 301', 'moved'],
  ['/p/b/ /b/ 301', 'moved'],
])('the rule %s leaves a removed URL %s', async (rule, outcome) => {
  const root = folderWith({ ...PAGES, _redirects: rule, 'sitemap.xml': pagesAnd(), 'old.txt': `${SITE}/p/b/` });
  const { stdout } = await cli(root, 'diff', 'old.txt', 'sitemap.xml', '--format', 'json');
  expect(JSON.parse(stdout).removed).toMatchObject([{ outcome, target: `${SITE}/b/` }]);
});

test('a relative entry is its page’s entry, for Check, Fix and Update', async () => {
  const relative = urlset(['/', 'a.html', '/b/', '/gone.html'].map((path) => url(path)).join(''));
  const files = { ...PAGES, 'sitemap.xml': relative, 'robots.txt': `Sitemap: ${SITE}/sitemap.xml\n` };
  const [checked, updated] = [folderWith(files), folderWith(files)];
  const [{ problems, coverage }] = await checkJson(checked, 'sitemap.xml');
  expect([problems.filter(({ rule }) => rule !== 'url-not-absolute'), coverage.checked]).toMatchObject([
    [{ rule: 'missing-page', url: '/gone.html' }],
    4,
  ]);
  await cli(checked, 'check', '--unsafe-fixes');
  await cli(updated, 'generate');
  expect([read(checked, 'sitemap.xml'), read(updated, 'sitemap.xml')]).toEqual([pagesAnd('/gone.html'), pagesAnd()]);
});

test('a rule that names the error page is no more evidence than the lack of a file', async () => {
  const root = folderWith({
    ...PAGES,
    'netlify.toml': '',
    _redirects: '/* /404.html 404',
    'sitemap.xml': pagesAnd('/pricing'),
  });
  expect((await cli(root, 'generate')).stdout).toContain('may be a live route');
  expect(pathsIn(root)).toContain('/pricing');
});

test('a problem that covers many entries names all their URLs', async () => {
  const urls = ['http://localhost:4000/a', 'http://localhost:4000/b'];
  const files = {
    'dev/sitemap.xml': listing(...urls),
    'new/sitemap.xml': listing('/a', '/b'),
    'new/sitemap.config.json': '{"baseUrl":"https://new.test"}',
  };
  expect((await checkJson(folderWith(files))).map(({ problems }) => problems)).toMatchObject([
    [{ rule: 'url-not-public', urls }],
    [{ rule: 'outside-scope', urls: [`${SITE}/a`, `${SITE}/b`] }],
  ]);
});

test('below the root, a path with no first slash may start at either folder, so nothing calls it missing', async () => {
  const relative = urlset(url(`${SITE}/b/`) + url('c.html') + url('/b/gone.html'));
  const root = folderWith({ ...PAGES, 'b/c.html': page(), 'b/sitemap.xml': relative });
  const [{ problems, coverage }] = await checkJson(root, 'b/sitemap.xml');
  expect([problems.filter(({ rule }) => rule === 'missing-page'), coverage.unchecked]).toMatchObject([
    [{ url: '/b/gone.html' }],
    1,
  ]);
  await cli(root, 'generate', '--out', 'b/sitemap.xml');
  expect(pathsIn(root, 'b/sitemap.xml')).toContain('c.html');
});

test('a check of relative entries alone says that the address is what it lacks', async () => {
  const [{ coverage }] = await checkJson(folderWith({ ...PAGES, 'sitemap.xml': urlset(url('/') + url('/a.html')) }));
  expect(coverage).toMatchObject({ checked: 0, reasons: [expect.stringContaining('Set "baseUrl"')] });
});

test('Update says how many entries it kept without a check, as Check does', async () => {
  const root = folderWith({ 'index.html': page(), 'sitemap.xml': listing('/', '/p1/', '/p2/') });
  const [{ coverage }] = await checkJson(root);
  expect(coverage.reasons).toEqual([expect.stringMatching(/^2 URLs .* little of a site/)]);
  expect((await cli(root, 'generate', '--check')).stdout).toContain(`Kept without a check:\n  ${coverage.reasons[0]}`);
});

test('a report that has no room for every reason counts the URLs that it does not explain', async () => {
  const sections = ['a', 'b', 'c', 'd', 'e'];
  const root = folderWith({
    'package.json': '{"dependencies":{"next":"15"}}',
    ...Object.fromEntries(['', ...sections.map((name) => `${name}/[id]/`)].map((path) => [`app/${path}page.tsx`, ''])),
    'public/sitemap.xml': listing('/', ...sections.map((name) => `/${name}/1`)),
  });
  expect((await cli(root, 'check')).stdout).toMatch(/Compared 1 of 6 URLs .* 2 more URLs have other reasons\.$/m);
});
