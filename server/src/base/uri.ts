/** Files and folders are known by URI. A *name* is a path below some folder, with forward slashes and no escapes. */

import { URI, Utils } from 'vscode-uri';

/** In one spelling and with no final slash, so that it can be compared and be a key. */
export type Uri = string & { readonly isUri: true };

/** A drive letter or a network share, where letter case does not count. */
const ON_WINDOWS = /^file:\/\/(?:\/[a-z]%3A|[^/])/;
const ABSOLUTE_PATH = /^(?:\/|[a-z]:\/)/i;
const TOP = /^[^/]*(?:\/\/[^/]*)?\/?(?:[a-z]%3A\/?)?/;

export function toUri(text: string): Uri {
  return canonical(URI.parse(text));
}

/** From an absolute path of the operating system. */
export function fileUri(path: string): Uri {
  return canonical(URI.file(path));
}

/** As the user knows it: a file by its path, and anything else by its URI. */
export function pathOf(uri: Uri): string {
  // Parsing takes as long as opening the file does. A drive letter's colon is an escape too.
  if (uri.startsWith('file:///') && !uri.includes('%')) return uri.slice('file://'.length);
  return uri.startsWith('file:') ? URI.parse(uri).fsPath : uri;
}

/** The top of a file system is its own folder. */
export function dirname(uri: Uri): Uri {
  return uri.slice(0, Math.max(uri.lastIndexOf('/'), TOP.exec(uri)?.[0].length ?? 0)) as Uri;
}

export function basename(uri: Uri): string {
  return decodeName(uri.slice(uri.lastIndexOf('/') + 1));
}

/** `name` must hold no `..`; see `resolvePath`. */
export function join(folder: Uri, name: string): Uri {
  const escaped = /^[\w./~-]*$/.test(name)
    ? name
    : URI.from({ scheme: 'x', path: `/-${name}` })
        .toString()
        .slice(4);
  return (name ? withSlash(folder) + escaped.replace(/\/$/, '') : folder) as Uri;
}

/** A path as a user writes it in a setting: absolute or relative, with either kind of slash. */
export function resolvePath(folder: Uri, path: string): Uri {
  const slashed = path.replaceAll('\\', '/');
  const isAbsolute = folder.startsWith('file:') && ABSOLUTE_PATH.test(slashed);
  return canonical(isAbsolute ? Utils.resolvePath(URI.file(slashed)) : Utils.resolvePath(URI.parse(folder), slashed));
}

/** A path, or a URI of the same file system as the folder. */
export function resolveLocation(folder: Uri, location: string): Uri {
  return location.startsWith(folder.slice(0, folder.indexOf(':') + 1))
    ? toUri(location)
    : resolvePath(folder, location);
}

/** The name of a file, if it lies below the folder, and `''` for the folder itself. */
export function nameUnder(folder: Uri, uri: Uri): string | undefined {
  const prefix = withSlash(folder);
  const start = withSlash(uri).slice(0, prefix.length);
  const isUnder = start === prefix || (ON_WINDOWS.test(folder) && foldCase(start) === foldCase(prefix));
  return isUnder ? decodeName(uri.slice(prefix.length)) : undefined;
}

export function isWithin(folder: Uri, uri: Uri): boolean {
  return nameUnder(folder, uri) !== undefined;
}

/** Of the folders that hold a file. */
export function innermostFolder(folders: readonly Uri[], uri: Uri): Uri | undefined {
  return folders.filter((folder) => isWithin(folder, uri)).sort((a, b) => b.length - a.length)[0];
}

/** The way from a folder to a file, with `..` where it leads up. */
export function relativePath(folder: Uri, uri: Uri): string {
  const levelsUp = ancestorsOf(folder).findIndex((ancestor) => isWithin(ancestor, uri));
  const name = nameUnder(ancestorsOf(folder)[levelsUp] ?? folder, uri);
  return name === undefined ? pathOf(uri) : ('../'.repeat(levelsUp) + name).replace(/\/$/, '');
}

/** The folder itself and those above it, the nearest first. */
export function ancestorsOf(folder: Uri): Uri[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

export function isGzipName(name: string): boolean {
  return /\.gz$/i.test(name);
}

/** `a/b` and `a` for the name `a/b/c`. */
export function foldersOf(name: string): string[] {
  const folders: string[] = [];
  for (let end = name.lastIndexOf('/'); end > 0; end = name.lastIndexOf('/', end - 1)) folders.push(name.slice(0, end));
  return folders;
}

/** A stray `%` stands for itself. */
export function decodeName(escaped: string): string {
  if (!escaped.includes('%')) return escaped;
  try {
    return decodeURIComponent(escaped);
  } catch {
    return escaped;
  }
}

function canonical(uri: URI): Uri {
  const text = uri.toString();
  if (TOP.exec(text)?.[0] !== text) return text.replace(/\/$/, '') as Uri;
  return (text.endsWith('%3A') ? `${text}/` : text) as Uri;
}

function withSlash(uri: Uri): string {
  return uri.endsWith('/') ? uri : `${uri}/`;
}

function foldCase(escaped: string): string {
  return decodeName(escaped).toLowerCase();
}
