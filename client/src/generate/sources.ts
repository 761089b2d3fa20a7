/** The first question of Generate and Update: where the pages are. */

import { env, QuickPickItemKind, Uri, window, workspace, type QuickPickItem } from 'vscode';
import { standardUrl, withScheme } from '../../../server/src/base/address';
import { UserError } from '../../../server/src/base/errors';
import { count, list } from '../../../server/src/base/words';
import type { GenerateOptions, SiteFolder } from '../../../server/src/protocol/messages';
import { fileNameOf } from '../commands';
import { plain, withShortPaths } from '../messages';
import { answerTo } from '../prompts';
import type { Server } from '../server';

export interface PageOrigin {
  /** The site's folder, or for other sources the project's. */
  readonly folder: Uri;
  /** Without `sources`, the settings have the say. */
  readonly options: Pick<GenerateOptions, 'sources' | 'input'>;
  /** What the user calls a source that is no folder of pages. */
  readonly name?: string;
}

type Item = QuickPickItem & { readonly take?: () => PageOrigin | Promise<PageOrigin> };

export function findSites(server: Server): Promise<SiteFolder[]> {
  return server.run<SiteFolder[]>('findSites', undefined, { all: true }, 'Looking for HTML pages');
}

export function proposedOrigin(sites: readonly SiteFolder[]): PageOrigin | undefined {
  const site = sites.find(({ isOnlySite }) => isOnlySite);
  return site && originOf(site);
}

function originOf({ uri, framework }: SiteFolder): PageOrigin {
  return { folder: Uri.parse(uri), options: { sources: [uri] }, name: framework && `the ${framework} routes` };
}

export async function askWherePagesAre(server: Server, found?: readonly SiteFolder[]): Promise<PageOrigin> {
  const sites = found ?? (await findSites(server));
  const site = {
    label: '$(globe) A running site…',
    description: 'follows its links, also on localhost',
    take: askForSite,
  };
  return choose('Generate a Sitemap', 'Where are the site’s pages?', [
    ...sites.map(itemFor),
    { label: '$(folder-opened) Another folder…', description: 'the one that you deploy', take: browseForFolder },
    { label: '', kind: QuickPickItemKind.Separator },
    ...(server.host.hasNetwork && workspace.isTrusted ? [site] : []),
    { label: '$(table) A table…', description: 'CSV, TSV, JSON or a list of URLs', take: browseForTable },
    { label: '$(clippy) The clipboard', description: 'a column of URLs, perhaps with dates', take: readClipboard },
  ]);
}

/** Asks only if there is a choice. The sites that have a sitemap are the only ones, if any has. */
export async function askWhatToUpdate(server: Server): Promise<Uri> {
  const found = await server.run<SiteFolder[]>('findSites', undefined, {}, 'Looking for HTML pages');
  const sites = found.some(({ hasSitemap }) => hasSitemap) ? found.filter(({ hasSitemap }) => hasSitemap) : found;
  if (!sites[0])
    throw new UserError(
      'Found no HTML pages in this workspace. Build the site first, or run Generate… for other sources.',
      'generate',
    );
  if (sites.length === 1) return Uri.parse(sites[0].uri);
  return (await choose('Update a Sitemap', 'Which folder do you deploy?', sites.map(itemFor))).folder;
}

export function folderName(uri: Uri): string {
  const top = workspace.getWorkspaceFolder(uri);
  return top?.uri.toString() === uri.toString() ? `${top.name} (the whole folder)` : workspace.asRelativePath(uri);
}

async function choose(title: string, placeHolder: string, items: readonly Item[]): Promise<PageOrigin> {
  const { take } = await answerTo(window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true }));
  return answerTo(Promise.resolve(take?.()));
}

function itemFor(site: SiteFolder): Item {
  const { uri, pageCount, hasSitemap, sources, framework } = site;
  const folder = Uri.parse(uri);
  if (sources) {
    const name = withShortPaths(list(sources, 'and'));
    return {
      label: `$(gear) ${plain(name)}`,
      description: 'as in the settings',
      take: () => ({ folder, options: {}, name }),
    };
  }
  return {
    label: `$(folder) ${plain(folderName(folder))}`,
    description: count(pageCount, framework ? `${framework} route` : 'page') + (hasSitemap ? ', has a sitemap' : ''),
    take: () => originOf(site),
  };
}

async function browse(title: string, isFolder: boolean): Promise<Uri> {
  const defaultUri = workspace.workspaceFolders?.[0]?.uri;
  const chosen = window.showOpenDialog({ title, defaultUri, canSelectFolders: isFolder, canSelectFiles: !isFolder });
  return answerTo(chosen.then((uris) => uris?.[0]));
}

async function browseForFolder(): Promise<PageOrigin> {
  const folder = await browse('The Folder That You Deploy', true);
  return { folder, options: { sources: [String(folder)] } };
}

async function browseForTable(): Promise<PageOrigin> {
  const table = await browse('A Table of URLs', false);
  const folder = workspace.getWorkspaceFolder(table)?.uri ?? (await projectFolder());
  return { folder, options: { sources: [String(table)] }, name: fileNameOf(table) };
}

async function readClipboard(): Promise<PageOrigin> {
  const input = await env.clipboard.readText();
  if (!input.trim()) throw new UserError('The clipboard holds no text. Copy a column of URLs first.');
  return { folder: await projectFolder(), options: { sources: ['-'], input }, name: 'the clipboard' };
}

async function askForSite(): Promise<PageOrigin> {
  const folder = await projectFolder();

  const isAddress = (text: string): boolean => /^https?:/i.test(text) && !!standardUrl(text);
  const answer = window.showInputBox({
    title: 'Generate a Sitemap',
    prompt: 'Where the crawl starts. It requests the pages below this address, a few at a time.',
    placeHolder: 'http://localhost:3000',
    ignoreFocusOut: true,
    validateInput: (text) =>
      isAddress(withScheme(text)) ? undefined : 'Give an address such as http://localhost:3000.',
  });
  const address = withScheme(await answerTo(answer));
  return { folder, options: { sources: [address] }, name: new URL(address).host };
}

async function projectFolder(): Promise<Uri> {
  const [first, other] = workspace.workspaceFolders ?? [];
  if (!first) throw new UserError('Open a folder first, to write the sitemap into.', 'openFolder');
  return (other ? await answerTo(window.showWorkspaceFolderPick({ placeHolder: 'Which project is it for?' })) : first)
    .uri;
}
