import { UserError, type Remedy } from '../../base/errors';
import type { Task } from '../../base/task';
import { pathOf, type Uri } from '../../base/uri';
import { storedAs } from '../workspace/text-file';
import type { FileStat, StagedFile, Workspace } from '../workspace/workspace';
import { verifiedContent, type PlannedFile } from './planned-file';

export type { PlannedFile };

/** A file exactly as it was stored, for Undo to put back. */
export interface StoredFile {
  readonly uri: Uri;
  readonly bytes: readonly Uint8Array[];
}

/** What an operation is going to do. Making it changes nothing. */
export interface Plan<File = PlannedFile> {
  /**
   * Renamed into place in this order, and a kill may come after any of them. So new parts
   * come before their index, and a listed part that gives up entries comes after it.
   */
  readonly writes: readonly File[];
  /** Removed last. */
  readonly removals: readonly Uri[];
  /** Each file that the plan rests on or writes, as it was when first read; `undefined` if it was not there. */
  readonly seen: ReadonlyMap<Uri, FileStat | undefined>;
  /** Lets go of what reading the contents has opened. They can be read again afterwards. */
  close?(): Promise<void>;
}

export interface PlanSummary {
  /** One sentence on what was done, or would be. */
  readonly summary: string;
  readonly warnings: readonly string[];
  /** The way out that a warning names, for the file that was written. */
  readonly remedy?: Remedy | undefined;
}

/** What a command that writes gives. */
export interface CommandPlan<Details = unknown> extends Plan {
  /** Ask once it is applied or previewed: a plan that streams its input learns its counts only then. */
  summarise(isDryRun: boolean): PlanSummary & Details;
}

/**
 * The one way in which files change. Every file is written under a temporary name before any gets its real one, so
 * that a failure or a cancel leaves the folder as it was. Gives the files written.
 */
export async function applyPlan(
  plan: Plan<PlannedFile | StoredFile>,
  workspace: Workspace,
  task: Task,
): Promise<Uri[]> {
  const { writer } = workspace;
  if (!writer) throw new UserError('This workspace is read-only, so nothing was written.');
  const staged = new Map<Uri, StagedFile>();
  let unlock: (() => void) | undefined;
  try {
    // Each file is made while the one before is on its way to the disk.
    let latest: StagedFile | undefined;
    for (const file of plan.writes) {
      const content = 'content' in file ? storedAs(verifiedContent(file), file.uri) : file.bytes;
      const staging = writer.stage(file.uri, content, task.signal).catch(async (error: unknown) => {
        // A source that changes while it is copied gives broken text. The change is then the cause to name.
        await refuseIfChanged(plan, plan.seen.keys(), workspace);
        throw error;
      });
      staged.set(file.uri, await staging);
      await latest?.flush?.();
      latest = staged.get(file.uri);
    }
    await latest?.flush?.();
    // Windows cannot replace a file that is open.
    await plan.close?.();
    // Of two runs at once, the second waits here, and then finds that its plan is out of date.
    unlock = await writer.lock?.(filesChangedBy(plan), task.signal);
    await refuseIfChanged(plan, plan.seen.keys(), workspace);
    // The last moment for a cancel: the renames are quick, and are best done together.
    task.signal.throwIfAborted();
    for (const [uri, file] of staged) {
      await refuseIfChanged(plan, [uri], workspace);
      await file.commit();
      staged.delete(uri);
    }
    for (const uri of plan.removals) await writer.remove(uri);
  } finally {
    unlock?.();
    // Last first, so that a folder is empty by the time that the file which made it goes.
    for (const file of [...staged.values()].reverse()) await file.discard().catch(() => undefined);
    await plan.close?.();
  }
  return plan.writes.map(({ uri }) => uri);
}

export function filesChangedBy({ writes, removals }: Plan<{ readonly uri: Uri }>): Uri[] {
  return [...writes.map(({ uri }) => uri), ...removals];
}

/** The first of these files that is no longer as the plan saw it. */
export async function findChanged(
  { seen }: Plan<unknown>,
  uris: Iterable<Uri>,
  workspace: Workspace,
): Promise<Uri | undefined> {
  for (const uri of uris) {
    if (seen.has(uri) && !isSameVersion(seen.get(uri), await workspace.stat(uri))) return uri;
  }
  return undefined;
}

export function isSameVersion(a: FileStat | undefined, b: FileStat | undefined): boolean {
  return a?.size === b?.size && a?.modified === b?.modified;
}

async function refuseIfChanged(plan: Plan<unknown>, uris: Iterable<Uri>, workspace: Workspace): Promise<void> {
  const uri = await findChanged(plan, uris, workspace);
  if (uri)
    throw new UserError(`${pathOf(uri)} changed in the meantime, so it was left as it is. Run the command again.`);
}
