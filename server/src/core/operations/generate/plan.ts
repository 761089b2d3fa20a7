/** Generate and Update. Import it on demand: it loads xmldom. */
import { ignoringUserError, UserError } from '../../../base/errors';
import { join, pathOf, type Uri } from '../../../base/uri';
import { list } from '../../../base/words';
import { readOptionsOf } from '../../pages/page';
import { projectToList, siteInFolder, siteWithoutPages } from '../../site/locate';
import { urlOfEntry } from '../../site/paths';
import { namesSitemap, ROBOTS_NAME } from '../../site/robots';
import type { LocatedSite } from '../../site/located-site';
import { SiteCache } from '../../site/site-cache';
import { ListTexts } from '../../sitemap/list-texts';
import type { Url } from '../../sitemap/url';
import type { Explained } from '../../sources/page-source';
import { toArray } from '../../text/lazy-list';
import type { CommandContext } from '../context';
import type { Plan, PlannedFile } from '../plan';
import { refuseOutside } from '../stray-writes';
import { TrackedFiles } from '../tracked-files';
import { contentDatesFor } from './content-dates';
import type { GenerateContext } from './context';
import { NO_COPIES, updateCopies } from './copies';
import { NOTHING, readExisting, type Existing } from './existing';
import { Inventory } from './inventory';
import { firstRunNote, otherSitemapsWarning, unmatchedNote } from './notes';
import { planHtmlMap } from './plan-html';
import { planSitemap } from './plan-sitemap';
import { refuseRivalSitemap, refuseUnreadProject, requestInProject, rivalSitemapWarning } from './project';
import { rebaseFor } from './rebase';
import type { GenerateSummary } from './report';
import type { GenerateRequest } from './request';
import { firstFolderOf, nameOfSource, prepareSources, type ResolvedSource } from './sources';
import { outputTarget } from './target';

