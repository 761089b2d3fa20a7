import { startServer } from '../support/lsp';

export const SPACES = { tabSize: 2, insertSpaces: true };
export const POM = '<project>\n<url>¦https://shop.test/</url>\n<url>\n\n</url></project>';

/** Opens the text, and gives a way to ask about it at its cursor. */
export async function opened(marked: string, { name = 'sitemap.xml', ...setup } = {}) {
  const server = await startServer(setup);
  const document = await server.open(name, marked, name.endsWith('.txt') ? 'sitemap-text' : 'xml');
  const { textDocument, position } = document;
  const ask = (method: string, more = {}) =>
    server.request(method.includes('/') ? method : `textDocument/${method}`, { textDocument, position, ...more });
  return { server, document, ask };
}
