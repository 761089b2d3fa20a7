import { Refusal } from '../ports/errors';
import type { FileStat } from '../ports/files';
import type { Host } from '../ports/host';
import type { Task } from '../ports/task';
import type { Content, StagedFile } from '../ports/writer';

export interface PlannedFile {
  readonly path: string;
  /** Called when the file is previewed or written, in the plan's order. */
  content(): Content;
}

/** What an operation is going to do. Making it changes nothing. */
export interface Plan {
  /** Renamed into place in this order, so an index comes after its parts. */
  readonly writes: readonly PlannedFile[];
  /** Removed last. */
  readonly removals: readonly string[];
  /** Each file that the plan rests on or writes, as it was when first read; `undefined` if it was not there. */
  readonly seen: ReadonlyMap<string, FileStat | undefined>;
}

/**
 * Writes every file under a temporary name before any gets its real one, so that
 * a failure or a cancel leaves the folder as it was. Gives the paths written.
 */
export async function applyPlan(plan: Plan, host: Host, task: Task): Promise<string[]> {
  const staged: StagedFile[] = [];
  try {
    for (const file of plan.writes) staged.push(await host.writer.stage(file.path, file.content(), task.signal));
    await refuseIfChanged(plan, host);
    task.signal.throwIfAborted();
    for (const file of staged) await file.commit();
  } catch (error) {
    await Promise.allSettled(staged.map((file) => file.discard()));
    throw error;
  }
  for (const path of plan.removals) await host.writer.remove(path);
  return plan.writes.map(({ path }) => path);
}

async function refuseIfChanged({ seen }: Plan, { files }: Host): Promise<void> {
  for (const [path, before] of seen) {
    const now = await files.stat(path);
    if (now?.size !== before?.size || now?.modified !== before?.modified) {
      throw new Refusal(`${path} changed in the meantime, so nothing was written. Run the command again.`);
    }
  }
}
