/** Applying and undoing through the language server, as our extension does it. */
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { listing } from '../restructure/support';
import { read, write } from '../support/files';
import { startServer, textEditsOf, withTextEdits } from '../support/lsp';
import { SITE, sitemapIndex } from '../support/sitemaps';

const FILES = {
  'sitemap.xml': sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml.gz`, `${SITE}/tags.xml`),
  'a.xml': `\uFEFF${listing('a', 'tag/x').replace('\n', '\r\n')}`,
  'b.xml.gz': gzipSync(listing('b', 'tag/y'), { level: 1 }),
  'tags.xml': listing('tag/z'),
};

async function serverWith(files: Record<string, string | Uint8Array>) {
  const server = await startServer({ files, initializationOptions: { hasCommands: true } });
  const stored = () =>
    Object.fromEntries(readdirSync(server.root).map((name) => [name, readFileSync(join(server.root, name))]));
  return { ...server, stored };
}

test('changes are undone from the latest back, byte for byte', async () => {
  const { run, stored } = await serverWith(FILES);
  const original = stored();
  const dropping = await run('edit', 'sitemap.xml', { drop: ['tag/**'] });
  const dropped = stored();
  await run('edit', 'sitemap.xml', { from: `${SITE}/a`, to: `${SITE}/new` });
  await expect(run('undo', undefined, dropping)).rejects.toThrow('a.xml has changed since, so nothing was undone');

  expect(await run('undo')).toMatchObject({ summary: 'Undone: restored a.xml.' });
  expect(stored()).toEqual(dropped);
  expect(await run('undo', undefined, dropping)).toMatchObject({ summary: 'Undone: restored 4 files.' });
  expect(stored()).toEqual(original);
  await expect(run('undo', undefined, dropping)).rejects.toThrow('can no longer be undone');
  await expect(run('undo')).rejects.toThrow('no change to undo');
});

test('what follows on from a change is undone with it, but an edit in between is kept', async () => {
  const { run, stored, root } = await serverWith(FILES);
  const original = stored();
  const change = async () => {
    const { undoId: undoWith } = await run('edit', 'sitemap.xml', { drop: ['tag/**'] });
    await run('remember', 'sitemap.xml', { exclude: ['tag'], undoWith });
    return undoWith;
  };
  await run('remember', 'sitemap.xml', { routes: ['a'], undoWith: await change() });
  await run('undo');
  expect(stored()).toEqual(original);

  const undoWith = await change();
  write(root, { 'sitemap.config.json': '{ "maxUrls": 5 }' });
  await run('remember', 'sitemap.xml', { routes: ['a'], undoWith });
  await expect(run('undo', undefined, { undoId: undoWith })).rejects.toThrow('has changed since');
  await run('undo');
  expect(read(root, 'sitemap.config.json')).toBe('{ "maxUrls": 5 }');
});

test.each(['a.xml', 'tags.xml'])('nothing is undone once %s has been written anew', async (name) => {
  const { run, stored, root } = await serverWith(FILES);
  await run('edit', 'sitemap.xml', { drop: ['tag/**'] });
  write(root, { [name]: listing('mine') });
  const edited = stored();
  await expect(run('undo')).rejects.toThrow(`${name} has changed since`);
  expect(stored()).toEqual(edited);
});

test('a change that is too large to undo says so first', async () => {
  const { run, root, paramsOf } = await serverWith({ 'sitemap.xml': listing('a'), 'huge.txt': '' });
  truncateSync(join(root, 'huge.txt'), 129 * 2 ** 20);
  const options = { out: 'huge.txt', overwrite: true, confirm: true };
  const warning = expect.stringContaining('cannot be undone');
  expect(await run('convert', 'sitemap.xml', { ...options, dryRun: true })).toMatchObject({ warnings: [warning] });
  expect(await run('convert', 'sitemap.xml', options)).not.toHaveProperty('undoId');
  expect(paramsOf('sitemap/willWrite')).toMatchObject([{ warning }]);
});

test.each(['\n', '\r\n'])('a rule is turned off in the unsaved text of the config file, with %j', async (end) => {
  const server = await serverWith({ 'sitemap.xml': listing('a'), 'sitemap.config.json': '{}' });
  const unsaved = ['{', '  "maxUrls": 10', '}', ''].join(end);
  const unsavedTexts = { [server.uriOf('sitemap.config.json')]: unsaved };
  await server.run('remember', 'sitemap.xml', { rules: { 'date-format': 'off' }, unsavedTexts });
  const [{ edit }] = server.paramsOf('workspace/applyEdit');
  expect(withTextEdits(unsaved, textEditsOf(edit))).toBe(
    ['{', '  "maxUrls": 10,', '  "rules": {', '    "date-format": "off"', '  }', '}', ''].join(end),
  );
  expect(read(server.root, 'sitemap.config.json')).toBe('{}');
});
