import { InvalidArgumentError, Option, type Command } from 'commander';
import type { CheckResult } from '../core/check/result';
import { Totals } from '../core/reports/totals';
import { canFix, checkAll, CheckFailure, CheckPipeline } from '../core/service';
import { count } from '../core/text/words';
import { keepUserError } from '../core/workspace/errors';
import { withFile } from '../core/workspace/memory';
import { nodeWorkspace } from '../hosts/node';
import { carryOut, contextFor, uriOf, type WritingFlags } from './commands';
import { addRequestFlags, addSettingFlags } from './flags';
import { FORMATS, printPieces, type FormatName } from './reports';
import { readInput, refuseBadInput, targetsOf } from './targets';
import { displayPath, EXIT, note, say } from './terminal';

interface CheckFlags extends WritingFlags {
  readonly format: FormatName;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly rule?: Record<string, string>;
  readonly maxWarnings?: number;
  readonly online?: boolean;
  readonly stdinFilename?: string;
  readonly crawl?: boolean;
}

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('report the problems of sitemaps and robots.txt files')
    .argument(
      '[paths...]',
      'files, patterns, folders to search, - for standard input, or the URL of a sitemap or a site',
      ['.'],
    )
    .addOption(
      new Option('--format <format>', 'how to print the problems').choices(Object.keys(FORMATS)).default('text'),
    )
    .option('--fix', 'apply the safe fixes')
    .addOption(
      new Option('--unsafe-fixes', 'also apply the fixes that guess; none removes an entry').implies({ fix: true }),
    )
    .addOption(
      new Option('--dry-run', 'print the diff of the fixes in place of the report, and write nothing')
        .implies({ fix: true })
        .conflicts('format'),
    )
    .option('--rule <id=level>', 'set a rule to error, warning, info, hint or off; may be repeated', parseRule)
    .option('--max-warnings <count>', 'exit with 1 over this many warnings', parseCount)
    .option('--stdin-filename <path>', 'check standard input as if it were this file')
    .option('--online', 'also request each URL')
    .option('--crawl', 'as --online, and follow the site’s links to find unlisted and orphan pages')
    .action(check);
  addSettingFlags(command, [
    'baseUrl',
    'root',
    'exclude',
    'routes',
    'hosting',
    'urlStyle',
    'lastmod',
    'maxUrls',
    'maxBytes',
    'ignoreFiles',
  ]);
  addRequestFlags(command, ['maxPages']);
}

function parseRule(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [id, level] = value.split('=');
  if (!id || !level) throw new InvalidArgumentError('Write it as in url-fragment=off.');
  return { ...earlier, [id]: level };
}

function parseCount(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number from 0.');
  return Number(value);
}

async function check(paths: readonly string[], flags: CheckFlags): Promise<void> {
  const { fix, dryRun, stdinFilename, maxWarnings = Infinity } = flags;
  refuseBadInput(paths, stdinFilename, fix);
  const targets = await targetsOf(paths, stdinFilename);
  const workspace = stdinFilename ? withFile(nodeWorkspace, uriOf(stdinFilename), await readInput()) : nodeWorkspace;
  const context = { ...contextFor({ ...flags, rules: flags.rule }), workspace };
  const pipeline = new CheckPipeline(context);
  const report = FORMATS[flags.format]();
  const totals = new Totals(flags.online ?? flags.crawl);
  const { failures, coverages } = totals;
  const fail = ({ message }: { readonly message: string }): void => {
    if (!failures.has(message)) note(`error: ${message}`);
    failures.add(message);
  };

  const fixed = async (result: CheckResult): Promise<CheckResult> => {
    try {
      const plan = pipeline.planFix(result, flags);
      await carryOut(plan, context);
      totals.fixed += plan.summarise(false).fixed;
      return await pipeline.resultAfter(plan);
    } catch (error) {
      fail(keepUserError(error));
      return result;
    }
  };

  for await (const found of checkAll(targets, pipeline, context.task, (each) => coverages.push(each))) {
    if (found instanceof CheckFailure) {
      fail(found);
      continue;
    }
    const result = fix && canFix(found, flags) ? await fixed(found) : found;
    totals.add(result);
    if (!dryRun) await printPieces(report.add(result, displayPath(result.document.uri)));
  }
  for (const { summary, warnings } of coverages) {
    if (summary) note(summary);
    for (const warning of warnings) note(`warning: ${warning}`);
  }
  if (dryRun) note(`Would fix ${count(totals.fixed, 'problem')}, and leave ${count(totals.problems.error, 'error')}.`);
  else if (totals.files > 0 || failures.size === 0) await printPieces(report.finish(totals));

  if (flags.format === 'text' && !dryRun) totals.extent.sentences.forEach(say);

  const hasTooManyWarnings = totals.problems.warning > maxWarnings;
  if (hasTooManyWarnings) note(`There are more warnings than the ${maxWarnings} that --max-warnings allows.`);
  process.exitCode = Math.max(EXIT[totals.outcome], hasTooManyWarnings ? EXIT.problems : EXIT.done);
}
