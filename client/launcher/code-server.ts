import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { condaProgram } from './conda';
import { atExit, createProfile, EDITOR_HOME, type Settings } from './environment';

const PREFIX = path.resolve(process.env.SITEMAP_CODE_SERVER || path.join(EDITOR_HOME, 'code-server'));
const PROGRAM = path.join(PREFIX, 'bin', 'code-server');

/** Whether code-server was asked for or is already here, so that nothing needs downloading. */
export function prefersCodeServer(): boolean {
  return Boolean(process.env.SITEMAP_CODE_SERVER) || existsSync(PROGRAM);
}

export interface CodeServerOptions {
  /** Where the editor keeps its settings, state and extensions. */
  profile: string;
  folder: string;
  settings?: Settings;
  /** A remote window takes a setting of the scope `machine` only from these. */
  machineSettings?: Settings;
  vsix?: string;
  /** Without one, any local program can use the editor: leave it out for tests only. */
  password?: string;
}

export interface CodeServer {
  /** The address of the workbench, with start-up options whose values are absolute paths. */
  address(paths: Record<string, string>, folder?: string): string;
  stop(): Promise<void>;
}

/** Starts code-server on a free loopback port, installing it first if need be. */
export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
  const { profile, folder, settings, machineSettings = {}, vsix, password } = options;
  condaProgram({ spec: 'code-server=4.114.0', prefix: PREFIX, program: 'bin/code-server' });

  const flags = [...(await createProfile(profile, settings)), `--config=${path.join(profile, 'config.yaml')}`];
  const machine = path.join(profile, 'data', 'Machine');
  mkdirSync(machine, { recursive: true });
  writeFileSync(path.join(machine, 'settings.json'), JSON.stringify(machineSettings));
  const env = {
    ...process.env,
    // It brings the Node that it needs.
    PATH: [path.dirname(PROGRAM), process.env.PATH].join(path.delimiter),
    XDG_DATA_HOME: profile,
    // Each window starts processes of its own, which then need not compile their code again.
    NODE_COMPILE_CACHE: path.join(profile, 'compile-cache'),
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
    // These would override the flags, or hand the folder to the editor whose terminal we run in.
    HASHED_PASSWORD: undefined,
    PORT: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  if (vsix) execFileSync(PROGRAM, [...flags, '--force', '--install-extension', path.resolve(vsix)], { env });

  flags.push(`--auth=${password ? 'password' : 'none'}`, '--bind-addr=127.0.0.1:0');
  flags.push('--disable-telemetry', '--disable-update-check', '--disable-proxy');
  if (!settings?.['security.workspace.trust.enabled']) flags.push('--disable-workspace-trust');
  // The launcher is a script that does not `exec`, so it takes a process group to end the server.
  const child = spawn(PROGRAM, [...flags, folder], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const kill = atExit(() => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  });

  const host = await new Promise<string>((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer): void => {
      log = (log + chunk.toString()).slice(-4000);
      const listening = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(log)?.[1];
      if (listening) resolve(listening);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server did not start:\n${log}`)), reject);
  });

  return {
    address(paths, opened = folder) {
      const payload = Object.entries(paths).map(([key, file]) => [key, `vscode-remote://${host}${encodeURI(file)}`]);
      return `http://${host}/?folder=${encodeURIComponent(opened)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
    },
    async stop() {
      kill();
      await exited;
    },
  };
}
