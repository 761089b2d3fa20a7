/** Closes tags as they are typed. LSP has no way to add text after the cursor, so this needs the client. */

import { setTimeout } from 'node:timers/promises';
import {
  commands,
  extensions,
  SnippetString,
  window,
  workspace,
  type TextDocument,
  type TextDocumentChangeEvent,
} from 'vscode';
import { CLOSE_TAG, type CloseTagResult } from '../../server/src/lsp/editing/protocol';
import type { Module } from './extension';
import type { Server } from './server';

/** In milliseconds. While keys follow each other faster, an insertion could land amid them. */
const PAUSE = 60;

/** Extensions that close XML tags too, each with the setting that turns that off. */
const OTHER_CLOSERS = {
  'redhat.vscode-xml': 'xml.completion.autoCloseTags',
  'formulahendry.auto-close-tag': 'auto-close-tag.enableAutoCloseTag',
};

export const registerEditing: Module = (server) => [
  workspace.onDidChangeTextDocument((event) => closeTag(server, event)),
];

async function closeTag(server: Server, { document, contentChanges, reason }: TextDocumentChangeEvent): Promise<void> {
  const [change] = contentChanges;
  const isTyped = contentChanges.length === 1 && change?.text === '>' && reason === undefined;
  if (!isTyped || !server.statusOf(document.uri) || !isLeftToUs(document)) return;

  const { version } = document;
  const position = change.range.start.translate(0, 1);
  await setTimeout(PAUSE);
  const client = await server.start();
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
  const result = await client.sendRequest<CloseTagResult | null>(CLOSE_TAG, params);

  const editor = window.activeTextEditor;
  const isStillThere = editor?.document === document && editor.selection.active.isEqual(position);
  if (!result || !isStillThere || document.version !== version) return;
  const snippet = new SnippetString().appendTabstop(0).appendText(result.endTag);
  await editor.insertSnippet(snippet, position, { undoStopBefore: false, undoStopAfter: false });
  if (result.hasSuggestions && workspace.getConfiguration('editor', document).get('suggestOnTriggerCharacters')) {
    await commands.executeCommand('editor.action.triggerSuggest');
  }
}

function isLeftToUs(document: TextDocument): boolean {
  const settings = workspace.getConfiguration(undefined, document);
  const closesTags = ([id, setting]: [string, string]): boolean =>
    extensions.getExtension(id)?.isActive === true && settings.get(setting) !== false;
  return settings.get('editor.autoClosingBrackets') !== 'never' && !Object.entries(OTHER_CLOSERS).some(closesTags);
}
