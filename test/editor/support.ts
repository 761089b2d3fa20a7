// What a suite imports. Runs inside the extension host.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { afterTest } from './runner';

export { afterTest, log, test } from './runner';

type Files = Record<string, string | Uint8Array>;
type Truthy<T> = Exclude<T, false | 0 | '' | null | undefined>;

/** Writes files into a new sub-folder of the workspace. Returns a function from a path in it to its URI. */
export async function writeFiles(files: Files): Promise<(relative?: string) => vscode.Uri> {
  const workspace = vscode.workspace.workspaceFolders?.[0];
  assert(workspace, 'The editor has no folder open.');
  const folder = await mkdtemp(path.join(workspace.uri.fsPath, 'case-'));
  for (const [relative, content] of Object.entries(files)) {
    const file = path.join(folder, relative);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  return (relative = '') => vscode.Uri.file(path.join(folder, relative));
}

export async function open(uri: vscode.Uri): Promise<vscode.TextEditor> {
  return vscode.window.showTextDocument(uri, { preview: false });
}

/** Writes one file into a new sub-folder, and opens it. */
export async function openText(text: string, name = 'sitemap.xml'): Promise<vscode.TextEditor> {
  const uriOf = await writeFiles({ [name]: text });
  return open(uriOf(name));
}

/**
 * Polls until `probe` gives a truthy value, and returns it. A probe that throws is tried again, so it may assert;
 * at the time-out its last error is the failure.
 */
export async function until<T>(probe: () => T | PromiseLike<T>, timeout = 60_000): Promise<Truthy<T>> {
  const deadline = Date.now() + timeout;
  const timedOut = new Error(`Still not true after ${timeout / 1000} s: ${probe.toString()}`);
  for (;;) {
    let failure: unknown = timedOut;
    try {
      const value = await probe();
      if (value) return value as Truthy<T>;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > deadline) throw failure;
    await sleep(50);
  }
}

/** Polls until `probe` gives a value deeply equal to `expected`; a failure shows the last one seen. */
export async function untilEqual(probe: () => unknown, expected: unknown, timeout?: number): Promise<void> {
  await until(async () => {
    assert.deepEqual(await probe(), expected);
    return true;
  }, timeout);
}

/** Our diagnostics for a file at this moment, in the order of the text. */
export function diagnostics(uri: vscode.Uri): vscode.Diagnostic[] {
  return vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === 'sitemap')
    .sort((a, b) => a.range.start.compareTo(b.range.start));
}

export function ruleOf({ code }: vscode.Diagnostic): string {
  return String(typeof code === 'object' ? code.value : code);
}

/** Waits until a file's problems are of exactly these rules, in this order, and returns them. */
export async function untilRules(uri: vscode.Uri, rules: string[]): Promise<vscode.Diagnostic[]> {
  await untilEqual(() => diagnostics(uri).map(ruleOf), rules);
  return diagnostics(uri);
}

/** Changes a user setting, such as `sitemap.rules`, until the test ends. */
export async function setSetting(key: string, value: unknown): Promise<void> {
  const settings = vscode.workspace.getConfiguration();
  const before = settings.inspect(key)?.globalValue;
  afterTest(() => settings.update(key, before, vscode.ConfigurationTarget.Global));
  await settings.update(key, value, vscode.ConfigurationTarget.Global);
}

/** Dismisses prompts and closes every editor, dropping unsaved changes. Runs after each test. */
export async function closeAllEditors(): Promise<void> {
  const { executeCommand } = vscode.commands;
  await executeCommand('workbench.action.closeQuickOpen');
  await executeCommand('notifications.clearAll');
  for (const document of vscode.workspace.textDocuments) {
    if (!document.isDirty) continue;
    await vscode.window.showTextDocument(document);
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await executeCommand('workbench.action.closeAllEditors');
}
