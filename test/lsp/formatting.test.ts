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

test('is offered for each sitemap alone in VS Code, and else statically', async () => {
  const dynamic = { dynamicRegistration: true };
  const server = await startServer({
    capabilities: { textDocument: { formatting: dynamic, rangeFormatting: dynamic } },
    initializationOptions: { hasCommands: true },
  });
  expect(server.capabilities.documentFormattingProvider).toBeUndefined();
  await server.open('pom.xml', POM);
  await server.open('sitemap-template.xml', urlset('{% for p in pages %}{% endfor %}'));
  const sitemap = await server.open('[id]/pages.xml', numbered(1));
  await until(() => expect(server.paramsOf('client/registerCapability')).toHaveLength(2));
  for (const { registrations } of server.paramsOf('client/registerCapability')) {
    const pattern = expect.stringMatching(/\/\?id\?\/pages\.xml$/);
    expect(registrations[0].registerOptions.documentSelector).toEqual([{ scheme: 'file', pattern }]);
  }
  await sitemap.change('<urlset', '<project');
  await until(() => expect(server.paramsOf('client/unregisterCapability')).toHaveLength(2));
  expect((await startServer()).capabilities.documentFormattingProvider).toBe(true);
});
