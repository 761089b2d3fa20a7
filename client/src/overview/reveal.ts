import { commands, Range, Uri, ViewColumn, window, type TextDocumentShowOptions, type WebviewPanel } from 'vscode';
import { UserError } from '../../../server/src/base/errors';
import { isGzipName } from '../../../server/src/base/uri';
import { formatNumber } from '../../../server/src/base/words';
import type { Place } from '../../../server/src/protocol/messages';
import { fileNameOf, targetFileOf, uriOfTab } from '../commands';
import { showUnpacked } from '../gzip';

interface RevealOptions {
  readonly takesFocus: boolean;
  /** The file that the panel is about. */
  readonly subject: Uri;
  readonly panel: Pick<WebviewPanel, 'viewColumn'>;
}

/** Selects a place in an editor that does not cover the panel. */
export async function reveal(place: Place, { takesFocus, subject, panel }: RevealOptions): Promise<void> {
  const { line, character, length } = place;
  const file = Uri.parse(place.uri);
  const others = window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== panel.viewColumn);
  const [group = others[0]] = [file, subject].flatMap((wanted) =>
    others.filter(({ tabs }) => tabs.map(uriOfTab).some((uri) => uri && String(targetFileOf(uri)) === String(wanted))),
  );
  const options: TextDocumentShowOptions = {
    viewColumn: group?.viewColumn ?? ViewColumn.Beside,
    selection: new Range(line, character, line, character + length),
    preserveFocus: !takesFocus,
  };
  if (isGzipName(file.path)) await revealInArchive(file, line, options);
  // Unlike `showTextDocument`, this also opens a file over 50 MB.
  else await commands.executeCommand('vscode.open', file, options);
}

async function revealInArchive(archive: Uri, line: number, options: TextDocumentShowOptions): Promise<void> {
  try {
    await showUnpacked(archive, options);
  } catch {
    const where = `The entry is on line ${formatNumber(line + 1)} of its text.`;
    throw new UserError(`${fileNameOf(archive)} cannot be shown: it is damaged, or it unpacks to over 50 MB. ${where}`);
  }
}
