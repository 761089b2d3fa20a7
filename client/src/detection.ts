import { languages, Position, Range, window, workspace, type TextDocument, type Uri } from 'vscode';
import { isGzipName } from '../../server/src/base/uri';
import { hasSitemapRoot, isRobotsName, isSitemapName, SNIFF_LENGTH } from '../../server/src/protocol/file-kinds';
import { HIDDEN_FILES, type HiddenFilesParams } from '../../server/src/protocol/messages';
import { isStored, uriOfTab } from './commands';
import type { Host } from './hosts/host';
import type { Module } from './server';
import { SELECTOR } from './selector';

/** VS Code keeps a longer file from extensions. */
export const MAX_DOCUMENT_LENGTH = 50 * 2 ** 20;

/** Starts the server at the first sitemap, and tells it of those that VS Code hides. */
export const registerDetection: Module = (server) => {
  let told = '';
  const notice = (document: TextDocument): void => {
    if (!server.isStarted && concernsServer(document)) void server.start();
  };
  const noticeTabs = async (): Promise<void> => {
    const params: HiddenFilesParams = { uris: await hiddenSitemaps(server.host) };
    if (params.uris.join() === told) return;
    told = params.uris.join();
    await (await server.start()).sendNotification(HIDDEN_FILES, params);
  };

  workspace.textDocuments.forEach(notice);
  void noticeTabs();
  return [
    workspace.onDidOpenTextDocument(notice),
    workspace.onDidChangeTextDocument(({ document }) => notice(document)),
    window.tabGroups.onDidChangeTabs(noticeTabs),
    server.onDidStart(() => {
      told = '';
      return noticeTabs();
    }),
  ];
};

function concernsServer(document: TextDocument): boolean {
  if (languages.match(SELECTOR, document) === 0) return false;
  if (['sitemap-text', 'robots-txt'].includes(document.languageId) || isRobotsName(document.uri.path)) return true;
  return isSitemapName(document.uri.path) || beginsAsSitemap(document);
}

export function beginsAsSitemap(document: TextDocument): boolean {
  if (languages.match(SELECTOR, document) === 0) return false;
  return hasSitemapRoot(document.getText(new Range(new Position(0, 0), document.positionAt(SNIFF_LENGTH))));
}

async function hiddenSitemaps(host: Host): Promise<string[]> {
  const open = new Set(workspace.textDocuments.map(({ uri }) => uri.toString()));
  const unseen = window.tabGroups.all
    .flatMap(({ tabs }) => tabs.flatMap((tab) => uriOfTab(tab) ?? []))
    .filter((uri) => isStored(uri) && /\.(xml|txt|gz)$/i.test(uri.path) && !open.has(uri.toString()));
  const isHidden = await Promise.all(unseen.map((uri) => isHiddenSitemap(uri, host).catch(() => false)));
  return unseen.filter((_, index) => isHidden[index]).map(String);
}

async function isHiddenSitemap(uri: Uri, host: Host): Promise<boolean> {
  // The tab of a `.gz` file stays only when its text is too long to show.
  if (isGzipName(uri.path)) return isSitemapName(uri.path);
  // Over this many megabytes the editor shows a placeholder, and has no document either.
  const asksOver = workspace.getConfiguration('workbench', uri).get('editorLargeFileConfirmation', Infinity);
  if ((await workspace.fs.stat(uri)).size <= Math.min(MAX_DOCUMENT_LENGTH, asksOver * 2 ** 20)) return false;
  return isSitemapName(uri.path) || hasSitemapRoot(await host.readBeginning(uri, SNIFF_LENGTH));
}
