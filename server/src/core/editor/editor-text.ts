/** Files whose text an editor holds. A plan that rests on such a text may change that text, in place of the file. */
import type { Edit } from '../../base/edits';
import { UserError } from '../../base/errors';
import { TextBuffer } from '../text/text-buffer';
import { allBytesOf } from '../workspace/file-content';
import type { FileWriter } from '../workspace/workspace';
import type { OpenDocument } from './documents';
import type { EditorState } from './state';

/** A document as it was when a command first read it. */
export interface EditorText {
  /** As the editor spells it. */
  readonly uri: string;
  readonly pieces: readonly string[];
  /** `null` for a document that the editor does not share with the server, such as a config file. */
  readonly version: number | null;
  /** Smaller edits with the effect of the plan, where the command has them. They keep the cursor in its place. */
  readonly edits?: readonly Edit[];
}

export function editorTextOf({ uri, version, document }: OpenDocument): EditorText {
  return { uri, version, pieces: [...document.text.pieces()] };
}

/** Writes into the document as one undo step of the editor, and leaves it unsaved. */
export function writerInto(
  { uri, pieces, version, edits }: EditorText,
  { documents, editor }: EditorState,
): FileWriter {
  async function commit(after: string): Promise<void> {
    const isCurrent = version === null || documents.get(uri)?.version === version;
    const changes = edits ?? [changedLines(pieces.join(''), after)];
    if (isCurrent && (await editor.editDocument(uri, version, new TextBuffer(pieces), changes))) return;
    throw new UserError('The text changed in the meantime, so it was left as it is. Run the command again.');
  }
  return {
    async stage(_, content) {
      const after = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await allBytesOf(content));
      return { commit: () => commit(after), discard: () => Promise.resolve() };
    },
    remove: () => Promise.reject(new Error('A plan that removes files is applied to the disk.')),
  };
}

/** One edit, from the first line that differs to the last. Whole lines, so that it cuts no CRLF and no character. */
function changedLines(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  const start = before.slice(0, same).lastIndexOf('\n') + 1;
  for (same = 0; same < shorter - start && before.at(-1 - same) === after.at(-1 - same);) same++;
  const end = before.indexOf('\n', before.length - same) + 1 || before.length;
  return { start, end, text: after.slice(start, end + after.length - before.length) };
}
