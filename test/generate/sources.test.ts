import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { CLI, cli, folderWith, pathsIn, read, write } from '../support/files';
import { cliInProcess } from '../support/in-process';
import { startServer } from '../support/lsp';
import { listing, locsIn, page, SITE, url, urlset } from '../support/sitemaps';
import { canonical, expectClean, generate, modified, NOINDEX, pages, reachable, refusal, snapshot } from './support';

const table = (...rows: string[]) => ['url,updated', ...rows].join('\n');
const datesIn = (root: string, name = 'sitemap.xml') => read(root, name).match(/(?<=<lastmod>)[^<]+/g);

async function succeed(root: string, ...args: string[]) {
  const result = await cliInProcess(root, 'generate', ...args);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

describe('a table', () => {
  test('gives a sitemap that passes the check, and that a second run leaves alone', async () => {
    const rows =
      'path;lastmod;priority\n/b?x=1&y=2;2024-03-05;0,8\n/a;2023-01-01;\n/a;2024-01-01;\n/drafts/c;;\nn/a a;;';
    const root = folderWith({ 't.csv': rows });
    const { stderr } = await generate(root, 't.csv', '--exclude', 'drafts');
    expect(stderr).toMatch(/Skipped 1 row of t\.csv .* line 6/);
    expect([pathsIn(root), datesIn(root)]).toEqual([
      ['/a', '/b?x=1&amp;y=2'],
      ['2024-01-01', '2024-03-05'],
    ]);
    expect(read(root, 'sitemap.xml')).toContain('<priority>0.8</priority>');
    await expectClean(root);
    expect((await generate(root, 't.csv', '--exclude', 'drafts')).stdout).toContain('is unchanged');
  });

  test('redates and adds, and drops only with --prune', async () => {
    const byHand = url(`${SITE}/a`, '<lastmod>2020-01-01</lastmod><priority>0.9</priority>');
    const root = folderWith({
      't.csv': table('/a,2024-03-05', '/c,'),
      'sitemap.xml': urlset(byHand + url(`${SITE}/b`)),
    });
    expect((await cli(root, 'generate', 't.csv', '--check')).status).toBe(1);
    expect((await succeed(root, 't.csv')).stdout).toContain('/b is not in t.csv');
    expect(pathsIn(root)).toEqual(['/a', '/b', '/c']);
    await succeed(root, 't.csv', '--check');
    await succeed(root, 't.csv', '--prune');
    expect(pathsIn(root)).toEqual(['/a', '/c']);
    expect(read(root, 'sitemap.xml')).toContain(byHand.replace('2020-01-01', '2024-03-05'));
  });

  test('is split, packed and updated within its index', async () => {
    const root = folderWith({ 't.csv': table('/a,', '/b,', '/c,') });
    await generate(root, 't.csv', '--max-urls', '2', '--gzip');
    write(root, { 't.csv': table('/a,', '/b,', '/c,', '/d,') });
    await succeed(root, 't.csv', '--max-urls', '2');
    const parts = pathsIn(root).map((part) => locsIn(gunzipSync(readFileSync(join(root, part))).toString()));
    expect(parts.flat()).toEqual(['/a', '/b', '/c', '/d'].map((path) => SITE + path));
  });

  test('leaves to a sibling sitemap what that lists', async () => {
    const files = {
      't.csv': table('/a,', '/b,', '/de/a,'),
      'sitemap.xml': listing('/a'),
      'sitemap-de.xml': listing('/de/a'),
    };
    const root = folderWith(files);
    await succeed(root, 't.csv');
    expect(pathsIn(root)).toEqual(['/a', '/b']);
  });

  test('has its URLs of another site left out, with a warning', async () => {
    const root = folderWith({ 't.csv': table('http://www.shop.test/a,', 'https://shop.test.other.test/b,') });
    expect((await generate(root, 't.csv')).stderr).toContain('Left out 1 URL of t.csv');
    expect(pathsIn(root)).toEqual(['/a']);
  });

  test.each([
    ['old,new\n/x,/a', [], '--url-column'],
    ['url,created,published\n/a,2020-01-01,2021-01-01', [], '--date-column'],
    ['url,date\n/a,05/03/2024', [], '--date-order'],
    ['url\n/a', ['missing.csv'], 'missing.csv'],
    ['url\n/a', ['--out', 't.csv', '--overwrite'], 'a name for a table'],
    ['url\n/a', ['-'], 'standard input has no rows'],
  ])('%j with %j is refused', async (content, flags, cause) => {
    expect(await refusal(folderWith({ 't.csv': content }), 't.csv', '--base-url', SITE, ...flags)).toContain(cause);
  });

  test('a source does not take the result', async () => {
    const flags = ['--base-url', SITE, '--out', 't.txt', '--overwrite'];
    expect(await refusal(folderWith({ 't.txt': 'url\n/a' }), 't.txt', ...flags)).toContain('is a source');
  });
});

describe('with no folder among the sources', () => {
  test('the pages in the working folder are neither listed nor evidence', async () => {
    const root = folderWith({
      't.csv': table('/a,'),
      'a.html': page(NOINDEX + canonical('https://other.test/a.html')),
      ...pages('b.html'),
    });
    expect(await refusal(root, 't.csv')).toMatch(/paths such as .*--base-url/);
    await generate(root, 't.csv');
    expect(pathsIn(root)).toEqual(['/a']);
  });

  test('the table’s own URLs tell the address', async () => {
    const root = folderWith({ 't.csv': table(`${SITE}/p/1,`, `${SITE}/p/2,`) });
    await succeed(root, 't.csv', '--max-urls', '1');
    expect([pathsIn(root), reachable(root)]).toEqual([
      ['/sitemap-1.xml', '/sitemap-2.xml'],
      ['/p/1', '/p/2'],
    ]);
  });

  test('a sitemap of one folder and its pages does not', async () => {
    const root = folderWith({ 't.csv': table('/b,'), 'sitemap.xml': listing('/docs/', '/docs/a') });
    expect(await refusal(root, 't.csv')).toContain(`It may be ${SITE}/docs/`);
  });

  test('paths that name the one folder of a sitemap show that its parts are above that folder', async () => {
    const files = { 'sitemap.xml': listing('/shop/a', '/shop/b') };
    const withPaths = folderWith({ ...files, 't.csv': table('/shop/a,', '/shop/b,') });
    await cli(withPaths, 'generate', 't.csv', '--max-urls', '1');
    expect(pathsIn(withPaths)).toEqual(['/sitemap-1.xml', '/sitemap-2.xml']);
    const withUrls = folderWith({ ...files, 't.csv': table(`${SITE}/shop/a,`, `${SITE}/shop/b,`) });
    expect(await refusal(withUrls, 't.csv', '--max-urls', '1')).toContain(`It may be ${SITE}/shop/`);
  });

  test('a new address moves the entries', async () => {
    const root = folderWith({
      't.csv': table('/a,'),
      'sitemap.xml': urlset(url('https://old.test/a', '<priority>0.9</priority>')),
    });
    await generate(root, 't.csv');
    expect(read(root, 'sitemap.xml')).toBe(urlset(url(`${SITE}/a`, '<priority>0.9</priority>')));
  });

  test('the sitemap among the static files is updated, and obeys their robots.txt', async () => {
    const robots = 'User-agent: *\nDisallow: /cart';
    const root = folderWith({
      't.csv': table('/a,', '/b,', '/cart,'),
      'public/sitemap.xml': listing('/a'),
      'public/robots.txt': robots,
    });
    await succeed(root, 't.csv');
    expect([pathsIn(root, 'public/sitemap.xml'), existsSync(join(root, 'sitemap.xml'))]).toEqual([['/a', '/b'], false]);
    write(root, { 'dist/sitemap.xml': listing('/a') });
    expect(await refusal(root, 't.csv')).toContain('There are sitemaps in');
  });

  test('parts in a folder below the static files get its path, and keep it', async () => {
    const root = folderWith({ 't.csv': table('/a,', '/b,') });
    const flags = ['t.csv', '--max-urls', '1', '--out', 'public/maps/all.xml'];
    await generate(root, ...flags);
    expect(pathsIn(root, 'public/maps/all.xml')).toEqual(['/maps/all-1.xml', '/maps/all-2.xml']);
    const before = snapshot(root);
    await generate(root, ...flags);
    await succeed(root, ...flags);
    expect(snapshot(root)).toEqual(before);
  });
});

describe('several sources', () => {
  test('a page speaks for itself, and a row adds only what it lacks', () => {
    const root = folderWith({
      'public/a.html': page(),
      'public/b.html': page(modified('2020-01-01')),
      'public/c.html': page(NOINDEX),
    });
    const input = table('/a,2024-03-05', '/b.html,2024-03-06', '/c,2024-03-07', '/p/1,2024-03-08');
    const { status } = spawnSync(process.execPath, [CLI, 'generate', '-', 'public', '--base-url', SITE], {
      cwd: root,
      input,
    });
    expect([status, pathsIn(root, 'public/sitemap.xml')]).toEqual([0, ['/a.html', '/b.html', '/p/1']]);
    expect(datesIn(root, 'public/sitemap.xml')).toEqual(['2024-03-05', '2020-01-01', '2024-03-08']);
  });

  test('the rows of a table are no missing files, and a missing file may be a row', async () => {
    const rows = Array.from({ length: 30 }, (_, index) => `/p${index}.html,`);
    const root = folderWith({ 't.csv': table(...rows), ...pages('public/a.html', 'public/b.html', 'public/c.html') });
    await generate(root, 'public', 't.csv');
    expect((await generate(root, 'public', 't.csv', '--check')).stderr).toBe('');
    write(root, { 't.csv': table(...rows.slice(1)) });
    await generate(root, 'public', 't.csv');
    expect(pathsIn(root, 'public/sitemap.xml')).toHaveLength(33);
  });

  test('folders are deployed on top of each other', async () => {
    const root = folderWith(pages('one/a.html', 'two/a.html', 'two/b.html'));
    await generate(root, 'one', 'two');
    expect(pathsIn(root, 'one/sitemap.xml')).toEqual(['/a.html', '/b.html']);
    expect((await generate(root, 'one', 'two', '--prune')).stdout).toContain('is unchanged');
  });

  test('the setting names them from the config file’s folder', async () => {
    const config = JSON.stringify({ baseUrl: SITE, sources: ['data/t.csv', 'public'], urlColumn: 'new' });
    const root = folderWith({
      'sitemap.config.json': config,
      'data/t.csv': 'old,new\n/x,/p',
      ...pages('public/a.html'),
    });
    await succeed(join(root, 'data'));
    expect(pathsIn(root, 'public/sitemap.xml')).toEqual(['/a.html', '/p']);
  });
});

test('an editor gives a table as text, and gets the choices of a question', async () => {
  const { root, run } = await startServer({ files: {}, settings: { baseUrl: SITE } });
  const options = { sources: ['-'], input: 'old\tnew\n/x\t/a' };
  const choices = [
    { value: 'old', example: '/x' },
    { value: 'new', example: '/a' },
  ];
  await expect(run('generate', undefined, options)).rejects.toMatchObject({ data: { remedy: 'urlColumn', choices } });
  await run('generate', undefined, { ...options, urlColumn: 'new' });
  expect(pathsIn(root)).toEqual(['/a']);
});

test('a date of creation moves no listed date back, and a date of change does', async () => {
  const sitemap = urlset(['/a', '/b'].map((path) => url(SITE + path, '<lastmod>2024-06-01</lastmod>')).join(''));
  const rows = '\n/a,2020-01-01\n/b,2025-01-01\n';
  const root = folderWith({
    'sitemap.xml': sitemap,
    'new.csv': `url,created_at${rows}`,
    't.csv': `url,updated${rows}`,
  });
  await succeed(root, 'new.csv');
  expect(datesIn(root)).toEqual(['2024-06-01', '2025-01-01']);
  await succeed(root, 't.csv');
  expect(datesIn(root)).toEqual(['2020-01-01', '2025-01-01']);
});

test('a table on several hosts is of the one whose home page it lists, however few rows that has', async () => {
  const rows = `https://cdn.test/a\nhttps://cdn.test/b\n${SITE}/c\n`;
  const root = folderWith({ 'open.csv': `url\n${rows}`, 't.csv': `url\n${rows}${SITE}/\n` });
  expect(await refusal(root, 'open.csv')).toMatch(/has URLs on https:\/\/cdn.test and .* --base-url/);
  await succeed(root, 't.csv');
  expect(pathsIn(root)).toEqual(['/', '/c']);
});
