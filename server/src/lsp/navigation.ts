/** Finding one's way in a sitemap: hover, definitions, links, the outline and folds. */

import {
  MarkupKind,
  Range,
  SymbolKind,
  type DefinitionParams,
  type DocumentLink,
  type DocumentSymbol,
  type HoverParams,
  type SymbolInformation,
} from 'vscode-languageserver';
import type { OpenDocument, ResultOf } from '../core';
import { toRange } from './convert';
import { onSitemap, toResponseError, type LanguageServer, type Module } from './module';

type EntrySymbol = ResultOf<'outline'>[number];

/** The escapes of `#$&+,/:;=?@`. Decoding one changes what a URL means. */
const ESCAPED_DELIMITER = /%(?:2[346BCF]|3[ABDF]|40)/;

export const registerNavigation: Module = (server) => {
  const { connection, features } = server;
  const supported = server.capabilities.textDocument;

  connection.onHover(
    onSitemap(server, null, async (open, { position }: HoverParams) => {
      const { text } = open.document;
      const hover = await features.text.hover(open, text.offsetAt(position));
      return hover && { contents: { kind: MarkupKind.Markdown, value: hover.markdown }, range: toRange(text, hover) };
    }),
  );

  connection.onDefinition(
    onSitemap(server, null, async (open, { position }: DefinitionParams) => {
      const { text } = open.document;
      const found = await features.text.definition(open, text.offsetAt(position));
      if (!found) return null;
      const range = Range.create(found.line, 0, found.line, 0);
      const target = { targetUri: found.uri, targetRange: range, targetSelectionRange: range };
      return supported?.definition?.linkSupport
        ? [{ originSelectionRange: toRange(text, found), ...target }]
        : [{ uri: found.uri, range }];
    }),
  );

  connection.onDocumentLinks(
    onSitemap(server, [], async (open) => (await features.text.links(open)).map((link) => toLink(server, open, link))),
  );

  connection.onDocumentSymbol(
    onSitemap(server, null, async (open) => {
      const symbols = await features.text.outline(open);
      return supported?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? symbols.map((symbol) => toDocumentSymbol(open, symbol))
        : symbols.map((symbol) => toSymbolInformation(open, symbol));
    }),
  );

  connection.onWorkspaceSymbol(async ({ query }) => {
    const search = async (open: OpenDocument): Promise<SymbolInformation[]> =>
      (await features.text.findEntries(open, query)).map((symbol) => toSymbolInformation(open, symbol));
    const sitemaps = features.documents.all().filter(({ uri }) => features.sitemapAt(uri));
    return (await Promise.all(sitemaps.map(search)).catch(toResponseError)).flat();
  });

  // With no answer the editor folds by indentation, as it does without us.
  connection.onFoldingRanges(onSitemap(server, null, (open) => features.text.folds(open)));

  return {
    hoverProvider: true,
    definitionProvider: true,
    documentLinkProvider: {},
    documentSymbolProvider: { label: 'Sitemap' },
    workspaceSymbolProvider: true,
    foldingRangeProvider: true,
  };
};

function toDocumentSymbol({ document: { text } }: OpenDocument, symbol: EntrySymbol): DocumentSymbol {
  const { name, detail, focus } = symbol;
  return { name, detail, kind: SymbolKind.File, range: toRange(text, symbol), selectionRange: toRange(text, focus) };
}

function toSymbolInformation({ uri, document }: OpenDocument, symbol: EntrySymbol): SymbolInformation {
  return { name: symbol.name, kind: SymbolKind.File, location: { uri, range: toRange(document.text, symbol) } };
}

function toLink(
  { isOurExtension }: LanguageServer,
  { document }: OpenDocument,
  link: ResultOf<'links'>[number],
): DocumentLink {
  const { target, isFile } = link;
  const range = toRange(document.text, link);
  if (isFile) return { range, target, tooltip: 'Open the file' };
  if (!isOurExtension || !ESCAPED_DELIMITER.test(target)) return { range, target };
  // VS Code would open `?q=a%26b` as `?q=a&b`. Its command takes the URL as it is, after two rounds of decoding.
  const query = encodeURIComponent(encodeURIComponent(JSON.stringify([target])));
  return { range, target: `command:vscode.open?${query}`, tooltip: 'Follow link' };
}
