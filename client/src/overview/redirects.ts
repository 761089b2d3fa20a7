/** Add Redirects…, which a comparison offers for its lost URLs. */
import { Uri, window, workspace } from 'vscode';
import type { RedirectFormat } from '../../../server/src/protocol/formats';
import type { RedirectFile, WriteResult } from '../../../server/src/protocol/messages';
import { plain } from '../messages';
import { answerTo } from '../prompts';
import type { Server } from '../server';
import { announce } from '../writing/announce';
import { WritingCommand, type UnaskedOptions } from '../writing/command';

export interface RedirectOptions extends UnaskedOptions {
  readonly format?: RedirectFormat;
}

const TITLE = 'Add Redirects';
const HOSTS: Readonly<Record<RedirectFormat, string>> = {
  netlify: 'Netlify or Cloudflare',
  vercel: 'Vercel',
  apache: 'Apache',
  nginx: 'nginx',
};

export async function addRedirects(server: Server, uri: Uri, options?: RedirectOptions): Promise<WriteResult> {
  const command = new WritingCommand(server, { name: 'addRedirects', title: TITLE, uri });
  const result = await (options
    ? command.runUnasked(options)
    : command.runReviewed({ format: await askForHost(server, uri) }));
  void announce(result);
  return result;
}

/** Asks nothing where just one host has a file. */
async function askForHost(server: Server, sitemap: Uri): Promise<RedirectFormat> {
  const files = await server.run<RedirectFile[]>('findRedirectFiles', sitemap);
  const [present, other] = files.filter(({ exists }) => exists);
  if (present && !other) return present.format;
  const items = files.map(({ format, uri, exists }) => ({
    label: HOSTS[format],
    description: plain(`${exists ? 'adds to' : 'creates'} ${workspace.asRelativePath(Uri.parse(uri))}`),
    format,
  }));
  return (await answerTo(window.showQuickPick(items, { title: TITLE, placeHolder: 'What serves the site?' }))).format;
}
