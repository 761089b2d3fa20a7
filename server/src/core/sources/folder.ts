import { UserError } from '../../base/errors';
import type { Task } from '../../base/task';
import { foldersOf, join, pathOf, type Uri } from '../../base/uri';
import { currentTime } from '../../base/w3c-date';
import { someOf } from '../../base/words';
import { isPageName } from '../../protocol/file-kinds';
import type { Page } from '../pages/page';
import { unreadableRulesWarning } from '../site/hosts';
import type { LocatedSite } from '../site/located-site';
import { pageCandidates } from '../site/paths';
import type { Missing } from '../site/resolution';
import { UNREADABLE } from '../site/served-folder';
import { identityOf, type Site } from '../site/site';
import type { SiteCache } from '../site/site-cache';
import { isSameAddress, type Url } from '../sitemap/url';
import type { GitDates } from '../workspace/git';
import { inTurns } from '../workspace/turns';
import type { Skipped } from '../workspace/walk';
import { isMuchOfSitemap, noRemarks, type Absence, type PageSource } from './page-source';

const CANNOT_BE_READ = UNREADABLE.evidence.reason;
const SKIP_REASONS: Readonly<Record<Skipped['cause'], string>> = {
  hidden: 'is not part of a site',
  link: 'is a symbolic link that is broken, loops or leaves the folder',
  unreadable: CANNOT_BE_READ,
  source: 'is the source of a project, and no part of this site',
};
const GIT_LACKS: Readonly<Record<NonNullable<GitDates['lack']> | 'trust' | 'commit', string>> = {
  repository: 'there is no git history here',
  history: 'this is a shallow clone, where git gives every file the same date',
  trust: 'git is not run in an untrusted or a virtual workspace',
  ownership: 'git refuses this folder, which another user owns, until it is named in safe.directory',
  commit: 'git has no commit for them but to most of the site, or they have uncommitted changes',
};
const KEPT: Absence = { absence: 'unknown', reason: '' };
const OF_ANOTHER_SITE: Absence = {
  ...KEPT,
  evidence: { reason: 'may be another site’s, as none leads to a page here' },
};

/** The pages of a site on disk: its HTML files, and its project's routes. */
export class FolderSource implements PageSource {
  readonly remarks = noRemarks();
  /** By `identityOf`. */
  private readonly urls = new Map<string | undefined, Url>();
  private moves: Promise<ReadonlyMap<string, string>> | undefined;

  private constructor(
    private readonly located: LocatedSite,
    private readonly site: Site,
    /** The URLs of the sitemap that is there, at the site's address. */
    private readonly listed: readonly Url[],
  ) {}

  static async open(located: LocatedSite, listed: readonly Url[], withDates: boolean): Promise<FolderSource> {
    const { lastmod } = located.settings;
    const { pages } = await located.cache.pagesIn(located.root).files();
    const hasUndated = located.project !== undefined || [...pages.values()].some(({ signals }) => !signals?.modified);
    const needsGit = lastmod === 'git' || (lastmod === 'auto' && hasUndated);
    return new FolderSource(located, await located.read(located.requireAddress(), withDates && needsGit), listed);
  }

  async *pages(task: Task): AsyncGenerator<Page[]> {
    const { site, remarks } = this;
    const { urlStyle, lastmod } = this.located.settings;
    const style = site.styleOf(this.listed);
    const pages = [...site.pagesOfRoutes(site.slashOfRoutes(this.listed))];
    const misspelt: string[] = [];
    await inTurns(site.files.pages.values(), task.signal, (file) => {
      const page = site.pageOfFile(file, style);
      const own = urlStyle === 'auto' ? undefined : site.canonicalUrlOf(file);
      if (page && own && !isSameAddress(own, page.url)) misspelt.push(file.name);
      if (page) pages.push(page);
      else
        remarks.leftOut.push({ subject: file.name, reason: file.signals ? 'has no URL of its own' : CANNOT_BE_READ });
    });
    for (const page of pages) this.urls.set(identityOf(page), page.url);
    for (const { name, cause } of site.files.skipped) {
      if (name !== '.git') remarks.leftOut.push({ subject: name, reason: SKIP_REASONS[cause] });
    }
    const unread = remarks.leftOut.filter(({ reason }) => reason === CANNOT_BE_READ).map(({ subject }) => subject);
    if (unread.length > 0)
      remarks.warnings.push(`Cannot read ${someOf(unread)}. No entry was added or dropped for what is there.`);
    this.noteUnlistableRoutes();
    if (site.host.unreadable) remarks.warnings.push(unreadableRulesWarning(site.host.unreadable));
    if (misspelt.length > 0)
      remarks.notes.push(`urlStyle gives ${someOf(misspelt)} another URL than the canonical link does.`);
    yield lastmod === 'mtime' ? await Promise.all(pages.map((page) => this.withFileTime(page))) : pages;
  }

