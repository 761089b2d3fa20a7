import type { TextDocumentPositionParams } from 'vscode-languageserver';
import { complete } from '../../features/completion';
import { missingEndTag, tagPairAt } from '../../features/tags';
import { toRange } from '../convert';
import type { Module } from '../session';
import { CLOSE_TAG, type CloseTagResult } from './protocol';
import { checked } from './slices';

/** The editor's own word pattern would end linked editing at the colon of `image:loc`. */
const NAME_PATTERN = '[^\\s<>/=\'"]+';

export const registerTags: Module = (session) => {
  const { connection } = session;

  connection.onRequest(CLOSE_TAG, async (params: TextDocumentPositionParams): Promise<CloseTagResult | null> => {
    const open = session.ours(params.textDocument.uri);
    if (!open) return null;
    await session.checking.advance(open);
    const { document } = open;
    const offset = document.text.offsetAt(params.position);
    const endTag = missingEndTag(document, offset);
    return endTag ? { endTag, hasSuggestions: complete(document, offset, true).length > 0 } : null;
  });

  connection.languages.onLinkedEditingRange(async ({ textDocument, position }) => {
    const open = session.ours(textDocument.uri);
    if (!open) return null;
    await checked(session, open);
    const { text } = open.document;
    const names = tagPairAt(open.document, text.offsetAt(position));
    return names && { ranges: names.map((name) => toRange(text, name)), wordPattern: NAME_PATTERN };
  });

  return { linkedEditingRangeProvider: true };
};
