import {
  CodeActionKind,
  createConnection,
  TextDocumentSyncKind,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { registerEditing } from './editing';
import { registerFixing } from './fixing';
import { registerGenerate } from './generate';
import { registerOnline } from './online';
import { registerOverview } from './overview';
import { registerRestructure } from './restructure';
import { Session } from './session';
import { registerSites } from './sites';

const MODULES = [
  registerFixing,
  registerEditing,
  registerSites,
  registerGenerate,
  registerRestructure,
  registerOnline,
  registerOverview,
];

const connection = createConnection();

connection.onInitialize((params) => {
  const session = new Session(connection, params);
  const capabilities: ServerCapabilities = {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    documentLinkProvider: {},
    codeActionProvider: {
      codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Source, CodeActionKind.SourceFixAll],
      resolveProvider: true,
    },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
  for (const register of MODULES) {
    const added = register(session);
    Object.assign(capabilities, added, { workspace: { ...capabilities.workspace, ...added.workspace } });
  }
  capabilities.executeCommandProvider = { commands: session.commands.ids, workDoneProgress: true };
  return { capabilities, serverInfo: { name: 'sitemap-tools', version } };
});

connection.listen();
