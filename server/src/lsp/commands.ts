import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type Connection,
  type WorkDoneProgressReporter,
} from 'vscode-languageserver';
import { keepUserError, PartlyDone } from '../base/errors';
import { throttled } from '../base/task';
import type { Uri } from '../base/uri';
import type { CommandContext } from '../core';
import { SERVER_COMMAND_PREFIX, type UserErrorData } from '../protocol/messages';
import { requireFile } from '../protocol/uris';

const PROGRESS_INTERVAL_MS = 100;

/** The arguments of every command are an optional URI, and then optional options. */
export interface CommandCall {
  readonly uri: string | undefined;
  /** The file or folder that `uri` stands for. It refuses a document that is no file. */
  readonly file: () => Uri;
  readonly context: CommandContext;
}

export type CommandHandler = (call: CommandCall) => Promise<object | undefined>;

/** What a client needs of a `UserError` to offer the way out. */
export function dataOf({ remedy, subject, choices, place }: UserErrorData): UserErrorData {
  return { remedy, subject, choices, place };
}

/** Runs `workspace/executeCommand`, with progress and cancellation. A `UserError` becomes an error response. */
export class Commands {
  private readonly handlers = new Map<string, CommandHandler>();

  constructor(
    connection: Connection,
    private readonly project: Omit<CommandContext, 'task'>,
    private readonly isOurExtension: boolean,
  ) {
    connection.onExecuteCommand(({ command, arguments: args = [] }, token, progress) =>
      this.execute(command, args, token, progress),
    );
  }

  get ids(): string[] {
    return [...this.handlers.keys()];
  }

  /** Adds `sitemap.server.NAME`. */
  add(name: string, handler: CommandHandler): void {
    this.handlers.set(SERVER_COMMAND_PREFIX + name, handler);
  }

  private async execute(
    id: string,
    [target, options]: unknown[],
    token: CancellationToken,
    progress: WorkDoneProgressReporter,
  ): Promise<object | null> {
    const handler = this.handlers.get(id);
    if (!handler) throw new ResponseError(LSPErrorCodes.RequestFailed, `There is no command ${id}.`);
    const uri = typeof target === 'string' ? target : undefined;
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    let notice = '';
    const report = throttled((step, fraction) => {
      const message = `${notice} ${step}`.trim();
      if (fraction === undefined) progress.report(message);
      else progress.report(Math.floor(100 * fraction), message);
    }, PROGRESS_INTERVAL_MS);
    const task = { signal: cancellation.signal, report };
    const informInProgress = (message: string): void => {
      notice = message;
      report('');
    };
    // Our own extension shows one notification for a command, so what the command tells goes into its progress.
    const inform = this.isOurExtension ? informInProgress : this.project.inform;
    const context = { ...this.project, inform, options: { ...(options as object) }, task };
    progress.begin('Sitemap', undefined, undefined, true);
    try {
      return (await handler({ uri, file: () => requireFile(uri, context.folders), context })) ?? null;
    } catch (error) {
      if (task.signal.aborted && !(error instanceof PartlyDone))
        throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
      const userError = keepUserError(error);
      throw new ResponseError(LSPErrorCodes.RequestFailed, userError.message, dataOf(userError));
    } finally {
      report.stop();
      progress.done();
    }
  }
}
