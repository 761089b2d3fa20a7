/** The built command line and server on Node for Windows. */

import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver/node';
import { CLI, forAllTests, read } from '../support/files';
import { textEditsOf, until, withTextEdits } from '../support/lsp';
import { BAD_DATE, entryWith, locsIn, page, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';
import { driveWith, onWindows, setUpWine, shareWith, windowsNode, windowsShell } from './wine';

const FIXED = entryWith('<lastmod>2005-07-04</lastmod>');
const PAGES = { 'index.html': page(), 'a.html': page(), 'blog/a b.html': page() };
const DONE = { status: 0, stderr: expect.any(String) };

const listOf = (...paths: string[]) => urlset(paths.map((path) => url(SITE + path)).join(''));
const pathsIn = (...file: string[]) => locsIn(read(...file)).map((loc) => loc?.replace(SITE, ''));
const under = (folder: string, files: object) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const cli = (cwd: string, ...args: string[]) => windowsNode(cwd, onWindows(CLI), ...args);

/** The rules that each file breaks, by the path that the report gives. */
async function check(cwd: string, ...args: string[]) {
  const { stdout, stderr } = await cli(cwd, 'check', '--format', 'json', ...args);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).files.map(({ path, problems }) => [path, ...problems.map(({ rule }) => rule)]);
}

