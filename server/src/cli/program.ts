/** Reads the arguments, runs their command and ends the process. */

import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { PartlyDone, UserError } from '../base/errors';
import { isAllWritten } from './standard-streams';
import { clearProgress, EXIT, note, print, wasInterrupted } from './terminal';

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

export function programWith(commands: readonly ((program: Command) => void)[]): Command {
  const program = new Command('sitemap-tools')
    .description('Check, fix, generate and split sitemaps.')
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: print,
      // Commander repeats a mistyped flag, whose value may be a secret.
      outputError: (text) =>
        text
          .replace(/(?<=unknown option '[^='\n]*)=.*(?=')/, '')
          .trimEnd()
          .split('\n')
          .forEach(note),
    })
    .addHelpText('after', '\nExit status: 0 done, 1 problems found, 2 the job could not be done.');
  for (const addTo of commands) addTo(program);
  return program;
}

export async function run(program: Command): Promise<void> {
  try {
    await program.parseAsync().finally(clearProgress);
    exitPromptly(program);
  } catch (error) {
    fail(error);
  }
}

/** Left to end by itself, Node first frees its heap, which no one needs to wait for. */
function exitPromptly(program: Command): void {
  // On Windows, Node may abort if it is ended just after a request.
  if (isAllWritten() && program.args[0] !== 'lsp' && process.platform !== 'win32') process.exit();
}

function fail(error: unknown): void {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = isHelp ? EXIT.done : EXIT.failed;
  if (error instanceof CommanderError) return;
  if (wasInterrupted() && !(error instanceof PartlyDone)) note('Cancelled.');
  else if (!(error instanceof UserError)) note(`internal error: ${String(error)}`);
  else note(`error: ${error.message} ${(error.remedy && WAYS_OUT[error.remedy]) ?? ''}`.trimEnd());
}
