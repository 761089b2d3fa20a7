/** The files beside a sitemap that hold its address: robots.txt, and the settings with `baseUrl`. */
import { applyEdits, replace, type Edit } from '../../../base/edits';
import { ignoringUserError } from '../../../base/errors';
import { BYTE_ORDER_MARK } from '../../../base/strings';
import { basename, dirname, innermostFolder, join, type Uri } from '../../../base/uri';
import type { Move } from '../../features/edit/move';
import { findConfig } from '../../settings/config';
import type { Settings } from '../../settings/settings';
import { siteOfSitemap } from '../../site/locate';
import { sitemapLines } from '../../site/robots';
import type { SiteCache } from '../../site/site-cache';
import { parseUrl } from '../../sitemap/url';
import { readWhole } from '../../workspace/text-file';
import type { CommandContext } from '../context';
import type { PlannedFile } from '../plan';

export interface SiteFile extends PlannedFile {
  /** For a summary: "robots.txt", or "baseUrl in sitemap.config.json". */
  readonly label: string;
}

interface MoveContext extends CommandContext {
  readonly cache: SiteCache;
  readonly settings: Settings;
}

/** The files that a move from this address would leave behind, each with the new address in its place. */
export async function movedSiteFiles(
  sitemap: Uri,
  from: string,
  move: Move,
  context: MoveContext,
): Promise<SiteFile[]> {
  const { workspace, folders, cache, settings } = context;
  const moved = (text: string): string | undefined => {
    const url = parseUrl(text);
    return url && move(text, url);
  };
  const files: SiteFile[] = [];
  async function add(
    uri: Uri | undefined,
    label: string,
    editsIn: (text: string) => Edit[] | Promise<Edit[]>,
  ): Promise<void> {
    const text = uri && (await ignoringUserError(() => readWhole(workspace, uri)));
    const edits = text ? await editsIn(text) : [];
    if (uri && text && edits.length > 0) {
      files.push({ uri, label, content: () => [applyEdits(text, edits)], entryCount: undefined });
    }
  }

  const site = await siteOfSitemap(cache, { uri: sitemap, kind: 'urlset', entries: [{ loc: from }] }, settings);
  const robots = site.address && (await site.robots(site.address.url));
  await add(robots?.uri, 'robots.txt', (text) =>
    sitemapLines(text).flatMap((line) => {
      const address = moved(line.value);
      return address === undefined ? [] : replace(line, address);
    }),
  );

  const project = innermostFolder(folders, sitemap);
  const stores = [
    { uri: await findConfig(workspace, dirname(sitemap)), key: 'baseUrl' },
    { uri: project && join(project, '.vscode/settings.json'), key: 'sitemap.baseUrl' },
  ];
  for (const { uri, key } of stores) {
    if (uri) await add(uri, `baseUrl in ${basename(uri)}`, (text) => settingEdits(text, key, moved));
  }
  return files;
}

async function settingEdits(
  json: string,
  key: string,
  moved: (address: string) => string | undefined,
): Promise<Edit[]> {
  const { findNodeAtLocation, parseTree } = await import('jsonc-parser');
  const tree = parseTree(json.replace(BYTE_ORDER_MARK, ' '));
  const node = tree && findNodeAtLocation(tree, [key]);
  const address = typeof node?.value === 'string' ? moved(node.value) : undefined;
  return node && address ? [{ start: node.offset, end: node.offset + node.length, text: JSON.stringify(address) }] : [];
}
