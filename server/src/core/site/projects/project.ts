/** Answers requests from the routes that a framework's reader found. */
import { standardUrl } from '../../../base/address';
import { decodeName, isWithin, relativePath, type Uri } from '../../../base/uri';
import type { Page, Signal } from '../../pages/page';
import { isPermanentStatus } from '../../pages/redirects';
import { parseUrl, splitAtQuery, type Url } from '../../sitemap/url';
import { fileUrl, pageCandidates } from '../paths';
import {
  CHECK_ONLINE,
  unknown,
  type DeployedFolder,
  type LineInFile,
  type Project,
  type Resolution,
} from '../resolution';
import type { App } from './framework';
import { privateByName } from './privacy';
import { filledIn, joinPaths, withoutBase, type Route } from './route';
import { RouteTable, type RouteMatch } from './route-table';

/** Feeds and the like, which a step of the build often writes. */
const BUILT_FILE = /\.(?:xml|txt|json|rss|atom|webmanifest)$/;

/** A file that the code imports, under the name with a hash that Vite or webpack gives it. */
const BUNDLED_FILE = /^\/(?:assets|static|img|media)\/.*[-.](?:(?![a-z-]{8})[\w-]{8}|[\da-f]{9,})\.(?!html?$)\w+$/;

/** A file in a folder, other than a page. The first group is its top folder. */
const FILE_IN_FOLDER = /^([^/]+)\/.*\.(?!html?$)[a-z]\w{1,4}$/i;

const BEHIND_HASH = {
  reason: 'is no page, as the app keeps its routes after a "#"',
  remedy: 'Switch its router to real paths, or list only the home page.',
};

export class RoutedProject implements Project {
  readonly publicFolder: Uri;
  readonly basePath: string | undefined;
  readonly address: string | undefined;
  readonly isUnread: boolean | undefined;
  readonly isSinglePage: boolean | undefined;
  readonly sitemapMaker: LineInFile | undefined;
  readonly robotsMaker: LineInFile | undefined;
  readonly table: RouteTable;

  constructor(
    readonly name: string,
    readonly folder: Uri,
    readonly app: App,
  ) {
    const basePath = joinPaths(app.basePath ?? '');
    this.basePath = basePath === '/' ? undefined : `${basePath}/`;
    ({ publicFolder: this.publicFolder, address: this.address, isSinglePage: this.isSinglePage } = app);
    ({ isUnread: this.isUnread, sitemapMaker: this.sitemapMaker, robotsMaker: this.robotsMaker } = app);
    this.table = new RouteTable(app.routes, app.ignoresCase);
  }

  get otherAssets(): Project['otherAssets'] {
    return this.app.otherAssets;
  }

  get routeCount(): number {
    return this.table.withoutParameters.filter(({ unknownBecause }) => !unknownBecause).length;
  }

  get pageFiles(): Uri[] {
    return [...new Set(this.table.withoutParameters.flatMap(({ file }) => file ?? []))];
  }

  copies(uri: Uri): boolean {
    return this.app.copies?.(uri) ?? isWithin(this.publicFolder, uri);
  }

  mayPublish(uri: Uri): boolean {
    return this.copies(uri) || (this.app.mayPublish?.(uri) ?? false);
  }

  readonly routes = (url: Url, folder: DeployedFolder): Resolution | undefined => {
    const name = folder.nameOf(url);
    if (name === undefined) return undefined;
    const path = joinPaths(name);
    const mayBeBuiltPage = this.app.writesHtml === true || (path === '/index.html' && !this.app.redirectsSlashes);
    const builtFrom = mayBeBuiltPage ? this.table.at(joinPaths(path.replace(/(?:\/index)?\.html$/, ''))) : undefined;
    const match = builtFrom && !this.table.at(path) ? { route: builtFrom, values: [] } : this.table.match(path);
    if (match) return this.answer(match, url, folder.base);
    if (BUILT_FILE.test(path) || BUNDLED_FILE.test(path)) return unknown('may be written by the build', CHECK_ONLINE);
    const [first = ''] = name.split('/');
    if ([first, ...pageCandidates(first)].some((each) => this.otherAssets?.has(each)))
      return unknown('may be copied by the build from outside the public folder', CHECK_ONLINE);
    const [, top] = FILE_IN_FOLDER.exec(name) ?? [];
    if (top && !folder.folders.has(top))
      return unknown('may be a file that a server adds, such as an upload', CHECK_ONLINE);
    const at = this.app.hashRouting;
    return at && { kind: 'missing', evidence: { ...BEHIND_HASH, at } };
  };

