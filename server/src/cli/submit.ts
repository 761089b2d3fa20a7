import type { Command } from 'commander';
import { UserError } from '../base/errors';
import { service } from '../core';
import { carryOut, contextOf, uriOf, type WritingFlags } from './commands';
import { addSettingFlags, parseLocalPath } from './flags';
import { clearProgress, displayPath, print, say } from './terminal';

interface SubmitFlags extends WritingFlags {
  readonly yes?: boolean;
}

const URLS_SHOWN = 10;

export function addSubmitCommand(program: Command): void {
  const command = program
    .command('submit')
    .description('send a sitemap’s URLs to IndexNow, for Bing, Yandex, Naver and Seznam')
    .argument('<file>', 'a sitemap, or an index with its parts on disk', parseLocalPath)
    .option('--previous <old>', 'send only the URLs that were added, redated or removed since this sitemap, as in diff')
    .option('--since <date>', 'send only the URLs whose lastmod is on or after this date, such as 2025-06-15')
    .option('--key <key>', 'the IndexNow key; otherwise that of the site’s key file, or a new one')
    .option('--endpoint <url>', 'where to send them, in place of api.indexnow.org')
    .option('--dry-run', 'list what would be sent, and neither write nor request anything')
    .option('--yes', 'send without asking')
    .addHelpText('after', '\nGoogle does not use IndexNow: name the sitemap in robots.txt or in Search Console.')
    .action(submit);
  addSettingFlags(command, ['baseUrl', 'root']);
}

async function submit(file: string, flags: SubmitFlags): Promise<void> {
  const context = contextOf(flags);
  const plan = await service.submit(uriOf(file), context);
  const { urls, leftOut, description } = plan;
  if (leftOut) say(leftOut);
  if (urls.length === 0) {
    say('There is nothing to send.');
    return;
  }

  if (!flags.dryRun) await carryOut(plan, context);
  for (const { uri } of plan.writes)
    say(`${flags.dryRun ? 'Would create' : 'Created'} the key file ${displayPath(uri)}.`);
  if (flags.dryRun) {
    say(`Would send ${description}:`);
    print(`${urls.join('\n')}\n`);
    return;
  }

  await plan.confirmKey();
  say(`Ready to send ${description}:`);
  for (const url of urls.slice(0, URLS_SHOWN)) say(`  ${url}`);
  if (urls.length > URLS_SHOWN) say('  … (--dry-run lists them all)');
  if (!flags.yes) await requireConsent(context.task.signal);
  for await (const line of plan.send()) say(line);
}

async function requireConsent(signal: AbortSignal): Promise<void> {
  if (!process.stdin.isTTY) throw new UserError('Nothing was sent, as there is no terminal to ask on. Add --yes.');
  const { createInterface } = await import('node:readline');
  clearProgress();
  process.stderr.write('Send them? [y/N] ');
  const lines = createInterface({ input: process.stdin, signal });
  const reply = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (reply.done || !/^\s*y(es)?\s*$/i.test(reply.value)) throw new UserError('Nothing was sent.');
}
