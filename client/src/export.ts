/** Files to hand to someone else: the report of a check, and the rows of an overview. */
import { commands, Uri, ViewColumn, window, workspace } from 'vscode';
import type { RowChoice, WriteResult } from '../../server/src/protocol/messages';
import { activeUri, fileNameOf, parseTarget, registerCommand, targetFileOf } from './commands';
import { plain } from './messages';
import { answerTo } from './prompts';
import type { Module, Server } from './server';
import { announce, type Offer } from './writing/announce';

const FORMATS = [
  { label: 'Web page', detail: 'Grouped by rule, with explanations, to read or print.', ending: 'html' },
  { label: 'Spreadsheet', detail: 'CSV, with a row for each problem.', ending: 'csv' },
];

export const registerExportReport: Module = (server) => [
  registerCommand('sitemap.exportReport', async (uri, options) => {
    const active = activeUri();
    // With no sitemap in view, the report is of the workspace.
    const subject = uri ?? (active && server.statusOf(active) ? active : undefined);
    const target = subject && targetFileOf(subject);
    if (options) return write(server, 'exportReport', target, options);
    const title = plain(`Export a report on ${target ? fileNameOf(target) : 'the workspace'}`);
    const { label, ending } = await answerTo(window.showQuickPick(FORMATS, { title }));
    return write(
      server,
      'exportReport',
      target,
      await askWhere(target, `sitemap-report.${ending}`, { [label]: [ending] }),
    );
  }),
];

export async function exportRows(server: Server, uri: Uri, rows: RowChoice, name: string): Promise<void> {
  await write(server, 'exportRows', uri, { rows, ...(await askWhere(uri, name, { Spreadsheet: ['csv'] })) });
}

/** The dialog starts at the top of the workspace, as a file beside the sitemap would be deployed with it. */
async function askWhere(subject: Uri | undefined, name: string, filters: Record<string, string[]>): Promise<object> {
  const folder = (subject && workspace.getWorkspaceFolder(subject)) ?? workspace.workspaceFolders?.[0];
  const out = await answerTo(window.showSaveDialog({ defaultUri: folder && Uri.joinPath(folder.uri, name), filters }));
  // The dialog has asked before replacing a file.
  return { out: out.toString(), overwrite: true };
}

async function write(server: Server, name: string, uri: Uri | undefined, options: object): Promise<WriteResult> {
  const result = await server.run<WriteResult>(name, uri, options, 'Export');
  const open = (path: string): Offer => ({
    title: 'Open',
    take: () => show(parseTarget(path)),
  });
  void announce(result, result.written.map(open));
  return result;
}

/** A web page is shown as one, in a panel that runs no scripts. A browser could not open a file of a remote workspace. */
async function show(file: Uri): Promise<unknown> {
  if (!/\.html$/i.test(file.path)) return commands.executeCommand('vscode.open', file);
  const html = new TextDecoder().decode(await workspace.fs.readFile(file));
  const panel = window.createWebviewPanel('sitemap.report', fileNameOf(file), ViewColumn.Active, {
    enableFindWidget: true,
  });
  panel.webview.html = html;
  return panel;
}
