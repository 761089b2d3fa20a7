import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
} from 'vscode-languageserver';
import { remember } from '../base/memo';
import { toUri, type Uri } from '../base/uri';
import type { EditorService, Workspace } from '../core';
import { TRUST_GRANTED } from '../protocol/messages';
import { fileOf } from '../protocol/uris';

interface ProxySettings {
  readonly url: string | undefined;
  readonly exceptions: readonly string[] | undefined;
}

/** The folders, the settings and the trust of the editor's window. It works with a client that has none of them. */
export class EditorWindow {
  /** Changed in place, so that whoever holds the list sees a folder come or go. */
  readonly folders: Uri[];
  private readonly proxies = new WeakMap<AbortSignal, Promise<ProxySettings>>();
  private readonly capabilities: ClientCapabilities['workspace'];

  constructor(
    private readonly connection: Connection,
    params: InitializeParams,
    private isTrusted: boolean,
  ) {
    this.capabilities = params.capabilities.workspace;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- some clients send nothing else
    const { workspaceFolders, rootUri } = params;
    this.folders = workspaceFolders?.map(({ uri }) => toUri(uri)) ?? (rootUri ? [toUri(rootUri)] : []);
  }

  /** A workspace that reads an open document in place of its file. Git and the network wait for the user's trust. */
  workspaceOver(host: Workspace, textOf: Workspace['textOf']): Workspace {
    const { http: direct } = host;
    const http: Workspace['http'] = direct && {
      send: async (request) => direct.send({ ...request, proxy: await this.proxyFor(request.signal) }),
    };
    const isTrusted = (): boolean => this.isTrusted;
    return {
      ...host,
      textOf,
      get git() {
        return isTrusted() ? host.git : undefined;
      },
      get http() {
        return isTrusted() ? http : undefined;
      },
    };
  }

  reportChangesTo(features: EditorService): void {
    const { connection } = this;
    connection.onDidChangeConfiguration(() => features.noteSettingsChange());
    connection.onDidChangeWatchedFiles(({ changes }) =>
      features.noteFileChanges(this.filesOf(changes.map(({ uri }) => uri))),
    );
    connection.onDidSaveTextDocument(({ textDocument }) => features.noteFileChanges(this.filesOf([textDocument.uri])));
    connection.onNotification(TRUST_GRANTED, () => {
      this.isTrusted = true;
      features.noteSettingsChange();
    });
    connection.onInitialized(() => this.subscribe(features));
  }

  /** The files behind these documents, for those that have one. */
  filesOf(uris: readonly string[]): Uri[] {
    return uris.flatMap((uri) => fileOf(uri, this.folders) ?? []);
  }

  /** The `sitemap` section for a folder, or the global one. */
  settings(scopeUri: Uri | undefined): Promise<unknown> {
    return this.section('sitemap', scopeUri);
  }

  private subscribe(features: EditorService): void {
    const { connection, capabilities, folders } = this;
    if (capabilities?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: 'sitemap' });
    }
    if (capabilities?.didChangeWatchedFiles?.dynamicRegistration) {
      // The pattern takes every file, as a deleted folder is reported alone, without the pages in it.
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] });
    }
    if (!capabilities?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = folders.filter((folder) => !removed.some(({ uri }) => toUri(uri) === folder));
      folders.splice(0, Infinity, ...kept, ...added.map(({ uri }) => toUri(uri)));
      features.noteSettingsChange();
    });
  }

  /** The editor's `http.proxy` and `http.noProxy`. All requests of one command share a signal, and so one answer. */
  private proxyFor(command: AbortSignal): Promise<ProxySettings> {
    return remember(this.proxies, command, async () => {
      const { proxy, noProxy } = ((await this.section('http')) ?? {}) as Record<string, unknown>;
      return {
        url: typeof proxy === 'string' && proxy !== '' ? proxy : undefined,
        exceptions: Array.isArray(noProxy) && noProxy.length > 0 ? noProxy.map(String) : undefined,
      };
    });
  }

  private async section(section: string, scopeUri?: Uri): Promise<unknown> {
    if (!this.capabilities?.configuration) return undefined;
    return this.connection.workspace.getConfiguration({ section, scopeUri });
  }
}
