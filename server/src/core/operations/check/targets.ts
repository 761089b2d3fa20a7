/** One run of the check, over all that the user named. */
import { keepUserError, UserError } from '../../../base/errors';
import type { Task } from '../../../base/task';
import { dirname, pathOf, type Uri } from '../../../base/uri';
import { count, list } from '../../../base/words';
import { isRobotsName } from '../../../protocol/file-kinds';
import { CheckResult } from '../../check/result';
import type { Coverage } from '../../reports/totals';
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

/**
 * A callback, as a generator would keep each file in memory until the next had been checked.
 * A `UserError` that it throws comes back to it as the failure of that target. To end the run, it throws again.
 */
export type OnResult = (result: CheckResult | CheckFailure) => Promise<void> | void;

interface Run extends CommandContext {
  readonly pipeline: CheckPipeline;
  readonly isOnline: boolean;
  readonly visited: Set<Uri>;
  readonly onResult: OnResult;
  readonly onCoverage: (coverage: Coverage) => void;
}

/** Checks files, the sitemaps below folders, and those at addresses; with the option `online` or `crawl`, their URLs too. */
export async function checkAll(
  targets: readonly CheckTarget[],
  pipeline: CheckPipeline,
  task: Task,
  onResult: OnResult,
  onCoverage: Run['onCoverage'] = () => undefined,
): Promise<void> {
  const { project } = pipeline;
  await refuseBadOptions(project);
  const { online, crawl } = readOptions<{ online: boolean; crawl: boolean }>(project, { online: FLAG, crawl: FLAG });
  const isOnline = online === true || crawl === true;
  const run: Run = { ...project, task, pipeline, isOnline, visited: new Set(), onResult, onCoverage };
  if (!isOnline) return checkEach(targets, run);
  const offline: (CheckResult | CheckFailure)[] = [];
  await checkEach(targets, { ...run, onResult: (result) => void offline.push(result) });
  const { withLiveResults } = await import('../online/commands');
  for await (const result of withLiveResults(offline, pipeline, run, onCoverage)) await onResult(result);
}

async function checkEach(targets: readonly CheckTarget[], run: Run): Promise<void> {
  let hasFound = false;
  for (const target of targets) if (await checkTarget(target, run)) hasFound = true;
  if (hasFound) return;
  const places = targets.filter((target) => typeof target === 'string').map(pathOf);
  throw new UserError(`Found no sitemap in ${list(places, 'or')}. Name a file, or build the site first.`);
}

/** Tells whether there was anything to check, even if that failed or `ignoreFiles` left it out. */
async function checkTarget(target: CheckTarget, run: Run): Promise<boolean> {
  try {
    if (typeof target === 'string') return await checkPath(target, run);
    if ('address' in target) await checkAddress(target.address, run);
    else await run.onResult(await run.pipeline.checkBytes(target.bytes));
  } catch (error) {
    await run.onResult(new CheckFailure(target, keepUserError(error).message));
  }
  return true;
}

async function checkAddress(address: string, run: Run): Promise<void> {
  const { coverageOfFetch, fetchAddress } = await import('../online/commands');
  const files = await fetchAddress(address, run);
  run.onCoverage(coverageOfFetch(files));
  for (const file of files) await run.onResult(await run.pipeline.checkFetched(file));
}

async function checkPath(target: Uri, run: Run): Promise<boolean> {
  const { workspace, task, pipeline, visited } = run;
  const search = (await workspace.stat(target))?.isFolder ? await discover(target, workspace, task.signal) : undefined;
  for (const uri of search?.unread ?? []) run.inform(`${pathOf(uri)} cannot be read, so it was not searched.`);
  const found = new Set(search?.files);
  const queue = new Set(search ? found : [target]);

  /** Tells whether the file is a sitemap. */
  const checkFile = async (uri: Uri): Promise<boolean> => {
    const result = await pipeline
      .checkFile(uri, task, !found.has(uri))
      .catch((error: unknown) => new CheckFailure(uri, keepUserError(error).message));
    if (result instanceof CheckResult) {
      if (found.has(uri) && result.document.kind === 'unknown' && result.problems.length === 0) return false;
      // The pages of an index are in its parts.
      const folder = search ? target : run.isOnline && result.document.kind === 'index' && dirname(uri);
      if (folder) for (const listed of listedFiles(result.file.site, folder)) queue.add(listed);
    }
    if (result) await run.onResult(result);
    return true;
  };

  let hasFound = false;
  for (const uri of queue) {
    if (visited.has(uri)) continue;
    visited.add(uri);
    if (await checkFile(uri)) hasFound = true;
    else queue.delete(uri);
  }
  if (search?.pageCount && [...queue].every(isRobotsName)) {
    const place = `${pathOf(target)}, which has ${count(search.pageCount, 'page')}`;
    throw new UserError(`Found no sitemap in ${place}. Build the site first, or generate one.`, 'generate');
  }
  return hasFound;
}
