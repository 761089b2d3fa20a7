import { window, workspace, type ExtensionContext } from 'vscode';
import { LanguageClient, MessageType, ShowMessageNotification, State, TransportKind } from 'vscode-languageclient/node';
import { TRUST_GRANTED, type InitializationOptions } from '../../server/src/lsp/protocol';
import { plain } from './messages';
import { SELECTOR } from './selector';

export function createClient(context: ExtensionContext, onRunning: () => void): LanguageClient {
  const client = new LanguageClient(
    'sitemap',
    'Sitemap Tools',
    { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc },
    {
      documentSelector: SELECTOR,
      initializationOptions: (): InitializationOptions => ({ isTrusted: workspace.isTrusted, hasCommands: true }),
    },
  );
  context.subscriptions.push(
    workspace.onDidGrantWorkspaceTrust(() => client.sendNotification(TRUST_GRANTED)),
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) onRunning();
    }),
    // In place of the library's own handler, as these messages name the user's files.
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      void (type === MessageType.Info
        ? window.showInformationMessage(plain(message))
        : window.showWarningMessage(plain(message)));
    }),
  );
  return client;
}
