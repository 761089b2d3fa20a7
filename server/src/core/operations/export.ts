/** Files to hand to someone else: the report of a check, or the rows of an overview. */
import { hasWebScheme } from '../../base/address';
import { UserError } from '../../base/errors';
import { basename, innermostFolder, relativePath, toUri, type Uri } from '../../base/uri';
import { count, list } from '../../base/words';
import { csvReport } from '../reports/csv';
import { htmlReport } from '../reports/html';
import { Totals } from '../reports/totals';
import { collect, type Content } from '../workspace/text-file';
import { CheckFailure, type OnResult } from './check/targets';
import { resolveOption, type CommandContext, type Project } from './context';
import type { CommandPlan } from './plan';
import { FLAG, readOptions, TEXT } from './settings';
import { TrackedFiles } from './tracked-files';

interface ExportOptions {
  readonly out: string;
  readonly overwrite: boolean;
}

/** A report as HTML or CSV, by the name in the option `out`. It fails on a file that cannot be checked, which would look sound. */
export async function planReport(
  check: (onResult: OnResult) => Promise<void>,
  isOnline: boolean,
  context: CommandContext,
): Promise<CommandPlan> {
  const { out, tracked } = await writableOutput(['.html', '.csv'], context);
  const reporter = /\.csv$/i.test(out) ? csvReport() : htmlReport(context.workspace.now());
  const totals = new Totals(isOnline);
  const pieces: string[][] = [];
  await check(async (result) => {
    if (result instanceof CheckFailure) throw new UserError(result.message);
    totals.add(result);
    pieces.push(await collect(reporter.add(result, nameFor(result.document.uri, context))));
  });
  if (totals.files === 0)
    throw new UserError('There is nothing to report, as the settings leave every file unchecked.');
  pieces.push(await collect(reporter.finish(totals)));
  const { error, warning } = totals.problems;
  const found = `${count(error, 'error')} and ${count(warning, 'warning')} in ${count(totals.files, 'file')}`;
  return planOf(out, pieces.flat(), tracked, `, with ${found}`);
}

export async function planTable(csv: Content, context: CommandContext): Promise<CommandPlan> {
  const { out, tracked } = await writableOutput(['.csv'], context);
  return planOf(out, await collect(csv), tracked);
}

async function writableOutput(
  endings: readonly string[],
  context: CommandContext,
): Promise<{ out: Uri; tracked: TrackedFiles }> {
  const { out: name = '', overwrite } = readOptions<ExportOptions>(context, { out: TEXT, overwrite: FLAG });
  if (!endings.some((ending) => name.toLowerCase().endsWith(ending))) {
    throw new UserError(`Name a file that ends in ${list(endings, 'or')}.`);
  }
  const folder = context.workingFolder ?? context.folders[0] ?? toUri('file:///');
  const out = resolveOption(name, folder, context) ?? folder;
  const tracked = new TrackedFiles(context.workspace);
  await tracked.requireWritable(out, overwrite);
  return { out, tracked };
}

/** The reader has no use for the path of the user's project. */
function nameFor(uri: Uri, { folders }: Project): string {
  if (hasWebScheme(uri)) return uri;
  const folder = innermostFolder(folders, uri);
  return folder ? relativePath(folder, uri) : basename(uri);
}

function planOf(uri: Uri, pieces: readonly string[], { seen }: TrackedFiles, details = ''): CommandPlan {
  return {
    writes: [{ uri, content: () => pieces, entryCount: undefined }],
    removals: [],
    seen,
    summarise: (isDryRun) => ({
      summary: `${isDryRun ? 'Would write' : 'Wrote'} ${basename(uri)}${details}.`,
      warnings: [],
    }),
  };
}
