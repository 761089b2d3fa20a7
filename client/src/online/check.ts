import { window, type Uri } from 'vscode';
import { count, list } from '../../../server/src/base/words';
import type { CheckOnlineResult } from '../../../server/src/protocol/messages';
import { registerCommand, runAsCommand, targetFileOf } from '../commands';
import { answerTo, SHOW_PROBLEMS } from '../prompts';
import type { Module, Server } from '../server';
import { announce, type Offer } from '../writing/announce';

const CRAWL = 'Check and Crawl';

export const registerCheckOnline: Module = (server) => [
  registerCommand('sitemap.checkOnline', async (uri, options) => {
    const file = targetFileOf(uri);
    return options ? check(server, file, options) : checkAndAnnounce(server, file, await askHowToCheck(server, file));
  }),
];

function check(server: Server, file: Uri, options: object): Promise<CheckOnlineResult> {
  return server.run<CheckOnlineResult>('checkOnline', file, options, 'Checking online');
}

async function askHowToCheck(server: Server, uri: Uri): Promise<object> {
  const { summary } = await check(server, uri, { dryRun: true });
  const detail =
    'They are requested a few at a time, and you can cancel at any point.\n\n' +
    'A crawl also follows the site’s links, to find pages that are not listed and pages that nothing links to.';
  const choice = window.showInformationMessage(`Request ${summary}?`, { modal: true, detail }, 'Check', CRAWL);
  return { crawl: (await answerTo(choice)) === CRAWL };
}

async function checkAndAnnounce(server: Server, file: Uri, options: object): Promise<CheckOnlineResult> {
  const result = await check(server, file, options);
  const { coverage, faultyUrls, unreachableHosts, unlistedPages = 0 } = result;
  const { summary = '', warnings = [] } = coverage ?? {};
  const found = [
    ...(faultyUrls > 0 ? [count(faultyUrls, 'URL has a problem', 'URLs have problems')] : []),
    ...(unlistedPages > 0 ? [`${count(unlistedPages, 'page is', 'pages are')} not listed`] : []),
    ...(unreachableHosts > 0 ? [`${count(unreachableHosts, 'host')} cannot be reached`] : []),
  ];
  const verdict = found.length > 0 ? [`${list(found, 'and')}.`] : warnings.length > 0 ? [] : ['No problems.'];
  const offers: Offer[] = found.length > 0 ? [SHOW_PROBLEMS] : [];
  if (coverage?.isBlocked) {
    const again = (): Promise<unknown> => checkAndAnnounce(server, file, { ...options, ignoreRobots: true });
    offers.push({ title: 'Check Anyway', take: () => void runAsCommand(again) });
  }
  void announce({ summary: [...verdict, summary].join(' '), warnings }, offers);
  if (found.length > 0) await SHOW_PROBLEMS.take();
  return result;
}
