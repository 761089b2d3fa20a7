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
import { fileUri, pathOf, type Uri } from '../../core/workspace/uri';
import type { FileStat, FolderEntry, Workspace } from '../../core/workspace/workspace';
import { errorCode, explainFailure } from './failures';

/** Large pieces are quicker to read, but wait for a full collection, so a large file would pile them up. */
const PIECE_BYTES = 262_144;
const SMALL_PIECE_BYTES = 32_768;
const LARGE_FILE_BYTES = 16 * 2 ** 20;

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
    return stats && { isFolder: stats.isDirectory(), size: stats.size, modified: stats.mtimeMs };
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

async function* read(uri: Uri, scratch?: Uint8Array): AsyncGenerator<Uint8Array> {
  const path = pathOf(uri);
  let descriptor: number | undefined;
  try {
    const whole = scratch && readInto(scratch, path);
    if (whole) {
      yield whole;
      return;
    }
    const stats = statSync(path);
    // A pipe may keep us waiting.
    if (!stats.isFile()) {
      yield* createReadStream(path) as AsyncIterable<Buffer>;
      return;
    }
    descriptor = openSync(path, 'r');
    const pieceBytes = stats.size > LARGE_FILE_BYTES ? SMALL_PIECE_BYTES : PIECE_BYTES;
    for (let left = stats.size, length; left > 0; left -= length) {
      const piece = Buffer.allocUnsafe(Math.min(left, pieceBytes));
      if ((length = readSync(descriptor, piece)) === 0) return;
      yield piece.subarray(0, length);
    }
  } catch (error) {
    throw explainFailure(error, 'read', path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Nothing if the file does not fit. A link may lead to a pipe, which then fails at once and keeps nobody waiting. */
function readInto(scratch: Uint8Array, path: string): Uint8Array | undefined {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    for (let size = 0, length; size < scratch.length; size += length) {
      length = readSync(descriptor, scratch, size, scratch.length - size, size);
      if (length === 0) return scratch.subarray(0, size);
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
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

function realPath(path: string): string {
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
