import type { Command } from 'commander';

export const addRestructureCommands: (program: Command) => void = () => undefined;
