import { commands, Uri, window, workspace, type Disposable, type Tab } from 'vscode';
import { withoutByteOrderMark } from '../../../server/src/base/strings';
import type { FileDiff } from '../../../server/src/protocol/messages';
import { PREVIEW_SCHEME } from '../../../server/src/protocol/uris';
import type { Module } from '../server';

/** The texts on either side of the diff that is open, by URI. One is open at a time. */
const texts = new Map<string, string>();
let shownTitle: string | undefined;

export const registerPreview: Module = () => [
  workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
    provideTextDocumentContent: (uri) => texts.get(uri.toString()) ?? '',
  }),
];

/** Shows what a command would write, as a diff. */
export async function showPreview(changes: readonly FileDiff[], name: string): Promise<void> {
  const id = crypto.randomUUID();
  await closePreview();
  const diffs = changes.map(({ uri, before, after, omission }) => {
    const file = Uri.parse(uri);
    const side = (label: string, text = ''): Uri => {
      // The editor keeps a document's text by its URI, so each version has its own.
      const shown = file.with({
        scheme: PREVIEW_SCHEME,
        path: file.path.replace(/\.gz$/i, ''),
        query: `${label}-${id}`,
      });
      texts.set(shown.toString(), withoutByteOrderMark(text));
      return shown;
    };
    return [file, side('before', before), side('after', omission ?? after)] as const;
  });
  const [first, second] = diffs;
  if (!first) return;
  shownTitle = `${name} (proposed changes)`;
  await (second
    ? commands.executeCommand('vscode.changes', shownTitle, diffs)
    : openDiff(first[1], first[2], shownTitle));
}

/** Done once the tab is there. The editor's command goes on until it has compared the texts, which can take many seconds. */
function openDiff(before: Uri, after: Uri, title: string): Promise<unknown> {
  let listener: Disposable | undefined;
  return new Promise((resolve, reject) => {
    listener = window.tabGroups.onDidChangeTabs(({ opened }) => {
      if (opened.some(({ label }) => label === title)) resolve(undefined);
    });
    // The focus would otherwise leave a prompt that is open by then.
    commands
      .executeCommand('vscode.diff', before, after, title, { preview: false, preserveFocus: true })
      .then(resolve, reject);
  }).finally(() => void listener?.dispose());
}

export async function closePreview(): Promise<void> {
  const title = shownTitle;
  if (title === undefined) return;
  // By the title, as the API does not describe a tab with several diffs.
  const isOurs = ({ label }: Tab): boolean => label.startsWith(title);
  await window.tabGroups.close(window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isOurs)));
  shownTitle = undefined;
  texts.clear();
}
