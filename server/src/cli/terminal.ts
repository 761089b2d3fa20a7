import { isAbsolute, relative, sep } from 'node:path';
import { UserError } from '../base/errors';
import { throttled, type Task, type Throttled } from '../base/task';
import { fileUri, pathOf, type Uri } from '../base/uri';
import { printable } from '../base/words';
import { errorCode, explainFailure } from '../hosts/node/failures';
import { standardError, writeOutput } from './standard-streams';

export const EXIT = { done: 0, problems: 1, failed: 2 } as const;

const PROGRESS_DELAY_MS = 500;
const PROGRESS_INTERVAL_MS = 100;
/** Off a terminal each report is a line that stays, so they are rare. */
const LOG_INTERVAL_MS = 30_000;
const CLEAR_LINE = '\r\x1b[K';

const interruption = new AbortController();
let progress: readonly Throttled[] = [];
let showsProgress = false;
let hasOutputFailed = false;

/** Relative to the working folder where it is inside it, with forward slashes. A URL stays as it is. */
export function displayPath(uri: Uri): string {
  const path = pathOf(uri);
  if (!isAbsolute(path)) return path;
  const inside = relative(process.cwd(), path);
  return (inside.startsWith(`..${sep}`) ? path : inside || '.').replaceAll(sep, '/');
}

/** Writes to standard output, as it is. */
export function print(text: string): void {
  void printAndWait(text);
}

export async function printAndWait(text: string): Promise<void> {
  clearProgress();
  if (hasOutputFailed) return;
  try {
    await writeOutput(text);
  } catch (error) {
    failOutput(error);
  }
}

export async function printPieces(pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  for await (const piece of pieces) await printAndWait(piece);
}

/** The command goes on, as it may have files to write, and fails at its end. */
function failOutput(error: unknown): void {
  if (hasOutputFailed) return;
  hasOutputFailed = true;
  // A reader that has seen enough, such as `head`, closes the pipe. Windows and sockets have other codes for that.
  if (['EPIPE', 'EOF', 'ECONNRESET'].includes(errorCode(error) ?? '')) return;
  note(`error: ${(explainFailure(error, 'write', 'the output') as Error).message}`);
  process.on('exit', () => (process.exitCode = EXIT.failed));
}

/** Writes one line to standard output. */
export function say(line: string): void {
  print(asLine(line));
}

/** Writes one line to standard error. */
export function note(line: string): void {
  clearProgress();
  standardError().write(asLine(line));
}

/** With paths in the working folder made relative. */
function asLine(text: string): string {
  const folder = pathOf(fileUri(process.cwd())) + sep;
  return `${printable(folder.length > 2 ? text.replaceAll(folder, '') : text)}\n`;
}

/** Shows progress once the work proves long. Ctrl-C cancels it, and a second one ends the process. */
export function startTask(): Task {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interruption.abort());
  const log = throttled((line) => standardError().write(`${line}\n`), LOG_INTERVAL_MS, LOG_INTERVAL_MS);
  const show: Task['report'] = (message, fraction) => {
    const line = printable(fraction === undefined ? message : `${message} ${Math.floor(100 * fraction)}%`);
    const { isTTY, columns } = standardError();
    if (isTTY) standardError().write(CLEAR_LINE + line.slice(0, (columns || 80) - 1));
    else log(line);
    showsProgress = isTTY;
  };
  const report = throttled(show, PROGRESS_INTERVAL_MS, PROGRESS_DELAY_MS);
  progress = [report, log];
  return { signal: interruption.signal, report };
}

/** Refuses a terminal, where the command would seem to hang. */
export async function* standardInput(): AsyncGenerator<Uint8Array> {
  if (process.stdin.isTTY) throw new UserError('"-" reads standard input, but nothing is piped into it.');
  const { addAbortSignal } = await import('node:stream');
  yield* addAbortSignal(interruption.signal, process.stdin) as AsyncIterable<Uint8Array>;
}

export function wasInterrupted(): boolean {
  return interruption.signal.aborted;
}

/** Also drops a report that is still waiting, which would keep the process alive. */
export function clearProgress(): void {
  for (const each of progress) each.stop();
  if (showsProgress) standardError().write(CLEAR_LINE);
  showsProgress = false;
}
