import {
  CancellationError,
  commands,
  Disposable,
  EventEmitter,
  TabInputCustom,
  TabInputText,
  Uri,
  window,
  workspace,
  type Tab,
  type WebviewPanel,
} from 'vscode';
import { UserError } from '../../server/src/base/errors';
import type { CommandResult } from '../../server/src/protocol/messages';
import { archiveUri, GZIP_SCHEME } from '../../server/src/protocol/uris';
import { messageOf, plain } from './messages';
import { withOneProgress } from './progress';
import { offerFor } from './ways-out';

/**
 * Registers a command that takes an optional URI and then optional options, and resolves to `undefined`
 * when cancelled. A `UserError` is shown to a person; a caller that passed options gets it as a rejection.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it types the handler's options
export function registerCommand<Options extends object>(
  id: string,
  run: (uri: Uri | undefined, options: Options | undefined) => Promise<CommandResult | undefined>,
): Disposable {
  return commands.registerCommand(id, async (first?: unknown, second?: unknown) => {
    const uri = first instanceof Uri ? first : typeof first === 'string' ? parseTarget(first) : undefined;
    const options = [uri ? undefined : first, second].find(isOptions) as Options | undefined;
    const command = async (): Promise<CommandResult | undefined> => {
      const result = await run(uri, options);
      return result && { written: result.written };
    };
    return options ? withOneProgress(command).catch(ignoreCancel) : runAsCommand(command, uri);
  });
}

/** For what a person starts: it has one progress notification, and a failure is shown with its way out. */
export async function runAsCommand<Result>(
  command: () => Thenable<Result>,
  target = activeUri(),
): Promise<Result | undefined> {
  try {
    return await withOneProgress(command).catch(ignoreCancel);
  } catch (error) {
    void showFailure(error, target, () => runAsCommand(command, target));
    return undefined;
  }
}

/** An error with a button stays on screen and shows all its text. One without slips away, and is cut to a line. */
async function showFailure(error: unknown, target: Uri | undefined, retry: () => unknown): Promise<void> {
  const wayOut = error instanceof UserError && offerFor(error, target?.toString());
  const offers = [...(wayOut ? [wayOut] : []), { title: 'Try Again', take: retry }];
  await (await window.showErrorMessage(plain(messageOf(error)), ...offers))?.take();
}

export function ignoreCancel(error: unknown): undefined {
  if (!(error instanceof CancellationError)) throw error;
}

/** Menus pass a second argument of their own: the selected files, or the editor's group. */
function isOptions(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !('groupId' in value);
}

/** A keybinding or a task can only pass text: a URI, or a path that may start from the workspace. */
export function parseTarget(text: string): Uri {
  if (/^[a-z][\w+.-]+:/i.test(text)) return Uri.parse(text);
  const folder = workspace.workspaceFolders?.[0]?.uri;
  return folder && !/^([a-z]:)?[\\/]/i.test(text) ? Uri.joinPath(folder, text) : Uri.file(text);
}

/** Whether it is a file: on disk, or in the file system of a workspace folder. */
export function isStored(uri: Uri): boolean {
  return uri.scheme === 'file' || workspace.getWorkspaceFolder(uri) !== undefined;
}

export function uriOfTab({ input }: Tab): Uri | undefined {
  return input instanceof TabInputText || input instanceof TabInputCustom ? input.uri : undefined;
}

/** The file that the focused panel is about, as its tab does not tell. */
let panelSubject: { readonly panel: WebviewPanel; readonly uri: Uri } | undefined;
const panelChanged = new EventEmitter<void>();

/** Makes a panel stand for a file while it has the focus. */
export function standFor(panel: WebviewPanel, uri: Uri): void {
  const note = (isActive: boolean): void => {
    if (isActive) panelSubject = { panel, uri };
    else if (panelSubject?.panel === panel) panelSubject = undefined;
    panelChanged.fire();
  };
  note(panel.active);
  panel.onDidChangeViewState(() => note(panel.active));
  panel.onDidDispose(() => note(false));
}

/** By the tab, as a file over 50 MB has no editor that an extension can see. */
export function activeUri(): Uri | undefined {
  const tab = window.tabGroups.activeTabGroup.activeTab;
  return (tab && uriOfTab(tab)) ?? panelSubject?.uri ?? window.activeTextEditor?.document.uri;
}

export function onDidChangeActiveUri(listener: () => void): Disposable {
  const { onDidChangeTabs, onDidChangeTabGroups } = window.tabGroups;
  return Disposable.from(onDidChangeTabs(listener), onDidChangeTabGroups(listener), panelChanged.event(listener));
}

/** The document that a command is for: the given one, or the active one. */
export function targetOf(uri: Uri | undefined): Uri {
  const target = uri ?? activeUri();
  if (!target) throw new UserError('Open a sitemap first.', 'openFile');
  return target;
}

/** The same, as a file: the text of a `.gz` file stands for that file. */
export function targetFileOf(uri: Uri | undefined): Uri {
  const target = targetOf(uri);
  return target.scheme === GZIP_SCHEME ? Uri.parse(archiveUri(target.toString())) : target;
}

export function fileNameOf(uri: Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}
