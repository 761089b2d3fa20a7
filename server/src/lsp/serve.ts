import {
  MessageType,
  ShowMessageNotification,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { version } from '../../../package.json';
import type { Uri } from '../base/uri';
import { service, type EditorService, type Project, type Workspace, type WritableWorkspace } from '../core';
import { editorWorkspace, withEditorFiles, type FileSystemCall } from '../hosts/editor';
import {
  FILE_SYSTEM,
  OVERVIEW_CHANGED,
  STATUS,
  WILL_WRITE,
  type FileSystemParams,
  type InitializationOptions,
  type StatusParams,
  type UserErrorData,
  type WillWriteParams,
} from '../protocol/messages';
import { registerCodeActions } from './code-actions';
import { Commands, dataOf } from './commands';
import { registerCompletion } from './completion';
import { toTextEdits, toWorkspaceEdit } from './convert';
import { failureDiagnostic, toDiagnostic } from './diagnostics';
import { registerDocuments } from './documents';
import { registerFormatting } from './formatting';
import type { LanguageServer } from './module';
import { registerMoves } from './moves';
import { registerNavigation } from './navigation';
import { registerOnline } from './online';
import { registerOverview } from './overview';
import { withRuleLink } from './rule-pages';
import { EditorWindow } from './window';
import { registerWriting } from './writing';

const MODULES = [
  registerDocuments,
  registerCodeActions,
  registerCompletion,
  registerFormatting,
  registerNavigation,
  registerMoves,
  registerWriting,
  registerOnline,
  registerOverview,
];

/** What the server has where it runs on a computer, and not in a browser. */
export interface Machine {
  readonly workspace: WritableWorkspace;
  readonly rulesPage: Uri;
}

/** Runs the language server on a connection. */
export function serve(connection: Connection, machine?: Machine): void {
  connection.onInitialize(async (params) => {
    const server = await start(connection, params, machine);
    const capabilities: ServerCapabilities = {
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    };
    for (const register of MODULES) {
      const added = register(server);
      Object.assign(capabilities, added, { workspace: { ...capabilities.workspace, ...added.workspace } });
    }
    capabilities.executeCommandProvider = { commands: server.commands.ids, workDoneProgress: true };
    return { capabilities, serverInfo: { name: 'sitemap-tools', version } };
  });
  connection.listen();
}

async function start(connection: Connection, params: InitializeParams, machine?: Machine): Promise<LanguageServer> {
  const options = (params.initializationOptions ?? {}) as InitializationOptions;
  const { isTrusted = true, hasCommands: isOurExtension = false } = options;
  const client = { connection, capabilities: params.capabilities, isOurExtension, rulesPage: machine?.rulesPage };
  const window = new EditorWindow(connection, params, isTrusted);
  const show = (type: MessageType, message: string, data?: UserErrorData): void =>
    void connection.sendNotification(ShowMessageNotification.type, { type, message, ...(data && { data }) });

  const host = hostOf(machine, connection, isOurExtension);
  const project: Project = {
    workspace: window.workspaceOver(host, (uri) => features.documents.textOf(uri)),
    folders: window.folders,
    options: {},
    editorSettings: (folder) => window.settings(folder),
    nameOption: (key) => `The option "${key}"`,
    inform: (message) => show(MessageType.Info, message),
    log: (message) => connection.console.error(message),
  };
  const features: EditorService = await service.attach(project, {
    isOurExtension,
    showProblems(uri, checked, version) {
      const diagnostics = checked?.problems.map((each) => withRuleLink(client, toDiagnostic(each, uri, checked.text)));
      void connection.sendDiagnostics({ uri, version, diagnostics: diagnostics ?? [] });
      if (isOurExtension)
        void connection.sendNotification(STATUS, { uri, status: checked?.status() } satisfies StatusParams);
    },
    showFailure: (uri, message) => void connection.sendDiagnostics({ uri, diagnostics: [failureDiagnostic(message)] }),
    warn: (error) => show(MessageType.Warning, error.message, isOurExtension ? dataOf(error) : undefined),
    noteOverviewChange: (uri) => void connection.sendNotification(OVERVIEW_CHANGED, { uri }),
    async willWrite(uris, warning) {
      if (isOurExtension) await connection.sendRequest(WILL_WRITE, { uris, warning } satisfies WillWriteParams);
    },
    async editDocument(uri, version, text, edits) {
      const edit = toWorkspaceEdit({ uri, version }, toTextEdits(text, edits), params.capabilities);
      return (await connection.workspace.applyEdit(edit)).applied;
    },
  });

  const commands = new Commands(connection, { ...project, liveResults: features.liveResults }, isOurExtension);
  window.reportChangesTo(features);
  return { ...client, window, features, commands };
}

/** Our own client also reads and writes files for the server: virtual ones, and in a browser all of them. */
function hostOf(machine: Machine | undefined, connection: Connection, isOurExtension: boolean): Workspace {
  if (machine && !isOurExtension) return machine.workspace;
  const call = (method: FileSystemParams['method'], ...args: string[]): Promise<unknown> =>
    connection.sendRequest(FILE_SYSTEM, { method, args } satisfies FileSystemParams);
  const lent = editorWorkspace(call as FileSystemCall);
  return machine ? withEditorFiles(machine.workspace, lent) : lent;
}
