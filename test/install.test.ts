/** Installs the package as a user would. Packing builds it, so that gets a copy of the source and `dist/` is left alone. */

import { execFile, spawn } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver/node';
import { folderWith, write } from './support/files';
import { BAD_DATE } from './support/sitemaps';

const NOT_SOURCE = new Set(['node_modules', 'dist', '.git', '.editor', '.vscode-test']);

const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd });

function copyOfSource() {
  const copy = folderWith();
  cpSync('.', copy, { recursive: true, filter: (path) => !NOT_SOURCE.has(basename(path)) });
  return copy;
}

async function tarball() {
  const source = copyOfSource();
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'));
  const { stdout } = await run(source, 'npm', 'pack', '--silent');
  return join(source, stdout.trim());
}

async function rulesFromServer(cwd: string, program: string) {
  const child = spawn(program, ['lsp', '--stdio'], { cwd });
  const connection = createMessageConnection(child.stdout, child.stdin);
  onTestFinished(() => void child.kill());
  const rules = new Promise((resolve) => {
    connection.onNotification('textDocument/publishDiagnostics', ({ diagnostics }) =>
      resolve(diagnostics.map(({ code }) => code)),
    );
  });
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
  await connection.sendNotification('initialized', {});
  const textDocument = { uri: 'untitled:a', languageId: 'xml', version: 1, text: BAD_DATE };
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  return rules;
}

test('the CLI and the server work when installed from the package', { timeout: 600_000 }, async () => {
  const project = folderWith({ 'package.json': '{}' });
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await tarball());
  const modules = join(project, 'node_modules');
  expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['sitemap-tools']);

  const [program, cwd] = [join(modules, '.bin', 'sitemap-tools'), folderWith()];
  const refusal = { code: 2, stderr: expect.stringContaining('Found no sitemap') };
  await expect(run(cwd, program, 'check')).rejects.toMatchObject(refusal);
  expect(await rulesFromServer(cwd, program)).toEqual(['date-format']);

  write(cwd, { 'sitemap.xml': BAD_DATE });
  const report = { code: 1, stdout: expect.stringContaining('date-format') };
  await expect(run(cwd, program, 'check')).rejects.toMatchObject(report);
});
