/** The whole of the `check` command: each file is checked, fixed if asked, and reported before the next is read. */
import { keepUserError } from '../../../base/errors';
import type { Uri } from '../../../base/uri';
import type { CheckFormat } from '../../../protocol/formats';
import type { CheckResult } from '../../check/result';
import { csvReport } from '../../reports/csv';
import { githubReport } from '../../reports/github';
import { htmlReport } from '../../reports/html';
import { jsonReport } from '../../reports/json';
import type { Display, Pieces, Reporter } from '../../reports/reporter';
import { sarifReport } from '../../reports/sarif';
import { textReport } from '../../reports/text';
import { Totals } from '../../reports/totals';
import { withFile } from '../../workspace/memory';
import type { CommandContext } from '../context';
import type { Plan } from '../plan';
import { canFix } from './fix';
import { CheckPipeline } from './pipeline';
import { checkAll, CheckFailure, type CheckTarget, type OnResult } from './targets';

const REPORTERS: Readonly<Record<CheckFormat, (display: Display, now: number) => Reporter>> = {
  text: textReport,
  json: jsonReport,
  github: githubReport,
  sarif: sarifReport,
  csv: csvReport,
  html: (_, now) => htmlReport(now),
};

/** Piped text that is checked as if it were this file, with the file's settings and site. */
interface PipedFile {
  readonly file: Uri;
  readonly bytes: Uint8Array;
}

export type CheckInput = CheckTarget | PipedFile;

export interface CheckOutput {
  /** Without a format, no report is printed. */
  readonly format: CheckFormat | undefined;
  readonly display: Display;
  readonly print: (pieces: Pieces) => Promise<void>;
  /** Carries out the fixes of one file. Without it, nothing is fixed. */
  readonly applyFix?: ((plan: Plan) => Promise<void>) | undefined;
}

export async function runCheck(
  inputs: readonly CheckInput[],
  given: CommandContext,
  { format, display, print, applyFix }: CheckOutput,
): Promise<Totals> {
  const targets = inputs.map((input) => (isPipedFile(input) ? input.file : input));
  const piped = inputs.find(isPipedFile);
  const context = piped ? { ...given, workspace: withFile(given.workspace, piped.file, piped.bytes) } : given;
  const { options, inform, task } = context;
  const pipeline = new CheckPipeline(context);
  const reporter = format && REPORTERS[format](display, context.workspace.now());
  const fixOptions = { unsafeFixes: options.unsafeFixes === true };
  const totals = new Totals(options.online === true || options.crawl === true);
  const { failures, coverages } = totals;

  const fail = ({ message }: { readonly message: string }): void => {
    if (!failures.has(message)) inform(`error: ${message}`);
    failures.add(message);
  };
  const afterFixing = async (result: CheckResult): Promise<CheckResult> => {
    if (!applyFix || !canFix(result, fixOptions)) return result;
    try {
      const plan = pipeline.planFix(result, fixOptions);
      if (plan.writes.length > 0) await applyFix(plan);
      totals.fixed += plan.summarise(false).fixed;
      return await pipeline.resultAfter(plan);
    } catch (error) {
      fail(keepUserError(error));
      return result;
    }
  };

  const report: OnResult = async (found) => {
    if (found instanceof CheckFailure) return fail(found);
    const result = await afterFixing(found);
    totals.add(result);
    if (reporter) await print(reporter.add(result, display.nameOf(result.document.uri)));
  };

  await checkAll(targets, pipeline, task, report, (each) => coverages.push(each));
  for (const { summary, warnings, isBlocked } of coverages) {
    if (summary) inform(summary);
    for (const warning of warnings) inform(`warning: ${warning}`);
    if (isBlocked) inform(`note: ${context.nameOption('ignoreRobots')} requests such URLs too.`);
  }
  // If a sitemap could not be checked, a report on a sound robots.txt alone would mislead a person.
  const hasReport =
    failures.size === 0 || (format === 'text' ? totals.entries + totals.byRule.length : totals.files) > 0;
  if (reporter && hasReport) await print(reporter.finish(totals));
  return totals;
}

function isPipedFile(input: CheckInput): input is PipedFile {
  return typeof input === 'object' && 'file' in input;
}
