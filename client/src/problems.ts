import { commands, TabInputText, Uri, window, workspace } from 'vscode';
import { count } from '../../server/src/base/words';
import type { Answers, CheckWorkspaceResult, FixAllResult, WriteResult } from '../../server/src/protocol/messages';
import { fileNameOf, registerCommand, targetFileOf, targetOf } from './commands';
import { announceProblems, askForBaseUrl, SHOW_PROBLEMS } from './prompts';
import { rememberAnswers } from './remember';
import type { Module, Server } from './server';
import { announce } from './writing/announce';
import { WritingCommand, type UnaskedOptions } from './writing/command';
import { refuseIfReadOnly } from './writing/guard';
import { showPreview } from './writing/preview';

/** The commands that find, fix, silence and explain problems, and the one that opens a guide. */
export const registerProblemCommands: Module = (server, context) => [
  registerCommand('sitemap.fixAll', (uri, options) => fixAll(server, targetFileOf(uri), options)),
  registerCommand('sitemap.checkWorkspace', (uri) => checkWorkspace(server, uri)),
  registerCommand('sitemap.moveToPublic', (uri) => moveToPublic(server, targetFileOf(uri))),
  registerCommand<Answers>('sitemap.remember', async (uri, settings = {}) => {
    const result = await rememberAnswers(server, targetOf(uri), settings);
    void announce(result);
    return result;
  }),
  registerCommand('sitemap.setAddress', async (uri) => {
    const file = targetFileOf(uri);
    const baseUrl = await askForBaseUrl(`Address of ${fileNameOf(file)}`, 'Where the site is served.', undefined);
    const result = await rememberAnswers(server, file, { baseUrl });
    void announce(result);
    return result;
  }),
  commands.registerCommand('sitemap.explainRule', (id: string) => {
    const page = Uri.joinPath(context.extensionUri, 'docs', 'rules.md');
    return commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment: id }));
  }),
  commands.registerCommand('sitemap.openGuide', (name: string) =>
    commands.executeCommand('markdown.showPreview', Uri.joinPath(context.extensionUri, 'docs', 'guides', `${name}.md`)),
  ),
];

/** An open document takes the fixes as one undo step. Any other file is fixed on disk, after a preview. */
async function fixAll(server: Server, uri: Uri, options: UnaskedOptions | undefined): Promise<FixAllResult> {
  const name = fileNameOf(uri);
  const title = `Fix ${name}`;
  const isOpen = workspace.textDocuments.some((open) => String(open.uri) === String(uri));
  if (isOpen && !options?.dryRun) refuseIfReadOnly(uri);
  const isReviewed = options ? options.preview : !isOpen;
  const result = await (isReviewed
    ? new WritingCommand<FixAllResult>(server, { name: 'fixAll', title, uri }).runReviewed(options ?? {})
    : server.run<FixAllResult>('fixAll', uri, options, title));
  const warning = `A build may undo these fixes: git ignores ${name}. Fix its generator too.`;
  if (result.preview) await showPreview(result.preview, title);
  else
    void announce({ ...result, warnings: result.isBuildOutput && result.fixed > 0 ? [warning] : [] }, [SHOW_PROBLEMS]);
  return result;
}

async function checkWorkspace(server: Server, folder: Uri | undefined): Promise<CheckWorkspaceResult> {
  const result = await server.run<CheckWorkspaceResult>('checkWorkspace', folder, {}, 'Checking sitemaps');
  const [failure, other] = result.failures;
  const unchecked = other ? `${count(result.failures.length, 'place')} could not be checked.` : failure;
  await announceProblems(`Checked ${count(result.files, 'file')}`, result, [unchecked ?? [], result.extent].flat());
  return result;
}

/** The fix for `sitemap-not-published`. The editor follows the file. */
async function moveToPublic(server: Server, uri: Uri): Promise<WriteResult> {
  const command = new WritingCommand<WriteResult & { uri: string }>(server, {
    name: 'moveToPublic',
    title: 'Move the sitemap',
    uri,
  });
  const result = await command.run({});
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof TabInputText && String(input.uri) === String(uri)),
  );
  await window.showTextDocument(Uri.parse(result.uri));
  void announce(result);
  return result;
}
