import { CodeActionKind, CodeActionTriggerKind, type CodeAction, type CodeActionParams } from 'vscode-languageserver';
import type { OpenDocument, ResultOf } from '../core';
import { SERVER_COMMAND_PREFIX } from '../protocol/messages';
import { toSpan } from './convert';
import { toDiagnostic } from './diagnostics';
import { LazyEdits } from './lazy-edits';
import { onSitemap, type LanguageServer, type Module } from './module';
import { addExplainCommand, explainCommand } from './rule-pages';

export const registerCodeActions: Module = (server) => {
  const { connection, features, capabilities } = server;
  const lazyEdits = new LazyEdits(connection, features.documents, capabilities);
  connection.onCodeAction(
    onSitemap(server, [], async (open, { range, context }: CodeActionParams) => {
      const actions = await features.actions(open, {
        range: toSpan(open, range),
        only: context.only,
        isAutomatic: context.triggerKind === CodeActionTriggerKind.Automatic,
      });
      return actions.flatMap((action) => toCodeAction(server, lazyEdits, open, action) ?? []);
    }),
  );
  addExplainCommand(server);

  const codeActionKinds = [CodeActionKind.QuickFix, CodeActionKind.Source, CodeActionKind.SourceFixAll];
  return { codeActionProvider: { codeActionKinds, resolveProvider: true } };
};

/** `undefined` for an action that this client could not show or run. */
function toCodeAction(
  server: LanguageServer,
  lazyEdits: LazyEdits,
  open: OpenDocument,
  action: ResultOf<'actions'>[number],
): CodeAction | undefined {
  const { title, kind, isPreferred, problem } = action;
  const offer = {
    title,
    kind,
    isPreferred,
    diagnostics: problem && [toDiagnostic(problem, open.uri, open.document.text)],
  };
  if ('edits' in action) return lazyEdits.attach(offer, open, action.edits);
  if ('whyDisabled' in action) {
    const isSupported = server.capabilities.textDocument?.codeAction?.disabledSupport;
    return isSupported ? { ...offer, disabled: { reason: action.whyDisabled } } : undefined;
  }
  if ('explains' in action) {
    const command = explainCommand(server, action.explains);
    return command && { ...offer, command: { title, ...command } };
  }
  // Our own client has commands of the same names, which add the prompts.
  const command = (server.isOurExtension ? 'sitemap.' : SERVER_COMMAND_PREFIX) + action.command;
  return { ...offer, command: { title, command, arguments: action.options ? [open.uri, action.options] : [open.uri] } };
}
