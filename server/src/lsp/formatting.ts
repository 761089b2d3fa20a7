import type { DocumentFormattingParams, Range } from 'vscode-languageserver';
import { toSpan, toTextEdits } from './convert';
import { onSitemap, type Module } from './module';

export const registerFormatting: Module = (server) => {
  const format = onSitemap(
    server,
    [],
    async (open, { options, range }: DocumentFormattingParams & { range?: Range }) => {
      const { text } = open.document;
      const indent = options.insertSpaces ? ' '.repeat(options.tabSize) : '\t';
      return toTextEdits(text, await server.features.text.format(open, indent, range && toSpan(open, range)));
    },
  );
  server.connection.onDocumentFormatting(format);
  server.connection.onDocumentRangeFormatting(format);
  // Our own client offers the formatter itself, for sitemaps alone.
  return server.isOurExtension ? {} : { documentFormattingProvider: true, documentRangeFormattingProvider: true };
};
