import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { write } from '../support/files';
import { startServer, until } from '../support/lsp';
import { BAD_DATE, entryWith, numbered, SITE, url, urlset } from '../support/sitemaps';

test('a problem comes with its rule, source and exact range, and goes as it is mended', async () => {
  const server = await startServer();
  const document = await server.open('sitemap.xml', urlset(`<!-- 🎄 -->${url(`${SITE}/a`, '<priority>7</priority>')}`));
  expect(await document.diagnostics()).toMatchObject([
    { code: 'priority-value', source: 'sitemap', severity: 1, range: document.rangeOf('7') },
  ]);
  await document.change('>7<', '>0.7<');
  expect(await document.rules()).toEqual([]);
});

test('a client with no capabilities gets problems', async () => {
  const server = await startServer({ capabilities: {} });
  expect(await (await server.open('sitemap.xml', BAD_DATE)).rules()).toEqual(['date-format']);
});

test('a sitemap is known by its root, and other XML gets an empty list', async () => {
  const server = await startServer();
  expect(await (await server.open('pages.xml', BAD_DATE)).rules()).toEqual(['date-format']);
  expect(await (await server.open('pom.xml', '<project><a></project>')).rules()).toEqual([]);
  expect(
    await (await server.open('feed.xml', '<rss><channel><item><link>/a</link></item></channel></rss>')).rules(),
  ).toEqual([]);
});

test('closing a document clears its problems', async () => {
  const server = await startServer();
  const document = await server.open('sitemap.xml', BAD_DATE);
  expect(await document.rules()).toEqual(['date-format']);
  await document.close();
  await until(() => expect(server.rulesOf('sitemap.xml')).toEqual([]));
});

test('a fault that a template repeats is one problem, with its count and some of its places', async () => {
  const server = await startServer();
  const document = await server.open('sitemap.xml', numbered(162, '<changefreq>Daily</changefreq>'));
  const [only, ...others] = await document.diagnostics();
  expect([only.message, others]).toEqual([expect.stringMatching(/^162 times, such as: "Daily"/), []]);
  expect(only.relatedInformation.map(({ location }) => location.range.start.line)).toEqual([3, 4, 5, 6, 7]);
});

test('a rule shows 100 problems, and then its full count', async () => {
  const server = await startServer();
  const text = numbered(1200, '<changefreq>?</changefreq>').replaceAll('>?<', (_, offset) => `>${offset}<`);
  const document = await server.open('sitemap.xml', text);
  const diagnostics = await document.diagnostics();
  expect(diagnostics).toHaveLength(101);
  expect(diagnostics[100].message).toContain('1,200 changefreq-value problems');
});

test('a small file is answered while a large one is still being checked', async () => {
  const server = await startServer();
  await server.open('sitemap-large.xml', numbered(200_000));
  expect(await (await server.open('sitemap.xml', BAD_DATE)).rules()).toEqual(['date-format']);
  expect(server.rulesOf('sitemap-large.xml')).toBeUndefined();
  await until(() => expect(server.rulesOf('sitemap-large.xml')).toEqual(['too-many-entries']));
});

describe('settings', () => {
  test('change a level with no restart', async () => {
    const server = await startServer();
    const document = await server.open('sitemap.xml', BAD_DATE);
    expect(await document.diagnostics()).toMatchObject([{ severity: 1 }]);
    await server.configure({ rules: { 'date-format': 'hint' } });
    await until(async () => expect(await document.diagnostics()).toMatchObject([{ severity: 4 }]));
    await server.configure({ rules: { 'date-format': 'off' } });
    await until(async () => expect(await document.rules()).toEqual([]));
  });

  test("in the config file beat the editor's, rule by rule, and are followed as the file changes", async () => {
    const server = await startServer({
      settings: { rules: { 'date-format': 'hint', 'priority-value': 'info' } },
      files: { 'sitemap.config.json': '{ "rules": { "date-format": "warning" } }' },
    });
    const document = await server.open('a/sitemap.xml', entryWith('<lastmod>x</lastmod><priority>7</priority>'));
    expect(await document.diagnostics()).toMatchObject([{ severity: 2 }, { severity: 3 }]);
    write(server.root, { 'sitemap.config.json': '{ "ignoreFiles": ["a/**"] }' });
    await server.touch('sitemap.config.json');
    await until(async () => expect(await document.rules()).toEqual([]));
  });

  test('with a bad value are named once, and the check goes on', async () => {
    const server = await startServer({ files: { 'sitemap.config.json': '{ "maxUrls": "many" }' } });
    expect(await (await server.open('sitemap.xml', BAD_DATE)).rules()).toEqual(['date-format']);
    expect(await (await server.open('a/sitemap.xml', BAD_DATE)).rules()).toEqual(['date-format']);
    expect(server.paramsOf('window/showMessage')).toMatchObject([
      { message: expect.stringMatching(/(?=.*sitemap\.config\.json)(?=.*maxUrls)/) },
    ]);
  });
});

describe('checking the workspace', () => {
  test('reports closed files, in build folders and gzip too, but not in node_modules', async () => {
    const server = await startServer({
      files: {
        '.gitignore': 'dist',
        'dist/pages.xml': BAD_DATE,
        'sitemap.xml.gz': gzipSync(BAD_DATE),
        'node_modules/a/sitemap.xml': BAD_DATE,
        'pom.xml': '<project/>',
      },
    });
    expect(await server.run('checkWorkspace')).toMatchObject({ files: 2, errors: 2, warnings: 0 });
    expect(['dist/pages.xml', 'sitemap.xml.gz', 'node_modules/a/sitemap.xml'].map(server.rulesOf)).toEqual([
      ['date-format'],
      ['date-format'],
      undefined,
    ]);
  });

  test('gives a byte order mark no column, as the editor will not', async () => {
    const oneLine = BAD_DATE.replaceAll('\n', '');
    const server = await startServer({ files: { 'sitemap.xml': `\uFEFF${oneLine}` } });
    await server.run('checkWorkspace');
    const [range] = server.rangesOf('sitemap.xml');
    expect(oneLine.slice(range.start.character, range.end.character)).toBe('2005-7-4');
  });

  test('keeps up as files change, appear and go', async () => {
    const server = await startServer({ files: { 'a/sitemap.xml': BAD_DATE, 'b/sitemap.xml': BAD_DATE } });
    await server.run('checkWorkspace');
    write(server.root, { 'a/sitemap.xml': entryWith('<priority>7</priority>'), 'c/sitemap.xml': BAD_DATE });
    rmSync(join(server.root, 'b'), { recursive: true });
    await server.touch('a/sitemap.xml', 'b', 'c');
    await until(() =>
      expect(['a', 'b', 'c'].map((folder) => server.rulesOf(`${folder}/sitemap.xml`))).toEqual([
        ['priority-value'],
        [],
        ['date-format'],
      ]),
    );
  });

  test("prefers an open buffer, and goes back to the disk's text when it closes", async () => {
    const server = await startServer({ files: { 'sitemap.xml': BAD_DATE } });
    const document = await server.open('sitemap.xml', entryWith(''));
    expect(await server.run('checkWorkspace')).toMatchObject({ files: 1, errors: 0 });
    await document.close();
    await until(() => expect(server.rulesOf('sitemap.xml')).toEqual(['date-format']));
  });
});
