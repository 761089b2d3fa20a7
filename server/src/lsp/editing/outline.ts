import { FoldingRangeKind, SymbolKind, type SymbolInformation } from 'vscode-languageserver';
import { findEntries, folds, links, outline, type EntrySymbol } from '../../features/outline';
import { toRange } from '../convert';
import type { OpenDocument } from '../documents';
import type { Module } from '../session';

export const registerOutline: Module = (session) => {
  const { connection, documents, providers, capabilities } = session;

  connection.onDocumentSymbol(({ textDocument }) => {
    const open = session.ours(textDocument.uri);
    if (!open) return null;
    const symbols = outline(open.document);
    if (!capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport) return located(open, symbols);
    const { text } = open.document;
    return symbols.map((symbol) => ({
      name: symbol.name,
      detail: symbol.detail,
      kind: SymbolKind.File,
      range: toRange(text, symbol),
      selectionRange: toRange(text, symbol.focus),
    }));
  });

  connection.onWorkspaceSymbol(({ query }) =>
    documents.all().flatMap((open) => (session.ours(open.uri) ? located(open, findEntries(open.document, query)) : [])),
  );

  // With `null` the editor folds by indentation, as it does without us.
  connection.onFoldingRanges(({ textDocument }) => {
    const document = session.ours(textDocument.uri)?.document;
    if (!document?.root.node) return null;
    return folds(document).map(({ startLine, endLine, isComment }) => ({
      startLine,
      endLine,
      kind: isComment ? FoldingRangeKind.Comment : undefined,
    }));
  });

  providers.links.push(({ document }) =>
    links(document).map((link) => ({ range: toRange(document.text, link), target: link.target })),
  );

  return { documentSymbolProvider: { label: 'Sitemap' }, workspaceSymbolProvider: true, foldingRangeProvider: true };
};

function located({ uri, document }: OpenDocument, symbols: readonly EntrySymbol[]): SymbolInformation[] {
  return symbols.map((symbol) => ({
    name: symbol.name,
    kind: SymbolKind.File,
    location: { uri, range: toRange(document.text, symbol) },
  }));
}
