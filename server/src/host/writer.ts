import { createWriteStream } from 'node:fs';
import { chmod, mkdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Content, FileWriter, StagedFile } from '../ports/writer';
import { isGzipName } from '../sitemap/recognise';
import { explainFailure } from './failures';
import { nodeFiles } from './files';

export const nodeWriter: FileWriter = { stage, remove };

async function stage(path: string, content: Content, signal: AbortSignal): Promise<StagedFile> {
  const target = await nodeFiles.realPath(path);
  const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
  const discard = (): Promise<void> => rm(temporary, { force: true });
  const fail = async (error: unknown): Promise<never> => {
    await discard().catch(() => undefined);
    throw explainFailure(error, 'write', path);
  };

  try {
    await mkdir(dirname(target), { recursive: true });
    const packing = isGzipName(path) ? [(await import('node:zlib')).createGzip()] : [];
    const output = createWriteStream(temporary, { flags: 'wx', flush: true });
    await pipeline([content, ...packing, output] as NodeJS.ReadWriteStream[], { signal });
    if (await nodeFiles.stat(target)) await chmod(temporary, (await stat(target)).mode);
  } catch (error) {
    await fail(error);
  }
  return { commit: () => rename(temporary, target).catch(fail), discard };
}

async function remove(path: string): Promise<void> {
  await rm(path, { force: true }).catch((error: unknown) => {
    throw explainFailure(error, 'remove', path);
  });
}
