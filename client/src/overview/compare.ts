/** The prompts of Compare with…, and the old sitemap's text. */
import { Uri, window, workspace, type Disposable, type QuickPickItem } from 'vscode';
import { withScheme } from '../../../server/src/base/address';
import { OVERVIEW_OLD_TEXT, type CompareChoices } from '../../../server/src/protocol/messages';
import { OLD_SCHEME } from '../../../server/src/protocol/uris';
import { fileNameOf } from '../commands';
import { plain } from '../messages';
import { answerTo } from '../prompts';
import type { Server } from '../server';

export interface CompareOptions {
  /** An address, a path, or `REF:PATH` in git. */
  readonly against?: string;
  /** Completes "Compared with". */
  readonly label?: string;
}

interface OldSideChoice extends QuickPickItem {
  ask(): Promise<CompareOptions> | CompareOptions;
}

export async function askWhatToCompare(server: Server, file: Uri): Promise<CompareOptions> {
  const { address, hasGit, hasNetwork } = await server.run<CompareChoices>('compareChoices', file, {}, 'Compare');
  const title = plain(`Compare ${fileNameOf(file)} with`);
  const ask = async (prompt: string, value: string | undefined): Promise<string> =>
    (await answerTo(window.showInputBox({ title, prompt, value, ignoreFocusOut: true }))).trim();
  const revision = (name: string, label = name): CompareOptions => ({
    against: `${name}:./${fileNameOf(file)}`,
    label,
  });

  const deployed: OldSideChoice = {
    label: '$(globe) The deployed sitemap…',
    description: plain(address ?? ''),
    ask: async () => ({ against: withScheme(await ask('The address to fetch it from', address)) }),
  };
  const inGit: OldSideChoice[] = [
    { label: '$(git-commit) The last commit', ask: () => revision('HEAD', 'the last commit') },
    {
      label: '$(git-branch) A branch or a tag…',
      ask: async () => revision(await ask('Its name, or that of a commit', 'main')),
    },
  ];
  const other: OldSideChoice = {
    label: '$(file) Another file…',
    description: 'A sitemap, an index or a table',
    async ask() {
      const [picked] = await answerTo(
        window.showOpenDialog({ title, defaultUri: Uri.joinPath(file, '..'), openLabel: 'Compare' }),
      );
      return { against: picked?.toString() ?? '' };
    },
  };
  const choices = [...(hasNetwork ? [deployed] : []), ...(hasGit ? inGit : []), other];
  return (await answerTo(window.showQuickPick(choices, { title, placeHolder: 'The old sitemap' }))).ask();
}

/** A removed URL is shown in the old sitemap, as it was read. */
export function provideOldTexts(server: Server): Disposable {
  return workspace.registerTextDocumentContentProvider(OLD_SCHEME, {
    async provideTextDocumentContent(uri) {
      const text = await (await server.start()).sendRequest<string | null>(OVERVIEW_OLD_TEXT, { uri: uri.toString() });
      return text ?? 'This comparison has ended.';
    },
  });
}
