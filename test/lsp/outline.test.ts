/** The outline, folds, links and the search for a URL. */

import { expect, test } from 'vitest';
import { numbered, SITE, url, urlset } from '../support/sitemaps';
import { openInNewServer, sharedServer, SPACES } from './support';

const open = sharedServer();

const capabilities = { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } };
const text = urlset(url(SITE) + url(`${SITE}/caf%C3%A9?a=1&amp;b=2`, '<lastmod>2024-03-05</lastmod>') + '<url/>');

test('the outline names entries by path', async () => {
  const { ask, document } = await openInNewServer(text, { capabilities });
  expect(await ask('documentSymbol')).toMatchObject([
    { name: '/', range: document.rangeOf(url(SITE).trim()), selectionRange: document.rangeOf(SITE) },
    { name: '/café?a=1&b=2', detail: '2024-03-05' },
    { name: '(no URL)' },
  ]);
});

test('a template’s entry is named by its expression, and a text sitemap has an outline too', async () => {
  const template = await open(urlset(`{% for p in pages %}${url('{{ p.url }}')}{% endfor %}`));
  expect(await template.ask('documentSymbol')).toMatchObject([{ name: '{{ p.url }}' }]);
  const { ask, document } = await open(`${SITE}/a\n`, { name: 'sitemap.txt' });
  expect(await ask('documentSymbol')).toMatchObject([
    { name: '/a', location: { range: document.rangeOf(`${SITE}/a`) } },
  ]);
});

test('a link opens the decoded URL', async () => {
  const { ask, document } = await open(text);
  const range = document.rangeOf(`${SITE}/caf%C3%A9?a=1&amp;b=2`);
  expect(await ask('documentLink')).toContainEqual({ range, target: `${SITE}/caf%C3%A9?a=1&b=2` });
});

test('VS Code gets a URL with an escaped delimiter through its own command, which keeps the escape', async () => {
  const escaped = urlset(url(`${SITE}/?q=a%26b&amp;p=2`));
  expect(await (await open(escaped)).ask('documentLink')).toMatchObject([{ target: `${SITE}/?q=a%26b&p=2` }]);
  const { ask } = await openInNewServer(escaped, { initializationOptions: { hasCommands: true } });
  const [{ target }] = await ask('documentLink');
  expect(decodeURIComponent(decodeURIComponent(target))).toBe(`command:vscode.open?["${SITE}/?q=a%26b&p=2"]`);
});

test('entries, comments and the root fold', async () => {
  const { ask } = await open('<urlset>\n<!--\n-->\n<url>\n<loc/>\n</url>\n<url><loc/></url>\n</urlset>');
  expect(await ask('foldingRange')).toEqual([
    { startLine: 3, endLine: 4 },
    { startLine: 1, endLine: 2, kind: 'comment' },
    { startLine: 0, endLine: 6 },
  ]);
});

test('marked regions and a feed’s channel fold', async () => {
  const { ask } = await open('<rss>\n<channel>\n<!-- #region a -->\n<item/>\n<!-- #endregion -->\n</channel>\n</rss>');
  expect(await ask('foldingRange')).toEqual([
    { startLine: 1, endLine: 4 },
    { startLine: 2, endLine: 4, kind: 'region' },
    { startLine: 0, endLine: 5 },
  ]);
});

test('long work gives way to an edit', async () => {
  const { ask, document } = await openInNewServer(numbered(30_000));
  const methods = ['documentSymbol', 'foldingRange', 'documentLink', 'formatting'];
  const answers = Promise.allSettled(methods.map((method) => ask(method, { options: SPACES })));
  await document.change('/p0', '/first');
  expect(await answers).toMatchObject(methods.map(() => ({ reason: { code: -32801 } })));
  expect((await ask('documentSymbol'))[0].name).toBe('/first');
});

test('lists are capped, and a search reaches past the cap', async () => {
  const { ask } = await openInNewServer(numbered(5002, '\n\n'), { capabilities });
  const symbols = await ask('documentSymbol');
  expect(symbols.slice(4999).map(({ name }) => name)).toEqual(['/p4999', '… and 2 more entries']);
  expect(await ask('foldingRange')).toHaveLength(5000);
  expect(await ask('documentLink')).toHaveLength(5000);
  expect(await ask('workspace/symbol', { query: 'P5001' })).toMatchObject([{ name: '/p5001' }]);
  expect(await ask('workspace/symbol', { query: `${SITE}/p5001` })).toMatchObject([{ name: `${SITE}/p5001` }]);
});
