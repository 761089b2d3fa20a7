/** Which pages get a new entry: those that belong in this sitemap, and that neither it nor another one lists. */
import { UserError } from '../../../base/errors';
import { dirname, nameUnder, pathOf, type Uri } from '../../../base/uri';
import type { Page } from '../../pages/page';
import type { LocatedSite } from '../../site/located-site';
import { fileUrl, isUnder } from '../../site/paths';
import { keysOf, siblingsOf } from '../../site/siblings';
import { identityOf } from '../../site/site';
import { isRecentOnly } from '../../site/sitemaps';
import type { Url } from '../../sitemap/url';
import { sectionsNamedBy } from '../parts/names';
import type { GenerateContext, Revision } from './context';
import { sectionsOf } from './distribute';
import type { Reconciliation, SiteState } from './reconcile';
import { isNumberedPart } from './target';

export interface NewPages {
  /** The pages that an entry is written for. When the sitemap is built afresh, that is all of them. */
  readonly toWrite: readonly Page[];
  /** Those among them that the sitemap did not list before. */
  readonly added: readonly Page[];
  /** The pages that another sitemap lists, to which `hreflang` links may lead. */
  readonly elsewhere: readonly Page[];
}

export async function findNewPages(
  context: GenerateContext,
  urlOf: SiteState['urlOf'],
  pages: Reconciliation['pages'],
  locs: Revision['locs'],
): Promise<NewPages> {
  const { request, site, existing, inventory } = context;
  const { overwrite, skip = [] } = request;
  const elsewhere = await listedElsewhere(context, urlOf, pages, locs);
  const wasListed = inventory.membershipIn(pages);
  const skipped = new Set(skip);
  const folder = ownFolderOf(context, urlOf);
  const toWrite = inventory.chosen(
    (page) =>
      (overwrite === true || !wasListed(page)) &&
      !elsewhere.has(page) &&
      isInScope(page, context) &&
      (skipped.size === 0 || !skipped.has(page.url.href)) &&
      (!folder || isUnder(page.url, folder)),
  );
  if (pages.length + toWrite.length === 0 && !existing.index) throw allListedElsewhere(site);
  return {
    toWrite,
    added: overwrite ? toWrite.filter((page) => !wasListed(page)) : toWrite,
    elsewhere: elsewhere.pages,
  };
}

/** An update for one saved page leaves all the others alone. */
export function isInScope({ file, route }: Page, { request: { only }, site }: GenerateContext): boolean {
  return !only || (route ? route.uri === only : file === nameUnder(site.root, only));
}

/** A sitemap in a folder, such as a language's, that lists nothing outside it takes nothing from outside it. */
function ownFolderOf({ site, target, existing }: GenerateContext, urlOf: SiteState['urlOf']): Url | undefined {
  const folder = nameUnder(site.root, dirname(target.uri));
  if (!folder) return undefined;
  const folderUrl = fileUrl(`${folder}/`, site.requireAddress());
  const urls = existing.lists.flatMap(({ entries }) => entries.flatMap((entry) => urlOf(entry) ?? []));
  return urls.length > 0 && urls.every((url) => isUnder(url, folderUrl)) ? folderUrl : undefined;
}

/** The pages that the index's other parts or the site's other sitemaps list. */
async function listedElsewhere(
  context: GenerateContext,
  urlOf: SiteState['urlOf'],
  own: Reconciliation['pages'],
  locs: Revision['locs'],
): Promise<{ readonly pages: readonly Page[]; has(page: Page): boolean }> {
  const { request, site, target, existing, inventory } = context;
  // A new index does not list the old one's other parts.
  const neighbours = request.overwrite && !existing.isPart ? [] : existing.neighbours;
  const urls = neighbours
    .filter((list) => !isRecentOnly(list))
    .flatMap(({ entries }) => entries.flatMap((entry) => urlOf(entry) ?? []));
  const pages = (await inventory.find(urls)).filter((found) => 'url' in found);
  const isInNeighbour = inventory.membershipIn(pages);
  // A new file that the user names is meant to be whole.
  if (target.isNamed && existing.lists.length === 0) return { pages, has: isInNeighbour };

  // An interrupted run leaves parts to which nothing leads a crawler.
  const hasPartName = (uri: Uri): boolean =>
    isNumberedPart(uri, target.indexUri) ||
    (sectionsNamedBy(uri, target.indexUri).length > 0 && sectionsOf(locs, context) !== undefined);
  const leftovers = (await site.sitemaps()).unnamed.filter(hasPartName);
  const ownFiles = new Set([target.uri, ...leftovers, ...(existing.index?.parts ?? [])]);
  const siblings = await siblingsOf(site, site.cache.hasPages ? await site.read() : undefined, ownFiles, () => [
    ...own.map((page) => page && identityOf(page)),
    ...(site.cache.hasPages ? [] : existing.lists.flatMap(keysOf)),
  ]);
  const isHeld = (page: Page): boolean => siblings.hold(page);
  return {
    pages: [...pages, ...inventory.chosen(isHeld)],
    has: (page) => isInNeighbour(page) || isHeld(page),
  };
}

function allListedElsewhere({ root }: LocatedSite): UserError {
  return new UserError(
    `The sitemaps below ${pathOf(root)} list every page already. Name the one to update, or a new file.`,
  );
}
