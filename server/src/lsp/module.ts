import {
  LSPErrorCodes,
  ResponseError,
  type ClientCapabilities,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver';
import { TextChanged } from '../base/errors';
import type { Uri } from '../base/uri';
import type { EditorService, OpenDocument } from '../core';
import type { Commands } from './commands';
import type { EditorWindow } from './window';

/** One part of the server. It adds its handlers, and gives the capabilities that they bring. */
export type Module = (server: LanguageServer) => ServerCapabilities;

/** What the server's modules share while one client is connected. */
export interface LanguageServer {
  readonly connection: Connection;
  readonly capabilities: ClientCapabilities;
  /** Our own extension has the `sitemap.*` commands, with their prompts, and knows the messages beyond LSP. */
  readonly isOurExtension: boolean;
  /** The installed copy of docs/rules.md. */
  readonly rulesPage: Uri | undefined;
  readonly window: EditorWindow;
  readonly features: EditorService;
  readonly commands: Commands;
}

interface DocumentRequest {
  readonly textDocument: { readonly uri: string };
}

/** The handler of a request about one document. For a document that is no sitemap or robots.txt, it answers `other`. */
export function onSitemap<Params extends DocumentRequest, Result, Other>(
  { features }: LanguageServer,
  other: Other,
  answer: (open: OpenDocument, params: Params) => Promise<Result>,
): (params: Params) => Promise<Result | Other> {
  return async (params) => {
    const open = features.sitemapAt(params.textDocument.uri);
    return open ? answer(open, params).catch(toResponseError) : other;
  };
}

/** Turns `TextChanged` into the protocol's error for it, on which a client drops the request quietly. */
export function toResponseError(error: unknown): never {
  throw error instanceof TextChanged
    ? new ResponseError(LSPErrorCodes.ContentModified, 'The text has changed.')
    : error;
}
