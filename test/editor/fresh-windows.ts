import { mkdtempSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, inject, onTestFinished } from 'vitest';
import { EDITOR_HOME, temporaryFolder } from '../../client/launcher/environment';
import { write } from '../support/files';
import { FOR_BRIEF_WINDOWS } from './browser';
import { startWorkbench, type Host, type Workbench } from './workbench';

export type Files = Record<string, string | Uint8Array>;

/** Installs the package in an editor for this file's tests. Gives a function that opens a fresh window on new files. */
export function freshWindows(host: Host, settings = {}, machineSettings = {}) {
  const root = temporaryFolder();
  let editor: Workbench;
  beforeAll(async () => {
    editor = await startWorkbench({
      folder: root,
      vsix: inject('vsix'),
      host,
      settings,
      machineSettings,
      browserFlags: [FOR_BRIEF_WINDOWS],
    });
  });
  afterAll(() => editor.stop());

  return async (files: Files) => {
    onTestFinished(({ task }) =>
      editor.screenshot(path.join(EDITOR_HOME, 'screenshots', `${task.name.replace(/\W+/g, '-')}.png`)),
    );
    // It outlives the test, as its window does.
    const folder = mkdtempSync(path.join(root, 'site-'));
    write(folder, files);
    await editor.newWindow(folder);
    return { ...editor, folder };
  };
}
