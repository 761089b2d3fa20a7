import type { Command, Option } from 'commander';
import { ALL_COMMANDS } from '../src/cli/all-commands';
import { programWith } from '../src/cli/program';

const INTRODUCTION = `# Flags

\`sitemap-tools COMMAND --help\` prints these too, with the [settings](settings.md) that the command takes as flags.`;

export function flagsPage(): string {
  const program = programWith(ALL_COMMANDS);
  const requesting = program.commands.filter((command) => flagsOf(command, 'Requests:').length > 0);
  const requests = [
    '## Requests',
    `For ${requesting.map((command) => `\`${command.name()}\``).join(', ')}.`,
    [...new Set(requesting.flatMap((command) => flagsOf(command, 'Requests:')))].join('\n'),
  ];
  return `${[INTRODUCTION, ...program.commands.flatMap(section), ...requests].join('\n\n')}\n`;
}

function section(command: Command): string[] {
  const operands = command.registeredArguments.map((each) => `- \`${each.name().toUpperCase()}\`: ${each.description}`);
  return [`## ${command.name()}`, [...operands, ...flagsOf(command)].join('\n')];
}

/** The flags under one heading of `--help`, or the command's own. */
function flagsOf({ options }: Command, heading?: string): string[] {
  return options.filter((option) => !option.hidden && option.helpGroupHeading === heading).map(item);
}

function item({ flags, description, argChoices }: Option): string {
  const usage = argChoices ? flags.replace(/<.*>/, argChoices.join('|')) : flags;
  return `- \`${usage}\`: ${description.replaceAll('*', '\\*')}`;
}
