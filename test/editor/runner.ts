// Runs inside the extension host, in Node or in a browser.
import { commands, extensions, workspace } from 'vscode';

/** One line of the report. The host's console does not reach the terminal, so a file carries these. */
export type Report =
  | { kind: 'result'; name: string; milliseconds: number; error?: string }
  | { kind: 'log'; text: string }
  | { kind: 'end' };

export interface Plan {
  /** Each suite's name, and a function that loads it. */
  suites: Record<string, () => Promise<unknown>>;
  filters: string[];
  /** The path of its URI, in the file system that holds the extension. */
  reportFile: string;
}

type Step = () => unknown;

/** Only a guard against a hang. In the browser, the test of a 60 MB file takes minutes. */
const TIMEOUT = 600_000;
const declared: { name: string; body: Step }[] = [];
const cleanUps: Step[] = [];
let report: (line: Report) => Promise<void>;

export function test(name: string, body: Step): void {
  declared.push({ name, body });
}

/** Runs `cleanUp` when the current test ends, pass or fail; the last one added runs first. */
export function afterTest(cleanUp: Step): void {
  cleanUps.push(cleanUp);
}

/** Prints to the terminal, as `console.log` cannot. */
export function log(text: string): void {
  void report({ kind: 'log', text });
}

/** Resolves to the step's failure, if any. */
async function attempt(step: Step): Promise<string | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`No end after ${TIMEOUT / 1000} s. Is a prompt waiting?`)), TIMEOUT);
  });
  try {
    await Promise.race([step(), timeout]);
    return undefined;
  } catch (error) {
    return (error instanceof Error && error.stack) || `Thrown: ${String(error)}`;
  } finally {
    clearTimeout(timer);
  }
}

export async function runPlan({ suites, filters, reportFile }: Plan, reset: Step): Promise<void> {
  const file = extensions.getExtension('sitemap-tools.sitemap-tools').extensionUri.with({ path: reportFile });
  let lines = '';
  let written = Promise.resolve();
  report = (line) => {
    const bytes = new TextEncoder().encode((lines += `${JSON.stringify(line)}\n`));
    return (written = written.then(() => workspace.fs.writeFile(file, bytes)));
  };
  const isWanted = (name: string): boolean =>
    filters.length === 0 || filters.some((filter) => name.toLowerCase().includes(filter.toLowerCase()));

  // The explorer would list and draw each file that a test writes.
  await commands.executeCommand('workbench.action.closeSidebar');
  for (const [suite, load] of Object.entries(suites)) {
    const loadError = await attempt(load);
    if (loadError) await report({ kind: 'result', name: suite, milliseconds: 0, error: loadError });

    for (const { name: title, body } of declared.splice(0)) {
      const name = `${suite}: ${title}`;
      if (!isWanted(name)) continue;
      const start = Date.now();
      const errors = [await attempt(body)];
      for (const cleanUp of [reset, ...cleanUps.splice(0).reverse()]) errors.push(await attempt(cleanUp));
      await report({ kind: 'result', name, milliseconds: Date.now() - start, error: errors.find(Boolean) });
    }
  }
  await report({ kind: 'end' });
}
