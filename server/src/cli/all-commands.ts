/** Every command, in the order of the help and of the manual's page of flags. */

import type { Command } from 'commander';
import { addCheckCommand } from './check';
import { addDiffCommand } from './diff';
import { addEditCommand } from './edit';
import { addGenerateCommand } from './generate';
import { addRestructureCommands } from './restructure';
import { addSubmitCommand } from './submit';

export const ALL_COMMANDS = [
  addCheckCommand,
  addGenerateCommand,
  addRestructureCommands,
  addDiffCommand,
  addEditCommand,
  addSubmitCommand,
  addServerCommand,
];

function addServerCommand(program: Command): void {
  program
    .command('lsp')
    .description('run the language server, for any editor')
    .requiredOption('--stdio', 'talk over standard input and output')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => {
      const bundle = './server.js';
      await import(bundle);
    });
}
