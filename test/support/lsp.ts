/** Drives the built server over stdio. In document text, `¦` marks the cursor. */

import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import {
  createMessageConnection,
  type CodeAction,
  type Diagnostic,
  type Range,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { applyEdits } from '../../server/src/base/edits';
import { TextBuffer } from '../../server/src/core/text/text-buffer';
import { folderWith, type AtEnd } from './files';

const CAPABILITIES = {
  workspace: { configuration: true, applyEdit: true, workspaceEdit: { documentChanges: true } },
  textDocument: {
    codeAction: { dataSupport: true, resolveSupport: { properties: ['edit'] } },
    completion: { completionItem: { snippetSupport: true } },
  },
};

export const until = <T>(probe: () => T | Promise<T>) => vi.waitFor(probe, { timeout: 30_000, interval: 10 });

export function withTextEdits(text: string, edits: readonly TextEdit[]) {
  const buffer = new TextBuffer([text]);
  return applyEdits(
    text,
    edits.map(({ range, newText }) => ({
      start: buffer.offsetAt(range.start),
      end: buffer.offsetAt(range.end),
      text: newText,
    })),
  );
}

export function textEditsOf(edit: WorkspaceEdit | undefined) {
  return (edit?.documentChanges ?? [])
    .flatMap((change) => ('edits' in change ? change.edits : []))
    .concat(...Object.values(edit?.changes ?? {}));
}

interface Setup {
  files?: Record<string, string | Uint8Array>;
  settings?: object;
  capabilities?: object;
  initializationOptions?: object;
  /** If false, it names its folder only by `rootUri`. */
  sendsFolders?: boolean;
}

/** Starts a server on a new workspace folder. It is stopped after the test, which fails if it logged an error. */
export async function startServer(
  { files, settings = {}, capabilities = CAPABILITIES, initializationOptions, sendsFolders = true }: Setup = {},
  atEnd: AtEnd = onTestFinished,
) {
  const root = folderWith(files, atEnd);
  const child = spawn(process.execPath, ['dist/server.js', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const published = new Map<string, { version?: number; diagnostics: Diagnostic[] }>();
  /** Everything else that the server sent. */
  const received: { method: string; params }[] = [];
  const paramsOf = (wanted: string) => received.filter(({ method }) => method === wanted).map(({ params }) => params);

  connection.onNotification((method, params) => void received.push({ method, params }));
  connection.onNotification('textDocument/publishDiagnostics', (params) => void published.set(params.uri, params));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    return method === 'workspace/applyEdit' ? { applied: true } : null;
  });
  connection.onRequest('workspace/configuration', () => [settings]);
  connection.listen();
  atEnd(() => {
    connection.dispose();
    child.kill();
    expect(paramsOf('window/logMessage').filter(({ type }) => type === 1)).toEqual([]);
  });

  const uriOf = (path = '') => pathToFileURL(join(root, path)).href;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- a test asserts on the answer's shape
  const request = (method: string, params: object) => connection.sendRequest<any>(method, params);
  const notify = (method: string, params: object) => connection.sendNotification(method, params);
  const workspaceFolders = [{ uri: uriOf(), name: 'site' }];
  const { capabilities: offered } = await request('initialize', {
    processId: null,
    ...(sendsFolders ? { workspaceFolders } : { rootUri: uriOf() }),
    capabilities,
    initializationOptions,
  });
  await notify('initialized', {});

  async function open(path: string, marked: string, languageId = 'xml') {
    const textDocument = { uri: uriOf(path) };
    let text = marked.replace('¦', '');
    let version = 1;
    const positionAt = (offset: number) => new TextBuffer([text]).positionAt(offset);
    const rangeOf = (part: string): Range => {
      expect(text).toContain(part);
      return { start: positionAt(text.indexOf(part)), end: positionAt(text.indexOf(part) + part.length) };
    };
    await notify('textDocument/didOpen', { textDocument: { ...textDocument, languageId, version, text } });
    const diagnostics = () =>
      until(() => {
        const latest = published.get(textDocument.uri);
        expect(latest?.version).toBe(version);
        return latest?.diagnostics ?? [];
      });
    return {
      textDocument,
      /** The cursor. */
      position: positionAt(Math.max(marked.indexOf('¦'), 0)),
      rangeOf,
      /** The latest for the current version. */
      diagnostics,
      rules: async () => (await diagnostics()).map(({ code }) => code),
      textAfter: (edits: readonly TextEdit[]) => withTextEdits(text, edits),
      /** Replaces the first `part`. */
      async change(part: string, replacement: string) {
        const range = rangeOf(part);
        text = text.replace(part, () => replacement);
        await notify('textDocument/didChange', {
          textDocument: { ...textDocument, version: ++version },
          contentChanges: [{ range, text: replacement }],
        });
      },
      actions: (part: string, kind = 'quickfix'): Promise<CodeAction[]> =>
        request('textDocument/codeAction', {
          textDocument,
          range: rangeOf(part),
          context: { diagnostics: [], only: [kind] },
        }),
      /** The text that the action would give. */
      async resultOf(action: CodeAction) {
        return withTextEdits(
          text,
          textEditsOf((action.edit ? action : await request('codeAction/resolve', action)).edit),
        );
      },
      close: () => notify('textDocument/didClose', { textDocument }),
    };
  }

  return {
    root,
    connection,
    capabilities: offered,
    uriOf,
    request,
    notify,
    open,
    paramsOf,
    /** The rules last published for a file, open or not. */
    rulesOf: (path: string) => published.get(uriOf(path))?.diagnostics.map(({ code }) => code),
    rangesOf: (path: string) => published.get(uriOf(path))?.diagnostics.map(({ range }) => range),
    messagesOf: (path: string) => published.get(uriOf(path))?.diagnostics.map(({ message }) => message),
    /** Runs `sitemap.server.NAME`. */
    run: (name: string, path?: string, options?: object) =>
      request('workspace/executeCommand', {
        command: `sitemap.server.${name}`,
        arguments: [path === undefined ? null : uriOf(path), options],
      }),
    /** Tells the server of files that changed on disk, as the editor's watcher would. */
    touch: (...paths: string[]) =>
      notify('workspace/didChangeWatchedFiles', { changes: paths.map((path) => ({ uri: uriOf(path), type: 2 })) }),
    async configure(next: object) {
      settings = next;
      await notify('workspace/didChangeConfiguration', { settings: null });
    },
  };
}
