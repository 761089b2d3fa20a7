/** What `diff` reads, and what it finds changed. */

import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { site } from '../online/support';
import { cli, CLI, folderWith, write } from '../support/files';
import { dated, indexOf, listing, numbered, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { answer, redirect } from '../support/web';
import { diffIn, diffOf, under } from './support';

const NO_CHANGES = { added: [], removed: [], redated: [] };

function commit(root: string) {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@shop.test', ...args], { cwd: root });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Publish');
  return root;
}

test('reads a text file with a date after each URL as a table', async () => {
  const root = folderWith({ 'old.txt': `${SITE}/a 2024-01-05\n`, 'new.xml': urlset(dated('/a', '2024-01-05')) });
  expect(await diffIn(root, 'old.txt', 'new.xml')).toEqual(NO_CHANGES);
});

test('tells added, removed and redated URLs', async () => {
  const root = folderWith({
    'old.xml': urlset(
      dated('/a', '2024-01-01') +
        dated('/b', '2024-01-01T01:00:00+01:00') +
        dated('/c', '2024-01-01') +
        url(`${SITE}/x/ferns`),
    ),
    'new.xml': urlset(
      dated('/a', '2025-01-01') + dated('/b', '2024-01-01T00:00:00Z') + url(`${SITE}/c`) + url(`${SITE}/y/ferns`),
    ),
  });
  expect(await diffIn(root, 'old.xml', 'new.xml')).toEqual({
    added: [{ url: '/y/ferns' }],
    removed: [{ url: '/x/ferns', outcome: 'unknown', suggestion: '/y/ferns' }],
    redated: [
      { url: '/a', from: '2024-01-01', to: '2025-01-01' },
      { url: '/c', from: '2024-01-01', to: null },
    ],
  });
});

