import { commands, Uri, type WebviewPanel } from 'vscode';
import { OVERVIEW_CLOSED, OVERVIEW_ROWS, OVERVIEW_SUMMARY } from '../../../server/src/protocol/messages';
import type { FromPage, ToPage } from '../../webview/messages';
import { fileNameOf, runAsCommand } from '../commands';
import { editAfterPreview } from '../edit-entries';
import { exportRows } from '../export';
import { messageOf } from '../messages';
import { submitChanges } from '../online/submit';
import type { Server } from '../server';
import { pageHtml } from './html';
import { reveal } from './reveal';

const REQUESTS = { summary: OVERVIEW_SUMMARY, rows: OVERVIEW_ROWS };

/** Stands between the page, the server and the editor. */
export class OverviewPanel {
  private isStale = false;
  private isClosed = false;

  constructor(
    readonly view: WebviewPanel,
    private readonly uri: Uri,
    private readonly server: Server,
    extensionUri: Uri,
  ) {
    const { webview } = view;
    const dist = Uri.joinPath(extensionUri, 'dist');
    const address = (name: string): string => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
    view.title = `Overview of ${fileNameOf(uri)}`;
    view.iconPath = Uri.joinPath(extensionUri, 'client', 'assets', 'icon.png');
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    webview.html = pageHtml({ script: address('overview.js'), styles: address('overview.css') });
    webview.onDidReceiveMessage((message: FromPage) => runAsCommand(() => this.receive(message)));
    view.onDidChangeViewState(() => {
      if (this.isStale) this.noteChange();
    });
    view.onDidDispose(async () => {
      this.isClosed = true;
      await (await server.start()).sendNotification(OVERVIEW_CLOSED, { uri: uri.toString() });
    });
  }

  /** A hidden panel catches up when it is shown, and costs nothing until then. */
  noteChange(): void {
    this.isStale = !this.view.visible;
    if (!this.isStale) this.post({ type: 'changed' });
  }

  liftFilters(): void {
    this.post({ type: 'liftFilters' });
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.post({ type: 'file', uri: this.uri.toString(), name: fileNameOf(this.uri) });
        return;
      case 'ask':
        this.post(await this.answer(message));
        return;
      case 'reveal':
        return reveal(message.place, { takesFocus: message.takesFocus, subject: this.uri, panel: this.view });
      case 'explain':
        return commands.executeCommand('sitemap.explainRule', message.rule);
      case 'split':
        return commands.executeCommand('sitemap.split', Uri.parse(message.uri));
      case 'remove':
        await editAfterPreview(this.server, this.uri, { rows: message.rows });
        return;
      case 'export':
        return exportRows(this.server, this.uri, message.rows, message.isComparison ? 'changes.csv' : 'urls.csv');
      case 'addRedirects':
        return commands.executeCommand('sitemap.addRedirects', this.uri);
      case 'submitChanges':
        await runAsCommand(() => submitChanges(this.server, this.uri));
        return;
      case 'askServer':
        await runAsCommand(() => this.server.run('compare', this.uri, { online: true }, 'Asking the server'));
        return;
      case 'endComparison':
        this.liftFilters();
        await this.server.run('compare', this.uri);
    }
  }

  private async answer({ id, topic, params }: FromPage & { type: 'ask' }): Promise<ToPage> {
    try {
      const client = await this.server.start();
      const result: unknown = await client.sendRequest(REQUESTS[topic], { ...params, uri: this.uri.toString() });
      return { type: 'answer', id, result };
    } catch (error) {
      return { type: 'failure', id, message: messageOf(error) };
    }
  }

  private post(message: ToPage): void {
    if (!this.isClosed) void this.view.webview.postMessage(message);
  }
}
