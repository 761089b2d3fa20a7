import { sep } from 'node:path';
import { workspace } from 'vscode';

/** Text for a notification or a prompt, where `[a](command:…)` would be a link and `$(a)` an icon. */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200B(').replaceAll('$(', '$\u200B(');
}

/** A message from the server, with its paths made relative to the workspace. */
export function withShortPaths(message: string): string {
  const folders = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath + sep);
  return folders.reduce((text, folder) => (folder.length > 2 ? text.replaceAll(folder, '') : text), message);
}
