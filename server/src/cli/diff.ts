import { InvalidArgumentError, Option, type Command } from 'commander';
import { count, formatNumber, printable } from '../base/words';
import { service, type ResultOf } from '../core';
import { DIFF_FORMATS, REDIRECT_FORMATS, type DiffFormat, type RedirectFormat } from '../protocol/formats';
import { contextOf, workingFolder } from './commands';
import { addRequestFlags, addSettingFlags } from './flags';
import { EXIT, note, printPieces } from './terminal';

type Diff = ResultOf<'diff'>;

/** A share is of the old side's URLs. */
type RemovalLimit = { readonly urls: number } | { readonly percent: number };

interface DiffFlags {
  readonly format: DiffFormat | RedirectFormat;
  readonly maxRemoved?: RemovalLimit;
  readonly online?: boolean;
}

/** How many of the lost URLs that get no redirect are named. */
const MAX_NAMED = 1000;

export function addDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('list the URLs that were removed, added and redated, and what became of the removed ones')
    .argument('<old>', 'a sitemap, an index, a table, an address, or REF:PATH in git')
    .argument('<new>', 'the same')
    .addOption(
      new Option('--format <format>', 'how to print the changes, or the host to print redirects for')
        .choices([...DIFF_FORMATS, ...REDIRECT_FORMATS])
        .default('text'),
    )
    .option(
      '--max-removed <count>',
      'exit with 1 if more URLs than this, or than "2%", are removed and not moved',
      parseLimit,
    )
    .option('--ignore-origin', 'compare paths alone, as for a staging build or a new domain')
    .option('--online', 'ask the site what became of each removed URL, in place of the build')
    .action(diff);
  addSettingFlags(command, ['baseUrl', 'root', 'routes', 'hosting', 'urlColumn', 'dateColumn', 'dateOrder']);
  addRequestFlags(command);
}

function parseLimit(text: string): RemovalLimit {
  if (/^\d+$/.test(text)) return { urls: Number(text) };
  const percent = /^\d+(\.\d+)?%$/.test(text) ? parseFloat(text) : Infinity;
  if (percent > 100) throw new InvalidArgumentError('Give a whole number from 0, or a share such as 2%.');
  return { percent };
}

async function diff(old: string, current: string, flags: DiffFlags): Promise<void> {
  const result = await service.diff([old, current], workingFolder, contextOf(flags));
  if (isRedirectFormat(flags.format)) await printRedirects(result, flags.format);
  else await printPieces(await service.reportDiff(result, flags.format));

  for (const each of result.notes) note(`note: ${each}`);
  if (result.hasOtherOrigin)
    note('note: Some removed URLs have another scheme or host. --ignore-origin compares paths alone.');
  const unknown = result.unknownCount;
  if (unknown > 0 && !flags.online) {
    note(`note: No build tells what became of ${count(unknown, 'removed URL')}. --online asks the site.`);
  }
  const excess = flags.maxRemoved && lossBeyond(flags.maxRemoved, result);
  if (excess)
    note(`${count(excess.lost, 'URL is', 'URLs are')} lost, and --max-removed allows ${formatNumber(excess.allowed)}.`);
  process.exitCode = excess ? EXIT.problems : EXIT.done;
}

/** `undefined` if no more URLs are lost than the limit allows. */
function lossBeyond(limit: RemovalLimit, diff: Diff): { lost: number; allowed: number } | undefined {
  const lost = diff.changes.lost.length;
  // Rounded first, as 1.1% of 1,000 is a hair off 11 in floating point.
  const allowed =
    'urls' in limit ? limit.urls : Math.floor(Number(((limit.percent * diff.comparison.counts.old) / 100).toFixed(6)));
  return lost > allowed ? { lost, allowed } : undefined;
}

function isRedirectFormat(format: string): format is RedirectFormat {
  return REDIRECT_FORMATS.some((each) => each === format);
}

async function printRedirects(changes: Diff, format: RedirectFormat): Promise<void> {
  const { text, leftOut } = await service.redirects(changes, format);
  await printPieces([text]);
  if (leftOut.length > 0) note(`No redirect for ${count(leftOut.length, 'lost URL')}:`);
  for (const { subject, reason } of leftOut.slice(0, MAX_NAMED)) note(`  ${printable(subject)} ${reason}.`);
  if (leftOut.length > MAX_NAMED)
    note(`  and ${formatNumber(leftOut.length - MAX_NAMED)} more, which --format csv lists.`);
}