/** Starts the command line with its standard streams joined to a socket. */
async function piped(cwd: string, ...args: string[]) {
  const listener = createServer({ allowHalfOpen: true }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  const ended = windowsNode(cwd, onWindows('test/platforms/relay.mjs'), String(port), onWindows(CLI), ...args);
  const [socket] = (await once(listener, 'connection')) as [Socket];
  onTestFinished(async () => {
    socket.end();
    listener.close();
    await ended;
  });
  return socket;
}

forAllTests(setUpWine);

test('it is Node for Windows, in the folder that the test made', async () => {
  const { stdout } = await windowsNode(driveWith({}), '-p', 'process.platform + " " + process.cwd()');
  expect(stdout.trim()).toBe('win32 D:\\');
});

describe('paths', () => {
  test('a file is checked once, however its drive, its slashes and its letter case are written', async () => {
    const drive = driveWith({ 'My Site/sitemap.xml': BAD_DATE });
    const names = ['d:\\My Site\\sitemap.xml', 'D:/My Site/sitemap.xml', 'my site\\SITEMAP.XML', 'My Site\\'];
    expect(await check(drive, ...names)).toEqual([['My Site/sitemap.xml', 'date-format']]);
  });

  test('a pattern is expanded, with either slash', async () => {
    const drive = driveWith({ 'a.xml': BAD_DATE, 'b.xml': FIXED, 'maps [old]/c.xml': BAD_DATE });
    expect(await check(drive, '*.xml')).toEqual([['a.xml', 'date-format'], ['b.xml']]);
    expect(await check(drive, 'D:\\maps [old]\\*.xml')).toEqual([['maps [old]/c.xml', 'date-format']]);
  });

  test('a sitemap is read from standard input', async () => {
    const { stdout } = await windowsShell(
      driveWith({ 'a.xml': BAD_DATE }),
      `type a.xml | %NODE% ${onWindows(CLI)} check -`,
    );
    expect(stdout).toContain('date-format');
  });

  test.each([
    ['a drive', driveWith, 'd:\\My Site\\dist'],
    ['a network share', shareWith, '\\\\server\\share\\My Site\\dist'],
  ])('a site on %s is generated, checked, split and merged', async (_, mount, root) => {
    const folder = mount(under('My Site/dist', { ...PAGES, 'drafts/b.html': page() }));
    const dist = join(folder, 'My Site', 'dist');
    const generate = ['generate', root, '--base-url', SITE, '--exclude', 'drafts\\**'];
    expect(await cli('/', ...generate)).toMatchObject(DONE);
    const listed = ['/', '/a.html', '/blog/a%20b.html'];
    expect(pathsIn(dist, 'sitemap.xml')).toEqual(listed);
    expect(await check('/', root)).toEqual([[expect.stringMatching(/My Site.dist.sitemap\.xml$/), 'unlisted-page']]);

    expect(await cli('/', 'split', `${root}\\sitemap.xml`, '--max-urls', '2')).toMatchObject(DONE);
    expect(pathsIn(dist, 'sitemap.xml')).toEqual(['/sitemap-1.xml', '/sitemap-2.xml']);
    expect(await cli('/', 'merge', `${root}\\sitemap.xml`)).toMatchObject(DONE);
    expect(pathsIn(dist, 'sitemap.xml')).toEqual(listed);
  });

  test('a sitemap is written at the root of a drive', async () => {
    const drive = driveWith(PAGES);
    expect(await cli('/', 'generate', 'D:\\', '--base-url', SITE)).toMatchObject(DONE);
    expect(pathsIn(drive, 'sitemap.xml')).toEqual(['/', '/a.html', '/blog/a%20b.html']);
  });
});

describe('names that differ in case', () => {
  test('a URL in the wrong case has no page, though Windows would open its file', async () => {
    const drive = driveWith({ ...PAGES, 'sitemap.xml': listOf('/', '/A.html', '/a.html', '/blog/a%20b.html') });
    expect((await check(drive, 'sitemap.xml'))[0]).toContain('missing-page');
  });

  test('a folder that is typed in another case keeps its own in the addresses, and its index is found', async () => {
    const drive = driveWith({
      'site/sitemap.xml': sitemapIndex(`${SITE}/Maps/pages.xml`),
      'site/Maps/pages.xml': listOf('/a', '/b', '/c'),
    });
    expect(await cli(drive, 'split', 'SITE\\maps\\PAGES.xml', '--max-urls', '2')).toMatchObject(DONE);
    expect(pathsIn(drive, 'site/sitemap.xml')).toEqual(['/Maps/pages.xml', '/Maps/pages-2.xml']);
    expect(readdirSync(join(drive, 'site/Maps'))).toEqual(['pages-2.xml', 'pages.xml']);
  });

  test('a part does not replace a file whose name differs only in case', async () => {
    const drive = driveWith({ 'sitemap.xml': listOf('/a', '/b', '/c'), 'Sitemap-1.XML': listOf('/other') });
    expect(await cli(drive, 'split', 'sitemap.xml', '--max-urls', '2', '--base-url', SITE)).toMatchObject(DONE);
    const parts = pathsIn(drive, 'sitemap.xml');
    expect(parts.flatMap((part) => pathsIn(drive, part))).toEqual(['/a', '/b', '/c']);
    expect(pathsIn(drive, 'Sitemap-1.XML')).toEqual(['/other']);
  });
});

describe('a rename over an open file', () => {
  const fixWhileHeld = (drive: string, howLong: string) =>
    windowsNode(
      drive,
      onWindows('test/platforms/hold-open.mjs'),
      'D:\\sitemap.xml',
      howLong,
      onWindows(CLI),
      'check',
      '--fix',
    );

  test('succeeds once the file is let go', async () => {
    const drive = driveWith({ 'sitemap.xml': BAD_DATE });
    expect(await fixWhileHeld(drive, 'briefly')).toMatchObject(DONE);
    expect(read(drive, 'sitemap.xml')).toBe(FIXED);
  });

  test('is given up in the end, with the cause, and leaves the folder as it was', async () => {
    const drive = driveWith({ 'sitemap.xml': BAD_DATE });
    const failure = { status: 2, stderr: expect.stringContaining('another program has it open') };
    expect(await fixWhileHeld(drive, 'throughout')).toMatchObject(failure);
    expect([readdirSync(drive), read(drive, 'sitemap.xml')]).toEqual([['sitemap.xml'], BAD_DATE]);
  });
});

test.each([
  ['VS Code', driveWith, 'file:///d%3A/My%20Site'],
  ['Neovim', driveWith, 'file:///D:/My%20Site'],
  ['an editor on a share', shareWith, 'file://server/share/My%20Site'],
])('the server audits, follows a rename and writes, with the URIs of %s', async (_, mount, root) => {
  const text = listOf('/', '/a.html', '/blog/a%20b.html', '/gone.html');
  const folder = mount(under('My Site', { ...PAGES, 'sitemap.xml': text }));
  const socket = await piped('/', 'lsp', '--stdio');
  const connection = createMessageConnection(socket, socket);
  const rules = new Map<string, string[]>();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    rules.set(
      uri,
      diagnostics.map(({ code }) => code),
    );
  });
  connection.onRequest(() => null);
  connection.listen();
  const workspaceFolders = [{ uri: root, name: 'site' }];
  await connection.sendRequest('initialize', { processId: null, workspaceFolders, capabilities: {} });
  await connection.sendNotification('initialized', {});

  const uri = `${root}/sitemap.xml`;
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'xml', version: 1, text },
  });
  await until(() => expect([...rules]).toEqual([[uri, ['missing-page']]]));

  const files = [{ oldUri: `${root}/a.html`, newUri: `${root}/b.html` }];
  const edits = textEditsOf(await connection.sendRequest('workspace/willRenameFiles', { files }));
  expect(withTextEdits(text, edits)).toBe(text.replace('/a.html', '/b.html'));

  const split = { command: 'sitemap.server.split', arguments: [uri, { maxUrls: 2 }] };
  await connection.sendRequest('workspace/executeCommand', split);
  expect(pathsIn(folder, 'My Site/sitemap.xml')).toEqual(['/sitemap-1.xml', '/sitemap-2.xml']);
});
