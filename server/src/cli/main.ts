import type { Command } from 'commander';
import { addCheckCommand } from './check';
import { addDiffCommand } from './diff';
import { addEditCommand } from './edit';
import { addGenerateCommand } from './generate';
import { runProgram } from './program';
import { addRestructureCommands } from './restructure';
import { addSubmitCommand } from './submit';

runProgram([
  addCheckCommand,
  addGenerateCommand,
  addRestructureCommands,
  addDiffCommand,
  addEditCommand,
  addSubmitCommand,
  addServerCommand,
]);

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
