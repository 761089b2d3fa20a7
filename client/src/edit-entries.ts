/** Edit Entries…: one question about what to change, and then the diff. */
import { window, type QuickPickItem, type Uri } from 'vscode';
import { UserError } from '../../server/src/base/errors';
import { count, list } from '../../server/src/base/words';
import type { CompareChoices, EditResult, ProblemCount, WriteResult } from '../../server/src/protocol/messages';
import { fileNameOf, registerCommand, targetFileOf } from './commands';
import { plain } from './messages';
import { answerTo, askForBaseUrl } from './prompts';
import type { Module, Server } from './server';
import { announce } from './writing/announce';
import { WritingCommand, type Alternative } from './writing/command';

interface Prompts {
  readonly server: Server;
  readonly file: Uri;
  readonly title: string;
}

interface EditChoice extends QuickPickItem {
  ask(prompts: Prompts): Promise<object> | object;
}

const CHANGES: readonly EditChoice[] = [
  {
    label: 'Move to another address…',
    detail: 'A new domain, HTTPS or another folder. Images, links and robots.txt follow.',
    ask: askForMove,
  },
  { label: 'Drop by pattern…', detail: 'The entries whose path matches, such as tag/**.', ask: askForGlob },
  { label: 'Drop by problem…', detail: 'The entries that have a problem, such as duplicate-url.', ask: askForRule },
  { label: 'Strip an element…', detail: 'From every entry, such as priority.', ask: askForElement },
  { label: 'Sort by URL', detail: 'Comments move with their entries.', ask: () => ({ sort: true }) },
];

const ELEMENTS = ['priority', 'changefreq', 'lastmod', 'image', 'video', 'news', 'hreflang'];

export const registerEditEntries: Module = (server) => [
  registerCommand('sitemap.edit', async (uri, options) => {
    const file = targetFileOf(uri);
    if (options) return announced(await commandFor(server, file).runUnasked(options));
    const title = plain(`Edit ${fileNameOf(file)}`);
    const change = await answerTo(
      window.showQuickPick(CHANGES, { title, placeHolder: 'You see the diff before anything changes' }),
    );
    return editAfterPreview(server, file, await change.ask({ server, file, title }));
  }),
];

export async function editAfterPreview(server: Server, file: Uri, options: object): Promise<WriteResult> {
  return announced(await commandFor(server, file).runReviewed(options, choicesFor));
}

/** A move takes robots.txt and `baseUrl` along, unless the user says otherwise. */
function choicesFor({ preview, siteFiles }: EditResult): Alternative[] | undefined {
  if (!preview?.length) return undefined;
  const choose = (): Promise<object> => Promise.resolve({ wholeSite: false });
  const label = '$(file) Move only the sitemap';
  return siteFiles.length > 0 ? [{ label, description: `leaves ${list(siteFiles, 'and')}`, choose }] : [];
}

function commandFor(server: Server, uri: Uri): WritingCommand<EditResult> {
  return new WritingCommand(server, { name: 'edit', title: `Edit ${fileNameOf(uri)}`, uri });
}

function announced(result: WriteResult): WriteResult {
  void announce(result);
  return result;
}

async function askForMove({ server, file, title }: Prompts): Promise<object> {
  const { address } = await server.run<CompareChoices>('compareChoices', file, {}, title);
  const from = await askForBaseUrl(title, 'The start of the URLs that move', address && new URL(address).origin);
  return { from, to: await askForBaseUrl(title, 'What they start with from now on', from), wholeSite: true };
}

async function askForGlob({ title }: Prompts): Promise<object> {
  const glob = window.showInputBox({
    title,
    prompt: 'A path below the site’s address. * stands for a name, and ** for any folders.',
    placeHolder: 'tag/**',
    ignoreFocusOut: true,
    validateInput: (text) => (text.includes('://') ? 'Give the path alone, such as tag/**.' : undefined),
  });
  return { drop: [(await answerTo(glob)).trim()] };
}

async function askForRule({ server, file, title }: Prompts): Promise<object> {
  const { problems } = await server.run<{ problems: ProblemCount[] }>('entryProblems', file, {}, title);
  if (problems.length === 0) throw new UserError(`The check finds no problem in any one entry of ${fileNameOf(file)}.`);
  const items = problems.map(({ rule, entries, message }) => ({
    label: rule,
    description: count(entries, 'entry', 'entries'),
    detail: plain(message),
  }));
  const { label } = await answerTo(
    window.showQuickPick(items, { title, placeHolder: 'Drop the entries that have this problem' }),
  );
  return { dropProblem: [label] };
}

async function askForElement({ title }: Prompts): Promise<object> {
  return {
    strip: [await answerTo(window.showQuickPick(ELEMENTS, { title, placeHolder: 'Remove this from every entry' }))],
  };
}
