/** Help with writing: suggestions, end tags, pasting, and renaming a pair of tags. */

import {
  CompletionItemKind,
  CompletionTriggerKind,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
  type CompletionItem,
  type CompletionParams,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import type { OpenDocument, ResultOf } from '../core';
import { AFTER_TYPING, PASTE_ENTRIES } from '../protocol/messages';
import { toRange, toTextEdits } from './convert';
import { onSitemap, type LanguageServer, type Module } from './module';

type Suggestion = ResultOf<'complete'>[number];

const KINDS: Readonly<Record<Suggestion['kind'], CompletionItemKind>> = {
  element: CompletionItemKind.Property,
  attribute: CompletionItemKind.Field,
  value: CompletionItemKind.EnumMember,
  snippet: CompletionItemKind.Snippet,
};

/** The characters after which the list of suggestions opens by itself. */
const COMPLETION_TRIGGERS = ['<', '>', '/', '"', "'", '-'];

const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

/** The editor's own word pattern would end linked editing at the colon of `image:loc`. */
const NAME_PATTERN = '[^\\s<>/=\'"]+';

export const registerCompletion: Module = (server) => {
  const { connection, features } = server;

  connection.onCompletion(
    onSitemap(server, [], async (open, { position, context }: CompletionParams) => {
      const isTriggered = context?.triggerKind === CompletionTriggerKind.TriggerCharacter;
      const suggestions = await features.text.complete(open, open.document.text.offsetAt(position), isTriggered);
      return suggestions.map((suggestion, rank) => toItem(server, open, suggestion, rank));
    }),
  );

  connection.onRequest(
    AFTER_TYPING,
    onSitemap(server, { hasSuggestions: false }, (open, { position }: TextDocumentPositionParams) =>
      features.text.afterTyping(open, open.document.text.offsetAt(position)),
    ),
  );

  connection.onRequest(
    PASTE_ENTRIES,
    onSitemap(server, null, (open, { position, text }: TextDocumentPositionParams & { text: string }) =>
      features.text.paste(open, open.document.text.offsetAt(position), text),
    ),
  );

  connection.languages.onLinkedEditingRange(
    onSitemap(server, null, async (open, { position }: TextDocumentPositionParams) => {
      const { text } = open.document;
      const names = await features.text.tagPair(open, text.offsetAt(position));
      return names && { ranges: names.map((name) => toRange(text, name)), wordPattern: NAME_PATTERN };
    }),
  );

  return { completionProvider: { triggerCharacters: COMPLETION_TRIGGERS }, linkedEditingRangeProvider: true };
};

function toItem(server: LanguageServer, open: OpenDocument, suggestion: Suggestion, rank: number): CompletionItem {
  const { document } = open;
  const { label, kind, detail, documentation, keywords, span, draft, otherEdits, opensSuggestions } = suggestion;
  const supported = server.capabilities.textDocument?.completion?.completionItem;
  const isSnippet = supported?.snippetSupport === true && draft.some((part) => typeof part !== 'string');
  const newText = isSnippet ? asSnippet(draft) : server.features.text.plainTextOf(open, suggestion);
  return {
    label,
    kind: KINDS[kind],
    ...(supported?.labelDetailsSupport ? { labelDetails: { description: detail } } : { detail }),
    documentation:
      documentation && supported?.documentationFormat?.includes(MarkupKind.Markdown)
        ? { kind: MarkupKind.Markdown, value: documentation }
        : documentation,
    filterText: keywords,
    sortText: String(rank).padStart(4, '0'),
    textEdit: { range: toRange(document.text, span), newText },
    insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    insertTextMode: isSnippet ? InsertTextMode.adjustIndentation : InsertTextMode.asIs,
    additionalTextEdits: otherEdits && toTextEdits(document.text, otherEdits),
    // Only VS Code has the command that opens the suggestions again.
    command: opensSuggestions && server.isOurExtension ? SUGGEST_AGAIN : undefined,
  };
}

/** In the snippet syntax of LSP. Editors indent a snippet themselves. */
export function asSnippet(draft: Suggestion['draft']): string {
  const escape = (text: string): string => text.replace(/[\\$}]/g, '\\$&');
  let stops = 0;
  const write = (part: Suggestion['draft'][number]): string => {
    if (typeof part === 'string') return escape(part);
    return part.choices ? `\${${++stops}|${part.choices.join(',')}|}` : `\${${++stops}:${escape(part.preset)}}`;
  };
  return draft.map(write).join('');
}
