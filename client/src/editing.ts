/**
 * What LSP cannot do while the user types: add an end tag after the cursor, and open the suggestions
 * after the `-` of `hreflang="de-"`, which VS Code takes for a part of a word and not for a trigger.
 */

import {
  commands,
  CompletionTriggerKind,
  extensions,
  window,
  workspace,
  type TextDocument,
  type TextDocumentChangeEvent,
} from 'vscode';
import { AFTER_TYPING, type AfterTyping } from '../../server/src/protocol/messages';
import { EndTags } from './end-tags';
import type { Module } from './server';
import { SnippetFields } from './snippet-fields';

/** How long typing must pause before we insert an end tag, which could otherwise land between two keys. */
const PAUSE_MS = 60;

/** Extensions that close XML tags too, each with the setting that turns that off. */
const OTHER_CLOSERS = {
  'redhat.vscode-xml': 'xml.completion.autoCloseTags',
  'formulahendry.auto-close-tag': 'auto-close-tag.enableAutoCloseTag',
};

export const registerEditing: Module = (server) => {
  const endTags = new EndTags();
  const fields = new SnippetFields();
  /** The version of the text for which we last opened the suggestions. */
  let suggestedAt: number | undefined;

  async function followTyping({ document, contentChanges, reason }: TextDocumentChangeEvent): Promise<void> {
    const [change] = contentChanges;
    if (!change || contentChanges.length > 1 || reason !== undefined || !server.statusOf(document.uri)) return;
    if (change.text !== '-' && (change.text !== '>' || !isLeftToUs(document))) return;

    const { version } = document;
    const position = change.range.start.translate(0, 1);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const client = await server.start();
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const { endTag, hasSuggestions } = await client.sendRequest<AfterTyping>(AFTER_TYPING, params);

    const editor = window.activeTextEditor;
    const isStillThere = editor?.document === document && editor.selection.active.isEqual(position);
    if (!isStillThere || document.version !== version) return;
    if (endTag) await endTags.add(editor, position, endTag);
    if (hasSuggestions && workspace.getConfiguration('editor', document).get('suggestOnTriggerCharacters')) {
      suggestedAt = endTag ? version + 1 : version;
      await commands.executeCommand('editor.action.triggerSuggest', { auto: true });
    }
  }

  return [
    workspace.onDidChangeTextDocument((event) => {
      endTags.follow(event);
      return followTyping(event);
    }),
    window.onDidChangeTextEditorSelection(({ textEditor }) =>
      fields.noteCursor(textEditor.document, textEditor.selection.active),
    ),
    server.onDidCreate(({ middleware }) => {
      // If the user typed on before the list that we asked for opened, it must offer no element: Enter would accept it.
      middleware.provideCompletionItem = async (document, position, context, token, next) => {
        const isLate = suggestedAt !== undefined && suggestedAt !== document.version;
        suggestedAt = undefined;
        const triggerKind = isLate ? CompletionTriggerKind.TriggerCharacter : context.triggerKind;
        const answer = await next(document, position, { ...context, triggerKind }, token);
        if (!token.isCancellationRequested)
          fields.noteOffer({ document, position, items: Array.isArray(answer) ? answer : [] });
        return answer;
      };
    }),
  ];
};

function isLeftToUs(document: TextDocument): boolean {
  const settings = workspace.getConfiguration(undefined, document);
  const closesTags = ([id, setting]: [string, string]): boolean =>
    extensions.getExtension(id)?.isActive === true && settings.get(setting) !== false;
  return settings.get('editor.autoClosingBrackets') !== 'never' && !Object.entries(OTHER_CLOSERS).some(closesTags);
}
