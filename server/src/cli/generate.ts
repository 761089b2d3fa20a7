import type { Command } from 'commander';

export const addGenerateCommand: (program: Command) => void = () => undefined;
