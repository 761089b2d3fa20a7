import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folderWith, read } from '../support/files';
import { startServer, textEditsOf, until } from '../support/lsp';
import { entryWith, listing, page, SITE, url, urlset } from '../support/sitemaps';

const dated = (...dates: string[]) =>
  urlset(dates.map((date, index) => url(`${SITE}/${index}`, `<lastmod>${date}</lastmod>`)).join(''));

test('a problem offers its own fix, the same for all like it, Fix All, and turning its rule off', async () => {
  const server = await startServer();
  const document = await server.open('sitemap.xml', dated('2005-7-4', '2006/08/05', '03/04/2024'));
  const actions = await document.actions('2005-7-4');
  expect(actions.map(({ title }) => title)).toEqual([
    'Change to 2005-07-04',
    expect.stringContaining('all 2'),
    'Fix all auto-fixable problems',
    'Turn off date-format',
  ]);
  expect(await document.resultOf(actions[0])).toBe(dated('2005-07-04', '2006/08/05', '03/04/2024'));
  expect(await document.resultOf(actions[1])).toBe(dated('2005-07-04', '2006-08-05', '03/04/2024'));
});

test('a client that cannot resolve actions gets their edits at once', async () => {
  const server = await startServer({ capabilities: {} });
  const document = await server.open('sitemap.xml', dated('2005-7-4'));
  const [action] = await document.actions('2005-7-4');
  expect(document.textAfter(textEditsOf(action.edit))).toBe(dated('2005-07-04'));
});

test('Fix All is one edit over as many passes as it takes, and guesses no date', async () => {
  const server = await startServer();
  const text = dated('2005-7-4', '03/04/2024').replaceAll('lastmod', 'lastMod').replace('<url>', '< url>');
  const document = await server.open('sitemap.xml', text);
  const [action] = await document.actions('urlset', 'source.fixAll');
  expect(action.kind).toBe('source.fixAll.sitemap');
  expect(await document.resultOf(action)).toBe(dated('2005-07-04', '03/04/2024'));
});

test('a fix that was offered for older text is not applied', async () => {
  const server = await startServer();
  const document = await server.open('sitemap.xml', dated('2005-7-4'));
  const [action] = await document.actions('2005-7-4');
  await document.change('<url>', '\n<url>');
  await expect(document.resultOf(action)).rejects.toThrow('The text has changed');
});

test('the command fixes an open document through the editor, and a closed one on disk', async () => {
  const server = await startServer({
    files: { 'a/sitemap.xml': dated('2005-7-4'), 'b/sitemap.xml': dated('2005-7-4') },
  });
  const document = await server.open('a/sitemap.xml', dated('2006-8-5', 'soon'));
  expect(await server.run('fixAll', 'a/sitemap.xml')).toMatchObject({
    written: [],
    summary: 'Fixed 1 problem. 1 needs your decision.',
  });
  const [{ edit }] = server.paramsOf('workspace/applyEdit');
  expect(document.textAfter(textEditsOf(edit))).toBe(dated('2006-08-05', 'soon'));
  expect(read(server.root, 'a/sitemap.xml')).toBe(dated('2005-7-4'));

  expect(await server.run('fixAll', 'b/sitemap.xml')).toMatchObject({ summary: 'Fixed 1 problem.' });
  expect(read(server.root, 'b/sitemap.xml')).toBe(dated('2005-07-04'));
});

test('text that lost characters in decoding is not fixed', async () => {
  const bytes = Buffer.from(entryWith('<!-- café --><lastmod>2005-7-4</lastmod>'), 'latin1');
  const server = await startServer({ files: { 'sitemap.xml': bytes } });
  const document = await server.open('sitemap.xml', bytes.toString('utf8'));
  expect(await document.rules()).toContain('wrong-encoding');
  expect(await document.actions('urlset', 'source.fixAll')).toEqual([]);
  await expect(server.run('fixAll', 'sitemap.xml')).rejects.toThrow('not UTF-8');
});

test('turning a rule off writes to the config file, and keeps its comments', async () => {
  const server = await startServer({ files: { 'sitemap.config.json': '{\n  // ours\n  "maxUrls": 10\n}\n' } });
  const document = await server.open('sitemap.xml', dated('soon'));
  const { command } = (await document.actions('soon')).find(({ title }) => title === 'Turn off date-format') ?? {};
  await server.request('workspace/executeCommand', command ?? {});
  expect(read(server.root, 'sitemap.config.json')).toBe(
    '{\n  // ours\n  "maxUrls": 10,\n  "rules": {\n    "date-format": "off"\n  }\n}\n',
  );
  await until(async () => expect(await document.rules()).toEqual([]));
});

test.skipIf(process.platform === 'win32')('a rule is not turned off through a link out of the workspace', async () => {
  const outside = folderWith();
  const server = await startServer({ files: { 'sitemap.xml': dated('2005-7-4') } });
  symlinkSync(join(outside, 'new.json'), join(server.root, 'sitemap.config.json'));
  await expect(server.run('remember', 'sitemap.xml', { rules: { 'date-format': 'off' } })).rejects.toThrow('outside');
  expect(readdirSync(outside)).toEqual([]);
});

test('a warning is ignored for one URL, beside the exceptions that are there', async () => {
  const config = (globs: string[]) => JSON.stringify({ ignoreUrls: { 'url-fragment': globs } }, null, 2);
  const server = await startServer({ files: { 'sitemap.config.json': config(['app/**']) } });
  const document = await server.open('sitemap.xml', listing('/app/a#x', '/b(1)/#y'));
  const actions = await document.actions('#y');
  const { command } = actions.find(({ title }) => title === 'Ignore url-fragment for this URL') ?? {};
  await server.request('workspace/executeCommand', command ?? {});
  expect(read(server.root, 'sitemap.config.json')).toBe(config(['app/**', 'b\\(1\\)']));
  await until(async () => expect(await document.rules()).toEqual([]));
});

test('an exception goes into a new config file, where the command line sees it', async () => {
  const files = { 'sitemap.xml': listing('/a#x') };
  const server = await startServer({ files, initializationOptions: { hasCommands: true } });
  await server.run('remember', 'sitemap.xml', { ignoreUrls: { 'url-fragment': ['a'] } });
  expect(await cli(server.root, 'check', '--max-warnings', '0')).toMatchObject({ status: 0 });
});

test('an answer about the site goes into a new config file, unless the editor keeps that setting', async () => {
  const files = { 'index.html': page(), 'a.html': page(), 'sitemap.xml': listing('/', '/a.html', '/cart.html') };
  const settings = { exclude: ['drafts'], routes: [], baseUrl: '' };
  const server = await startServer({ files, settings, initializationOptions: { hasCommands: true } });
  const rules = { 'url-fragment': 'off' };
  expect(await server.run('remember', 'sitemap.xml', { rules })).toMatchObject({ written: [], forEditor: { rules } });
  expect(await cli(server.root, 'check', '--max-warnings', '0')).toMatchObject({ status: 1 });

  const { forEditor } = await server.run('remember', 'sitemap.xml', { routes: ['cart.html'], exclude: ['tmp'] });
  expect(forEditor).toEqual({ exclude: ['drafts', 'tmp'] });
  expect(read(server.root, 'sitemap.config.json')).toBe('{\n  "routes": [\n    "cart.html"\n  ]\n}\n');
  expect(await cli(server.root, 'check', '--max-warnings', '0')).toMatchObject({ status: 0 });
});
