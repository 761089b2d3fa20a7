import { UserError } from '../../base/errors';
import { basename, join, nameUnder, type Uri } from '../../base/uri';
import { quote } from '../../base/words';
import type { Settings } from '../settings/settings';
import type { Url } from '../sitemap/url';
import type { GitDates } from '../workspace/git';
import type { Address, ConfiguredSite } from './address';
import type { Locs } from './locate/listed-urls';
import { urlMatcher } from './globs';
import { findHost } from './hosts';
import { hasJekyllSource } from './jekyll';
import { fileUrl, folderAbove, nameOf } from './paths';
import { publishedFiles } from './published-files';
import type { Project } from './resolution';
import { Site } from './site';
import type { RobotsFile, SiteCache } from './site-cache';
import { findSitemaps, type SiteSitemaps } from './sitemaps';

/** Which folder a site is, and what is known of its address. */
export interface Location {
  /** The folder that is deployed. */
  readonly root: Uri;
  /** What the settings say of this site. */
  readonly configured: ConfiguredSite;
  /** Where the site's own files place the root. The settings may name a newer address. */
  readonly found?: Address | undefined;
  /** What to offer the user, where nothing settles the root's origin, or which folder of its host it is served as. */
  readonly suggestion?: Address | undefined;
  readonly project?: Project | undefined;
}

/** A site's folder and address, which is all that Split or Submit needs. No page is read before `read`. */
export class LocatedSite implements Location {
  readonly root: Uri;
  readonly configured: ConfiguredSite;
  readonly found: Address | undefined;
  readonly suggestion: Address | undefined;
  readonly project: Project | undefined;

  constructor(
    readonly cache: SiteCache,
    readonly settings: Settings,
    private readonly location: Location,
  ) {
    ({ root: this.root, configured: this.configured, found: this.found } = location);
    ({ suggestion: this.suggestion, project: this.project } = location);
  }

  get address(): Address | undefined {
    return this.configured.address ?? this.found;
  }

  /** The address under which the sitemap's URLs lead to pages, whether or not it is settled. */
  get addressByPages(): Address | undefined {
    return [this.found, this.suggestion].find((each) => each?.evidence === 'the existing sitemap');
  }

  /** With the address that a table or a crawl gives. A table tells no more of the folder than a sitemap's URLs have. */
  foundAt(found: Address): LocatedSite {
    const isStillOpen = found.evidence === 'the table’s URLs' && this.suggestion?.evidence === 'the existing sitemap';
    const suggestion = isStillOpen ? this.suggestion : undefined;
    return new LocatedSite(this.cache, this.settings, { ...this.location, found, suggestion });
  }

  /** One of the folders that Generate lists, which asks each of its sources by itself. All are deployed at one address. */
  asSource(root: Uri): LocatedSite {
    const location = root === this.root ? this.location : { root, configured: { address: this.address } };
    return new LocatedSite(this.cache, { ...this.settings, sources: [] }, location);
  }

  /** For a write, which a wrong address would spoil. */
  requireAddress(): Url {
    if (!this.address) throw this.unknownAddress();
    return this.address.url;
  }

  /** A file outside the root is taken to be deployed at the top of it. With no `base`, a guess is refused. */
  addressOf(uri: Uri, base?: Url): Url {
    if (!base && !this.configured.address && this.suggestion) throw this.unknownAddress();
    return fileUrl(nameUnder(this.root, uri) ?? basename(uri), base ?? this.requireAddress());
  }

  /** A robots.txt counts only at the top of its host. Under a base path, that is above the root or not on this disk. */
  topFolder(base: Url): Uri | undefined {
    return folderAbove(this.root, nameOf(base.path, '/') ?? base.path);
  }

  async robots(base: Url): Promise<RobotsFile | undefined> {
    const top = this.topFolder(base);
    return top && this.cache.robotsIn(top);
  }

  sitemaps(): Promise<SiteSitemaps> {
    const { cache, root, settings, address } = this;
    return cache.derive(['sitemaps', root, settings.root, address?.url.href], async () =>
      findSitemaps(this, await (address ? this.robots(address.url) : cache.robotsIn(root))),
    );
  }

  /** Reads all that the site declares, as served at `base`. It is the same object for as long as none of that changes. */
  async read(base = this.requireAddress(), withGitDates = false): Promise<Site> {
    const { cache, root, project, settings } = this;
    const { hosting, routes, sources, urlStyle } = settings;
    const store = cache.pagesIn(root);
    const files = await publishedFiles(cache, root, project);
    const facts = {
      root,
      files,
      history: withGitDates ? await store.gitDates() : undefined,
      routeHistory: withGitDates && project ? await this.routeHistoryOf(project) : undefined,
      host: await findHost(cache, { root, base, files, top: this.topFolder(base), project }, hosting),
      project,
      isRootSet: this.configured.root !== undefined,
      hasRivalAddress: !this.configured.address && (this.found ?? this.suggestion)?.hasRival === true,
      hasJekyllSource: await hasJekyllSource(cache, root, files),
      hasOtherSources: sources.some((source) => !('uri' in source) || source.uri !== root),
      urlStyle,
    };
    const key = ['site', root, base.href, withGitDates, facts.isRootSet, facts.hasRivalAddress].join('\n');
    const inputs = [...Object.values(facts), ...routes];
    return cache.keep(key, inputs, () => new Site({ ...facts, base, isRoute: urlMatcher(routes, base) }));
  }

  /** Whether a sitemap with these entries is about this site: the `root` setting says so, or any URL leads to its pages. */
  isDescribedBy(site: Site, entries: Iterable<Locs[number]>): boolean {
    if (this.configured.root && !this.project) return true;
    for (const { loc } of entries) {
      const url = site.urlOf(loc);
      if (url && site.recognises(url)) return true;
    }
    return false;
  }

  /** A glance that spares reading a folder, such as Downloads, in which a sitemap merely lies. */
  async mayHavePages(): Promise<boolean> {
    const { cache, root, configured, project } = this;
    if (configured.root || project || this.addressByPages) return true;
    return cache.tree.hasFile(root, 'index.html');
  }

  /** Git is asked again when it is for the public folder, which is after a commit, and when a route comes or goes. */
  private routeHistoryOf({ folder, pageFiles }: Project): Promise<GitDates | undefined> {
    const { cache, root } = this;
    return cache.keep(`route history ${folder}`, [cache.pagesIn(root).gitDates(), ...pageFiles], async () => {
      const found = await cache.workspace.git?.lastChanges(
        folder,
        pageFiles.flatMap((uri) => nameUnder(folder, uri) ?? []),
      );
      return (
        found && { ...found, dates: new Map(Array.from(found.dates, ([name, date]) => [join(folder, name), date])) }
      );
    });
  }

  private unknownAddress(): UserError {
    const { suggestion, root } = this;
    const hint = suggestion ? ` It may be ${suggestion.url.href}, going by ${suggestion.evidence}.` : '';
    const message = `The public address of the folder ${quote(basename(root))} is not known.${hint}`;
    return new UserError(message, 'baseUrl', suggestion?.url.href);
  }
}
