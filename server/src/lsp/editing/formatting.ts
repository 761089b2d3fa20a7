import {
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type Disposable,
  type DocumentFilter,
  type DocumentFormattingParams,
  type Range,
  type TextEdit,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { canFormat, format } from '../../features/format';
import { toSpan, toTextEdits } from '../convert';
import type { OpenDocument } from '../documents';
import type { Module, Session } from '../session';

export const registerFormatting: Module = (session) => {
  const answer = ({ textDocument, options, range }: DocumentFormattingParams & { range?: Range }): TextEdit[] => {
    const document = session.ours(textDocument.uri)?.document;
    if (!document) return [];
    const indent = options.insertSpaces ? ' '.repeat(options.tabSize) : '\t';
    return toTextEdits(document.text, format(document, indent, range && toSpan(document.text, range)));
  };
  session.connection.onDocumentFormatting(answer);
  session.connection.onDocumentRangeFormatting(answer);

  const { formatting, rangeFormatting } = session.capabilities.textDocument ?? {};
  if (!formatting?.dynamicRegistration || !rangeFormatting?.dynamicRegistration) {
    return { documentFormattingProvider: true, documentRangeFormattingProvider: true };
  }
  offerByDocument(session);
  return {};
};

/** A formatter for all XML would compete with another extension's for every `pom.xml`, and then do nothing. */
function offerByDocument(session: Session): void {
  const { connection, documents } = session;
  const offers = new Map<string, Promise<Disposable[]>>();
  const offer = async (uri: string): Promise<Disposable[]> => {
    await session.initialized;
    const options = { documentSelector: [filterFor(uri)] };
    return Promise.all([
      connection.client.register(DocumentFormattingRequest.type, options),
      connection.client.register(DocumentRangeFormattingRequest.type, options),
    ]);
  };
  const update = ({ uri }: OpenDocument): void => {
    const open = session.ours(uri);
    const offered = offers.get(uri);
    if (open && canFormat(open.document)) {
      if (!offered)
        offers.set(
          uri,
          offer(uri).catch((error: unknown) => (session.log(error), [])),
        );
    } else {
      offers.delete(uri);
      void offered?.then((registrations) => registrations.forEach((each) => each.dispose()));
    }
  };
  documents.on('open', update).on('change', update).on('close', update);
}

/** Glob syntax has no escape that all editors read, so `?` stands in for its special characters. */
function filterFor(uri: string): DocumentFilter {
  const { scheme, fsPath } = URI.parse(uri);
  return { scheme, pattern: fsPath.replaceAll('\\', '/').replace(/[*[\]{}]/g, '?') };
}
