import type { TextDocumentPositionParams } from 'vscode-languageserver';
import { complete } from '../../features/completion';
import { missingEndTag, tagPairAt } from '../../features/tags';
import { toRange } from '../convert';
import type { Module } from '../session';
import { CLOSE_TAG, type CloseTagResult } from './protocol';

/** The editor's own word pattern would end linked editing at the colon of `image:loc`. */
const NAME_PATTERN = '[^\\s<>/=\'"]+';

export const registerTags: Module = (session) => {
  session.connection.onRequest(CLOSE_TAG, (params: TextDocumentPositionParams): CloseTagResult | null => {
    const document = session.ours(params.textDocument.uri)?.document;
    if (!document) return null;
    const offset = document.text.offsetAt(params.position);
    const endTag = missingEndTag(document, offset);
    return endTag ? { endTag, hasSuggestions: complete(document, offset, true).length > 0 } : null;
  });

  session.connection.languages.onLinkedEditingRange(({ textDocument, position }) => {
    const document = session.ours(textDocument.uri)?.document;
    const names = document && tagPairAt(document, document.text.offsetAt(position));
    return names && { ranges: names.map((name) => toRange(document.text, name)), wordPattern: NAME_PATTERN };
  });

  return { linkedEditingRangeProvider: true };
};
