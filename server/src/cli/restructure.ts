import { Option, type Command } from 'commander';
import { hasWebScheme } from '../base/address';
import { service } from '../core';
import { dryRunOption, workingFolder, writingAction } from './commands';
import { addRequestFlags, addSettingFlags, parseLocalPath, parseOutput } from './flags';

export function addRestructureCommands(program: Command): void {
  const split = program
    .command('split')
    .description('split a sitemap into an index and parts')
    .argument('<file>', 'an XML or text sitemap, plain or .gz', parseLocalPath)
    .option('--out <index>', 'write the index here, with the parts beside it, and keep the file', parseOutput)
    .addOption(new Option('--by <unit>', 'make a part for each top folder of the site').choices(['section']))
    .option('--gzip', 'compress the parts')
    .option('--overwrite', 'replace an existing index, and reuse the names of parts')
    .addOption(dryRunOption())
    .action(writingAction(service.split));
  addSettingFlags(split, ['maxUrls', 'maxBytes', 'baseUrl', 'root']);

  const merge = program
    .command('merge')
    .description('merge the parts of an index into one sitemap')
    .argument('<index>', 'an index whose parts are local files', parseLocalPath)
    .option('--out <file>', 'write the sitemap here, and keep the index', parseOutput)
    .option('--overwrite', 'replace the file that --out names')
    .addOption(dryRunOption())
    .action(writingAction(service.merge));
  addSettingFlags(merge, ['maxUrls', 'maxBytes', 'baseUrl', 'root']);

  const convert = program
    .command('convert')
    .description('convert between XML, text, CSV, JSON and gzip, or to UTF-8')
    .argument('<file>', 'a sitemap, an index, a feed, a table, or the address of a sitemap or a site')
    .requiredOption(
      '--out <file>',
      'the result, whose name ends in .xml, .txt, .csv or .json, with .gz to pack it',
      parseOutput,
    )
    .option('--overwrite', 'replace the file that --out names')
    .addOption(dryRunOption())
    .action((source: string, flags: object) => {
      const fetching: typeof service.convert = (_, context) => service.convertAddress(source, workingFolder, context);
      return writingAction(hasWebScheme(source) ? fetching : service.convert)(source, flags);
    });
  addRequestFlags(convert);
  addSettingFlags(convert, ['maxUrls', 'maxBytes', 'baseUrl', 'root', 'urlColumn', 'dateColumn', 'dateOrder']);
}
