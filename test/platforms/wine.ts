/** Node for Windows, under Wine. */

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { condaProgram } from '../../client/launcher/conda';
import { EDITOR_HOME, findProgram, Unavailable } from '../../client/launcher/environment';
import { folderWith, read, type AtEnd } from '../support/files';

let prefix: string;
let logs: string;
let node: string;
let runs = 0;

// The overrides keep a new prefix from offering to download .NET and a browser.
const environment = () => ({ ...process.env, WINEPREFIX: prefix, WINEDLLOVERRIDES: 'mscoree,mshtml=' });

/** Makes a new Windows, so that a set-up that once failed halfway spoils no later run. */
export async function setUpWine(atEnd: AtEnd) {
  if (!findProgram('wine')) {
    throw new Unavailable('Wine is not on the PATH. On Debian, install it with:\n  sudo apt-get install wine wine64');
  }
  const nodeFolder = join(EDITOR_HOME, 'node-windows');
  node = condaProgram({ spec: 'nodejs=20.20.0', platform: 'win-64', prefix: nodeFolder, program: 'node.exe' });
  [prefix, logs] = [folderWith({}, atEnd), folderWith({}, atEnd)];

  // Debian's Wine shuts Windows down whenever no program runs, and boots it again for the next.
  const wineserver = (flag: string) => execFileSync('wineserver', [flag], { env: environment(), stdio: 'ignore' });
  wineserver('--persistent=120');
  atEnd(() => wineserver('--kill'));

  const { status, stderr } = await wine(logs, ['winecfg', '-v', 'win10'], '-all,err+all');
  if (status !== 0) throw new Error(`Wine's set-up ended with ${status}:\n${stderr}`);
}

/** Node for Windows cannot write to a Linux pipe, so its output goes through files. */
async function wine(cwd: string, args: string[], debug = '-all') {
  const files = ['out', 'err'].map((name) => join(logs, `${runs++}.${name}`));
  const outputs = files.map((file) => openSync(file, 'w'));
  const [status, signal] = await once(
    spawn('wine', args, {
      cwd,
      env: { ...environment(), WINEDEBUG: debug, NODE: onWindows(node) },
      timeout: 100_000,
      stdio: ['ignore', ...outputs],
    }),
    'exit',
  );
  for (const output of outputs) closeSync(output);
  return { status: status ?? signal, stdout: read(files[0]), stderr: read(files[1]) };
}

/** Wine shows this machine's own files as drive Z. */
export const onWindows = (file: string) => `Z:${resolve(file).replaceAll('/', '\\')}`;

/** Runs Node for Windows. No shell is in between, so nothing expands a `*`, as on Windows. */
export const windowsNode = (cwd: string, ...args: string[]) => wine(cwd, [node, ...args]);

/** Runs a line in `cmd.exe`, where `%NODE%` is Node for Windows. */
export const windowsShell = (cwd: string, line: string) => wine(cwd, ['cmd', '/c', ...line.split(' ')]);

function mount(device: string, files: Record<string, string | Uint8Array>) {
  const folder = folderWith(files);
  const link = join(prefix, 'dosdevices', device);
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(folder, link);
  return folder;
}

/** A temporary folder that is `D:\` on Windows. */
export const driveWith = (files: Record<string, string | Uint8Array>) => mount('d:', files);

/** A temporary folder that is `\\server\share\` on Windows, and on no drive but Z. Wine serves it from the disk. */
export const shareWith = (files: Record<string, string | Uint8Array>) => mount('unc/server/share', files);
