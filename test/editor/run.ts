// Usage: tsx test/editor/run.ts [--web] [--virtual] [text that a test's name contains]…
import { runTests } from '@vscode/test-electron';
import { EventEmitter, once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { URI } from 'vscode-uri';
import { findChromium, showUntil } from './browser';
import { bundleSuites } from './bundle';
import { prefersCodeServer, startCodeServer } from '../../client/launcher/code-server';
import { downloadDesktop } from '../../client/launcher/desktop';
import {
  createProfile,
  firstAvailable,
  PROJECT,
  temporaryFolder,
  Unavailable,
} from '../../client/launcher/environment';
import type { Report } from './runner';
import { hostSettings } from './workbench';

/** Longer than a test may take, so silence for this long means that the editor is stuck. */
const SILENCE = 300_000;

const { values, positionals: filters } = parseArgs({
  options: { web: { type: 'boolean' }, virtual: { type: 'boolean' } },
  allowPositionals: true,
});
const host = values.web ? 'web' : 'node';
/** The file system that a workbench in a browser keeps in memory. */
const VIRTUAL_FOLDER = 'tmp:/';

/** No suite can see these parts of the window, which are drawn anew for each file. `test:workbench` has them all. */
const BARE = {
  'breadcrumbs.enabled': false,
  'diffEditor.renderGutterMenu': false,
  'diffEditor.renderOverviewRuler': false,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'git.enabled': false,
  'window.commandCenter': false,
  'workbench.activityBar.location': 'hidden',
  'workbench.editor.editorActionsLocation': 'hidden',
  'workbench.editor.showTabs': 'none',
  'workbench.layoutControl.enabled': false,
  'workbench.localHistory.enabled': false,
  'workbench.statusBar.visible': false,
};

const scratch = temporaryFolder();
const folder = path.join(scratch, 'workspace');
const profile = path.join(scratch, 'profile');
const reportFile = path.join(scratch, 'report.jsonl');
const reported = new EventEmitter();

async function inDesktop(extensionTestsPath: string): Promise<void> {
  const vscodeExecutablePath = await downloadDesktop();
  console.log('editor: running in desktop VS Code');
  const launchArgs = [folder, ...(await createProfile(profile))];
  await runTests({ vscodeExecutablePath, extensionDevelopmentPath: PROJECT, extensionTestsPath, launchArgs });
}

async function inCodeServer(extensionTestsPath: string): Promise<void> {
  // Before code-server is installed in vain.
  findChromium();
  const server = await startCodeServer({ profile, folder, settings: { ...BARE, ...hostSettings(host) } });
  console.log(`editor: running in code-server with Chromium, in the ${host} extension host`);
  const paths = { extensionDevelopmentPath: PROJECT, extensionTestsPath };
  await showUntil(server.address(paths, values.virtual ? VIRTUAL_FOLDER : folder), once(reported, 'end'));
  await server.stop();
}

/** Prints the report as it grows. Returns a function that prints the rest, and gives the whole of it. */
function followReport(explain: (stack: string) => string): () => Report[] {
  const seen: Report[] = [];
  const watchdog = setTimeout(() => fail(`editor: no sign of life for ${SILENCE / 1000} s`), SILENCE).unref();
  const catchUp = (): Report[] => {
    for (const json of readFileSync(reportFile, 'utf8').split('\n').slice(seen.length, -1)) {
      const line: Report = JSON.parse(json);
      seen.push(line);
      watchdog.refresh();
      if (line.kind === 'end') reported.emit('end');
      if (line.kind === 'log') console.log(line.text);
      if (line.kind !== 'result') continue;
      console.log(`  ${line.error ? '✗' : '✓'} ${line.name} (${line.milliseconds} ms)`);
      if (line.error) console.log(explain(line.error).replace(/^/gm, '      '));
    }
    return seen;
  };
  setInterval(catchUp, 200).unref();
  return catchUp;
}

function fail(reason: unknown): never {
  console.error(reason);
  process.exit(1);
}

async function main(): Promise<void> {
  mkdirSync(folder);
  writeFileSync(reportFile, '');
  const bundle = await bundleSuites(host, filters, URI.file(reportFile).path);
  const finishReport = followReport(bundle.explain);
  const launchers = values.web || values.virtual || prefersCodeServer() ? [inCodeServer] : [inDesktop, inCodeServer];
  await firstAvailable(launchers.map((launch) => () => launch(bundle.file)));

  const report = finishReport();
  const results = report.filter((line) => line.kind === 'result');
  const failed = results.filter(({ error }) => error).length;
  console.log(`editor: ${results.length - failed} passed, ${failed} failed`);
  if (report.at(-1)?.kind !== 'end') fail('editor: the editor closed before the last test had run');
  if (results.length === 0) fail('editor: no test matched');
  process.exitCode = failed > 0 ? 1 : 0;
}

main().catch((error: unknown) => {
  fail(
    error instanceof Unavailable ? `editor: no editor can be had, so its tests cannot run.\n${error.message}` : error,
  );
});
