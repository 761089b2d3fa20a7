import { env, Uri, window, workspace, type QuickPickItem } from 'vscode';
import { UserError } from '../../../server/src/base/errors';
import { isW3cDate } from '../../../server/src/base/w3c-date';
import { formatNumber } from '../../../server/src/base/words';
import type { CommandResult, SiteLocation, SubmitResult } from '../../../server/src/protocol/messages';
import { registerCommand, targetFileOf } from '../commands';
import { plain } from '../messages';
import { answerTo } from '../prompts';
import type { Module, Server } from '../server';
import { announce } from '../writing/announce';
import { addRobotsLine } from '../writing/robots';

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

interface SubmitOptions {
  readonly since?: string;
  /** Only the changes that the sitemap's overview shows. */
  readonly compared?: boolean;
  readonly endpoint?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

interface Way extends QuickPickItem {
  take(): Promise<CommandResult | undefined>;
}

const TITLE = 'Submit to Search Engines';
const URLS_SHOWN = 8;

export const registerSubmit: Module = (server) => [
  registerCommand<SubmitOptions>('sitemap.submit', (uri, options) => submit(server, targetFileOf(uri), options)),
];

async function submit(server: Server, uri: Uri, options?: SubmitOptions): Promise<CommandResult | undefined> {
  if (options) {
    if (!options.yes && !options.dryRun) throw new UserError('Nothing was sent. Add the option "yes" or "dryRun".');
    return runIndexNow(server, uri, options);
  }
  const { sitemapUrl, searchConsoleUrl } = await server.run<SiteLocation>('locateSite', uri, {}, TITLE);
  const ways: Way[] = [
    {
      label: '$(robot) Name it in robots.txt',
      description: 'every crawler',
      detail: plain(`Sitemap: ${sitemapUrl}`),
      take: () => nameInRobots(server, uri),
    },
    {
      label: '$(link-external) Open Search Console',
      description: 'Google',
      detail: 'Opens the site’s Sitemaps page in your browser, and copies the sitemap’s address.',
      take: () => openSearchConsole(searchConsoleUrl, sitemapUrl),
    },
    {
      label: '$(send) Send URLs by IndexNow…',
      description: 'Bing, Yandex, Naver and Seznam',
      detail: 'Creates a key file if the site has none, and asks before it sends.',
      take: async () => sendByIndexNow(server, uri, await askWhichUrls()),
    },
  ];
  const placeHolder = 'Choose a way to announce the sitemap';
  return (await answerTo(window.showQuickPick(ways, { title: TITLE, placeHolder }))).take();
}

async function nameInRobots(server: Server, uri: Uri): Promise<CommandResult> {
  const result = await addRobotsLine(server, uri);
  void announce(result);
  return result;
}

async function openSearchConsole(address: string, sitemapUrl: string): Promise<CommandResult> {
  await env.clipboard.writeText(sitemapUrl);
  await env.openExternal(Uri.parse(address));
  void announce({ summary: `Copied ${sitemapUrl}. Paste it under “Add a new sitemap”.`, warnings: [] });
  return { written: [] };
}

export function submitChanges(server: Server, uri: Uri): Promise<CommandResult | undefined> {
  return sendByIndexNow(server, uri, { compared: true });
}

async function sendByIndexNow(server: Server, uri: Uri, selection: SubmitOptions): Promise<CommandResult | undefined> {
  const preview = await runIndexNow(server, uri, selection);
  if (preview.urls.length === 0) {
    void announce({ summary: `There is nothing to send. ${preview.leftOut}`, warnings: [] });
    return preview;
  }
  if (!(await confirm(preview))) return undefined;
  const { replies } = await runIndexNow(server, uri, { ...selection, yes: true });
  void window.showInformationMessage('IndexNow took the URLs.', { modal: true, detail: replies.join('\n') });
  return preview;
}

function runIndexNow(server: Server, uri: Uri, options: SubmitOptions): Promise<SubmitResult> {
  // Only the user's own value, whatever the workspace's settings say.
  const endpoint = workspace.getConfiguration('sitemap').inspect<string>('indexNow.endpoint')?.globalValue;
  return server.run<SubmitResult>('submit', uri, { endpoint, ...options }, 'IndexNow');
}

async function askWhichUrls(): Promise<SubmitOptions> {
  const changed = { label: 'URLs changed since a date…', description: 'by their lastmod' };
  const all = { label: 'All URLs', description: 'for a new or a moved site' };
  const choice = window.showQuickPick([changed, all], { title: TITLE, placeHolder: 'Choose the URLs to send' });
  if ((await answerTo(choice)) === all) return {};
  const since = window.showInputBox({
    title: TITLE,
    prompt: 'Send the URLs whose lastmod is on or after this date.',
    value: new Date(Date.now() - WEEK_MS).toISOString().slice(0, 'YYYY-MM-DD'.length),
    validateInput: (text) => (isW3cDate(text.trim()) ? undefined : 'Write a date like 2025-06-15.'),
  });
  return { since: (await answerTo(since)).trim() };
}

async function confirm({ summary, urls, leftOut }: SubmitResult): Promise<boolean> {
  const question = `Send ${summary}?`;
  const more = urls.length - URLS_SHOWN;
  const shown = [...urls.slice(0, URLS_SHOWN), ...(more > 0 ? [`… and ${formatNumber(more)} more`] : [])];
  const detail = `${shown.join('\n')}\n\nSend them once they are deployed. ${leftOut}`.trim();
  const buttons = more > 0 ? ['Send', 'Show All'] : ['Send'];
  const choice = await window.showInformationMessage(question, { modal: true, detail }, ...buttons);
  if (choice !== 'Show All') return choice === 'Send';
  await window.showTextDocument(await workspace.openTextDocument({ content: urls.join('\n'), language: 'plaintext' }));
  // Neither a dialog, which would keep the list from being scrolled, nor a notification, which slips away.
  const options = { title: plain(question), placeHolder: 'Nothing is sent until you choose', ignoreFocusOut: true };
  return (await window.showQuickPick(['Send', 'Cancel'], options)) === 'Send';
}
