import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { checkJson, cli, folderWith, read } from '../support/files';
import { BAD_DATE, entryWith, SITE, url, urlset } from '../support/sitemaps';

const CLEAN = entryWith('<lastmod>2005-07-04</lastmod>');
const levelsIn = async (root: string, ...args: string[]) =>
  (await checkJson(root, ...args)).flatMap(({ problems }) => problems.map(({ severity }) => severity));

test('a problem is shown with its place, its line and a caret', async () => {
  const root = folderWith({ 'sitemap.xml': urlset(url(`${SITE}/`, '\n<priority>7</priority>')) });
  const { status, stdout } = await cli(root, 'check');
  expect(status).toBe(1);
  expect(stdout).toContain('sitemap.xml:4:11: error[priority-value] ');
  expect(stdout).toContain('  4 | <priority>7</priority></url>\n    |           ^\n');
});

test('a hint that repeats is shown once, and counted', async () => {
  const image = `<image:image><image:loc>${SITE}/a.png</image:loc><image:title>A</image:title></image:image>`;
  const { stdout } = await cli(folderWith({ 'sitemap.xml': entryWith(image.repeat(3)) }), 'check');
  expect(stdout.match(/hint\[deprecated-element\]/g)).toHaveLength(1);
  expect(stdout).toContain('The same in 2 more places: line 3.');
  expect(stdout).toContain('3 hints');
});

test('a folder is searched by name and by root, outside node_modules and dot-folders', async () => {
  const root = folderWith({
    '.gitignore': 'dist',
    'dist/pages.xml': CLEAN,
    'Ça va/SiteMap.XML': CLEAN,
    'sitemap.txt.gz': gzipSync(`${SITE}/\n`),
    'pom.xml': '<project/>',
    'crm/sitemap.xml': '<SiteMap><Area/></SiteMap>',
    'node_modules/a/sitemap.xml': BAD_DATE,
    '.cache/sitemap.xml': BAD_DATE,
  });
  expect((await checkJson(root)).map(({ path, kind, entries }) => [path, kind, entries])).toEqual([
    ['dist/pages.xml', 'urlset', 1],
    ['sitemap.txt.gz', 'text', 1],
    ['Ça va/SiteMap.XML', 'urlset', 1],
  ]);
});

describe('a job that cannot be done exits with 2 and one line', () => {
  test.each([
    ['no sitemap', {}, [], 'Found no sitemap'],
    ['pages and a robots.txt alone', { 'index.html': '', 'robots.txt': 'User-agent: *\n' }, [], 'Found no sitemap'],
    ['a missing file', {}, ['gone.xml'], 'gone.xml'],
    ['a broken archive', { 'sitemap.xml.gz': 'plain' }, [], 'gzip'],
    ['an unknown rule', { 'sitemap.xml': CLEAN }, ['--rule', 'date-fromat=off'], 'date-format'],
    ['an unknown level', { 'sitemap.xml': CLEAN }, ['--rule', 'date-format=loud'], 'loud'],
    ['a bad flag value', { 'sitemap.xml': CLEAN }, ['--max-urls', '0'], '--max-urls'],
    ['a bad config value', { 'sitemap.xml': CLEAN, 'sitemap.config.json': '{"urlStyle": 1}' }, [], 'urlStyle'],
    ['a config that is not JSON', { 'sitemap.xml': CLEAN, 'sitemap.config.json': '{' }, [], 'sitemap.config.json'],
  ])('%s', async (_, files, args, cause) => {
    const { status, stdout, stderr } = await cli(folderWith(files), 'check', ...args);
    expect([status, (stderr + stdout).trimEnd().split('\n')]).toEqual([2, [expect.stringContaining(cause)]]);
  });

  test('and the other files are still checked', async () => {
    const { status, stdout } = await cli(folderWith({ 'sitemap.xml': BAD_DATE }), 'check', 'gone.xml', 'sitemap.xml');
    expect([status, stdout]).toEqual([2, expect.stringContaining('date-format')]);
  });

  test('and a sound file beside it gives no all-clear', async () => {
    const { stdout } = await cli(folderWith({ 'sitemap.xml': CLEAN }), 'check', 'gone.xml', 'sitemap.xml');
    expect(stdout).toContain('not all could be checked');
  });
});