export async function planGenerate(
  given: GenerateRequest,
  command: CommandContext,
): Promise<Plan & { readonly report: GenerateSummary }> {
  const { workspace, task } = command;
  const { settings } = given;
  const tracked = new TrackedFiles(workspace);
  const cache = new SiteCache(
    tracked.workspace,
    task,
    readOptionsOf(settings),
    firstFolderOf(given.sources) !== undefined,
  );
  const project = await projectToList(cache, given.root, settings);
  if (project && given.sources.length === 1) refuseUnreadProject(project);
  const request = project ? await requestInProject(given, project, cache) : given;
  const { sources, root } = request;
  await refuseOutside([outputTarget(request).uri], request.writable, workspace);
  const located = cache.hasPages
    ? await siteInFolder(cache, given.root, settings, {
        sitemap: request.out,
        isAddressGiven: request.baseUrl !== undefined,
      })
    : await siteWithoutPages(cache, root, settings, request.out);
  const { site, open } = await prepareSources(sources, located, command);
  const { main, all } = await site.sitemaps();
  const target = outputTarget(request, main);
  if (sources.some((source) => source.kind === 'table' && source.uri === target.uri)) {
    throw new UserError(`${pathOf(target.uri)} is a source, so it cannot take the result. Name another file to write.`);
  }
  const isForVisitors = target.format === 'html';
  if (!isForVisitors && !main && !request.out) refuseRivalSitemap(project);
  const existing = isForVisitors ? NOTHING : await readExisting(target, site, request.overwrite);

  const base = site.requireAddress();
  const robots = await site.robots(base);
  if (robots?.readError) throw robots.readError;
  const contentDates = await contentDatesFor(request, target, existing, site, command);
  const source = await open(await listedUrls(site, existing, main), target.format === 'xml');
  const inventory = await Inventory.take(source, site, robots?.rules, task);
  const leftOut = [...inventory.leftOut, ...source.remarks.leftOut];
  if (inventory.chosenCount === 0) throw nothingToList(given.sources, leftOut, inventory, source.remarks.warnings);
  if (source.remarks.isCutShort && (request.overwrite || isForVisitors) && (await tracked.exists(target.uri))) {
    throw new UserError(`${source.remarks.warnings.join(' ')} ${pathOf(target.uri)} was not replaced.`);
  }

  const texts = new ListTexts(task.signal, inventory.chosenCount);
  const context: GenerateContext = {
    request,
    site,
    target,
    existing,
    source,
    inventory,
    contentDates,
    tracked,
    texts,
    task,
  };
  const proposal = await (isForVisitors ? planHtmlMap(context) : planSitemap(context));
  const copies = isForVisitors ? NO_COPIES : await updateCopies(proposal, context);
  // A packed index lists the same parts as its original, so nothing may be written between the two.
  const inOrder = proposal.outputs.flatMap((output) => [
    output,
    ...copies.outputs.filter(({ uri }) => uri === `${output.uri}.gz`),
  ]);
  // The fingerprints go last: if the run is killed before them, the next one sees the same changes again.
  const outputs = [...new Set([...inOrder, ...copies.outputs, ...(proposal.datesFile ? [proposal.datesFile] : [])])];
  const removals = [...proposal.removals, ...copies.removals];
  const writes: PlannedFile[] = [];
  for (const output of outputs) if (!(await tracked.holds(output))) writes.push(output);
  await texts.close();
  await refuseOutside([...writes.map(({ uri }) => uri), ...removals], request.writable, workspace);

  const address = site.addressOf(proposal.main, base).href;
  const addresses = outputs.some(({ uri }) => uri === `${proposal.main}.gz`) ? [address, `${address}.gz`] : [address];
  const isUnnamed = !isForVisitors && !addresses.some((each) => namesSitemap(robots?.rules.sitemaps ?? [], each));
  const mayCreateRobots = site.topFolder(base) === root && !site.project?.robotsMaker && !source.remarks.mayServeRobots;
  const robotsUri = robots?.uri ?? (mayCreateRobots ? join(root, ROBOTS_NAME) : undefined);
  const own = new Set([proposal.main, ...(existing.index?.parts ?? []), ...outputs.map(({ uri }) => uri)]);
  const { summary } = proposal;
  const firstRun = firstRunNote(contentDates, request.previous);
  const report: GenerateSummary = {
    ...summary,
    // Only a prompt and `--check` list the new pages, which in a first run are all of them.
    get added() {
      return toArray(summary.added);
    },
    main: proposal.main,
    baseUrl: base.href,
    isStale: summary.isStale || copies.stale.length > 0,
    isCutShort: source.remarks.isCutShort,
    leftOut: [...inventory.leftOutBeside(proposal.keptPages ?? []), ...source.remarks.leftOut],
    warnings: [
      ...source.remarks.warnings,
      ...(request.previous ? firstRun : []),
      ...summary.warnings,
      ...(isForVisitors ? [] : otherSitemapsWarning(root, all, own, !summary.existed)),
      ...(isForVisitors ? [] : rivalSitemapWarning(project)),
    ],
    notes: [
      ...copies.stale.map((uri) => `${pathOf(uri)} had fallen behind the file that it is a copy of.`),
      ...summary.notes,
      ...(request.previous ? [] : firstRun),
      ...unmatchedNote(inventory.unmatchedExclusions()),
      ...source.remarks.notes,
    ],
    robots: isUnnamed && robotsUri ? { uri: robotsUri, exists: robots !== undefined, address } : undefined,
  };
  return { writes, removals, seen: tracked.seen, close: () => texts.close(), report };
}

/** A new file takes its spelling of URLs from the site's main sitemap. They are parsed only for a source that asks. */
async function listedUrls(site: LocatedSite, existing: Existing, main: Uri | undefined): Promise<() => Url[]> {
  const readMain = (): Promise<Existing> => readExisting(outputTarget({ root: site.root }, main), site, true);
  const { lists, neighbours } =
    existing.lists.length > 0 || !main ? existing : ((await ignoringUserError(readMain)) ?? NOTHING);
  const rebase = rebaseFor(site);
  return () =>
    [...lists, ...neighbours].flatMap(({ entries }) =>
      entries.flatMap(({ loc = '' }) => urlOfEntry(loc, site.address?.url) ?? []).map(rebase),
    );
}

function nothingToList(
  sources: readonly ResolvedSource[],
  leftOut: readonly Explained[],
  { canonicalTargets }: Inventory,
  [warning]: readonly string[],
): UserError {
  const example = leftOut[0] ? ` ${leftOut[0].subject} ${leftOut[0].reason}.` : warning ? ` ${warning}` : '';
  const remedy =
    canonicalTargets.distinct > 0 ? ' Correct the canonical links, or use their address as the base URL.' : '';
  const names = list(sources.map(nameOfSource), 'or');
  return new UserError(
    `Found no page in ${names} that belongs in a sitemap, so nothing was written.${example}${remedy}`,
  );
}
