/** The prompts of Split, Merge and Convert. */

import { commands, ThemeIcon, Uri, window, workspace, type QuickPickItem } from 'vscode';
import { isGzipName } from '../../server/src/base/uri';
import { formatNumber } from '../../server/src/base/words';
import { stemOf } from '../../server/src/protocol/file-kinds';
import type { WriteResult } from '../../server/src/protocol/messages';
import { fileNameOf, parseTarget, registerCommand, targetFileOf, uriOfTab } from './commands';
import { plain } from './messages';
import type { Module } from './server';
import { answerTo } from './prompts';
import { announce } from './writing/announce';
import { WritingCommand } from './writing/command';

type Result = WriteResult & { readonly entryCount: number };
type Run = (options: object) => Promise<Result>;

interface Prompts {
  readonly file: Uri;
  readonly title: string;
  /** Asks the first question. `run` shows the diff first if the user took the item by its button. */
  readonly pick: <Item extends QuickPickItem>(placeholder: string, items: Item[]) => Promise<[item: Item, run: Run]>;
}

const ONLY_URLS = 'Holds only the URLs: no dates, priorities, images or other languages.';
const FORMATS = [
  { label: 'XML', ending: '.xml' },
  { label: 'Compressed XML', ending: '.xml.gz' },
  { label: 'Text', ending: '.txt', detail: ONLY_URLS },
  { label: 'Compressed text', ending: '.txt.gz', detail: ONLY_URLS },
  { label: 'CSV', ending: '.csv', detail: 'For a spreadsheet: URLs, dates, change frequencies and priorities.' },
  { label: 'JSON', ending: '.json', detail: 'The same as a list of records.' },
];

export const registerRestructure: Module = (server) =>
  Object.entries({ Split: split, Merge: merge, Convert: convert }).map(([verb, ask]) => {
    const name = verb.toLowerCase();
    return registerCommand(`sitemap.${name}`, async (uri, options) => {
      const file = targetFileOf(uri);
      const title = plain(`${verb} ${fileNameOf(file)}`);
      const replacing = ask === split ? 'Replacing it also replaces files that have the names of its parts.' : '';
      const command = new WritingCommand<Result>(server, { name, title, uri: file, replacing });
      const pick: Prompts['pick'] = async (placeholder, items) => {
        const { item, wantsPreview } = await answerTo(pickWithPreview(title, placeholder, items));
        return [item, (answers) => (wantsPreview ? command.runReviewed(answers) : command.run(answers))];
      };
      const result = await (options ? command.runUnasked(options) : ask({ file, title, pick }));
      const written = result.written.map(parseTarget);
      if (written.some((each) => String(each) === String(file))) await reopenIfUnloaded(file);
      const [first, other] = written;
      const open = { title: 'Open', take: () => commands.executeCommand('vscode.open', first) };
      void announce(result, first && !other && String(first) !== String(file) ? [open] : []);
      return result;
    });
  });

async function split({ file, title, pick }: Prompts): Promise<Result> {
  const kinds = [
    { label: 'Plain parts', detail: 'Easy to read, edit and compare.', gzip: false },
    { label: 'Compressed parts', detail: 'Smaller to serve, as .gz. The size limit is the same.', gzip: true },
  ];
  const placeholder = 'The parts are written beside the file, and an index lists them';
  const bySection = {
    label: 'A part for each section',
    detail: 'Search Console then reports on each top folder of the site, such as /blog/.',
    gzip: undefined,
  };
  const [{ gzip }, run] = await pick(placeholder, [...(isGzipName(file.path) ? kinds.toReversed() : kinds), bySection]);
  if (gzip === undefined) return run({ by: 'section' });
  const result = await run({ gzip });
  const { written, entryCount } = result;
  if (written.length > 0 || entryCount < 2) return result;

  const parse = (text: string): number =>
    /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text.trim()) ? Number(text.replace(/\D/g, '')) : 0;
  const advice = `Give a whole number from 1 to ${formatNumber(entryCount - 1)}.`;
  const size = window.showInputBox({
    title,
    prompt: `Its ${formatNumber(entryCount)} URLs are within the limits. How many should each part hold?`,
    value: String(Math.ceil(entryCount / 2)),
    ignoreFocusOut: true,
    validateInput: (text) => (parse(text) > 0 && parse(text) < entryCount ? undefined : advice),
  });
  return run({ maxUrls: parse(await answerTo(size)) });
}

async function merge({ file, title, pick }: Prompts): Promise<Result> {
  const [{ isNew }, run] = await pick('Where should the merged sitemap go? The parts are kept', [
    { label: 'Replace the index', detail: 'The address that search engines know goes on working.', isNew: false },
    { label: 'Write a new file…', detail: 'The index stays as it is.', isNew: true },
  ]);
  if (!isNew) return run({});
  const name = window.showInputBox({
    title,
    prompt: 'The name of the new file, beside the index.',
    value: 'sitemap-merged.xml',
    validateInput: (text) =>
      /.\.(xml|txt)(\.gz)?$/i.test(text.trim()) ? undefined : 'End it in .xml, .txt, .xml.gz or .txt.gz.',
  });
  return run({ out: beside(file, (await answerTo(name)).trim()) });
}

async function convert({ file, pick }: Prompts): Promise<Result> {
  const own = fileNameOf(file);
  const others = FORMATS.filter(({ ending }) => !own.toLowerCase().endsWith(ending));
  const recoding = { label: 'UTF-8', detail: 'Rewrites this file from the encoding that it declares.', name: own };
  const choices = [...others.map((format) => ({ ...format, name: stemOf(own) + format.ending })), recoding];
  const items = choices.map((choice) => ({ ...choice, description: plain(choice.name) }));
  const [{ name }, run] = await pick('Convert to', items);
  return run({ out: beside(file, name), overwrite: name === own });
}

/** The editor's placeholder for a very large file stays after the file has shrunk. */
async function reopenIfUnloaded(file: Uri): Promise<void> {
  const isIt = (uri: Uri | undefined): boolean => String(uri) === String(file);
  const tab = window.tabGroups.activeTabGroup.activeTab;
  if (!tab || !isIt(uriOfTab(tab)) || workspace.textDocuments.some(({ uri }) => isIt(uri))) return;
  await window.tabGroups.close(tab);
  await commands.executeCommand('vscode.open', file, { preview: false });
}

function beside(file: Uri, name: string): string {
  return Uri.joinPath(file, '..', name).toString();
}

function pickWithPreview<Item extends QuickPickItem>(
  title: string,
  placeholder: string,
  items: readonly Item[],
): Promise<{ item: Item; wantsPreview: boolean } | undefined> {
  const buttons = [{ iconPath: new ThemeIcon('diff'), tooltip: 'Preview the Changes' }];
  const picker = window.createQuickPick<Item>();
  Object.assign(picker, { title, placeholder, items: items.map((item) => ({ ...item, buttons })) });
  return new Promise<{ item: Item; wantsPreview: boolean } | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems.forEach((item) => resolve({ item, wantsPreview: false })));
    picker.onDidTriggerItemButton(({ item }) => resolve({ item, wantsPreview: true }));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}
