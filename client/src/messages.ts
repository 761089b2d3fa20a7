import { Uri, workspace } from 'vscode';
import { pathOf, toUri } from '../../server/src/base/uri';

/** Text for a notification or a prompt, where `[a](command:…)` would be a link and `$(a)` an icon. */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200B(').replaceAll('$(', '$\u200B(');
}

/** A message from the server, with its paths made relative to the workspace. */
export function withShortPaths(message: string): string {
  const prefixes = (workspace.workspaceFolders ?? []).map(({ uri }) =>
    pathOf(toUri(Uri.joinPath(uri, '-').toString())).slice(0, -1),
  );
  return prefixes.reduce((text, prefix) => (prefix.length > 3 ? text.replaceAll(prefix, '') : text), message);
}

/** A URL of the site as its path. Any other text stays as it is. */
export function shortUrl(text: string, baseUrl: string): string {
  return text.startsWith(baseUrl) ? text.slice(new URL(baseUrl).origin.length) : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
