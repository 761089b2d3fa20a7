/** Reads synchronously, a piece at a time: for thousands of small files, the thread pool would cost more than the disk. */

import {
  closeSync,
  constants,
  createReadStream,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
  lstatSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../base/errors';
import { remember } from '../../base/memo';
import { fileUri, pathOf, type Uri } from '../../base/uri';
import { megabytes } from '../../base/words';
import { MAX_LOADED_BYTES } from '../../core/sitemap/sitemap-file';
import type { FileStat, FolderEntry, Workspace } from '../../core/workspace/workspace';
import { errorCode, explainFailure } from './failures';

const PIECE_BYTES = 32_768;

/** A pipe, as in `<(curl …)`, gives its bytes once, and most commands read a file twice. */
const pipes = new Map<string, Promise<Uint8Array[]>>();

export const nodeFiles: Pick<Workspace, 'stat' | 'read' | 'list' | 'realUri'> = {
  stat: (uri) => reading(uri, statOf),
  read,
  list: (uri) => reading(uri, list),
  realUri: (uri) => reading(uri, (path) => fileUri(realPath(path))),
};

// eslint-disable-next-line @typescript-eslint/require-await -- a failure has to be a rejection
async function reading<T>(uri: Uri, work: (path: string) => T): Promise<T> {
  try {
    return work(pathOf(uri));
  } catch (error) {
    throw explainFailure(error, 'read', pathOf(uri));
  }
}

function statOf(path: string): FileStat | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && { isFolder: stats.isDirectory(), size: stats.isFile() ? stats.size : 0, modified: stats.mtimeMs };
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

async function* read(uri: Uri, scratch?: Uint8Array): AsyncGenerator<Uint8Array> {
  const path = pathOf(uri);
  let descriptor: number | undefined;
  try {
    if (!scratch && isPipe(path)) {
      yield* await remember(pipes, path, () => readPipe(createReadStream(path), path));
      return;
    }
    // With `scratch`, a pipe fails at once and keeps nobody waiting.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    for (let position = 0; ;) {
      const piece = scratch ?? Buffer.allocUnsafe(PIECE_BYTES);
      const length = fill(piece, descriptor, position);
      if (length > 0) yield piece.subarray(0, length);
      if (length < piece.length) return;
      position += length;
    }
  } catch (error) {
    throw explainFailure(error, 'read', path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Or a device, such as `/dev/stdin`. */
function isPipe(path: string): boolean {
  const stats = statSync(path);
  return !stats.isFile() && !stats.isDirectory();
}

export async function readPipe(pipe: AsyncIterable<Uint8Array>, name: string): Promise<Uint8Array[]> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of pipe) {
    pieces.push(piece);
    if ((size += piece.length) <= MAX_LOADED_BYTES) continue;
    throw new UserError(`${name} holds over ${megabytes(MAX_LOADED_BYTES)} MB. Save it, and split it first.`);
  }
  return pieces;
}

/** Gives the number of bytes read, which is short only at the file's end. */
function fill(piece: Uint8Array, descriptor: number, position: number): number {
  let size = 0;
  for (let length = 1; length > 0 && size < piece.length; size += length) {
    length = readSync(descriptor, piece, size, piece.length - size, position + size);
  }
  return size;
}

/** Devices and pipes are no part of a site. */
function list(path: string): FolderEntry[] {
  const entries: FolderEntry[] = [];
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    const kind = entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : entry.isSymbolicLink() && 'link';
    if (kind) entries.push({ name: entry.name, kind });
  }
  return entries;
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error;
    const folder = realPath(dirname(path));
    const isDangling = errorCode(error) === 'ENOENT' && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isDangling ? realPath(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
}

function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}
