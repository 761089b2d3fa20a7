import { constants, existsSync, writeFileSync, type Stats } from 'node:fs';
import { access, chmod, chown, mkdir, open, rename, rm, rmdir, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../base/errors';
import { pathOf, type Uri } from '../../base/uri';
import type { FileContent } from '../../core/workspace/file-content';
import { pacer } from '../../core/workspace/turns';
import type { FileWriter, StagedFile } from '../../core/workspace/workspace';
import { errorCode, explainFailure } from './failures';
import { nodeFiles } from './files';
import { lockFolders } from './lock';
import { clearAbandoned, releaseTemporary, reserveTemporary } from './temporary-files';

/** In milliseconds. */
const MAX_WAIT = 5000;
const RETRY_INTERVAL = 50;
const IN_USE = new Set<string | undefined>(['EACCES', 'EBUSY', 'EPERM']);

export const nodeWriter: Required<FileWriter> = { stage, lock, remove };

async function stage(uri: Uri, content: FileContent, signal: AbortSignal): Promise<StagedFile> {
  const path = pathOf(uri);
  const target = pathOf(await nodeFiles.realUri(uri));
  await clearAbandoned(dirname(target));
  const temporary = reserveTemporary(dirname(target), 'tmp');
  let firstNewFolder: string | undefined;
  let flushing: Promise<void> | undefined;
  const discard = async (): Promise<void> => {
    // Windows cannot remove a file that is open.
    await Promise.allSettled([flushing]);
    releaseTemporary(temporary);
    await rm(temporary, { force: true });
    if (firstNewFolder !== undefined) await removeEmptyFolders(dirname(target), firstNewFolder);
  };
  const fail = async (error: unknown): Promise<never> => {
    await discard().catch(() => undefined);
    throw explainFailure(error, 'write', path);
  };

  try {
    const replaced = (await nodeFiles.stat(uri)) && (await inspectReplaced(path));
    // Windows refuses to make the root of a drive, though it is there.
    if (!existsSync(dirname(target))) firstNewFolder = await mkdir(dirname(target), { recursive: true });

    const file = await open(temporary, 'wx', replaced?.mode);
    const writing = fill(file, content, signal);
    flushing = writing.then(() => file.sync()).finally(() => file.close());
    // A failure is told when it is waited for, and is no unhandled one until then.
    flushing.catch(() => undefined);
    await writing;
    if (replaced) await copyPermissions(replaced, temporary);
  } catch (error) {
    await fail(error);
  }
  const flush = async (): Promise<void> => flushing?.catch(fail);
  const commit = async (): Promise<void> => {
    await flush();
    await onceFree(() => rename(temporary, target), path).catch(fail);
    releaseTemporary(temporary);
  };
  return { flush, commit, discard };
}

/** Writes synchronously, a piece at a time: a stream would copy each piece, and wait for the thread pool to take it. */
async function fill({ fd }: FileHandle, content: FileContent, signal: AbortSignal): Promise<void> {
  const pause = pacer();
  for await (const piece of content) {
    signal.throwIfAborted();
    writeFileSync(fd, piece);
    await pause();
  }
}

async function lock(uris: readonly Uri[], signal: AbortSignal): Promise<() => void> {
  const targets = await Promise.all(uris.map((uri) => nodeFiles.realUri(uri)));
  return lockFolders(targets.map((uri) => dirname(pathOf(uri))).filter(existsSync), signal);
}

/** Windows keeps a file in place while it is open, and a virus scanner opens each new or changed one for a moment. */
async function onceFree(change: () => Promise<void>, path: string): Promise<void> {
  const deadline = Date.now() + MAX_WAIT;
  while (Date.now() < deadline) {
    try {
      await change();
      return;
    } catch (error) {
      if (process.platform !== 'win32' || !IN_USE.has(errorCode(error))) throw error;
    }
    await sleep(RETRY_INTERVAL);
  }
  throw new UserError(`Cannot change ${path}: another program has it open, or permission is denied.`);
}

/** A rename would replace a read-only file or a device without a word, so those are refused here. */
async function inspectReplaced(path: string): Promise<Stats> {
  const stats = await stat(path);
  if (!stats.isFile())
    throw new UserError(`Cannot write ${path}: it is ${stats.isDirectory() ? 'a folder' : 'no file'}.`);
  await access(path, constants.W_OK).catch(() => {
    throw new UserError(`Cannot write ${path}: it is read-only.`);
  });
  return stats;
}

async function copyPermissions({ uid, gid, mode }: Stats, path: string): Promise<void> {
  // Only root may give a file away, and only a member may give it to a group.
  await Promise.allSettled([chown(path, uid, -1), chown(path, -1, gid)]);
  await chmod(path, mode);
}

async function removeEmptyFolders(innermost: string, outermost: string): Promise<void> {
  for (let folder = innermost; folder.length >= outermost.length; folder = dirname(folder)) await rmdir(folder);
}

async function remove(uri: Uri): Promise<void> {
  const path = pathOf(uri);
  await onceFree(() => rm(path, { force: true }), path).catch((error: unknown) => {
    throw explainFailure(error, 'remove', path);
  });
}