  private noteUnlistableRoutes(): void {
    const { withParameters = [], unread = [] } = this.located.project?.unlistable() ?? {};
    const { leftOut, notes, warnings } = this.remarks;
    leftOut.push(...withParameters.map((subject) => ({ subject, reason: 'is a route with parameters' })));
    if (withParameters.length > 0)
      notes.push(`Only a table or a crawl can list the pages of ${someOf(withParameters)}.`);
    if (unread.length > 0) warnings.push(`Some routes may not be listed: ${someOf(unread)}.`);
  }

  spellingOf(url: Url): Url | undefined {
    return url.href.includes('?') ? undefined : this.urls.get(this.site.identityAt(url));
  }

  async lookUp(urls: readonly Url[], task: Task): Promise<(Page | Absence)[]> {
    if (urls.length === 0) return [];
    const { site, located, listed } = this;
    const isDescribed = located.isDescribedBy(
      site,
      listed.map(({ href }) => ({ loc: href })),
    );
    const missing = new Set<string>();
    const find = async (url: Url): Promise<Page | Absence> => {
      if (site.nameOf(url) === undefined) return { absence: 'doubtful', reason: `is not under ${site.base.href}` };
      const found = site.resolve(url);
      if (found.kind === 'missing' && found.correctUrl) {
        // The host has the page only with a slash, or only without, so the entry moves as if it were redirected.
        return (
          site.pageAt(url, { kind: 'redirect', target: found.correctUrl, status: 301, isRespelling: true }) ?? KEPT
        );
      }
      if (found.kind === 'missing' && isDescribed) {
        const movedTo = await this.newUrlOf(url, task);
        if (!movedTo) missing.add(url.href);
        return { ...this.absenceOf(url, found), movedTo };
      }
      const page = site.pageAt(url, found);
      // A query may ask the server for quite another page.
      if (page && !url.href.includes('?')) return located.settings.lastmod === 'mtime' ? this.withFileTime(page) : page;
      if (found.kind === 'unknown')
        return { ...KEPT, reason: found === UNREADABLE ? CANNOT_BE_READ : '', evidence: found.evidence };
      return found.kind === 'missing' ? OF_ANOTHER_SITE : KEPT;
    };
    const answers = await Promise.all(urls.map(find));
    const lost = listed.filter(({ href }) => missing.has(href));
    this.remarks.hasLostManyPages ||= isMuchOfSitemap(lost.length, listed.length);
    return answers;
  }

  /** The URL of the page to which git has seen the file of a missing URL move. */
  private async newUrlOf(url: Url, { signal }: Task): Promise<Url | undefined> {
    const { cache, root } = this.located;
    if (url.href.includes('?')) return undefined;
    const moves = await (this.moves ??= cache.workspace.git?.moves(root, signal));
    const newNames = pageCandidates(this.site.nameOf(url) ?? '').flatMap((name) => moves?.get(name) ?? []);
    return newNames.map((name) => this.urls.get(name)).find(Boolean);
  }

  /** Check reports every missing URL. Update drops one unasked only if it names an HTML file in a folder that is here. */
  private absenceOf(url: Url, { evidence: { reason }, status, isLoop }: Missing): Absence {
    const name = this.site.nameOf(url) ?? '';
    const doubtful = (why: string): Absence => ({ absence: 'doubtful', reason: why });
    if (status !== undefined) return { absence: 'gone', reason };
    if (isLoop) return doubtful(reason);
    if (!isPageName(name) || url.href.includes('?'))
      return doubtful(this.located.project ? reason : `${reason}, but may be a live route`);
    if (!this.site.looksLikeOwnPage(name))
      return doubtful(`${reason}, and there is no folder ${foldersOf(name)[0] ?? ''} here`);
    return { absence: 'gone', reason };
  }

  whyUndated(): string {
    const history = this.site.facts.routeHistory ?? this.site.facts.history;
    const cause = GIT_LACKS[history ? (history.lack ?? 'commit') : 'trust'];
    const own = this.located.settings.lastmod === 'auto' ? 'the metadata has none, and ' : '';
    return own + cause;
  }

  private async withFileTime(page: Page): Promise<Page> {
    const { cache, root } = this.located;
    const stat = await cache.workspace.stat(page.route?.uri ?? join(root, page.file ?? ''));
    return { ...page, changed: stat && currentTime(stat.modified) };
  }
}

/** For a folder that is to be listed. */
export async function requirePages(cache: SiteCache, root: Uri): Promise<void> {
  const { workspace } = cache;
  if ((await workspace.stat(root))?.isFolder === false) {
    throw new UserError(`${pathOf(root)} is a file. Name the folder that holds the pages.`);
  }
  if ((await cache.pagesIn(root).files()).pages.size > 0) return;
  // This names the cause, if the folder cannot be read.
  await workspace.list(root);
  throw new UserError(
    `Found no HTML pages in ${pathOf(root)}, so nothing was written. Build the site first, or name its folder.`,
    'generate',
  );
}
