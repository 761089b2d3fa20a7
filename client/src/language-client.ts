import { window, workspace, type ExtensionContext, type Uri } from 'vscode';
import {
  ErrorAction,
  MessageType,
  ShowMessageNotification,
  State,
  type BaseLanguageClient,
  type ErrorHandler,
  type ShowMessageParams,
} from 'vscode-languageclient';
import {
  FILE_SYSTEM,
  TRUST_GRANTED,
  type InitializationOptions,
  type UserErrorData,
} from '../../server/src/protocol/messages';
import { isStored } from './commands';
import { answerFileRequest } from './file-system';
import type { Host } from './hosts/host';
import { plain, withShortPaths } from './messages';
import { SELECTOR } from './selector';
import { offerFor, type Offer } from './ways-out';

export async function createClient(
  host: Host,
  context: ExtensionContext,
  onRunning: () => void,
): Promise<BaseLanguageClient> {
  const client = await host.createClient(context, {
    id: 'sitemap',
    name: 'Sitemap Tools',
    documentSelector: SELECTOR,
    initializationOptions: (): InitializationOptions => ({ isTrusted: workspace.isTrusted, hasCommands: true }),
    errorHandler: {
      // By default the client stops for good at the fourth message to a crashed server, if it has yet to notice the crash.
      error: () => ({ action: ErrorAction.Continue, handled: true }),
      closed: () => restarts.closed(),
    },
    middleware: {
      // Git opens the committed text of each file behind the scenes, and its problems would be listed a second time.
      didOpen: (document, next) => (isReadOnlyCopy(document.uri) ? Promise.resolve() : next(document)),
    },
  });
  const restarts: ErrorHandler = client.createDefaultErrorHandler();
  context.subscriptions.push(
    client.onRequest(FILE_SYSTEM, answerFileRequest),
    workspace.onDidGrantWorkspaceTrust(() => client.sendNotification(TRUST_GRANTED)),
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) onRunning();
    }),
    // The library's own handler would let a file name in a message become a link that runs a command.
    client.onNotification(ShowMessageNotification.type, (params) => void showMessage(params)),
  );
  return client;
}

async function showMessage({ type, message, data = {} }: ShowMessageParams & { data?: UserErrorData }): Promise<void> {
  const show = type === MessageType.Info ? window.showInformationMessage : window.showWarningMessage;
  await (await show<Offer>(plain(withShortPaths(message)), ...[offerFor(data) ?? []].flat()))?.take();
}

function isReadOnlyCopy(uri: Uri): boolean {
  return workspace.fs.isWritableFileSystem(uri.scheme) === false && !isStored(uri);
}
