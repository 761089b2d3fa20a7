/** The core counts in offsets, and LSP in lines and characters. */

import type {
  ClientCapabilities,
  OptionalVersionedTextDocumentIdentifier,
  Range,
  TextEdit,
  WorkspaceEdit,
} from 'vscode-languageserver';
import { editedPieces, inOrder, type Edit } from '../base/edits';
import type { PositionedText } from '../base/lines';
import type { Span } from '../base/span';
import type { OpenDocument } from '../core';

/** VS Code applies one large edit much faster than many thousands of small ones. */
const MAX_SEPARATE_EDITS = 1000;

export function toRange(text: PositionedText, { start, end }: Span): Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}

export function toSpan({ document: { text } }: OpenDocument, { start, end }: Range): Span {
  const [from, to] = [text.offsetAt(start), text.offsetAt(end)];
  return { start: Math.min(from, to), end: Math.max(from, to) };
}

export function toTextEdits(text: PositionedText, edits: readonly Edit[]): TextEdit[] {
  const ordered = edits.toSorted(inOrder);
  if (ordered.length <= MAX_SEPARATE_EDITS)
    return ordered.map((edit) => ({ range: toRange(text, edit), newText: edit.text }));
  const span = { start: ordered[0]?.start ?? 0, end: ordered.at(-1)?.end ?? 0 };
  return [{ range: toRange(text, span), newText: [...editedPieces(text, span, ordered)].join('') }];
}

/** The edit names the document's version, if the client can check it. */
export function toWorkspaceEdit(
  textDocument: OptionalVersionedTextDocumentIdentifier,
  edits: TextEdit[],
  { workspace }: ClientCapabilities,
): WorkspaceEdit {
  return workspace?.workspaceEdit?.documentChanges
    ? { documentChanges: [{ textDocument, edits }] }
    : { changes: { [textDocument.uri]: edits } };
}
