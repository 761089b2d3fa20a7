/** Format Document and Format Selection. */

import { expect, test } from 'vitest';
import { startServer, until } from '../support/lsp';
import { numbered, urlset } from '../support/sitemaps';
import { openInNewServer, POM, SPACES } from './support';

test('follows the editor’s indentation, for the document or a selection', async () => {
  const { ask, document } = await openInNewServer('<urlset><url><loc>a</loc></url><url><loc>b</loc></url></urlset>');
  const whole = await ask('formatting', { options: { tabSize: 4, insertSpaces: false } });
  expect(document.textAfter(whole)).toMatch(/^<urlset>\n\t<url>\n\t\t<loc>a.*\n\t\t<loc>b/s);
  const range = document.rangeOf('<url><loc>b</loc></url>');
  expect(document.textAfter(await ask('rangeFormatting', { range, options: { ...SPACES, tabSize: 3 } }))).toBe(
    '<urlset><url><loc>a</loc></url>\n   <url>\n      <loc>b</loc>\n   </url></urlset>',
  );
});

test('a long line comes back as one edit', async () => {
  const { ask, document } = await openInNewServer(numbered(3000).replace(/\n */g, ''));
  const edits = await ask('formatting', { options: SPACES });
  expect(edits).toHaveLength(1);
  expect(document.textAfter(edits)).toBe(numbered(3000).replace(/<loc>.*<\/loc>/g, '\n    $&\n  '));
});

test('is left to our own client to offer, and the status tells it for which documents', async () => {
  const server = await startServer({ initializationOptions: { hasCommands: true } });
  expect(server.capabilities.documentFormattingProvider).toBeUndefined();
  const documents = [
    await server.open('pom.xml', POM),
    await server.open('sitemap-template.xml', urlset('{% for p in pages %}{% endfor %}')),
    await server.open('pages.xml', numbered(1)),
  ];
  const statusOf = ({ textDocument: { uri } }: (typeof documents)[number]) =>
    server.paramsOf('sitemap/status').findLast((each) => each.uri === uri)?.status;
  await until(() => expect(documents.map((each) => statusOf(each)?.canFormat)).toEqual([undefined, false, true]));
  expect((await startServer()).capabilities.documentFormattingProvider).toBe(true);
});
