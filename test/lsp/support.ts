import { onTestFinished } from 'vitest';
import { forAllTests } from '../support/files';
import { startServer } from '../support/lsp';

export const SPACES = { tabSize: 2, insertSpaces: true };
export const POM = '<project>\n<url>¦https://shop.test/</url>\n<url>\n\n</url></project>';

/** Opens the text in a server of its own, and gives a way to ask about it at its cursor. */
export async function openInNewServer(marked: string, { name = 'sitemap.xml', ...setup } = {}) {
  return openIn(await startServer(setup), marked, name);
}

/** Like `openInNewServer`, with one server for all the tests of a file. Each text is in a folder of its own. */
export function sharedServer(setup = {}) {
  const server = forAllTests((atEnd) => startServer(setup, atEnd));
  let count = 0;
  return async (marked: string, { name = 'sitemap.xml' } = {}) => {
    const result = await openIn(server(), marked, `${++count}/${name}`);
    onTestFinished(result.document.close);
    return result;
  };
}

async function openIn(server: Awaited<ReturnType<typeof startServer>>, marked: string, name: string) {
  const document = await server.open(name, marked, name.endsWith('.txt') ? 'sitemap-text' : 'xml');
  const { textDocument, position } = document;
  const ask = (method: string, more = {}) =>
    server.request(method.includes('/') ? method : `textDocument/${method}`, { textDocument, position, ...more });
  return { server, document, ask };
}