describe('a side', () => {
  const current = urlset(dated('/a', '2024-03-05T09:30:00Z') + url(`${SITE}/b`));
  const item = `<item><link>${SITE}/a</link><pubDate>Tue, 05 Mar 2024 09:30:00 GMT</pubDate></item><item><link>${SITE}/b</link></item>`;

  test.each([
    { 'old.txt': `\uFEFF${SITE}/b\r\n\r\n${SITE}/a` },
    { 'old.xml.gz': gzipSync(current) },
    { 'old.rss': `<rss version="2.0"><channel>${item}</channel></rss>` },
    { 'old.csv': 'Address;Updated\n/a;2024-03-05T09:30:00Z\n/b;\n' },
    { 'old.json': '["/a", "/b"]' },
    { 'paths.txt': '/a\n/b\n' },
    { 'old.xml': indexOf('1.txt', '2.xml.gz'), '1.txt': `${SITE}/a\n`, '2.xml.gz': gzipSync(listing('/b')) },
  ])('may be %o', async (files) => {
    const root = folderWith({ ...files, 'new.xml': current });
    expect(await diffIn(root, Object.keys(files)[0], 'new.xml')).toEqual(NO_CHANGES);
  });

  test('may be a commit, whose index has the parts of that commit', async () => {
    const root = commit(
      folderWith({
        'www/sitemap.xml': indexOf('a.xml.gz', 'b.xml'),
        'www/a.xml.gz': gzipSync(listing('/a')),
        'www/b.xml': listing('/b'),
      }),
    );
    rmSync(join(root, 'www/b.xml'));
    write(root, { 'www/sitemap.xml': listing('/a') });
    for (const [cwd, old, now] of [
      [root, 'HEAD:www/sitemap.xml', 'www/sitemap.xml'],
      [join(root, 'www'), 'HEAD:./sitemap.xml', 'sitemap.xml'],
      [join(root, 'www'), 'HEAD:www/sitemap.xml', 'sitemap.xml'],
    ]) {
      expect((await diffIn(cwd, old, now)).removed).toMatchObject([{ url: '/b' }]);
    }
    expect(await cli(root, 'diff', 'nope:www/sitemap.xml', 'www/sitemap.xml')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"nope"'),
    });
  });

  test.skipIf(process.platform === 'win32')('may be a pipe', () => {
    const root = folderWith({ 'old.xml': numbered(5000), 'new.xml': numbered(4999) });
    const command = `cat old.xml | "$0" "$1" diff /dev/stdin new.xml`;
    expect(
      execFileSync('sh', ['-c', command, process.execPath, CLI], { cwd: root, stdio: 'pipe' }).toString(),
    ).toContain('1 removed. 5,000 URLs before');
  });

  test('that is deployed is not taken from --served-at', async () => {
    const deployed = await site({ '/sitemap.xml': listing('/a', '/b') });
    const staging = await site({ '/sitemap.xml': listing('/a'), '/a': page(), '/b': redirect('/a') });
    const args = [`${deployed.origin}/sitemap.xml`, 'new.xml', '--online', '--served-at', staging.origin];
    expect((await diffIn(folderWith({ 'new.xml': listing('/a') }), ...args)).removed).toEqual([
      { url: '/b', outcome: 'moved', status: 301, target: '/a' },
    ]);
  });

  test('whose parts are the other side’s is pointed out', async () => {
    const root = folderWith({ 'old.xml': indexOf('a.xml'), 'new.xml': indexOf('a.xml'), 'a.xml': listing('/a') });
    expect((await cli(root, 'diff', 'old.xml', 'new.xml')).stderr).toContain('Both sides lead to a.xml');
  });

  test('may be an address of a sitemap or of a site, and fails with a part', async () => {
    const { origin, routes } = await site({ '/a.xml.gz': gzipSync(listing('/a')), '/b.xml': listing('/b') });
    routes['/maps/all.xml'] = sitemapIndex(`${origin}/a.xml.gz`, `${origin}/b.xml`);
    routes['/robots.txt'] = `Sitemap: ${origin}/maps/all.xml\n`;
    const root = folderWith({ 'new.xml': listing('/a', '/b') });
    for (const address of [origin, `${origin}/maps/all.xml`])
      expect(await diffIn(root, address, 'new.xml')).toEqual(NO_CHANGES);
    routes['/b.xml'] = answer(403);
    expect(await cli(root, 'diff', 'new.xml', origin)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('403'),
    });
  });

  test.each([
    ['is cut short', { 'new.xml': listing('/a', '/b').replace(/ *<url>.*\/b.*/s, '') }],
    ['is cut short in an entry', { 'new.xml': listing('/a', '/b').slice(0, -25) }],
    ['is cut short in its gzip data', { 'new.xml': gzipSync(listing('/a', '/b')).subarray(0, -12) }],
    ['is empty', { 'new.xml': '' }],
    ['is a page', { 'new.xml': page() }],
    ['is a template', { 'new.xml': urlset('{% for p in pages %}<url><loc>{{ p.url }}</loc></url>{% endfor %}') }],
    ['hides an entry in a slip', { 'new.xml': listing('/a', '/b').replace(/url(?=><loc>[^<]*b)/, 'ulr') }],
    ['lacks a part', { 'new.xml': indexOf('a.xml', 'b.xml'), 'a.xml': listing('/a') }],
    ['lists itself', { 'new.xml': indexOf('a.xml', 'new.xml'), 'a.xml': listing('/a') }],
  ])('that %s is an error, and no removal', async (_, files) => {
    const result = await cli(folderWith({ 'old.xml': listing('/a', '/b'), ...files }), 'diff', 'old.xml', 'new.xml');
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^error: .*\.xml/) });
  });
});

test.each([
  ['30%', 0],
  ['29.9%', 1],
  ['3', 0],
  ['2', 1],
  ['few', 2],
  ['101%', 2],
])('--max-removed %s exits with %i', async (limit, status) => {
  const all = under('/', 10);
  expect((await diffOf(listing(...all), listing(...all.slice(3)), '--max-removed', limit)).status).toBe(status);
});

test('points to --ignore-origin when the host has changed', async () => {
  const sides = [listing('http://old.test/a', 'http://old.test/b'), listing('/a')] as const;
  expect((await diffOf(...sides)).stderr).toContain('--ignore-origin');
  expect((await diffOf(...sides, '--ignore-origin')).stdout).toBe(
    'Lost (1)\n  http://old.test/b\n\n1 removed. 2 URLs before, 1 now.\n',
  );
});
