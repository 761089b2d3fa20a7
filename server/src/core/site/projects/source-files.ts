import { ignoringUserError } from '../../../base/errors';
import { remember } from '../../../base/memo';
import { withoutByteOrderMark } from '../../../base/strings';
import { basename, dirname, isWithin, join, type Uri } from '../../../base/uri';
import { loadText } from '../../workspace/text-file';
import { pacer } from '../../workspace/turns';
import type { Workspace } from '../../workspace/workspace';
import type { FolderTree } from '../folder-tree';
import type { LineInFile } from '../resolution';
import { parseFile, type ParsedFile } from './code/syntax';

/** A larger file is a bundle or data, which nobody wrote routes into. */
const MAX_SOURCE_BYTES = 2 ** 21;
/** Ends a walk through links that lead round in a circle. */
const MAX_DEPTH = 24;
const FILES_AT_ONCE = 32;

/** Must be the same function each time, as it is the key to what it has made. */
type Reader<T> = (text: string | undefined, uri: Uri) => T | Promise<T>;

/** The source files of projects. Each is read and parsed once, and again only after `forget`. */
export class SourceFiles {
  private readonly texts = new Map<Uri, Promise<string | undefined>>();
  private readonly readings = new Map<Uri, Map<unknown, Promise<unknown>>>();

  constructor(
    private readonly workspace: Workspace,
    readonly tree: FolderTree,
  ) {}

  /** `undefined` if there is no such file, or it cannot be read. */
  text(uri: Uri): Promise<string | undefined> {
    return remember(this.texts, uri, async () => {
      if (!(await this.tree.hasFile(dirname(uri), basename(uri)))) return undefined;
      const loaded = await ignoringUserError(() => loadText(this.workspace, uri, MAX_SOURCE_BYTES));
      return loaded && withoutByteOrderMark(loaded.pieces.join('')).replace(/\r\n?/g, '\n');
    });
  }

  /** What `reader` makes of one file's text. */
  read<T>(uri: Uri, reader: Reader<T>): Promise<T> {
    const readings = remember(this.readings, uri, () => new Map<unknown, Promise<unknown>>());
    return remember(readings, reader, async () => reader(await this.text(uri), uri)) as Promise<T>;
  }

  /** The same for many files, several at a time, as each read waits for the editor in a browser. */
  async readAll<T>(uris: readonly Uri[], reader: Reader<T>): Promise<Map<Uri, T>> {
    const [results, pause] = [new Map<Uri, T>(), pacer()];
    for (let start = 0; start < uris.length; start += FILES_AT_ONCE) {
      const batch = uris.slice(start, start + FILES_AT_ONCE).map((uri) => [uri, this.read(uri, reader)] as const);
      for (const [uri, result] of batch) results.set(uri, await result);
      await pause();
    }
    return results;
  }

  /** Gives the line of the first syntax error, if there is one. */
  parsed(uri: Uri): Promise<ParsedFile | LineInFile> {
    return this.read(uri, parseCode);
  }

  /** With comments allowed, and as much as can be read of a broken file. */
  json(uri: Uri): Promise<unknown> {
    return this.read(uri, parseJson);
  }

  /** The first of these files that is there. */
  async first(folder: Uri, names: readonly string[]): Promise<Uri | undefined> {
    for (const name of names) if (await this.tree.hasFile(folder, name)) return join(folder, name);
    return undefined;
  }

  async firstFolder(root: Uri, names: readonly string[]): Promise<Uri | undefined> {
    for (const name of names) {
      const uri = join(root, name);
      if ((await this.tree.entriesOf(dirname(uri))).get(basename(uri)) === 'folder') return uri;
    }
    return undefined;
  }

  /** The names of the files below a folder, sorted. It enters no `node_modules`, and no folder that `skips` names. */
  async namesIn(root: Uri, skips: (folder: string) => boolean | Promise<boolean> = () => false): Promise<string[]> {
    const names: string[] = [];
    const folders = [{ prefix: '', depth: 0 }];
    for (const { prefix, depth } of folders) {
      for (const [name, kind] of await this.tree.entriesOf(join(root, prefix))) {
        if (kind === 'file') names.push(prefix + name);
        else if (name !== 'node_modules' && depth < MAX_DEPTH && !(await skips(prefix + name)))
          folders.push({ prefix: `${prefix}${name}/`, depth: depth + 1 });
      }
    }
    return names.sort();
  }

  /** A file or a folder came, went or changed. */
  forget(uri: Uri): void {
    const isFile = this.texts.has(uri);
    for (const known of isFile ? [uri] : this.texts.keys()) {
      if (!isWithin(uri, known)) continue;
      this.texts.delete(known);
      this.readings.delete(known);
    }
  }
}

async function parseCode(text: string | undefined, uri: Uri): Promise<ParsedFile | LineInFile> {
  if (text === undefined) return { uri, line: 0 };
  return parseFile(uri, uri.endsWith('.json') ? `export default ${text}` : text);
}

async function parseJson(text: string | undefined): Promise<unknown> {
  if (text === undefined) return undefined;
  try {
    return JSON.parse(text) as unknown;
  } catch {
    return (await import('jsonc-parser')).parse(text) as unknown;
  }
}
