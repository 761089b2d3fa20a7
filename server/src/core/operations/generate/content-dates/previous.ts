/** The last deploy's sitemap and fingerprints: in place, in the folder of an earlier build, or on the deployed site. */

import { hasWebScheme } from '../../../../base/address';
import { UserError } from '../../../../base/errors';
import { detached } from '../../../../base/strings';
import { basename, dirname, join, nameUnder, pathOf, type Uri } from '../../../../base/uri';
import { isW3cDate } from '../../../../base/w3c-date';
import { isSitemapName } from '../../../../protocol/file-kinds';
import { requireParts } from '../../../site/indexes';
import type { LocatedSite } from '../../../site/located-site';
import { keyOfText } from '../../../sitemap/url';
import { readWhole } from '../../../workspace/text-file';
import type { Workspace } from '../../../workspace/workspace';
import { resolveOption, type CommandContext } from '../../context';
import { sitemapList } from '../../diff/side';
import type { Deploy } from './deployed';
import { DATES_NAME, parseDatesFile, type DatesFile } from './file';

/** `previous` is as the user typed it. `sitemap` is the new one: the old has the same place in its own site. */
export async function previousDeploy(
  previous: string,
  sitemap: Uri,
  site: LocatedSite,
  context: CommandContext,
): Promise<Deploy> {
  if (isSitemapName(previous) || previous.endsWith(DATES_NAME)) {
    throw new UserError(`${context.nameOption('previous')} names a file. Give the site’s address, or its folder.`);
  }
  const name = nameUnder(site.root, sitemap) ?? basename(sitemap);
  if (hasWebScheme(previous)) return (await import('./deployed')).fetchDeploy(previous, name, site, context);

  const root = resolveOption(previous, site.root, context) ?? site.root;
  const old = join(root, name);
  const datesFile = await readDatesFile(dirname(old), context.workspace);
  if (!(await context.workspace.stat(old))) return { datesFile, lists: [] };
  const parts = await requireParts(site.cache, old, { root, baseUrl: undefined });
  return { datesFile, lists: (parts ?? [old]).map((part) => sitemapList(part, context)) };
}

export async function readDatesFile(folder: Uri, workspace: Workspace): Promise<DatesFile | undefined> {
  const uri = join(folder, DATES_NAME);
  return (await workspace.stat(uri)) && parseDatesFile(await readWhole(workspace, uri), pathOf(uri), uri);
}

/** Each listed URL's valid date, or none, by its path and query. */
export async function listedDates({ lists }: Deploy): Promise<Map<string, string | undefined>> {
  const dates = new Map<string, string | undefined>();
  for (const list of lists) {
    for await (const entries of list.entries()) {
      for (const { loc, lastmod = '' } of entries) {
        dates.set(detached(keyOfText(loc, true)), isW3cDate(lastmod) ? detached(lastmod) : undefined);
      }
    }
  }
  return dates;
}
