import { hasWebScheme } from '../../../base/address';
import { keepUserError, UserError } from '../../../base/errors';
import { basename, dirname, pathOf, resolvePath, type Uri } from '../../../base/uri';
import { quote } from '../../../base/words';
import { isRobotsName, rootNameOf, SNIFF_LENGTH } from '../../../protocol/file-kinds';
import type { ListedUrl } from '../../features/compare/model';
import type { Settings } from '../../settings/settings';
import { isTableName } from '../../settings/sources';
import { requireParts } from '../../site/indexes';
import { SiteCache } from '../../site/site-cache';
import { baseOf } from '../../site/paths';
import { formatOf } from '../../sitemap/recognise';
import type { Url } from '../../sitemap/url';
import type { GitRevision } from '../../workspace/git';
import { readBeginning } from '../../workspace/text-file';
import type { Workspace } from '../../workspace/workspace';
import { resolveOption, type CommandContext } from '../context';
import { looksLikeTable } from '../looks-like-table';
import { settingsFor } from '../settings';
import { sitemapList, type AskAddress, type Side } from './side';

const REVISION_AND_PATH = /^(?![a-z]:[\\/])([^:]+):(.+)$/is;

/** `source` is an address, a path or `REF:PATH`, as the user typed it. Git is asked in `folder`. */
export async function openSide(source: string, folder: Uri, context: CommandContext): Promise<Side> {
  if (hasWebScheme(source)) return (await import('./fetch-side')).fetchSide(source, folder, context);
  const uri = resolveOption(source, folder, context) ?? folder;
  const isUri = source.startsWith(folder.slice(0, folder.indexOf(':') + 1));
  const [, revision, path] = (!isUri && !(await context.workspace.stat(uri)) && REVISION_AND_PATH.exec(source)) || [];
  return revision && path ? openInGit(revision, path, folder, context) : openFile(uri, context);
}

export async function openFile(uri: Uri, context: CommandContext): Promise<Side> {
  const { workspace } = context;
  const settings = await settingsFor(dirname(uri), context);
  const stat = await workspace.stat(uri);
  if (stat?.isFolder) throw new UserError(`${pathOf(uri)} is a folder. Name its sitemap.`);
  const side = await sideAt(uri, settings, context);
  // A pipe, as in `<(curl …)`, has no site around it.
  return stat?.size === 0 ? { ...side, file: undefined } : side;
}

async function sideAt(uri: Uri, settings: Settings, context: CommandContext): Promise<Side> {
  const { workspace, task } = context;
  if (await isTable(uri, workspace)) return tableSide(uri, settings, context);
  const parts = await requireParts(new SiteCache(workspace, task), uri, settings);
  return { file: uri, lists: (parts ?? [uri]).map((part) => sitemapList(part, context)) };
}

/** A list of nothing but full URLs in a `.txt` file is a text sitemap. Any other text that is no markup is a table. */
async function isTable(uri: Uri, workspace: Workspace): Promise<boolean> {
  if (isTableName(uri)) return true;
  const beginning = (await readBeginning(workspace, uri, SNIFF_LENGTH)).trimStart();
  if (!beginning) throw new UserError(`${pathOf(uri)} is empty.`);
  if (formatOf(uri, beginning) === 'text') return !hasWebScheme(beginning) || looksLikeTable(uri, workspace);
  return !/\.xml(?:\.gz)?$/i.test(uri) && !isRobotsName(uri) && !rootNameOf(beginning);
}

async function tableSide(uri: Uri, settings: Settings, context: CommandContext): Promise<Side> {
  const { tableAt } = await import('../tables');
  const notes: string[] = [];
  const state = { skippedCount: 0 };
  async function* entriesUnder(base: Url | undefined): AsyncGenerator<ListedUrl[]> {
    const table = tableAt(uri, base, settings, context);
    for await (const rows of table.entries())
      yield rows.map(({ url, lastmod }) => ({ loc: url.href, key: url.key, lastmod }));
    notes.splice(0, Infinity, ...table.warnings);
    state.skippedCount = table.skippedCount;
  }
  // The rows above the first path then come twice, which a comparison takes as once.
  async function* entries(askAddress?: AskAddress): AsyncGenerator<ListedUrl[]> {
    try {
      yield* entriesUnder(baseOf(settings));
    } catch (error) {
      const base = keepUserError(error).remedy === 'baseUrl' ? await askAddress?.() : undefined;
      if (!base) throw error;
      yield* entriesUnder(base);
    }
  }
  return { lists: [{ uri, entries }], table: state, notes };
}

/** As in git, a path starts at the top of the repository, unless it starts with `./` or `../`. */
async function openInGit(name: string, path: string, folder: Uri, context: CommandContext): Promise<Side> {
  const { workspace, task } = context;
  if (!workspace.git) throw new UserError('Reading a commit needs git, in a trusted workspace.');
  const revision = await workspace.git.openRevision(folder, name, task.signal);
  const uri = resolvePath(/^\.\.?[\\/]/.test(path) ? await workspace.realUri(folder) : revision.top, path);
  const explain = (error: unknown): never => {
    const { message, remedy } = keepUserError(error);
    // The error must offer no fix, as a file in a commit cannot be changed.
    throw new UserError(`In ${quote(name)}: ${message}`, remedy === 'fix' || remedy === 'convert' ? undefined : remedy);
  };

  const past = { ...context, workspace: workspaceOf(revision, () => workspace.now()) };
  const side = await sideAt(uri, await settingsFor(dirname(uri), context), past).catch(explain);
  const lists = side.lists.map((list) => ({
    ...list,
    async *entries(askAddress?: AskAddress) {
      try {
        yield* list.entries(askAddress);
      } catch (error) {
        explain(error);
      }
    },
  }));
  return { ...side, lists, file: undefined };
}

function workspaceOf(revision: GitRevision, now: () => number): Workspace {
  return {
    async stat(uri) {
      const entry = (await revision.entriesOf(dirname(uri))).get(basename(uri));
      return entry && { isFolder: entry.kind === 'folder', size: entry.size, modified: 0 };
    },
    list: async (folder) => [...(await revision.entriesOf(folder)).values()],
    read: (uri) => revision.read(uri),
    realUri: (uri) => Promise.resolve(uri),
    now,
  };
}
