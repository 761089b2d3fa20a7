/** Which entries have which problem. */
import { UserError } from '../../../base/errors';
import { detached } from '../../../base/strings';
import type { Task } from '../../../base/task';
import { pathOf, type Uri } from '../../../base/uri';
import type { Problem } from '../../check/problem';
import { isGone } from '../../http/visit';
import { entryIndexAt } from '../../sitemap/facts';
import { hostUnreachable } from '../../rules/online/host-unreachable';
import { httpError } from '../../rules/online/http-error';
import { requireParts } from '../../site/indexes';
import { CheckPipeline } from '../check/pipeline';
import type { CommandContext } from '../context';

export interface ProblemCount {
  readonly rule: string;
  readonly entries: number;
  /** The message of the first such problem. */
  readonly message: string;
}

interface EntryProblem {
  readonly problem: Problem;
  /** The entry's place among those of its file. */
  readonly index: number;
}

/** For a frontend to offer: the problems by which entries can be dropped, the most frequent first. */
export async function countEntryProblems(uri: Uri, context: CommandContext): Promise<{ problems: ProblemCount[] }> {
  const pipeline = pipelineFor(context);
  const counts = new Map<string, ProblemCount>();
  const parts = await requireParts(pipeline.sites.cache, uri, await pipeline.settingsFor(uri));
  for (const file of parts ?? [uri]) {
    const counted = new Set<string>();
    for (const { problem, index } of await problemsOfEntries(pipeline, file, context.task)) {
      const rule = problem.rule.id;
      if (problem.details.isSummary || counted.has(`${rule} ${index}`)) continue;
      counted.add(`${rule} ${index}`);
      const { entries = 0, message = detached(problem.message) } = counts.get(rule) ?? {};
      counts.set(rule, { rule, entries: entries + 1, message });
    }
  }
  return { problems: [...counts.values()].sort((a, b) => b.entries - a.entries) };
}

/** Finds the entries that have one of these problems, also where the settings turn its rule off. */
export class ProblemFinder {
  /** The rules that no entry has broken so far. */
  readonly unmatched: Set<string>;
  private readonly pipeline: CheckPipeline;

  constructor(
    private readonly rules: readonly string[],
    private readonly context: CommandContext,
  ) {
    const levels = Object.fromEntries(rules.map((id) => [id, 'warning']));
    this.pipeline = pipelineFor({ ...context, options: { ...context.options, rules: levels } });
    this.unmatched = new Set(rules);
  }

  /** The places, among the file's entries, of those that have such a problem. */
  async entriesIn(uri: Uri): Promise<Set<number>> {
    const found = new Set<number>();
    if (this.rules.length === 0) return found;
    for (const { problem, index } of await problemsOfEntries(this.pipeline, uri, this.context.task)) {
      const { rule, message } = problem;
      if (!this.rules.includes(rule.id)) continue;
      if (problem.details.isSummary) {
        throw new UserError(`Nothing was dropped, as ${rule.id} is a problem of all of ${pathOf(uri)}: ${message}`);
      }
      this.unmatched.delete(rule.id);
      found.add(index);
    }
    return found;
  }
}

function pipelineFor(context: CommandContext): CheckPipeline {
  const pipeline = new CheckPipeline(context);
  for (const [uri, live] of context.liveResults ?? []) pipeline.liveResults.set(uri, live);
  return pipeline;
}

/** A server that fails or does not answer says nothing of whether a page is there. */
function isEvidence({ rule, details }: Problem): boolean {
  return rule !== hostUnreachable && (rule !== httpError || isGone(details.status));
}

async function problemsOfEntries(pipeline: CheckPipeline, uri: Uri, task: Task): Promise<EntryProblem[]> {
  const result = await pipeline.checkFile(uri, task, true);
  if (!result)
    throw new UserError(
      `The setting ignoreFiles keeps ${pathOf(uri)} from being checked.`,
      'settings',
      'sitemap.ignoreFiles',
    );
  const { entries } = result.document;
  return result.problems
    .flatMap((problem) => [problem, ...(problem.repeats ?? [])])
    .flatMap((problem) => {
      const index = entryIndexAt(entries, problem.start);
      return index < 0 || !isEvidence(problem) ? [] : { problem, index };
    });
}
