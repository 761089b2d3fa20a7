/** One run of the check, over all that the user named. */
import { CheckResult } from '../../check/result';
import type { Coverage } from '../../reports/totals';
import { isRobotsName } from '../../sitemap/recognise';
import { count, list } from '../../text/words';
import { keepUserError, UserError } from '../../workspace/errors';
import type { Task } from '../../workspace/task';
import { dirname, pathOf, type Uri } from '../../workspace/uri';
import type { CommandContext } from '../context';
import { FLAG, readOptions, refuseBadOptions } from '../settings';
import { discover, listedFiles } from './discover';
import type { CheckPipeline } from './pipeline';

/** A file, a folder to search, the address of a sitemap or a site as the user typed it, or standard input. */
export type CheckTarget = Uri | { readonly address: string } | { readonly bytes: Uint8Array };

/** A file, or an address, that could not be checked. It does not stop the others. */
export class CheckFailure {
  constructor(
    readonly target: CheckTarget,
    readonly message: string,
  ) {}
}

interface Run extends CommandContext {
  readonly pipeline: CheckPipeline;
  readonly isOnline: boolean;
  readonly visited: Set<Uri>;
  readonly onCoverage: (coverage: Coverage) => void;
}

/** Checks files, the sitemaps below folders, and those at addresses; with the option `online` or `crawl`, their URLs too. */
export async function* checkAll(
  targets: readonly CheckTarget[],
  pipeline: CheckPipeline,
  task: Task,
  onCoverage: Run['onCoverage'] = () => undefined,
): AsyncGenerator<CheckResult | CheckFailure> {
  const { project } = pipeline;
  await refuseBadOptions(project);
  const { online, crawl } = readOptions<{ online: boolean; crawl: boolean }>(project, { online: FLAG, crawl: FLAG });
  const isOnline = online === true || crawl === true;
  const run: Run = { ...project, task, pipeline, isOnline, visited: new Set(), onCoverage };
  const results = checkEach(targets, run);
  yield* isOnline ? (await import('../online/commands')).withLiveResults(results, pipeline, run, onCoverage) : results;
}

async function* checkEach(targets: readonly CheckTarget[], run: Run): AsyncGenerator<CheckResult | CheckFailure> {
  // A sitemap that `ignoreFiles` leaves out was still found, so it does not lead to "Found no sitemap".
  let hasFound = false;
  for (const target of targets) {
    try {
      const results =
        typeof target === 'string'
          ? checkPath(target, run)
          : 'address' in target
            ? checkAddress(target.address, run)
            : [await run.pipeline.checkBytes(target.bytes)];
      for await (const result of results) {
        hasFound = true;
        if (result) yield result;
      }
    } catch (error) {
      hasFound = true;
      yield new CheckFailure(target, keepUserError(error).message);
    }
  }
  if (hasFound) return;
  const places = targets.filter((target) => typeof target === 'string').map(pathOf);
  throw new UserError(`Found no sitemap in ${list(places, 'or')}. Name a file, or build the site first.`);
}

async function* checkAddress(address: string, run: Run): AsyncGenerator<CheckResult> {
  const { coverageOfFetch, fetchAddress } = await import('../online/commands');
  const files = await fetchAddress(address, run);
  run.onCoverage(coverageOfFetch(files));
  for (const file of files) yield await run.pipeline.checkFetched(file);
}

/** Gives `undefined` for a file that the settings leave out. */
async function* checkPath(target: Uri, run: Run): AsyncGenerator<CheckResult | CheckFailure | undefined> {
  const { workspace, task, pipeline, visited } = run;
  const search = (await workspace.stat(target))?.isFolder ? await discover(target, workspace, task.signal) : undefined;
  for (const uri of search?.unread ?? []) run.inform(`${pathOf(uri)} cannot be read, so it was not searched.`);
  const found = new Set(search?.files);
  const queue = new Set(search ? found : [target]);
  for (const uri of queue) {
    if (visited.has(uri)) continue;
    visited.add(uri);
    const result = await pipeline
      .checkFile(uri, task, !found.has(uri))
      .catch((error: unknown) => new CheckFailure(uri, keepUserError(error).message));
    if (result instanceof CheckResult) {
      if (found.has(uri) && result.document.kind === 'unknown' && result.problems.length === 0) {
        queue.delete(uri);
        continue;
      }
      // Naming an index checks its parts too, as they hold its pages.
      const folder = search ? target : run.isOnline && result.document.kind === 'index' && dirname(uri);
      if (folder) for (const listed of listedFiles(result.file.site, folder)) queue.add(listed);
    }
    yield result;
  }
  if (search?.pageCount && [...queue].every(isRobotsName)) {
    const place = `${pathOf(target)}, which has ${count(search.pageCount, 'page')}`;
    throw new UserError(`Found no sitemap in ${place}. Build the site first, or generate one.`, 'generate');
  }
}
