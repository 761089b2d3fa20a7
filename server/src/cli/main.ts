import { CommanderError } from 'commander';
import { PartlyDone, UserError } from '../base/errors';
import { program } from './program';
import { clearProgress, EXIT, note, wasInterrupted } from './terminal';
import { tuneV8 } from './v8-flags';

/** For the remedies that a message does not word itself. */
const WAYS_OUT: Partial<Record<NonNullable<UserError['remedy']>, string>> = {
  baseUrl: 'Give it with --base-url.',
  urlColumn: 'Name the column with --url-column.',
  dateColumn: 'Name the column with --date-column, or pass "--date-column none".',
  dateOrder: 'Pass "--date-order dmy" or "--date-order mdy".',
  overwrite: 'Pass --overwrite to replace it.',
  ignoreRobots: 'Pass --ignore-robots to crawl it all the same.',
  fix: '"sitemap-tools check --fix" can mend this.',
};

tuneV8();
void program.parseAsync().catch(fail).finally(clearProgress).then(exitPromptly);

/** Left to end by itself, Node first frees its heap, which takes a twentieth of a large job. */
function exitPromptly(): void {
  const isWritten = process.stdout.writableLength + process.stderr.writableLength === 0;
  // On Windows, Node may abort if it is ended just after a request.
  if (isWritten && program.args[0] !== 'lsp' && process.platform !== 'win32') process.exit();
}

function fail(error: unknown): void {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = isHelp ? EXIT.done : EXIT.failed;
  if (error instanceof CommanderError) return;
  if (wasInterrupted() && !(error instanceof PartlyDone)) note('Cancelled.');
  else if (!(error instanceof UserError)) note(`internal error: ${String(error)}`);
  else note(`error: ${error.message} ${(error.remedy && WAYS_OUT[error.remedy]) ?? ''}`.trimEnd());
}
