import { commands, FileType, Uri, workspace } from 'vscode';
import { keepUserError } from '../../../server/src/base/errors';
import type { Answers, GenerateOptions, GenerateResult, SiteDescription } from '../../../server/src/protocol/messages';
import { activeUri, isStored, registerCommand, targetFileOf } from '../commands';
import { rememberAnswers } from '../remember';
import type { Module, Server } from '../server';
import { WritingCommand } from '../writing/command';
import { announceSitemap } from './announce';
import { updateOnSave } from './on-save';
import { askForAddress, OtherSource, partsOfProposal } from './proposal';
import { runReviewed } from './review';
import { askWhatToUpdate, askWherePagesAre, findSites, proposedOrigin, type PageOrigin } from './sources';

export const registerGenerate: Module = (server) => [
  registerCommand<GenerateOptions>('sitemap.generate', (uri, options) =>
    options ? unasked(server, 'generate', uri, options) : generate(server, uri),
  ),
  registerCommand<GenerateOptions>('sitemap.update', (uri, options) => {
    const given = uri ?? (options?.root ? undefined : activeSitemap(server));
    return options ? unasked(server, 'update', given, options) : update(server, given);
  }),
  updateOnSave(server),
];

function commandFor(server: Server, name: string, uri: Uri | undefined, from?: string): WritingCommand<GenerateResult> {
  const title = (name === 'update' ? 'Update the sitemap' : 'Generate a sitemap') + (from ? ` from ${from}` : '');
  return new WritingCommand(server, { name, title, uri, readsPages: true, replacing: 'It is then built afresh.' });
}

async function unasked(
  server: Server,
  name: string,
  uri: Uri | undefined,
  options: GenerateOptions,
): Promise<GenerateResult> {
  const result = await commandFor(server, name, uri).runUnasked(options);
  if (!options.dryRun && !options.check) announceSitemap(server, result);
  return result;
}

async function generate(server: Server, uri: Uri | undefined): Promise<GenerateResult> {
  for (let origin = await firstOrigin(server, uri); ;) {
    try {
      return await generateFrom(server, origin);
    } catch (error) {
      if (!(error instanceof OtherSource)) throw error;
      origin = error.origin;
    }
  }
}

/** Asks nothing where the workspace has one site. The review leads to the other sources. */
async function firstOrigin(server: Server, uri: Uri | undefined): Promise<PageOrigin> {
  if (uri) {
    const isFolder = (await workspace.fs.stat(uri)).type & FileType.Directory;
    return { folder: isFolder ? uri : Uri.joinPath(uri, '..'), options: {} };
  }
  const sites = await findSites(server);
  const proposed = proposedOrigin(sites);
  const isReady = proposed && (await canGenerateFrom(server, proposed));
  return isReady ? proposed : askWherePagesAre(server, sites);
}

/** A failure is not shown yet, as the user may well mean another source. */
async function canGenerateFrom(server: Server, { folder, options }: PageOrigin): Promise<boolean> {
  try {
    const { baseUrl, isConfigured } = await server.run<SiteDescription>('describeSite', folder, options);
    // An unknown address is asked for next, so any will do for this trial.
    const trial = { ...options, baseUrl: isConfigured ? undefined : (baseUrl ?? 'https://example.com/'), check: true };
    await server.run('generate', folder, trial, 'Looking for pages');
    return true;
  } catch (error) {
    keepUserError(error);
    return false;
  }
}

async function generateFrom(server: Server, origin: PageOrigin): Promise<GenerateResult> {
  const { folder, options, name } = origin;
  const site = await server.run<SiteDescription>('describeSite', folder, options);
  const isNewSource = !site.hasPages && options.sources !== undefined && options.input === undefined;
  const sources = [site.folderToName ?? [], isNewSource ? options.sources : []].flat();
  // Another source may tell its own address. If it does not, the server asks for it.
  const place = !site.hasPages
    ? { root: site.root, ...(isNewSource && { sources }) }
    : { baseUrl: site.isConfigured ? undefined : (site.baseUrl ?? (await askForAddress(site))) };

  const command = commandFor(server, 'generate', folder, name);
  const result = await runReviewed(server, command, { ...options, ...place }, ({ report }) =>
    partsOfProposal(server, origin, site, report),
  );
  if (result.written.length > 0) await commands.executeCommand('vscode.open', Uri.parse(result.report.main));

  const { tableAnswers } = command.answers;
  const tables = isNewSource ? tableAnswers : undefined;
  const answers: Answers = { root: result.root, baseUrl: result.report.baseUrl, sources, tables };
  if (isNewSource && site.canRemember) {
    await rememberAnswers(server, Uri.parse(result.root), answers, result.undoId);
    announceSitemap(server, { ...result, summary: `${result.summary} Update will read ${name ?? 'it'} again.` });
  } else announceSitemap(server, result, isNewSource || site.canRemember ? answers : undefined);
  return result;
}

async function update(server: Server, uri: Uri | undefined): Promise<GenerateResult> {
  const command = commandFor(server, 'update', uri ?? (await askWhatToUpdate(server)));
  const result = await runReviewed(server, command, {});
  const { tableAnswers: tables } = command.answers;
  announceSitemap(server, result, tables && { root: result.root, tables });
  return result;
}

function activeSitemap(server: Server): Uri | undefined {
  const uri = activeUri();
  const kind = uri && server.statusOf(uri)?.kind;
  const file = kind === 'urlset' || kind === 'index' || kind === 'text' ? targetFileOf(uri) : undefined;
  return file && isStored(file) ? file : undefined;
}
