/** The button for each way out that a message of the server can name. */
import { commands, Range, Uri } from 'vscode';
import type { FilePlace, Remedy } from '../../server/src/base/errors';
import { isGzipName } from '../../server/src/base/uri';
import type { UserErrorData } from '../../server/src/protocol/messages';
import { unpackedUri } from '../../server/src/protocol/uris';

/** A button on a notification. */
export interface Offer {
  readonly title: string;
  /** If it resolves to a result with a `summary`, the notification then tells that too. */
  take(): unknown;
}

/** Stands for the file or the setting in question, as a command's argument. */
const SUBJECT = Symbol('subject');

/** The remedies that are missing here are questions, which a command asks as it runs. */
const COMMANDS: Partial<Record<Remedy, readonly [title: string, id: string, argument?: string | typeof SUBJECT]>> = {
  fix: ['Fix All', 'sitemap.fixAll', SUBJECT],
  split: ['Split…', 'sitemap.split', SUBJECT],
  merge: ['Merge…', 'sitemap.merge', SUBJECT],
  convert: ['Convert…', 'sitemap.convert', SUBJECT],
  baseUrl: ['Set the Address…', 'sitemap.setAddress', SUBJECT],
  generate: ['Generate…', 'sitemap.generate'],
  openUrl: ['Open from URL…', 'sitemap.openUrl'],
  settings: ['Open Settings', 'workbench.action.openSettings', SUBJECT],
  openFile: ['Find a Sitemap…', 'workbench.action.quickOpen', 'sitemap'],
  openFolder: ['Open Folder…', 'workbench.action.files.openFolder'],
  save: ['Save All', 'workbench.action.files.saveAll'],
  trust: ['Manage Trust', 'workbench.trust.manage'],
};

/** `target` is the file that the command was for. */
export function offerFor({ remedy, subject, place }: UserErrorData, target?: string): Offer | undefined {
  if (place) return offerToOpen(place);
  const command = remedy && COMMANDS[remedy];
  if (!command) return undefined;
  const [title, id, argument] = command;
  // The subject of `baseUrl` is a likely address, and its command takes the file.
  const given = (remedy === 'baseUrl' ? undefined : subject) ?? target;
  return { title, take: () => commands.executeCommand(id, argument === SUBJECT ? given : argument) };
}

function offerToOpen({ uri, line }: FilePlace): Offer {
  const file = Uri.parse(isGzipName(uri) ? unpackedUri(uri) : uri);
  const selection = line === undefined ? undefined : new Range(line - 1, 0, line - 1, 0);
  return {
    title: line === undefined ? 'Open the File' : 'Go to the Line',
    // Unlike `showTextDocument`, this also opens a file over 50 MB.
    take: () => commands.executeCommand('vscode.openWith', file, 'default', { selection }),
  };
}
