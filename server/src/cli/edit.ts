import type { Command } from 'commander';
import { service } from '../core';
import { dryRunOption, writingAction } from './commands';
import { addSettingFlags, parseLocalPath, repeatable } from './flags';

export function addEditCommand(program: Command): void {
  const command = program
    .command('edit')
    .description('move, drop, strip or sort entries in bulk')
    .argument('<file>', 'a sitemap, or an index whose parts are local files', parseLocalPath)
    .option('--from <url>', 'replace this start of every URL…')
    .option('--to <url>', '…with this one')
    .option('--whole-site', 'in a move, also change robots.txt and the baseUrl setting')
    .option('--drop <glob>', 'drop the entries whose path matches, as in "tag/**"; may be repeated', repeatable)
    .option('--drop-problem <rule>', 'drop the entries that have this problem; may be repeated', repeatable)
    .option('--strip <name>', 'remove this element, such as priority or image; may be repeated', repeatable)
    .option('--sort', 'sort each file by URL')
    .addOption(dryRunOption())
    .action(writingAction(service.edit));
  addSettingFlags(command, ['baseUrl', 'root', 'routes', 'hosting']);
}