  *pages(base: Url, withSlash?: boolean): Iterable<Page> {
    for (const route of this.table.withoutParameters)
      if (!route.unknownBecause) yield this.pageOf(route, this.urlOf(route.path, base, withSlash), base);
  }

  unlistable(): ReturnType<Project['unlistable']> {
    const { withParameters } = this.table;
    const areas = withParameters.filter(({ isUnread }) => isUnread);
    const isPublicPage = ({ path, unknownBecause, redirect, noindex, privateBecause }: Route): boolean =>
      !(unknownBecause ?? redirect ?? noindex ?? privateBecause ?? privateByName(path));
    return {
      withParameters: [...new Set(withParameters.filter(isPublicPage).map(({ path }) => path))],
      unread: [...new Set(areas.map((route) => this.whyUnknown(route)))],
    };
  }

  /** `withSlash` counts where the framework does not settle it. */
  urlOf(path: string, base: Url, withSlash = this.app.prefersSlash): Url {
    const hasSlash = this.app.trailingSlash ?? withSlash;
    if (path !== '/') return fileUrl(path.slice(1) + (hasSlash && !/\.\w+$/.test(path) ? '/' : ''), base);
    const isBare = this.app.redirectsSlashes && !hasSlash && base.path !== '/';
    return isBare ? (parseUrl(base.href.slice(0, -1)) ?? base) : base;
  }

  private answer({ route, values }: RouteMatch, url: Url, base: Url): Resolution {
    const { path, redirect, file } = route;
    const at = file ? { uri: file, line: 0 } : route.at;
    if (route.unknownBecause) return unknown(`cannot be checked, as ${this.whyUnknown(route)}`, CHECK_ONLINE, at);
    if (redirect?.status) {
      const to = filledIn(redirect.to, path, values);
      const target = to === undefined ? undefined : this.targetOf(to, url, base);
      const isCatchAll = values.length > 0 && to === redirect.to;
      if (target) return { kind: 'redirect', status: redirect.status, target, at: redirect.at, isCatchAll };
    }
    if (values.length > 0) return unknown(`may be answered by the route ${path}`, CHECK_ONLINE, at);
    const served = this.urlOf(path, base);
    const isMisspelt = this.app.redirectsSlashes && served.path.endsWith('/') !== url.path.endsWith('/');
    const target = isMisspelt ? this.targetOf(path + splitAtQuery(url.href)[1], url, base) : undefined;
    return target
      ? { kind: 'redirect', status: 308, target, isRespelling: true }
      : { kind: 'page', page: this.pageOf(route, url, base) };
  }

  private pageOf({ path, at, file, noindex, redirect, privateBecause }: Route, url: Url, base: Url): Page {
    const href = redirect && this.targetOf(redirect.to, url, base)?.href;
    // Google takes a redirect by a script for permanent.
    const isPermanent = isPermanentStatus(redirect?.status ?? 301);
    return {
      url,
      route: { path, ...(file ? { uri: file, line: 0 } : at), whyPrivate: privateBecause ?? privateByName(path) },
      signals: {
        noindex: noindex && signalAt(noindex),
        redirect: redirect && href ? { ...signalAt(redirect.at), href, isPermanent } : undefined,
      },
    };
  }

  private targetOf(to: string, url: Url, base: Url): Url | undefined {
    if (!to.startsWith('/') || to.startsWith('//')) return parseUrl(standardUrl(to, url.href)?.href ?? '');
    const [, path = '', query = ''] = /^([^?#]*)([^#]*)/.exec(to) ?? [];
    const written = joinPaths(decodeName(path));
    // Some frameworks put the base path before a target, and in the others the author does.
    const below = this.table.at(written) ? written : withoutBase(written, this.basePath);
    const withSlash = url.path === base.path ? undefined : url.path.endsWith('/');
    return parseUrl(this.urlOf(below, parseUrl(url.origin + base.path) ?? base, withSlash).href + query);
  }

  private whyUnknown({ at, unknownBecause = '' }: Route): string {
    return `${relativePath(this.folder, at.uri)}:${at.line + 1} ${unknownBecause}`;
  }
}

function signalAt(place: LineInFile): Signal {
  return { from: 'tag', at: { ...place, character: 0 } };
}
