import { window, workspace, type Disposable, type Uri } from 'vscode';
import { UserError } from '../../../server/src/base/errors';
import { isPageName, mayBeRouteFile } from '../../../server/src/protocol/file-kinds';
import type { GenerateResult } from '../../../server/src/protocol/messages';
import { isStored } from '../commands';
import { messageOf, plain, withShortPaths } from '../messages';
import type { Server } from '../server';
import { offerFor } from '../ways-out';
import { announce } from '../writing/announce';

const STATUS_MS = 8000;

/** The `sitemap.updateOnSave` setting. Updates run one at a time, and a page waits in line only once. */
export function updateOnSave(server: Server): Disposable {
  const waiting = new Set<string>();
  let line = Promise.resolve();
  let lastComplaint: string | undefined;

  async function update(page: Uri): Promise<void> {
    const unsaved = workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => String(uri));
    try {
      const result = await server.run<GenerateResult | null>('updateForPage', page, { unsaved });
      lastComplaint = undefined;
      if (result?.written.length) window.setStatusBarMessage(plain(withShortPaths(result.summary)), STATUS_MS);
    } catch (error) {
      const cause = messageOf(error);
      const wayOut = error instanceof UserError ? offerFor(error, String(page)) : undefined;
      const outcome = { summary: 'No sitemap update on save.', warnings: [cause] };
      if (cause !== lastComplaint) void announce(outcome, wayOut && [wayOut]);
      lastComplaint = cause;
    }
  }

  return workspace.onDidSaveTextDocument(({ uri }) => {
    const isPage = isStored(uri) && (isPageName(uri.path) || mayBeRouteFile(uri.path));
    if (!isPage || !workspace.getConfiguration('sitemap', uri).get<boolean>('updateOnSave')) return;
    if (waiting.has(uri.path)) return;
    waiting.add(uri.path);
    line = line.then(() => {
      waiting.delete(uri.path);
      return update(uri);
    });
  });
}
