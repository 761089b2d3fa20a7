/** What the globs of a site's settings are matched against: a file by its name, and any other page by its URL. */
import { decodeName, nameUnder, type Uri } from '../../base/uri';
import type { Page } from '../pages/page';
import { parseUrl, pathAndQueryOf, type Url } from '../sitemap/url';
import { Globs, literalGlob } from '../text/globs';
import { nameOf } from './paths';

export interface UrlMatcher {
  (url: Url): boolean;
  /** The globs that have matched no URL so far. */
  unmatched(): string[];
}

export interface PageMatcher extends Pick<UrlMatcher, 'unmatched'> {
  /** Gives false where an exception names the page, and `undefined` where no glob speaks of it. */
  (page: Page): boolean | undefined;
}

/** The part of a `LocatedSite` that says where its globs start. */
interface GlobbedSite {
  readonly root: Uri;
  readonly settings: { readonly root: Uri | undefined };
  requireAddress(): Url;
}

/** A glob matches no empty path, so this one stands for the home page. */
const HOME_PAGE = 'index.html';

/** Matches a URL by its path below `base`, and by its query. */
export function urlMatcher(patterns: readonly string[], base: Url): UrlMatcher {
  const globs = new Globs(patterns);
  return Object.assign((url: Url) => decideUrl(globs, url, base) === true, { unmatched: () => globs.unmatched() });
}

export function pageMatcher(patterns: readonly string[], site: GlobbedSite, base = site.requireAddress()): PageMatcher {
  const [globs, folder] = [new Globs(patterns), folderBelowRootSetting(site)];
  const decide = ({ file, url }: Page): boolean | undefined =>
    file === undefined ? decideUrl(globs, url, base) : globs.decide(folder + file);
  return Object.assign(decide, { unmatched: () => globs.unmatched() });
}

/** The glob for `exclude` that matches this page. */
export function excludeGlob({ file, url }: Page, site: GlobbedSite): string {
  if (file === undefined) return pathGlob(url.path, site.requireAddress());
  return literalGlob(folderBelowRootSetting(site) + file);
}

/** The glob for `routes` that matches this URL. */
export function routeGlob(href: string, base: Url): string {
  return pathGlob(parseUrl(href)?.path ?? '', base);
}

function pathGlob(path: string, base: Url): string {
  return literalGlob(nameOf(path, base.path)?.replace(/\/$/, '') || HOME_PAGE);
}

/** True if a glob matches the URL below `base`, false if an exception does, and `undefined` if neither. */
export function decideUrl(globs: Globs, url: Url, base: Url): boolean | undefined {
  const name = globs.isEmpty ? undefined : nameOf(url.path, base.path);
  if (name === undefined) return undefined;
  const query = decodeName(pathAndQueryOf(url).slice(url.path.length + 1));
  return globs.decide(name.replace(/\/$/, '') || HOME_PAGE, query);
}

/** Globs of files start from the `root` setting, also when the site is a folder below it. */
function folderBelowRootSetting({ root, settings }: GlobbedSite): string {
  const below = settings.root && nameUnder(settings.root, root);
  return below ? `${below}/` : '';
}
