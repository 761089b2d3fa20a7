import { ignoringUserError, keepUserError, type UserError } from '../../../base/errors';
import type { Uri } from '../../../base/uri';
import { sheetOf, type Sheet } from '../../features/overview/sheet';
import { pacer, sleep } from '../../workspace/turns';
import type { Checking } from '../checking';
import type { OpenDocument } from '../documents';
import type { EditorState } from '../state';

/** Typing has to pause this long before an overview does any work. */
export const SETTLE_MS = 300;

/** What an overview keeps of a file, or why the file could not be read. */
export type SheetOrError = Sheet | UserError;

class EditedMeanwhile extends Error {}

/** Makes the sheets of one overview, and keeps each until its text changes or it is forgotten. */
export class Sheets {
  private readonly known = new Map<string, { readonly stamp: string; readonly reading: Promise<SheetOrError> }>();

  constructor(
    private readonly state: EditorState,
    private readonly checking: Checking,
  ) {}

  /** The sheet of a file, a fetched copy or an untitled document. An open file is read from the editor. */
  async of(uri: Uri): Promise<SheetOrError> {
    const { documents, fetched, project } = this.state;
    const open = documents.at(uri) ?? documents.get(uri);
    const stamp = JSON.stringify([
      open?.version ?? (fetched.has(uri) || (await ignoringUserError(() => project.workspace.stat(uri)))),
    ]);
    let known = this.known.get(uri);
    if (known?.stamp !== stamp) this.known.set(uri, (known = { stamp, reading: this.read(uri, open) }));
    return known.reading;
  }

  keepOnly(isWanted: (uri: Uri) => boolean): void {
    for (const uri of this.known.keys()) if (!isWanted(uri as Uri)) this.known.delete(uri);
  }

  /** An edit to the document stops the reading, which starts again once typing has paused. */
  private async read(uri: Uri, open: OpenDocument | undefined): Promise<SheetOrError> {
    const { fetched, pipeline } = this.state;
    const copy = fetched.get(uri);
    try {
      const settings = await pipeline.settingsFor(open || copy ? open?.file : uri);
      const result = await (open
        ? this.checking.resultOf(open)
        : copy
          ? pipeline.checkFetched(copy)
          : pipeline.checkFile(uri));
      const { document } = result ?? open ?? (await pipeline.load(uri));
      const { revision } = document;
      const pause = pacer(() => {
        if (document.revision !== revision) throw new EditedMeanwhile();
      });
      await pipeline.advance(document);
      return await sheetOf({ uri, document, result, settings }, pause);
    } catch (error) {
      return error instanceof EditedMeanwhile ? sleep(SETTLE_MS).then(() => this.of(uri)) : keepUserError(error);
    }
  }
}
