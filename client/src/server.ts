import {
  CancellationError,
  CancellationTokenSource,
  EventEmitter,
  type CancellationToken,
  type Disposable,
  type ExtensionContext,
  type Uri,
} from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import { ErrorInFile, UserError } from '../../server/src/base/errors';
import { isGzipName } from '../../server/src/base/uri';
import {
  SERVER_COMMAND_PREFIX,
  STATUS,
  type CommandResult,
  type Status,
  type StatusParams,
  type UserErrorData,
} from '../../server/src/protocol/messages';
import { unpackedUri } from '../../server/src/protocol/uris';
import { isStored } from './commands';
import type { Host } from './hosts/host';
import { withShortPaths } from './messages';
import { inProgress } from './progress';

/** One part of the client. It must not start the server by itself. */
export type Module = (server: Server, context: ExtensionContext) => Disposable[];

/** The language server, which starts only when something needs it. */
export class Server {
  private starting: Promise<BaseLanguageClient> | undefined;
  private readonly statuses = new Map<string, Status>();
  private readonly created = new EventEmitter<BaseLanguageClient>();
  private readonly started = new EventEmitter<BaseLanguageClient>();
  private readonly statusChanged = new EventEmitter<string>();
  /** Fires once, before the language client starts: the time to listen for its notifications. */
  readonly onDidCreate = this.created.event;
  /** Fires at each start, also after a crash, when a new process knows nothing of what the old one was told. */
  readonly onDidStart = this.started.event;
  /** Fires with the URI of a file that has just been checked. */
  readonly onDidChangeStatus = this.statusChanged.event;

  constructor(
    private readonly context: ExtensionContext,
    readonly host: Host,
  ) {}

  get isStarted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<BaseLanguageClient> {
    return (this.starting ??= this.launch());
  }

  async stop(): Promise<void> {
    await (await this.starting)?.stop();
  }

  statusOf(uri: Uri): Status | undefined {
    const isArchive = isStored(uri) && isGzipName(uri.path);
    return this.statuses.get(isArchive ? unpackedUri(uri.toString()) : uri.toString());
  }

  /**
   * Runs `sitemap.server.NAME`; given a title, as a step of the command's progress notification, which can cancel it.
   * It rejects with a `UserError` or a `CancellationError`.
   */
  run<Result = CommandResult>(name: string, uri?: Uri, options: object = {}, title?: string): Promise<Result> {
    const params = { command: SERVER_COMMAND_PREFIX + name, arguments: [uri?.toString(), options] };
    return title === undefined
      ? this.execute(params)
      : inProgress(title, (report, token) => this.execute(params, report, token));
  }

  private async execute<Result>(
    params: object,
    report?: (detail: string) => void,
    token: CancellationToken = new CancellationTokenSource().token,
  ): Promise<Result> {
    const client = await this.start();
    const { LSPErrorCodes, ResponseError, WorkDoneProgress } = await import('vscode-languageclient');
    if (token.isCancellationRequested) throw new CancellationError();
    const workDoneToken = crypto.randomUUID();
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
      if (step.kind !== 'report' || !step.message) return;
      report?.(step.percentage === undefined ? step.message : `${step.message} (${step.percentage}%)`);
    });
    try {
      return await client.sendRequest<Result>('workspace/executeCommand', { ...params, workDoneToken }, token);
    } catch (error) {
      if (!(error instanceof ResponseError)) throw error;
      if (error.code === LSPErrorCodes.RequestCancelled) throw new CancellationError();
      const { remedy, subject, choices, place } = (error.data ?? {}) as UserErrorData;
      const message = withShortPaths(error.message);
      throw place ? new ErrorInFile(message, place) : new UserError(message, remedy, subject, choices);
    } finally {
      listener.dispose();
    }
  }

  private async launch(): Promise<BaseLanguageClient> {
    // Loaded here, so that opening other XML costs next to nothing.
    const { createClient } = await import('./language-client');
    const client = await createClient(this.host, this.context, () => this.started.fire(client));
    client.onNotification(STATUS, ({ uri, status }: StatusParams) => {
      if (status) this.statuses.set(uri, status);
      else this.statuses.delete(uri);
      this.statusChanged.fire(uri);
    });
    this.created.fire(client);
    await client.start();
    return client;
  }
}
