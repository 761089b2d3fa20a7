import { ignoringUserError } from '../../../base/errors';
import { ancestorsOf, dirname, innermostFolder, isWithin, join, nameUnder, type Uri } from '../../../base/uri';
import {
  isPageName,
  PUBLIC_FOLDERS,
  hasSitemapRoot,
  isRobotsName,
  isSitemapName,
  mayBeSitemap,
  SNIFF_LENGTH,
} from '../../../protocol/file-kinds';
import { indexAt } from '../../site/indexes';
import type { SiteSnapshot } from '../../site/snapshot';
import { readBeginning } from '../../workspace/text-file';
import { hiddenBuildsAmong, walk } from '../../workspace/walk';
import type { Workspace } from '../../workspace/workspace';
import type { CheckPipeline } from './pipeline';

export interface Discovery {
  /** The sitemaps and robots.txt files, git-ignored ones too. */
  readonly files: readonly Uri[];
  readonly pageCount: number;
  /** Folders, and XML files under other names, that cannot be read. They may hold a sitemap. */
  readonly unread: readonly Uri[];
}

/** Whether a file is worth checking, by its name or else by its root element. `undefined` if it cannot be read. */
async function isCandidate(uri: Uri, workspace: Workspace): Promise<boolean | undefined> {
  if (isSitemapName(uri) || isRobotsName(uri)) return true;
  if (!mayBeSitemap(uri)) return false;
  return readBeginning(workspace, uri, SNIFF_LENGTH).then(hasSitemapRoot, () => undefined);
}

/**
 * The files below `folder` that an index or a robots.txt names. A feed is a sitemap only by being named so.
 * A script is left out, since its text is not the sitemap that it prints.
 */
export function listedFiles(site: SiteSnapshot | undefined, folder: Uri): Uri[] {
  const present = [...(site?.children?.values() ?? [])].flatMap(({ uri, exists }) => (exists ? uri : []));
  return present.filter((uri) => nameUnder(folder, uri) !== undefined && /\.(xml|rss|atom|txt)(\.gz)?$/i.test(uri));
}

/** Searches a folder at any depth, or looks at one file. */
export async function discover(uri: Uri, workspace: Workspace, signal?: AbortSignal): Promise<Discovery> {
  const isFolder = (await workspace.stat(uri))?.isFolder;
  const { names, skipped } = isFolder ? await walk(workspace, uri, signal) : { names: [''], skipped: [] };
  const others = names.filter((name) => !isPageName(name)).map((name) => join(uri, name));
  const files: Uri[] = [];
  const unread = skipped.filter(({ cause }) => cause === 'unreadable').map(({ name }) => join(uri, name));
  for (const file of others) {
    const isWorthIt = await isCandidate(file, workspace);
    if (isWorthIt !== false) (isWorthIt ? files : unread).push(file);
  }
  let pageCount = names.length - others.length;
  for (const name of hiddenBuildsAmong(skipped)) {
    if (!(await workspace.stat(join(uri, name)))?.isFolder) continue;
    const build = await ignoringUserError(() => discover(join(uri, name), workspace, signal));
    files.push(...(build?.files ?? []));
    unread.push(...(build?.unread ?? [join(uri, name)]));
    pageCount += build?.pageCount ?? 0;
  }
  return { files, pageCount, unread };
}

/** The file itself and, for an index, its local parts. */
export async function withParts(uri: Uri, pipeline: CheckPipeline): Promise<Uri[]> {
  return [uri, ...((await indexAt(pipeline.sites.cache, uri, await pipeline.settingsFor(uri)))?.parts ?? [])];
}

/** The sitemaps that may list these pages, routes or folders. */
export async function sitemapsAbove(uris: readonly Uri[], pipeline: CheckPipeline): Promise<Uri[]> {
  const foldersAbove = (uri: Uri): Uri[] => {
    const top = innermostFolder(pipeline.project.folders, uri) ?? dirname(uri);
    return ancestorsOf(dirname(uri)).filter((folder) => isWithin(top, folder));
  };
  const sitemaps: Uri[] = [];
  for (const folder of new Set(
    uris.flatMap(foldersAbove).flatMap((each) => ['', ...PUBLIC_FOLDERS].map((name) => join(each, name))),
  )) {
    sitemaps.push(
      ...(await pipeline.sites.sitemapsIn(folder, await pipeline.settingsFor(join(folder, 'sitemap.xml')))),
    );
  }
  return sitemaps;
}
