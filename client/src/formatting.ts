/**
 * Format Document and Format Selection, offered for each sitemap by itself. A formatter for all XML would compete with
 * another extension's for every `pom.xml`, and one that the server registered would be missing while the server starts.
 */

import {
  Disposable,
  languages,
  workspace,
  type CancellationToken,
  type DocumentFilter,
  type FormattingOptions,
  type Range,
  type TextDocument,
  type TextEdit,
} from 'vscode';
import { beginsAsSitemap } from './detection';
import type { Module, Server } from './server';

export const registerFormatting: Module = (server) => {
  const offers = new Map<TextDocument, Disposable>();
  const withdraw = (document: TextDocument): void => {
    offers.get(document)?.dispose();
    offers.delete(document);
  };
  const update = (document: TextDocument): void => {
    if (!(server.statusOf(document.uri)?.canFormat ?? beginsAsSitemap(document))) withdraw(document);
    else if (!offers.has(document)) offers.set(document, offer(server, document));
  };

  workspace.textDocuments.forEach(update);
  return [
    workspace.onDidOpenTextDocument(update),
    workspace.onDidCloseTextDocument(withdraw),
    server.onDidChangeStatus((uri) =>
      workspace.textDocuments.filter((each) => String(each.uri) === uri).forEach(update),
    ),
    new Disposable(() => [...offers.keys()].forEach(withdraw)),
  ];
};

function offer(server: Server, { uri }: TextDocument): Disposable {
  // Glob syntax has no escape, so `?` stands in for its special characters.
  const filter: DocumentFilter = {
    scheme: uri.scheme,
    pattern: uri.fsPath.replaceAll('\\', '/').replace(/[*[\]{}]/g, '?'),
  };
  return Disposable.from(
    languages.registerDocumentFormattingEditProvider(filter, {
      provideDocumentFormattingEdits: (document, options, token) => format(server, document, undefined, options, token),
    }),
    languages.registerDocumentRangeFormattingEditProvider(filter, {
      provideDocumentRangeFormattingEdits: (...request) => format(server, ...request),
    }),
  );
}

async function format(
  server: Server,
  document: TextDocument,
  range: Range | undefined,
  { tabSize, insertSpaces }: FormattingOptions,
  token: CancellationToken,
): Promise<TextEdit[] | undefined> {
  const client = await server.start();
  const { DocumentFormattingRequest: whole, DocumentRangeFormattingRequest: part } =
    await import('vscode-languageclient');
  const { code2ProtocolConverter: toServer, protocol2CodeConverter: toEditor } = client;
  const params = { textDocument: toServer.asTextDocumentIdentifier(document), options: { tabSize, insertSpaces } };
  const edits = await (
    range
      ? client.sendRequest(part.type, { ...params, range: toServer.asRange(range) }, token)
      : client.sendRequest(whole.type, params, token)
  ).catch((error: unknown) => client.handleFailedRequest((range ? part : whole).type, token, error, null));
  return toEditor.asTextEdits(edits, token);
}
