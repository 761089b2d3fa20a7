import { dirname, resolve } from 'node:path';
import { nodeFiles } from '../host/files';
import { refuseOutOfBounds } from '../operations/bounds';
import type { Job } from '../operations/restructure/job';
import { Refusal } from '../ports/errors';
import type { FileReader } from '../ports/files';
import type { Host } from '../ports/host';
import type { FileWriter } from '../ports/writer';
import type { CommandCall } from './commands';
import { toPath } from './convert';
import type { Module, Session } from './session';

const OPERATIONS = {
  split: async () => (await import('../operations/restructure/split')).split,
  merge: async () => (await import('../operations/restructure/merge')).merge,
  convert: async () => (await import('../operations/restructure/convert')).convert,
};

export const registerRestructure: Module = (session) => {
  for (const [name, load] of Object.entries(OPERATIONS)) {
    session.commands.add(name, async (call) => {
      const job = await jobOf(session, call);
      const host: Host = { ...session.host, files: readerFor(session), writer: writerFor(session, job) };
      return (await load())(job, host, call.task);
    });
  }
  return {};
};

async function jobOf({ workspace }: Session, { path, options }: CommandCall): Promise<Job> {
  const { out, gzip, overwrite } = options;
  if (out !== undefined && typeof out !== 'string') throw new Refusal('The option "out" must be a path or a URI.');
  const folder = workspace.folderOf(path) ?? dirname(path);
  return {
    path,
    out: out && (out.startsWith('file:') ? toPath(out) : resolve(folder, out)),
    gzip: typeof gzip === 'boolean' ? gzip : undefined,
    overwrite: overwrite === true,
    settings: await workspace.settingsFor(dirname(path), options),
  };
}

/**
 * Our own client saves first, and then the disk is the truth: it has the byte order mark, and a buffer may lag behind it.
 * In another editor an open buffer counts, as it is when first read, so that two passes see one text.
 */
export function readerFor({ hasCommands, documents }: Session): FileReader {
  if (hasCommands) return nodeFiles;
  const buffers = new Map<string, string[] | undefined>();
  return {
    ...nodeFiles,
    async *readText(path) {
      if (!buffers.has(path)) {
        const pieces = documents.at(path)?.document.text.pieces();
        buffers.set(path, pieces && [...pieces]);
      }
      yield* buffers.get(path) ?? nodeFiles.readText(path);
    },
  };
}

/** Only what the user named may lead out of the workspace. An index that a setting or a link leads to may not. */
function writerFor({ host: { files, writer }, workspace }: Session, { path: source, out }: Job): FileWriter {
  if (workspace.folderOf(source) === undefined) return writer;
  const bounds = [...workspace.folders, out ?? source, dirname(out ?? source)];
  return {
    ...writer,
    async stage(path, content, signal) {
      await refuseOutOfBounds([path], bounds, files);
      return writer.stage(path, content, signal);
    },
  };
}
