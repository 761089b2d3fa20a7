// Drives the editor as a person would, for screenshots and for trying prompts.
import path from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { name, publisher } from '../../package.json';
import { closePage, openPage, type Screen } from './browser';
import { startCodeServer } from '../../client/launcher/code-server';
import { PROJECT, type Settings, temporaryFolder } from '../../client/launcher/environment';

/** Where the extension runs: in Node, as on the desktop, or in a web worker, as on github.dev. */
export type Host = 'node' | 'web';

export interface WorkbenchOptions extends Screen {
  folder: string;
  host?: Host;
  /** A package to install. Without one, the extension runs from this project's last build. */
  vsix?: string;
  settings?: Settings;
  machineSettings?: Settings;
  browserFlags?: string[];
}

export interface Workbench {
  page: Page;
  /** Replaces the window with one on this folder, which has a new extension host and has opened nothing. */
  newWindow(folder: string): Promise<void>;
  /** Runs the palette command whose title contains this text. */
  command(title: string): Promise<void>;
  /** Waits until the palette offers it, and closes the palette again. */
  untilCommand(title: string): Promise<void>;
  /** The titles that the palette offers in a category, sorted. */
  commandsOf(category: string): Promise<string[]>;
  /** Opens a file, given relative to the folder, optionally at a 1-based line and column. It then takes keys. */
  open(file: string, line?: number, column?: number): Promise<void>;
  /** Chooses the item that contains this text from the open quick pick. */
  pick(label: string): Promise<void>;
  /** Accepts the open input box, after replacing its text if one is given. */
  answer(text?: string): Promise<void>;
  /** Presses a button of the open dialog. */
  press(label: string): Promise<void>;
  /** Waits for a notification that contains this text. */
  notification(text: string): Promise<void>;
  /** Opens the Problems panel, and waits for the row of a problem of this rule. */
  problem(rule: string): Promise<Locator>;
  /** The same after a command that opens the panel by itself, which would close the palette. */
  shownProblem(rule: string): Promise<Locator>;
  /** The page of the one webview that is open. */
  webview(): FrameLocator;
  screenshot(file: string): Promise<void>;
  stop(): Promise<void>;
}

export function hostSettings(host: Host = 'node'): Settings {
  return host === 'web' ? { 'remote.extensionKind': { [`${publisher}.${name}`]: ['web'] } } : {};
}

/** Starts the editor with no window. `newWindow` opens one. */
export async function startWorkbench(options: WorkbenchOptions): Promise<Workbench> {
  const { vsix, machineSettings } = options;
  let folder = path.resolve(options.folder);
  const settings = { 'workbench.colorTheme': 'Dark Modern', ...hostSettings(options.host), ...options.settings };
  const server = await startCodeServer({ profile: temporaryFolder(), folder, settings, machineSettings, vsix });
  const page = await openPage(options, ...(options.browserFlags ?? []));
  // The browser asks before it leaves a window that has unsaved changes.
  page.on('dialog', (dialog) => void dialog.accept());

  async function newWindow(newFolder: string): Promise<void> {
    folder = path.resolve(newFolder);
    await page.goto(server.address(vsix ? {} : { extensionDevelopmentPath: PROJECT }, folder));
    // The workbench places the focus as its last step, which would close a palette that is open by then.
    await page.waitForFunction(() => performance.getEntriesByName('code/didStartWorkbench').length > 0);
    await page.locator('.explorer-folders-view').waitFor();
  }

  const input = page.locator('.quick-input-box input');
  const row = (text: string) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();

  /**
   * Quick Open does not refresh while extensions are still loading, and closes when a webview takes the focus.
   * So a search that finds nothing, or whose row cannot be clicked, is made again.
   */
  async function search(query: string, label: string, { choose = false } = {}): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        await page.keyboard.press('F1');
        await input.fill(query, { timeout: 3000 });
        await row(label).waitFor({ timeout: 1500 });
        if (choose) await row(label).click({ timeout: 15_000 });
        return;
      } catch (cause) {
        if (tries === 30) throw new Error(`The palette does not offer "${label}".`, { cause });
        // With the palette closed, this key would dismiss the notifications.
        if (await input.isVisible()) await page.keyboard.press('Escape');
      }
    }
  }

  async function shownProblem(rule: string): Promise<Locator> {
    const problem = page
      .locator('.markers-panel .monaco-list-row', { has: page.getByText(rule, { exact: true }) })
      .first();
    await problem.waitFor();
    return problem;
  }

  return {
    page,
    newWindow,
    command: (title) => search(`>${title}`, title, { choose: true }),
    async untilCommand(title) {
      await search(`>${title}`, title);
      await page.keyboard.press('Escape');
    },
    async commandsOf(category) {
      await search(`>${category}: `, `${category}: `);
      const labels = await page.locator('.quick-input-list .label-name').allTextContents();
      await page.keyboard.press('Escape');
      return labels.flatMap((label) => label.split(`${category}: `)[1] ?? []).sort();
    },
    async open(file, line, column = 1) {
      const fileName = path.basename(file);
      await search(path.join(folder, file) + (line ? `:${line}:${column}` : ''), fileName, { choose: true });
      await page.locator('.tab.active', { hasText: fileName }).first().waitFor();
      // The tab shows before the text has loaded, and keys that are pressed until then are lost.
      const text = `.monaco-editor.focused[data-uri*="${encodeURIComponent(fileName)}"]`;
      await page.locator(`.editor-group-container.active :is(${text}, .monaco-editor-pane-placeholder)`).waitFor();
      if (line) await page.locator('.statusbar', { hasText: `Ln ${line},` }).waitFor();
    },
    async pick(label) {
      // A pointer that rests on a row brings up a tooltip, which covers the next row.
      await page.mouse.move(0, 0);
      await row(label).click();
    },
    async answer(text) {
      // A quick pick has the same field, but no message.
      await page.locator('.quick-input-message', { hasText: 'Enter' }).waitFor();
      if (text !== undefined) await input.fill(text);
      await input.press('Enter');
    },
    press: (label) => page.locator('.monaco-dialog-box').getByRole('button', { name: label, exact: true }).click(),
    notification: (text) => page.locator('.notification-toast', { hasText: text }).first().waitFor(),
    async problem(rule) {
      await search('>Problems: Focus on Problems View', 'Focus on Problems View', { choose: true });
      return shownProblem(rule);
    },
    shownProblem,
    webview: () => page.frameLocator('iframe.webview').frameLocator('#active-frame'),
    async screenshot(file) {
      await page.screenshot({ path: file });
    },
    async stop() {
      await closePage(page);
      await server.stop();
    },
  };
}

/** Runs `use` on a new workbench, and stops it whatever happens. */
export async function withWorkbench<T>(options: WorkbenchOptions, use: (editor: Workbench) => Promise<T>): Promise<T> {
  const editor = await startWorkbench(options);
  try {
    await editor.newWindow(options.folder);
    return await use(editor);
  } finally {
    await editor.stop();
  }
}
