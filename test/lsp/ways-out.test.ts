/** What an error tells our client, so that it can offer the way out as a button. */

import { expect, test } from 'vitest';
import { startServer } from '../support/lsp';
import { SITE, url } from '../support/sitemaps';

const entry = url(`${SITE}/a`).trim();
const SITEMAP = { 'sitemap.xml': `<urlset>${entry}</urlset>` };
const CONFIG = 'sitemap.config.json';

test.each([
  ['a syntax error', { 'sitemap.xml': `<urlset>\r\n${entry}\r\n<url><loc a></url></urlset>` }, 'sitemap.xml', 3],
  ['a URL in no entry', { 'sitemap.xml': `<urlset>${entry}\n${SITE}/b\n</urlset>` }, 'sitemap.xml', 2],
  ['a config file that is not JSON', { ...SITEMAP, [CONFIG]: '{\n"root" "."\n}' }, CONFIG, 2],
  ['an unknown setting', { ...SITEMAP, [CONFIG]: '{\n"rules": {\n"date-fromat": "off" } }' }, CONFIG, 3],
  ['a bad item of a list', { ...SITEMAP, [CONFIG]: '\uFEFF{ "routes": [\n"a",\n\n7] }' }, CONFIG, 4],
])('%s comes with its file and line', async (_, files, file, line) => {
  const { run, uriOf } = await startServer({ files });
  const converting = run('convert', 'sitemap.xml', { out: 'list.txt' });
  await expect(converting).rejects.toMatchObject({ data: { place: { uri: uriOf(file), line } } });
});

test('a faulty row comes with its table and line, unless the table is no file', async () => {
  const table = `url,lastmod\n${SITE}/a,13/1/2020\n${SITE}/b,1/13/2020\n`;
  const { run, uriOf } = await startServer({ files: { 'pages.csv': table } });
  const fromFile = await run('generate', '', { sources: ['pages.csv'] }).catch((error) => error);
  expect(fromFile.data).toEqual({ place: { uri: uriOf('pages.csv'), line: 3 } });
  const pasted = await run('generate', '', { sources: ['-'], input: table }).catch((error) => error);
  expect([pasted.message, pasted.data]).toEqual([expect.stringContaining('line 3'), {}]);
});

test('a bad setting of the editor comes with its name', async () => {
  const { run } = await startServer({ files: SITEMAP, settings: { maxUrls: 'many' } });
  await expect(run('split', 'sitemap.xml')).rejects.toMatchObject({
    data: { remedy: 'settings', subject: 'sitemap.maxUrls' },
  });
});
