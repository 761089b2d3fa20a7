import { styleText } from 'node:util';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { count } from '../base/words';
import { service } from '../core';
import { CHECK_FORMATS, type CheckFormat } from '../protocol/formats';
import { carryOut, contextOf, type WritingFlags } from './commands';
import { addRequestFlags, addSettingFlags } from './flags';
import { hasColours } from './standard-streams';
import { inputsOf, refuseBadInput } from './targets';
import { displayPath, EXIT, note, printPieces, say } from './terminal';

interface CheckFlags extends WritingFlags {
  readonly format: CheckFormat;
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
    .addOption(new Option('--format <format>', 'how to print the problems').choices(CHECK_FORMATS).default('text'))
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
  const { format, fix, dryRun, stdinFilename, maxWarnings = Infinity } = flags;
  refuseBadInput(paths, stdinFilename, fix);
  const inputs = await inputsOf(paths, stdinFilename);
  const context = contextOf({ ...flags, rules: flags.rule });
  const totals = await service.check(inputs, context, {
    format: dryRun ? undefined : format,
    display: { nameOf: displayPath, paint: (style, text) => (hasColours() ? styleText(style, text) : text) },
    print: printPieces,
    applyFix: fix ? (plan) => carryOut(plan, context) : undefined,
  });
  if (dryRun) note(`Would fix ${count(totals.fixed, 'problem')}, and leave ${count(totals.problems.error, 'error')}.`);
  else if (format === 'text') totals.extent.sentences.forEach(say);

  const hasTooManyWarnings = totals.problems.warning > maxWarnings;
  if (hasTooManyWarnings) note(`There are more warnings than the ${maxWarnings} that --max-warnings allows.`);
  process.exitCode = Math.max(EXIT[totals.outcome], hasTooManyWarnings ? EXIT.problems : EXIT.done);
}
