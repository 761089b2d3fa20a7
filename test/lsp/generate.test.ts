import { expect, test } from 'vitest';
import { startServer } from '../support/lsp';
import { page, SITE } from '../support/sitemaps';

test('our own client is told why each page was left out, however many share a reason', async () => {
  const hidden = Array.from({ length: 7 }, (_, index) => `hidden-${index}.html`);
  const files = Object.fromEntries(hidden.map((name) => [name, page('<meta name="robots" content="noindex">')]));
  const server = await startServer({
    files: { ...files, 'index.html': page() },
    initializationOptions: { hasCommands: true },
  });
  const { explanation } = await server.run('generate', '', { baseUrl: SITE });
  expect(explanation).toEqual(['Left out:', ...hidden.map((name) => expect.stringMatching(`${name} .*noindex`))]);
});
