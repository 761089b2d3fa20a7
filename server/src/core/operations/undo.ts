/** Undo for every command that writes: the bytes that a plan replaces are kept, and are applied as a plan of their own. */
import { UserError } from '../../base/errors';
import type { Task } from '../../base/task';
import { basename, pathOf, type Uri } from '../../base/uri';
import { count, list, megabytes } from '../../base/words';
import { collect } from '../workspace/text-file';
import type { FileStat, Workspace } from '../workspace/workspace';
import {
  applyPlan,
  filesChangedBy,
  findChanged,
  isSameVersion,
  type Plan,
  type PlanSummary,
  type StoredFile,
} from './plan';

/** The limit on the old bytes that are kept in memory. The oldest steps make room for a new one. */
const MAX_KEPT_BYTES = 128 * 2 ** 20;
const MAX_STEPS = 20;

type Stats = Map<Uri, FileStat | undefined>;

/** The plan that undoes another. It has `seen` the files as that one left them. */
interface Step extends Plan<StoredFile> {
  readonly seen: Stats;
  /** The same files as they were before the plan that this step undoes. */
  readonly before: Stats;
}

/** One step that undoes both, unless something else has changed a file of both between them. */
function joined(earlier: Step | undefined, later: Step): Step | undefined {
  if (!earlier) return undefined;
  const isNew = (uri: Uri): boolean => !earlier.seen.has(uri);
  if (![...later.before].every(([uri, stat]) => isNew(uri) || isSameVersion(earlier.seen.get(uri), stat)))
    return undefined;
  return {
    writes: [...later.writes.filter(({ uri }) => isNew(uri)), ...earlier.writes],
    removals: [...later.removals.filter(isNew), ...earlier.removals],
    seen: new Map([...earlier.seen, ...later.seen]),
    before: new Map([...later.before, ...earlier.before]),
  };
}

/** The latest plans that were applied in an editor. */
export class UndoHistory {
  /** The oldest first. Ids are random, so that a button from before a restart of the server undoes nothing else. */
  private readonly steps = new Map<string, Step>();

  constructor(private readonly workspace: Workspace) {}

  /** A sentence to show before a plan is applied, if it cannot be undone afterwards. */
  async warningFor(plan: Plan): Promise<string | undefined> {
    let size = 0;
    for (const stat of (await this.statsOf(filesChangedBy(plan))).values()) size += stat?.size ?? 0;
    if (size <= MAX_KEPT_BYTES) return undefined;
    return `This replaces over ${megabytes(MAX_KEPT_BYTES)} MB of files, so it cannot be undone.`;
  }

  /**
   * Applies a plan, and gives the id with which to undo it; none if it changed nothing or is too large to keep.
   * With the id of an earlier plan, one undo takes back both.
   */
  async apply(plan: Plan, task: Task, earlierId?: string): Promise<string | undefined> {
    const uris = filesChangedBy(plan);
    const reversal = uris.length === 0 || (await this.warningFor(plan)) ? undefined : await this.reversalOf(uris);
    await applyPlan(plan, this.workspace, task);
    if (!reversal) return undefined;

    const step = { ...reversal, seen: await this.statsOf(uris) };
    const both = earlierId === undefined ? undefined : joined(this.steps.get(earlierId), step);
    const id = (both && earlierId) ?? Math.random().toString(36).slice(2);
    // A map keeps a key in its first place, and this step is now the latest.
    this.steps.delete(id);
    this.steps.set(id, both ?? step);
    for (const oldest of this.steps.keys()) {
      if (oldest !== id && (this.steps.size > MAX_STEPS || this.keptBytes() > MAX_KEPT_BYTES))
        this.steps.delete(oldest);
    }
    return id;
  }

  /** The files that undoing this step would change. */
  filesOf(id: string | undefined): Uri[] {
    return filesChangedBy(this.find(id)[1]);
  }

  /** Puts back all the files of a step, or none. With no id, it takes the latest. */
  async undo(id: string | undefined, task: Task): Promise<PlanSummary & { readonly written: Uri[] }> {
    const [key, step] = this.find(id);
    const changed = await findChanged(step, step.seen.keys(), this.workspace);
    if (changed) throw new UserError(`${pathOf(changed)} has changed since, so nothing was undone.`);
    const written = await applyPlan(step, this.workspace, task);
    this.steps.delete(key);
    // A restored file has a new time. An earlier step that left it with these bytes can still be undone.
    for (const [uri, stat] of await this.statsOf(written)) {
      for (const { seen } of this.steps.values())
        if (isSameVersion(seen.get(uri), step.before.get(uri))) seen.set(uri, stat);
    }

    const { removals } = step;
    const done = (verb: string, [first, other, ...rest]: readonly Uri[]): string[] =>
      first ? [`${verb} ${other ? count(rest.length + 2, 'file') : basename(first)}`] : [];
    const summary = `Undone: ${list([...done('restored', written), ...done('deleted', removals)], 'and')}.`;
    return { summary, warnings: [], written };
  }

  private find(id: string | undefined): [string, Step] {
    const found = [...this.steps].findLast(([key]) => id === undefined || key === id);
    if (found) return found;
    throw new UserError(id === undefined ? 'There is no change to undo.' : 'This change can no longer be undone.');
  }

  /** In the opposite order, so that each state on the way back is one that was safe on the way there. */
  private async reversalOf(uris: readonly Uri[]): Promise<Omit<Step, 'seen'>> {
    const writes: StoredFile[] = [];
    const removals: Uri[] = [];
    const before = await this.statsOf(uris.toReversed());
    for (const [uri, stat] of before) {
      if (stat) writes.push({ uri, bytes: stat.size > 0 ? await collect(this.workspace.read(uri)) : [] });
      else removals.push(uri);
    }
    return { writes, removals, before };
  }

  private async statsOf(uris: readonly Uri[]): Promise<Stats> {
    const stats: Stats = new Map();
    for (const uri of uris) stats.set(uri, await this.workspace.stat(uri));
    return stats;
  }

  private keptBytes(): number {
    const pieces = [...this.steps.values()].flatMap(({ writes }) => writes.flatMap(({ bytes }) => bytes));
    return pieces.reduce((sum, { length }) => sum + length, 0);
  }
}
