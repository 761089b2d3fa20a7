/** Where a local sitemap's site lives, and the two ways to announce it that take no request of ours. */

import { dirname, join } from 'node:path';
import { Refusal } from '../../ports/errors';
import { readWhole, type FileReader } from '../../ports/files';
import { existing, findListingIndex, foldersAbove } from '../../site/local-index';
import { addSitemapLine, ROBOTS_NAME, sitemapLines } from '../../site/robots';
import type { Settings } from '../../site/settings';
import { baseOf, nameUnder, rootAround } from '../../site/url-to-file';
import { parseUrl } from '../../sitemap/url';
import { applyEdits, type Edit } from '../../text/edits';
import { Tally } from '../../text/tally';
import type { Plan } from '../plan';
import type { Listings } from './listing';

export interface Deployment {
  /** The folder that is deployed. */
  readonly root: string;
  /** Its public address, with a final slash. */
  readonly base: string;
  /** The public address of the sitemap, or of the index that lists it. */
  readonly sitemapUrl: string;
}

/** One change in two forms: edits for an open buffer, and a plan for the disk. Both are empty if the line is there. */
export interface RobotsChange {
  readonly path: string;
  readonly edits: readonly Edit[];
  readonly plan: Plan;
}

/** With no settings, the root is the nearest folder with a robots.txt, and its address the commonest origin. */
export async function locateDeployment(
  files: FileReader,
  path: string,
  listings: Listings,
  settings: Settings,
): Promise<Deployment> {
  const top = (await findListingIndex(files, path, settings))?.path ?? path;
  const folder = dirname(top);
  const candidates = [folder, ...foldersAbove(folder, undefined)].map((each) => join(each, ROBOTS_NAME));
  const [robots = top] = await existing(files, candidates);
  const root = rootAround(top, settings) ?? dirname(robots);
  const base = baseOf(settings)?.href ?? `${commonestOrigin(listings)}/`;
  const name = (nameUnder(root, top) ?? '').split('/').map(encodeURIComponent).join('/');
  return { root, base, sitemapUrl: base + name };
}

export function searchConsoleUrl({ base }: Deployment): string {
  return `https://search.google.com/search-console/sitemaps?resource_id=${encodeURIComponent(base)}`;
}

/** Adds the `Sitemap:` line, in a new robots.txt if need be. */
export async function planRobotsLine(files: FileReader, { root, base, sitemapUrl }: Deployment): Promise<RobotsChange> {
  const path = join(root, ROBOTS_NAME);
  const { origin, pathname } = new URL(base);
  if (pathname !== '/') {
    throw new Refusal(`Only ${origin}/${ROBOTS_NAME} counts, and it lies above this site. Add: Sitemap: ${sitemapUrl}`);
  }
  const stat = await files.stat(path);
  if (stat && !(await files.isUtf8(path))) throw new Refusal(`${path} is not UTF-8. Save it as UTF-8.`);
  const text = stat ? await readWhole(files, path) : '';
  const isThere = sitemapLines(text).some(({ value }) => parseUrl(value)?.href === parseUrl(sitemapUrl)?.href);
  const edits = isThere ? [] : [addSitemapLine(text, sitemapUrl)];
  const writes = isThere ? [] : [{ path, content: () => [applyEdits(text, edits)] }];
  return { path, edits, plan: { writes, removals: [], seen: new Map([[path, stat]]) } };
}

function commonestOrigin({ files }: Listings): string {
  const origins = new Tally<string>();
  for (const { urls } of files) for (const { url } of urls) origins.add(url.origin);
  return [...origins.values()].reduce((best, each) => (origins.count(each) > origins.count(best) ? each : best));
}
