import { pathToRegexp } from 'path-to-regexp';
import { expect, test } from 'vitest';
import { cli, folderWith, write } from '../support/files';
import { listing, page, SITE } from '../support/sitemaps';
import { diffOf } from './support';

test.each([
  ['netlify', '_redirects'],
  ['vercel', 'vercel.json'],
])('once the redirects for %s are in the build, nothing is lost', async (format, file) => {
  const root = folderWith({
    'old.xml': listing('/', '/about.html', '/caf%C3%A9.html', '/a(1)+.html'),
    'dist/sitemap.xml': listing('/', '/about/', '/caf%C3%A9/', '/a(1)+/'),
    ...Object.fromEntries(['', 'about/', 'café/', 'a(1)+/'].map((folder) => [`dist/${folder}index.html`, page()])),
  });
  const diff = (...flags: string[]) => cli(root, 'diff', 'old.xml', 'dist/sitemap.xml', '--max-removed', '0', ...flags);
  const { status, stdout } = await diff('--format', format);
  write(root, { [`dist/${file}`]: stdout });
  expect([status, (await diff()).status]).toEqual([1, 0]);
});

test.each([
  ['netlify', `/about.html /team/about/ 301\n/x/old.php ${SITE}/old/ 301\n`],
  ['apache', `RedirectMatch 301 ^/about\\.html$ /team/about/\nRedirectMatch 301 ^/x/old\\.php$ ${SITE}/old/\n`],
  [
    'nginx',
    'location = /about.html { return 301 "/team/about/$is_args$args"; }\n' +
      `location = /x/old.php { return 301 "${SITE}/old/$is_args$args"; }\n`,
  ],
])('the usual rules of %s, and the lost URLs that get none', async (format, rules) => {
  const old = listing('/about.html', 'http://old.test/x/old.php', 'http://old.test/same', '/gone');
  const { stdout, stderr } = await diffOf(old, listing('/team/about/', '/old/', '/same'), '--format', format);
  expect(stdout).toBe(rules);
  expect(stderr).toContain('  http://old.test/same has the path of a listed page, so a rule would loop.');
  expect(stderr).toContain(`  ${SITE}/gone has no known new URL.`);
});

test.each([
  ['a final slash', ['/a'], ['/a/'], 'could loop'],
  ['an ending', ['/a'], ['/a.html'], 'could loop'],
  ['a query', ['/a.php?id=1'], ['/a?id=1'], 'by a query'],
  ['the query of another page', ['/a.php'], ['/a/', '/a.php?id=1'], 'by a query'],
  ['a placeholder', ['/wiki/Help:Links'], ['/help/Help:Links'], 'placeholder'],
  ['a splat', ['/a*.html'], ['/a*/'], 'placeholder'],
])('_redirects gets no rule that would match more than its URL: %s', async (_, before, after, reason) => {
  const { stdout, stderr } = await diffOf(listing(...before), listing(...after), '--format', 'netlify');
  expect([stdout, stderr]).toEqual(['', expect.stringContaining(reason)]);
});

test('a source for Vercel matches its own path alone', async () => {
  const { stdout } = await diffOf(listing('/a*:1(x)+.html'), listing('/a*:1(x)+/'), '--format', 'vercel');
  const pattern = pathToRegexp(JSON.parse(stdout).redirects[0].source, [], { strict: true, sensitive: true });
  expect(['/a*:1(x)+.html', '/a*:1x.html', '/aa:1(x)+.html'].map((path) => pattern.test(path))).toEqual([
    true,
    false,
    false,
  ]);
});
