import { commands, EventEmitter, languages, Uri, window, workspace, type TextDocument } from 'vscode';
import { withoutByteOrderMark } from '../../../server/src/base/strings';
import { count } from '../../../server/src/base/words';
import { FETCHED_TEXT, type OpenUrlResult } from '../../../server/src/protocol/messages';
import { WEB_SCHEME } from '../../../server/src/protocol/uris';
import { registerCommand } from '../commands';
import { announceProblems } from '../prompts';
import type { Module, Server } from '../server';

/** Shows the server's copies of fetched sitemaps, as read-only documents. */
export const registerOpenUrl: Module = (server) => {
  const refetched = new EventEmitter<Uri>();
  /** By URI: the name of a `.gz` file or of a route does not tell. */
  const languageIds = new Map<string, string>();
  let lastAddress = '';

  const withLanguage = async (document: TextDocument): Promise<TextDocument> => {
    const id = languageIds.get(document.uri.toString());
    return id && id !== document.languageId ? languages.setTextDocumentLanguage(document, id) : document;
  };

  const openUrl = async (uri?: Uri, options?: { url?: string }): Promise<OpenUrlResult | undefined> => {
    const given = options?.url ?? (uri && /^https?$/.test(uri.scheme) ? uri.toString(true) : undefined);
    const url = given ?? (options ? undefined : await askWhatToOpen(lastAddress));
    if (!url && !options) return undefined;
    lastAddress = url ?? '';
    const result = await server.run<OpenUrlResult>('openUrl', undefined, { url }, 'Open from URL');
    for (const file of result.files) {
      languageIds.set(file.uri, file.languageId);
      refetched.fire(Uri.parse(file.uri));
    }
    for (const file of result.files.slice(0, 1)) {
      // A file over 50 MB reaches no extension, but the editor itself can show it.
      await commands.executeCommand('vscode.open', Uri.parse(file.uri), { preview: false });
    }
    if (!options) await announceProblems(`Fetched ${count(result.files.length, 'file')}`, result);
    return result;
  };

  return [
    registerCommand('sitemap.openUrl', openUrl),
    workspace.onDidOpenTextDocument(withLanguage),
    workspace.registerTextDocumentContentProvider(WEB_SCHEME, {
      onDidChange: refetched.event,
      provideTextDocumentContent: (uri) => fetchedText(server, uri),
    }),
  ];
};

function askWhatToOpen(value: string): Thenable<string | undefined> {
  return window.showInputBox({
    title: 'Open from URL',
    prompt: 'The address of a sitemap, or of a site whose robots.txt names one.',
    placeHolder: 'https://example.com/sitemap.xml',
    value,
    ignoreFocusOut: true,
  });
}

/** A tab that the editor restores makes no request. */
async function fetchedText(server: Server, uri: Uri): Promise<string> {
  const client = server.isStarted ? await server.start() : undefined;
  const text = await client?.sendRequest<string | null>(FETCHED_TEXT, { uri: uri.toString() });
  if (typeof text !== 'string') throw new Error('This copy is no longer kept. Run Open from URL again.');
  return withoutByteOrderMark(text);
}
