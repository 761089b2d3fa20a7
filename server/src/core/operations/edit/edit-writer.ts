import { SitemapDocument, type Checker } from '../../check/document';
import { MAX_LOADED_BYTES } from '../../sitemap/sitemap-file';
import type { Unit } from '../../sitemap/unit';
import { editedPieces, type Edit } from '../../text/edits';
import type { TextBuffer } from '../../text/text-buffer';
import { collect, readText } from '../../workspace/text-file';
import { basename, type Uri } from '../../workspace/uri';
import { checkerFor, type CommandContext } from '../context';
import type { PlannedFile } from '../plan';

export interface EditedText {
  readonly text: TextBuffer;
  readonly units: Iterable<Unit>;
}

/** Of all the changed files. Past it, a file's edits are not kept, but worked out again when it is written. */
const MAX_KEPT_LENGTH = 2 ** 25;

/** Gathers the writes of a plan from the edits of each file. */
export class EditWriter {
  readonly writes: PlannedFile[] = [];
  private length = 0;
  private readonly checker: Checker;

  constructor(private readonly context: CommandContext) {
    this.checker = checkerFor(context);
  }

  get hasAllEdits(): boolean {
    return this.length <= MAX_KEPT_LENGTH;
  }

  async add(uri: Uri, editsOf: (file: EditedText) => Edit[]): Promise<void> {
    const { text, edits } = await this.edit(uri, editsOf);
    if (edits.length === 0) return;
    this.length += text.length;
    this.writes.push(this.hasAllEdits ? plannedWith(uri, text, edits) : this.deferred(uri, editsOf));
  }

  private deferred(uri: Uri, editsOf: (file: EditedText) => Edit[]): PlannedFile {
    const edit = (): ReturnType<EditWriter['edit']> => this.edit(uri, editsOf);
    return {
      uri,
      async *content() {
        const { text, edits } = await edit();
        yield* plannedWith(uri, text, edits).content();
      },
    };
  }

  private async edit(uri: Uri, editsOf: (file: EditedText) => Edit[]): Promise<{ text: TextBuffer; edits: Edit[] }> {
    const { workspace, task } = this.context;
    task.signal.throwIfAborted();
    task.report(`Editing ${basename(uri)}`);
    const document = new SitemapDocument(uri, await collect(readText(workspace, uri, MAX_LOADED_BYTES)), this.checker);
    return { text: document.text, edits: editsOf({ text: document.text, units: document.units() }) };
  }
}

function plannedWith(uri: Uri, text: TextBuffer, edits: readonly Edit[]): PlannedFile {
  // In one piece, as a write for each edit would be slow.
  return { uri, edits, content: () => [[...editedPieces(text, { start: 0, end: text.length }, edits)].join('')] };
}
