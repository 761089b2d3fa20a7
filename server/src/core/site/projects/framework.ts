/** What it takes to add a framework: a way to know its projects, and a reader. */
import type { Uri } from '../../../base/uri';
import type { LineInFile, Project } from '../resolution';
import type { Evaluator } from './code/evaluator';
import type { Route } from './route';
import type { SourceFiles } from './source-files';

export interface Framework {
  /** As a message calls it. */
  readonly name: string;
  /** Whether a folder is the root of one of its projects. It must be quick, and parses no code. */
  isIn(folder: ProjectFolder): boolean;
  /** Folders that its build writes, beside the usual `dist`, `build` and `out`. */
  readonly builds?: readonly string[];
  read(source: ProjectSource): Promise<App>;
}

export interface ProjectFolder {
  readonly root: Uri;
  readonly files: SourceFiles;
  /** The files and folders at its top. */
  readonly names: ReadonlySet<string>;
  /** What its package.json depends on, with each version as it is written there. */
  readonly packages: ReadonlyMap<string, string>;
  readonly manifest: unknown;
}

export interface ProjectSource extends ProjectFolder {
  readonly evaluator: Evaluator;
}

/** What a reader finds in a project's source. A URL that none of its routes matches is reported as missing. */
export interface App extends Pick<Project, 'isSinglePage' | 'otherAssets'> {
  readonly routes: readonly Route[];
  /** The files in it are published as they are, at the top of the site. It may not be there yet. */
  readonly publicFolder: Uri;
  /** Whether the build copies a file as it is. By default it copies all that is in the public folder. */
  readonly copies?: (uri: Uri) => boolean;
  /** Whether it may publish a file in some other way. */
  readonly mayPublish?: (uri: Uri) => boolean;
  /** Its routes are not read at all, so its pages can only come from a build or a crawl. */
  readonly isUnread?: boolean;
  /** The address that the config names, such as Astro's `site`. */
  readonly address?: string | undefined;
  readonly basePath?: string | undefined;
  /** Whether a page's URL ends in a slash, where the framework settles it. */
  readonly trailingSlash?: boolean | undefined;
  /** Where nothing settles it, whether a new URL is better with one. */
  readonly prefersSlash?: boolean;
  /** Its server redirects a URL whose final slash is the other way. */
  readonly redirectsSlashes?: boolean;
  readonly ignoresCase?: boolean;
  /** Where it sets its router to keep the route after a `#`, so that no URL but the home page's is a page. */
  readonly hashRouting?: LineInFile | undefined;
  /** The build may write `/about` as `about.html` or `about/index.html`. */
  readonly writesHtml?: boolean;
  /** The code or the plugin by which the project makes a sitemap of its own. */
  readonly sitemapMaker?: LineInFile | undefined;
  /** The same for robots.txt. */
  readonly robotsMaker?: LineInFile | undefined;
}
