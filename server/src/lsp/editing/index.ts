import {
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionParams,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { hover } from '../../core/features/hover';
import { REMOVE_DUPLICATES, SORT_ENTRIES } from '../../core/features/source-actions';
import { entriesFromPaste } from '../../core/service';
import { toRange } from '../convert';
import { isEditable, type OpenDocument } from '../documents';
import { PASTE_ENTRIES } from '../protocol';
import { isWanted } from '../providers';
import type { LanguageServer, Module } from '../server';
import { registerCompletion } from './completion';
import { registerFormatting } from './formatting';
import { registerOutline } from './outline';
import { registerTags } from './tags';

export const registerEditing: Module = (server) => {
  server.providers.hovers.push(({ document }, { position }) => {
    const found = hover(document, document.text.offsetAt(position));
    return found ? [{ markdown: found.markdown, range: toRange(document.text, found) }] : [];
  });
  server.providers.codeActions.push((open, params) => sourceActions(server, open, params));
  server.connection.onRequest(PASTE_ENTRIES, async (params: TextDocumentPositionParams & { text: string }) => {
    const open = server.ours(params.textDocument.uri);
    if (!open) return null;
    const settings = await server.pipeline.settingsFor(open.file);
    await server.pipeline.advance(open.document);
    return entriesFromPaste(open.document, open.document.text.offsetAt(params.position), params.text, settings);
  });
  return {
    ...registerCompletion(server),
    ...registerFormatting(server),
    ...registerOutline(server),
    ...registerTags(server),
  };
};

async function sourceActions(
  server: LanguageServer,
  open: OpenDocument,
  params: CodeActionParams,
): Promise<CodeAction[]> {
  const { document } = open;
  const { only, triggerKind } = params.context;
  // An editor asks by itself at each move of the cursor, and these look at every entry.
  if (!only && triggerKind === CodeActionTriggerKind.Automatic) return [];
  if (['robots', 'unknown'].includes(document.root.kind) || !isEditable(open)) return [];
  const wanted = [SORT_ENTRIES, REMOVE_DUPLICATES].filter(({ kind }) => isWanted(kind, params));
  if (wanted.length > 0) await server.pipeline.advance(open.document);
  return wanted.flatMap((action) => {
    const { title, kind } = action;
    const reason = action.whyDisabled(document);
    if (!reason) return server.lazyEdits.attach({ title, kind }, open, () => action.edits(document));
    return server.capabilities.textDocument?.codeAction?.disabledSupport ? { title, kind, disabled: { reason } } : [];
  });
}
