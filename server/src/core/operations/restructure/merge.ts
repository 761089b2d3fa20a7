import { UserError } from '../../../base/errors';
import type { Task } from '../../../base/task';
import { basename, pathOf, type Uri } from '../../../base/uri';
import { count } from '../../../base/words';
import { requireParts } from '../../site/indexes';
import { SiteCache } from '../../site/site-cache';
import { errorAt, readSitemapBlocks } from '../../sitemap/sitemap-file';
import type { Workspace } from '../../workspace/workspace';
import { TrackedFiles } from '../tracked-files';
import { formatNamedBy, restructuring, type Job, type RestructurePlan } from './job';
import { MergedList } from './merged-list';
import { strayUrlIn, strayUrlError } from './stray-urls';

export const planMerge = restructuring(merge);

/** Puts the entries of an index's parts into one sitemap, in its place or at `out`. The parts are kept. */
export async function merge(job: Job, workspace: Workspace, task: Task): Promise<RestructurePlan> {
  const tracked = new TrackedFiles(workspace);
  await tracked.exists(job.uri);
  const parts = await findParts(job, workspace, task);
  const out = job.out ?? job.uri;
  for (const part of parts) {
    await tracked.exists(part);
    if (await tracked.isSameFile(part, out))
      throw new UserError(`${pathOf(part)} is itself listed in the index, so it cannot take the result.`);
  }
  const isInPlace = await tracked.isSameFile(out, job.uri);
  await tracked.requireWritable(out, job.overwrite === true || isInPlace);

  const merged = new MergedList(
    isInPlace ? 'xml' : formatNamedBy(out, 'xml', 'text'),
    job.settings,
    isInPlace,
    workspace,
  );
  for (const [index, part] of parts.entries()) {
    await merged.add(part, { ...task, report: () => task.report(`Reading ${basename(part)}`, index / parts.length) });
  }
  const pieces = merged.finish();
  if (merged.entryCount === 0) throw new UserError(`The sitemaps that ${pathOf(job.uri)} lists have no entries.`);

  const { entryCount, warnings } = merged;
  const outcome = `${count(entryCount, 'URL')} from ${count(parts.length, 'part')} into ${basename(out)}.`;
  return {
    writes: [{ uri: out, content: () => pieces, entryCount }],
    removals: [],
    seen: tracked.seen,
    summarise: (isDryRun) => ({
      summary: `${isDryRun ? 'Would merge' : 'Merged'} ${outcome}`,
      warnings,
      remedy: merged.isOverLimits ? 'split' : undefined,
      entryCount,
    }),
  };
}

/** The parts of an index, each once and in its order. An index with a URL that merging would lose is refused. */
export async function findParts({ uri, settings }: Job, workspace: Workspace, task: Task): Promise<Uri[]> {
  for await (const blocks of readSitemapBlocks(workspace, uri, task)) {
    for (const parsed of blocks) {
      const { root, entry, node, block } = parsed;
      if (root.kind !== 'index') throw new UserError(`${pathOf(uri)} is not an index, so it has no parts to merge.`);
      if (!entry?.loc?.text && node && block.role === 'child') {
        const fault = `This <${node.element.name}> names no part, and merging would drop it. Correct it, or remove it.`;
        throw await errorAt(uri, node.element.start, fault, workspace);
      }
      const stray = strayUrlIn(parsed);
      if (stray) throw await strayUrlError(uri, stray, workspace);
    }
  }

  return (await requireParts(new SiteCache(workspace), uri, settings)) ?? [];
}
