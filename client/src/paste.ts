import { DocumentDropOrPasteEditKind, DocumentPasteEdit, languages, type DocumentPasteEditProvider } from 'vscode';
import { count } from '../../server/src/base/words';
import { PASTE_ENTRIES, type PastedEntries } from '../../server/src/protocol/messages';
import type { Module } from './server';

const KIND = DocumentDropOrPasteEditKind.Text.append('sitemap', 'entries');

/** Pastes a column of URLs as entries. The editor's own button beside the paste gives the plain text instead. */
export const registerPaste: Module = (server) => {
  const provider: DocumentPasteEditProvider = {
    async provideDocumentPasteEdits(document, [range, other], data) {
      if (!range || other || server.statusOf(document.uri)?.kind !== 'urlset') return undefined;
      const text = await data.get('text/plain')?.asString();
      if (!text) return undefined;
      const client = await server.start();
      const place = client.code2ProtocolConverter.asTextDocumentPositionParams(document, range.start);
      const entries = await client.sendRequest<PastedEntries | null>(PASTE_ENTRIES, { ...place, text });
      if (!entries) return undefined;
      return [
        new DocumentPasteEdit(
          entries.text,
          `Insert as ${count(entries.count, 'sitemap entry', 'sitemap entries')}`,
          KIND,
        ),
      ];
    },
  };
  const metadata = { providedPasteEditKinds: [KIND], pasteMimeTypes: ['text/plain'] };
  return [languages.registerDocumentPasteEditProvider({ language: 'xml' }, provider, metadata)];
};
