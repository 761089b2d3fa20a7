import { Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import { OVERVIEW_CHANGED, type OverviewParams } from '../../../server/src/protocol/messages';
import type { SavedState } from '../../webview/messages';
import { registerCommand, standFor, targetFileOf } from '../commands';
import type { Module } from '../server';
import { askWhatToCompare, provideOldTexts, type CompareOptions } from './compare';
import { OverviewPanel } from './panel';
import { addRedirects, type RedirectOptions } from './redirects';

const VIEW_TYPE = 'sitemap.overview';

/** Keeps one panel for each file. */
export const registerOverview: Module = (server, context) => {
  const panels = new Map<string, OverviewPanel>();
  const adopt = (view: WebviewPanel, uri: Uri): void => {
    panels.set(uri.toString(), new OverviewPanel(view, uri, server, context.extensionUri));
    view.onDidDispose(() => panels.delete(uri.toString()));
    standFor(view, uri);
  };
  const show = (uri: Uri): void => {
    const known = panels.get(uri.toString());
    if (known) known.view.reveal();
    // The page holds only the rows on screen, so it is cheap to keep, with its focus and its scroll position.
    else adopt(window.createWebviewPanel(VIEW_TYPE, '', ViewColumn.Beside, { retainContextWhenHidden: true }), uri);
  };

  return [
    registerCommand('sitemap.showOverview', (uri) => {
      show(targetFileOf(uri));
      return Promise.resolve({ written: [] });
    }),
    registerCommand<CompareOptions>('sitemap.compare', async (uri, options) => {
      const file = targetFileOf(uri);
      const result = await server.run('compare', file, options ?? (await askWhatToCompare(server, file)), 'Compare');
      panels.get(file.toString())?.liftFilters();
      show(file);
      return result;
    }),
    registerCommand<RedirectOptions>('sitemap.addRedirects', (uri, options) =>
      addRedirects(server, targetFileOf(uri), options),
    ),
    provideOldTexts(server),
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(view, state: SavedState | undefined) {
        // A tab is restored only once it is shown, and by then the command may have made another.
        if (state && !panels.has(state.uri)) adopt(view, Uri.parse(state.uri));
        else view.dispose();
        return Promise.resolve();
      },
    }),
    server.onDidCreate((client) => {
      client.onNotification(OVERVIEW_CHANGED, ({ uri }: OverviewParams) => panels.get(uri)?.noteChange());
    }),
    server.onDidStart(() => panels.forEach((panel) => panel.noteChange())),
  ];
};
