/** The two ways to announce a sitemap that take no request of ours: Search Console, and a line in robots.txt. */
import { applyEdits } from '../../../base/edits';
import { ErrorInFile, UserError } from '../../../base/errors';
import { dirname, innermostFolder, join, pathOf, type Uri } from '../../../base/uri';
import { addSitemapLine, ROBOTS_NAME, namesSitemap, sitemapLines } from '../../site/robots';
import { parseUrl } from '../../sitemap/url';
import { readWhole } from '../../workspace/text-file';
import type { CommandContext } from '../context';
import type { CommandPlan } from '../plan';
import { readOptions, TEXT } from '../settings';
import { refuseStrayWrites } from '../stray-writes';
import { deploymentOf, type Deployment } from './deployment';

export interface SiteLocation {
  readonly sitemapUrl: string;
  readonly searchConsoleUrl: string;
}

export async function locateSite(uri: Uri, context: CommandContext): Promise<SiteLocation> {
  const { sitemapUrl, base } = await deploymentOf(uri, context);
  const property = encodeURIComponent(base.href);
  return { sitemapUrl, searchConsoleUrl: `https://search.google.com/search-console/sitemaps?resource_id=${property}` };
}

/** Names a sitemap in its site's robots.txt, which is made if need be. With the option `address`, `uri` is that robots.txt. */
export async function planRobotsLine(uri: Uri, context: CommandContext): Promise<CommandPlan<{ uri: Uri }>> {
  const { workspace } = context;
  const { address } = readOptions<{ address: string }>(context, { address: TEXT });
  const deployment = address === undefined ? await deploymentOf(uri, context) : undefined;
  const robots = deployment ? await robotsFileOf(deployment) : uri;
  const url = deployment?.sitemapUrl ?? parseUrl(address ?? '')?.href;
  if (!url) throw new UserError(`${context.nameOption('address')} must be the full URL of a sitemap.`);

  const stat = await workspace.stat(robots);
  const text = stat ? await readWhole(workspace, robots) : '';
  const isNamed = namesSitemap(sitemapLines(text), url);
  const edits = [addSitemapLine(text, url)];
  const plan: CommandPlan<{ uri: Uri }> = {
    writes: isNamed ? [] : [{ uri: robots, content: () => [applyEdits(text, edits)], entryCount: undefined }],
    removals: [],
    seen: new Map([[robots, stat]]),
    summarise(isDryRun) {
      const added = `${isDryRun ? 'Would add' : 'Added'} the sitemap to robots.txt, which counts once it is deployed.`;
      return { summary: isNamed ? 'robots.txt already names this sitemap.' : added, warnings: [], uri: robots };
    },
  };
  await refuseStrayWrites(plan, [innermostFolder(context.folders, uri) ?? dirname(robots)], context);
  return plan;
}

/** Where the robots.txt is, or would be, that can name the sitemap. */
async function robotsFileOf({ site, base, sitemapUrl }: Deployment): Promise<Uri> {
  const existing = await site.robots(base);
  if (existing) return existing.uri;
  const maker = site.project?.robotsMaker;
  const advice = `Add there: Sitemap: ${sitemapUrl}`;
  if (maker) {
    const { uri, line } = maker;
    throw new ErrorInFile(`A new ${ROBOTS_NAME} would hide the one from ${pathOf(uri)}. ${advice}`, {
      uri,
      line: line + 1,
    });
  }
  if (site.settings.sources.some(({ kind }) => kind === 'address')) {
    throw new UserError(`A new ${ROBOTS_NAME} would hide any that the running site makes. ${advice}`);
  }
  if (base.path === '/') return join(site.root, ROBOTS_NAME);
  throw new UserError(
    `Only ${base.origin}/${ROBOTS_NAME} counts, and it lies above this site. Add: Sitemap: ${sitemapUrl}`,
  );
}
