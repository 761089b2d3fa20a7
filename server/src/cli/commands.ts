/** What the commands share: the service, and carrying out a plan. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Option } from 'commander';
import { fileUri, type Uri } from '../base/uri';
import { createService, type CommandPlan, type Plan, type ResultOf, type Run } from '../core';
import { nodeWorkspace } from '../hosts/node';
import { realPath } from '../hosts/node/files';
import { flagOf } from './flags';
import { displayPath, note, printAndWait, say, standardInput, startTask } from './terminal';

export interface WritingFlags {
  readonly dryRun?: boolean;
}

export const service = createService({
  workspace: nodeWorkspace,
  folders: [],
  workingFolder: uriOf('.'),
  options: {},
  nameOption: (key) => flagOf(key).replace('--rules.', '--rule '),
  standardInput,
  inform: note,
  log: note,
});

export function runWith(flags: object): Run {
  return { options: { ...flags }, task: startTask() };
}

export async function printPieces(pieces: ResultOf<'reportDiff'>): Promise<void> {
  for await (const piece of pieces) await printAndWait(piece);
}

/** The URI of a typed path, in the letter case that the disk has: Windows and macOS let a user type another. */
export function uriOf(path: string): Uri {
  const typed = resolve(path);
  const stored = existsSync(typed) ? realPath(typed) : typed;
  return fileUri(stored.toLowerCase() === typed.toLowerCase() ? stored : typed);
}

export function dryRunOption(): Option {
  return new Option('--dry-run', 'print the diff, and write nothing');
}

/** Applies a plan, or under `--dry-run` prints its diff. */
export async function carryOut(plan: Plan, run: Run): Promise<void> {
  if (run.options.dryRun) {
    const { printPatch } = await import('./patch');
    for await (const change of service.preview(plan, run)) await printPatch(change);
  } else await service.apply(plan, run);
}

/** Prints what a plan did: its summary, its files if there are several, `details` and its warnings. */
export function tell(plan: CommandPlan, { dryRun = false }: WritingFlags, details: readonly string[] = []): void {
  const { summary, warnings } = plan.summarise(dryRun);
  const files = [
    ...plan.writes.map(({ uri }) => `  ${displayPath(uri)}`),
    ...plan.removals.map((uri) => `  ${displayPath(uri)} (removed)`),
  ];
  // With a dry run, standard output holds the diff alone.
  for (const line of [summary, ...(files.length > 1 ? files : []), ...details]) (dryRun ? note : say)(line);
  for (const warning of warnings) note(`warning: ${warning}`);
}

/** The action of a command that takes one file and writes. Give the command `dryRunOption()` too. */
export function writingAction(
  planFor: (file: Uri, run: Run) => Promise<CommandPlan>,
): (file: string, flags: WritingFlags) => Promise<void> {
  return async (file, flags) => {
    const run = runWith(flags);
    const plan = await planFor(uriOf(file), run);
    await carryOut(plan, run);
    tell(plan, flags);
  };
}
