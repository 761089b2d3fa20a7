import {
  LSPErrorCodes,
  ResponseError,
  type ClientCapabilities,
  type CodeAction,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { Edit } from '../base/edits';
import type { EditorService, OpenDocument } from '../core';
import { toTextEdits, toWorkspaceEdit } from './convert';

/** How many offered actions are remembered: more than a menu can still be showing. */
const MAX_PENDING = 2000;

interface Pending {
  readonly open: OpenDocument;
  readonly version: number;
  readonly compute: () => readonly Edit[];
}

/**
 * Works out a code action's edit only once the user picks it, and only if the text is still the same:
 * VS Code does not check that itself.
 */
export class LazyEdits {
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(
    connection: Connection,
    documents: EditorService['documents'],
    private readonly capabilities: ClientCapabilities,
  ) {
    connection.onCodeActionResolve((action) => this.resolve(action));
    const forget = (changed: OpenDocument): void => {
      for (const [id, { open }] of this.pending) if (open === changed) this.pending.delete(id);
    };
    documents.on('change', forget).on('close', forget);
  }

  /** The action with its edit: at once for a client that cannot resolve, and else on demand. */
  attach(action: CodeAction, open: OpenDocument, compute: () => readonly Edit[]): CodeAction {
    if (!this.capabilities.textDocument?.codeAction?.resolveSupport?.properties.includes('edit')) {
      return { ...action, edit: this.editOf(open, compute()) };
    }
    this.pending.set(++this.lastId, { open, version: open.version, compute });
    this.pending.delete(this.lastId - MAX_PENDING);
    return { ...action, data: { id: this.lastId } };
  }

  private editOf({ uri, version, document }: OpenDocument, edits: readonly Edit[]): WorkspaceEdit {
    return toWorkspaceEdit({ uri, version }, toTextEdits(document.text, edits), this.capabilities);
  }

  private resolve(action: CodeAction): CodeAction {
    const id = (action.data as { id?: number } | undefined)?.id;
    if (id === undefined) return action;
    const pending = this.pending.get(id);
    if (!pending || pending.version !== pending.open.version) {
      throw new ResponseError(LSPErrorCodes.ContentModified, 'The text has changed since this fix was offered.');
    }
    return { ...action, edit: this.editOf(pending.open, pending.compute()) };
  }
}
