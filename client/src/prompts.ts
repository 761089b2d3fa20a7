import { CancellationError, commands, window } from 'vscode';
import { standardUrl, withScheme } from '../../server/src/base/address';
import type { Choice } from '../../server/src/base/errors';
import { count } from '../../server/src/base/words';
import { plain } from './messages';
import { announce, type Offer } from './writing/announce';

export const SHOW_PROBLEMS: Offer = {
  title: 'Show Problems',
  take: () => commands.executeCommand('workbench.action.problems.focus'),
};

/** A prompt's answer. Dismissing the prompt cancels the command. */
export async function answerTo<T>(prompt: Thenable<T | undefined>): Promise<T> {
  const answer = await prompt;
  if (answer === undefined) throw new CancellationError();
  return answer;
}

/** Asks where a folder is served. `https://` may be left out. */
export async function askForBaseUrl(title: string, prompt: string, suggestion: string | undefined): Promise<string> {
  const isAddress = (url: string): boolean => /^https?:\/\/[^\s/?#]+(\/[^?#]*)?$/i.test(url) && !!standardUrl(url);
  const advice = 'Give an address such as https://example.com/ or https://example.com/docs/.';
  const answer = window.showInputBox({
    title: plain(title),
    prompt: plain(prompt),
    value: suggestion,
    placeHolder: 'https://example.com/',
    ignoreFocusOut: true,
    validateInput: (text) => (isAddress(withScheme(text)) ? undefined : advice),
  });
  return withScheme(await answerTo(answer));
}

export function askForHeader(title: string): Promise<string> {
  return answerTo(
    window.showInputBox({
      title: plain(title),
      prompt: 'The header goes to this site alone, and is not saved.',
      placeHolder: 'Authorization: Bearer TOKEN',
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) => (/^\s*[\w-]+\s*:\s*\S/.test(text) ? undefined : 'Write it as Name: value.'),
    }),
  );
}

export async function askToChoose(title: string, question: string, choices: readonly Choice[]): Promise<string> {
  const items = choices.map(({ value, label = value, example }) => ({
    label: plain(label),
    description: plain(example),
    value,
  }));
  const options = { title: plain(title), placeHolder: question, ignoreFocusOut: true };
  return (await answerTo(window.showQuickPick(items, options))).value;
}

/** Tells what a check found, as in "Checked 3 files: 1 error and 0 warnings.", and leads to the problems. */
export async function announceProblems(
  done: string,
  { errors, warnings }: Readonly<Record<'errors' | 'warnings', number>>,
  remarks: readonly string[] = [],
): Promise<void> {
  const isClean = errors + warnings === 0;
  const found = isClean ? 'no errors or warnings' : `${count(errors, 'error')} and ${count(warnings, 'warning')}`;
  // Without a button, a notification shows only its first line.
  void announce({ summary: [`${done}: ${found}.`, ...remarks].join(' '), warnings: [] }, [SHOW_PROBLEMS]);
  if (!isClean) await SHOW_PROBLEMS.take();
}
