import { Option, type Command } from 'commander';
import { pathOf } from '../base/uri';
import { service, type GenerateOptions } from '../core';
import { GENERATE_FORMATS } from '../protocol/formats';
import { carryOut, contextOf, dryRunOption, tell } from './commands';
import { addRequestFlags, addSettingFlags, parseOutput } from './flags';
import { EXIT, note } from './terminal';

/** A dry run lists them all. */
const MAX_UNLISTED = 20;
const MAX_FOR_ONE_REASON = 5;

export function addGenerateCommand(program: Command): void {
  const command = program
    .command('generate')
    .description(
      'write a sitemap from folders of HTML pages, running sites and tables, or update the one that is there',
    )
    .argument(
      '[sources...]',
      'folders, addresses to crawl, tables, or - for a piped table (default: the sources or root setting, or this folder)',
    )
    .option(
      '--out <file>',
      'where to write (default: the existing sitemap, or sitemap.xml in the first folder)',
      parseOutput,
    )
    .addOption(new Option('--format <format>', 'html is a page for visitors (default: xml)').choices(GENERATE_FORMATS))
    .option('--previous <folder|url>', 'with --lastmod content, the last deploy (default: the files that are in place)')
    .option('--gzip', 'compress the sitemap, or its parts')
    .option('--overwrite', 'build afresh instead of updating')
    .option('--prune', 'also drop the entries that are in doubt, such as URLs with no file')
    .addOption(dryRunOption())
    .option('--check', 'exit with 1 if the sitemap is stale, and write nothing')
    .action(generate);
  addSettingFlags(command, [
    'baseUrl',
    'root',
    'exclude',
    'routes',
    'hosting',
    'urlStyle',
    'lastmod',
    'urlColumn',
    'dateColumn',
    'dateOrder',
    'images',
    'maxUrls',
    'maxBytes',
  ]);
  addRequestFlags(command, ['maxPages']);
}

async function generate(sources: readonly string[], flags: GenerateOptions): Promise<void> {
  const context = contextOf({ ...flags, sources: sources.length > 0 ? sources : undefined });
  const plan = await service.generate(undefined, context);
  await carryOut(plan, context);

  const { report } = plan.summarise(false);
  const [maxUnlisted, maxForOneReason] = flags.dryRun ? [Infinity, Infinity] : [MAX_UNLISTED, MAX_FOR_ONE_REASON];
  const unlisted = flags.check
    ? report.added.slice(0, maxUnlisted).map(({ subject, reason }) => `  ${subject} ${reason}`)
    : [];
  tell(plan, flags, [...unlisted, ...plan.explain(maxForOneReason)]);
  if (report.doubtful.length > 0) note('note: --prune drops the entries that are in doubt.');
  if (report.isCutShort || (flags.check && report.isStale)) process.exitCode = EXIT.problems;
  if (flags.check) return;
  for (const remark of report.notes) note(`note: ${remark}`);
  const { robots } = report;
  if (robots?.exists) note(`note: ${pathOf(robots.uri)} does not name this sitemap. Add "Sitemap: ${robots.address}".`);
}