test('a template is found by its root where its name does not say XML', async () => {
  const template = BAD_DATE.replace('<url>', '{% for page in pages %}<url>').replace('</url>', '</url>{% endfor %}');
  const blade = `{!! '<'.'?xml version="1.0"?>' !!}\n${BAD_DATE.replace(/^.*\n/, '').replace('/a<', '/{{ $page->path }}<')}`;
  const root = folderWith({
    'sitemap.njk': `---\npermalink: /sitemap.xml\n---\n${template}`,
    'sitemap.liquid': template,
    'views/sitemap.blade.php': blade,
    'for-visitors/sitemap.njk': '<ul>{% for page in pages %}<li>{{ page.url }}{% endfor %}</ul>',
  });
  const files = await checkJson(root);
  expect(files.map(({ path, problems }) => [path, ...problems.map(({ rule }) => rule)]).sort()).toEqual([
    ['sitemap.liquid', 'date-format'],
    ['sitemap.njk', 'date-format'],
    ['views/sitemap.blade.php', 'date-format'],
  ]);
});

describe('settings', () => {
  test('come from the nearest config file, and flags beat it rule by rule', async () => {
    const root = folderWith({
      'sitemap.config.json': '{ "rules": { "date-format": "off" } }',
      'a/sitemap.config.json': '{ "rules": { "date-format": "warning", "priority-value": "info" } }',
      'a/dist/sitemap.xml': entryWith('<lastmod>x</lastmod><priority>7</priority>'),
    });
    expect(await levelsIn(root)).toEqual(['warning', 'info']);
    expect(await levelsIn(root, '--rule', 'date-format=hint')).toEqual(['hint', 'info']);
  });

  test('are read with a byte order mark, CRLF, comments and a trailing comma', async () => {
    const config = '\uFEFF{\r\n  // ours\r\n\r\n  "rules": { "date-format": "info" },\r\n}\r\n';
    expect(await levelsIn(folderWith({ 'sitemap.config.json': config, 'sitemap.xml': BAD_DATE }))).toEqual(['info']);
  });

  test('can leave every file out, which is no failure', async () => {
    const root = folderWith({ 'sitemap.config.json': '{ "ignoreFiles": ["old/**"] }', 'old/sitemap.xml': BAD_DATE });
    expect((await cli(root, 'check')).status).toBe(0);
  });
});

describe('--fix', () => {
  test('keeps a byte order mark and line ends, and passes once nothing is left', async () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const root = folderWith({ 'sitemap.xml': saved(BAD_DATE) });
    expect((await cli(root, 'check', '--fix')).status).toBe(0);
    expect(read(root, 'sitemap.xml')).toBe(saved(CLEAN));
  });

  test('keeps a gzip file packed', async () => {
    const root = folderWith({ 'sitemap.xml.gz': gzipSync(BAD_DATE) });
    await cli(root, 'check', '--fix');
    expect(gunzipSync(readFileSync(join(root, 'sitemap.xml.gz'))).toString()).toBe(CLEAN);
  });

  test('guesses only with --unsafe-fixes', async () => {
    const root = folderWith({ 'sitemap.xml': entryWith('<changefreq>montly</changefreq>') });
    expect((await cli(root, 'check', '--fix')).status).toBe(1);
    expect(read(root, 'sitemap.xml')).toContain('montly');
    expect((await cli(root, 'check', '--fix', '--unsafe-fixes')).status).toBe(0);
    expect(read(root, 'sitemap.xml')).toContain('monthly');
  });

  test('leaves a file that is not UTF-8 as it is', async () => {
    const bytes = Buffer.from(BAD_DATE.replace('<url>', '<!-- café --><url>'), 'latin1');
    const root = folderWith({ 'sitemap.xml': bytes });
    expect((await cli(root, 'check', '--fix')).stdout).toContain('wrong-encoding');
    expect(readFileSync(join(root, 'sitemap.xml'))).toEqual(bytes);
  });
});
