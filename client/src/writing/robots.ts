import { Uri, window } from 'vscode';
import { isRobotsName } from '../../../server/src/protocol/file-kinds';
import type { WriteResult } from '../../../server/src/protocol/messages';
import type { Server } from '../server';
import { showEdited } from './announce';
import { unsavedTexts } from './unsaved';

/** Names a sitemap in its site's robots.txt, and shows that file. With `address`, `uri` is the robots.txt. */
export async function addRobotsLine(
  server: Server,
  uri: Uri,
  address?: string,
  undoWith?: string,
): Promise<WriteResult> {
  const options = { address, undoWith, unsavedTexts: unsavedTexts(({ path }) => isRobotsName(path)) };
  const result = await server.run<WriteResult & { readonly uri: string }>('addRobotsLine', uri, options);
  await window.showTextDocument(Uri.parse(result.uri), { preview: false });
  return showEdited(result);
}
