import { commands, window, type Uri } from 'vscode';
import { count, list } from '../../../server/src/core/text/words';
import type { CheckOnlineResult } from '../../../server/src/lsp/online/protocol';
import { registerCommand, targetFileOf } from '../commands';
import { plain } from '../messages';
import type { Module } from '../module';
import type { Server } from '../server';

const CRAWL = 'Check and Crawl';

export const registerCheckOnline: Module = (server) => [
  registerCommand('sitemap.checkOnline', (uri, options) => checkOnline(server, targetFileOf(uri), options)),
];

async function checkOnline(
  server: Server,
  uri: Uri,
  options: object | undefined,
): Promise<CheckOnlineResult | undefined> {
  const chosen = options ?? (await askHowToCheck(server, uri));
  if (!chosen) return undefined;
  const result = await server.run<CheckOnlineResult>('checkOnline', uri, chosen, 'Checking online');
  if (!options) await announceOnlineCheck(result);
  return result;
}

async function askHowToCheck(server: Server, uri: Uri): Promise<object | undefined> {
  const { summary } = await server.run<CheckOnlineResult>('checkOnline', uri, { dryRun: true });
  const detail =
    'They are requested a few at a time, and you can cancel at any point.\n\n' +
    'A crawl also follows the site’s links, to find pages that are not listed and pages that nothing links to.';
  const choice = await window.showInformationMessage(`Request ${summary}?`, { modal: true, detail }, 'Check', CRAWL);
  return choice && { crawl: choice === CRAWL };
}

async function announceOnlineCheck({
  coverage,
  faultyUrls,
  unreachableHosts,
  unlistedPages = 0,
}: CheckOnlineResult): Promise<void> {
  const { summary = '', warnings = [] } = coverage ?? {};
  const found = [
    ...(faultyUrls > 0 ? [count(faultyUrls, 'URL has a problem', 'URLs have problems')] : []),
    ...(unlistedPages > 0 ? [`${count(unlistedPages, 'page is', 'pages are')} not listed`] : []),
    ...(unreachableHosts > 0 ? [`${count(unreachableHosts, 'host')} cannot be reached`] : []),
  ];
  const verdict = found.length > 0 ? [`${list(found, 'and')}.`] : warnings.length > 0 ? [] : ['No problems.'];
  const message = plain([...verdict, summary, ...warnings].join(' '));
  void (warnings.length > 0 ? window.showWarningMessage(message) : window.showInformationMessage(message));
  if (found.length > 0) await commands.executeCommand('workbench.action.problems.focus');
}
