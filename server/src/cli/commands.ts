/** What the commands share: their context, and carrying out a plan. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Option } from 'commander';
import { fileUri, type Uri } from '../base/uri';
import { service, type CommandContext, type CommandPlan, type Plan } from '../core';
import { nodeWorkspace } from '../hosts/node';
import { realPath } from '../hosts/node/files';
import { flagOf } from './flags';
import { displayPath, note, say, standardInput, startTask } from './terminal';
import { tuneV8 } from './v8-flags';

export interface WritingFlags {
  readonly dryRun?: boolean;
}

export const workingFolder = uriOf('.');

export function contextOf(flags: object): CommandContext {
  const noteRequest = tuneV8();
  const send: typeof nodeWorkspace.http.send = (request) => {
    noteRequest();
    return nodeWorkspace.http.send(request);
  };
  return {
    workspace: { ...nodeWorkspace, http: { send } },
    folders: [],
    workingFolder,
    options: { ...flags },
    nameOption: (key) => flagOf(key).replace('--rules.', '--rule '),
    standardInput,
    inform: note,
    log: note,
    task: startTask(),
  };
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
export async function carryOut(plan: Plan, context: CommandContext): Promise<void> {
  if (context.options.dryRun) {
    const { printPatch } = await import('./patch');
    for await (const change of service.preview(plan, context)) await printPatch(change);
  } else await service.apply(plan, context);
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
  planFor: (file: Uri, context: CommandContext) => Promise<CommandPlan>,
): (file: string, flags: WritingFlags) => Promise<void> {
  return async (file, flags) => {
    const context = contextOf(flags);
    const plan = await planFor(uriOf(file), context);
    await carryOut(plan, context);
    tell(plan, flags);
  };
}
