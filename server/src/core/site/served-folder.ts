/** A folder's files at the address where they are served: which file a URL spells, and how much of a site they are. */
import { foldersOf, join, type Uri } from '../../base/uri';
import { isPageName } from '../../protocol/file-kinds';
import { nonPageAt } from '../pages/not-a-page';
import { resolveLink } from '../pages/page';
import { parseUrl, type Url } from '../sitemap/url';
import type { GitDates } from '../workspace/git';
import type { Skipped } from '../workspace/walk';
import type { PageFile, SiteFiles } from './page-store';
import {
  fileUrl,
  isIndexFile,
  isInSubfolder,
  isSameSite,
  nameOf,
  pageCandidates,
  pageUrl,
  urlOfEntry,
  withoutPageEnding,
  type FixedStyle,
} from './paths';
import { unknown, type DeployedFolder, type Resolution } from './resolution';

export interface FolderFacts {
  readonly root: Uri;
  /** The root's address, with a final slash. */
  readonly base: Url;
  readonly files: SiteFiles;
  /** When each page last changed in git. Absent unless it was asked for, and git may run. */
  readonly history: GitDates | undefined;
}

export const UNREADABLE = unknown('cannot be read');

const SCRIPT_ENDING = /\.(?:php|aspx?|jsp|cgi)$/;

export class ServedFolder<Facts extends FolderFacts = FolderFacts> implements DeployedFolder {
  readonly base: Url;
  readonly files: SiteFiles;
  /** The folders that hold a file, at any depth. */
  readonly folders: ReadonlySet<string>;
  /** It takes a home page and one more page to be a site. Error pages and fragments of HTML do not count. */
  protected readonly holds: 'nothing' | 'little' | 'a site';
  /** The folders whose subfolders are pages: `a/`, for `a/b/index.html`. */
  private readonly parentsOfFolderPages: ReadonlySet<string>;
  /** The hidden, linked and unreadable places, by their names without `.html` or a final slash. */
  private readonly skipped: ReadonlyMap<string, Skipped>;
  /** The names of the server scripts, by the name without its ending. */
  private readonly scripts: ReadonlyMap<string, string>;
  private byLowerCaseName: ReadonlyMap<string, PageFile> | undefined;

  constructor(readonly facts: Facts) {
    const { pages, others, skipped } = facts.files;
    [this.base, this.files] = [facts.base, facts.files];
    this.folders = new Set([...pages.keys(), ...others].flatMap(foldersOf));
    this.skipped = new Map(skipped.map((each) => [withoutPageEnding(each.name), each]));
    this.scripts = new Map(
      [...others].filter((name) => SCRIPT_ENDING.test(name)).map((name) => [name.replace(SCRIPT_ENDING, ''), name]),
    );
    const names = [...pages].flatMap(([name, { signals }]) => (signals?.isFragment || nonPageAt(name) ? [] : name));
    this.parentsOfFolderPages = new Set(names.flatMap((name) => /^(.*\/|)[^/]+\/index\.html?$/.exec(name)?.[1] ?? []));
    const hasHomePage = pageCandidates('').some((name) => names.includes(name));
    this.holds = names.length === 0 ? 'nothing' : hasHomePage && names.length > 1 ? 'a site' : 'little';
  }

  /** The URL of an entry of the `sitemap`. One that is written as a path starts at the folder's address. */
  urlOf(loc: string | undefined, sitemap?: Uri): Url | undefined {
    return parseUrl(loc ?? '') ?? urlOfEntry(loc, this.base, sitemap && isInSubfolder(this.facts.root, sitemap));
  }

  nameOf(url: Url): string | undefined {
    return isSameSite(url.origin, this.base.origin) ? nameOf(url.path, this.base.path)?.normalize() : undefined;
  }

  has(name: string): boolean {
    return this.files.pages.has(name) || this.files.others.has(name);
  }

  serve(name: string, url: Url): Resolution {
    const { root, history } = this.facts;
    const file = this.files.pages.get(name.normalize());
    if (!file) return { kind: 'file', uri: join(root, name) };
    const { signals } = file;
    return signals
      ? { kind: 'page', page: { url, file: file.name, signals, changed: history?.dates.get(file.name) } }
      : UNREADABLE;
  }

  /** The HTML file that a URL spells in any style, whatever the host makes of that spelling. */
  fileAt(url: Url): PageFile | undefined {
    const name = this.nameOf(url);
    const found = name === undefined ? undefined : pageCandidates(name).find((each) => this.files.pages.has(each));
    return found === undefined ? undefined : this.files.pages.get(found);
  }

  /** The HTML file that the name would spell if letter case did not count. */
  fileInAnyCase(name: string): PageFile | undefined {
    this.byLowerCaseName ??= new Map(Array.from(this.files.pages, ([each, file]) => [each.toLowerCase(), file]));
    for (const each of pageCandidates(name.toLowerCase()))
      if (this.byLowerCaseName.has(each)) return this.byLowerCaseName.get(each);
    return undefined;
  }

  /**
   * Whether a name with no file looks meant for a page of this folder, and not for a program: `about.html`, `p7/` beside
   * `p6/index.html`, or `Team` for `team.html`.
   */
  looksLikeOwnPage(name: string): boolean {
    const parent = name.replace(/[^/]+\/?$/, '');
    const hasNeighbours = isPageName(name)
      ? parent === '' || this.folders.has(parent.slice(0, -1))
      : name.endsWith('/') && this.parentsOfFolderPages.has(parent);
    return hasNeighbours || this.fileInAnyCase(name) !== undefined;
  }

  /** The hidden, linked or unreadable place in which the name's file may be. */
  protected skippedPlaceOf(name: string): Skipped | undefined {
    const stem = withoutPageEnding(name);
    return (
      this.skipped.get(stem) ?? this.skipped.get(foldersOf(stem).find((folder) => this.skipped.has(folder)) ?? stem)
    );
  }

  /** `shop.php` or `shop/index.php` for `shop`. An index script may also answer all below its folder but HTML files. */
  protected scriptFor(name: string): Uri | undefined {
    if (this.scripts.size === 0 || isPageName(name)) return undefined;
    const stem = name.replace(/\/$/, '');
    const stems = [stem, ...[stem, ...foldersOf(stem)].map((folder) => `${folder}/index`), 'index'];
    const script = stems.map((each) => this.scripts.get(each)).find(Boolean);
    return script === undefined ? undefined : join(this.facts.root, script);
  }

  /** The `index.html` above the name that only starts a single-page app. Such an app answers the URLs below its folder. */
  protected appShellFor(name: string): Uri | undefined {
    const indexes = [...foldersOf(name).map((folder) => `${folder}/index.html`), 'index.html'];
    const shell = indexes.find((each) => this.files.pages.get(each)?.signals?.isShell);
    return shell === undefined ? undefined : join(this.facts.root, shell);
  }

  /** The target of a file's canonical link, where that leads back to the file. */
  canonicalUrlOf(file: PageFile): Url | undefined {
    const { name, signals } = file;
    if (!signals?.canonical) return undefined;
    const url = resolveLink({ url: fileUrl(name.normalize(), this.base), signals }, signals.canonical.href);
    return url?.origin === this.base.origin && this.fileAt(url) === file ? url : undefined;
  }

  /** The URL of the file `name`, written as `url` is: with its origin, its style and its query. */
  respell(url: Url, name: string, usualStyle: FixedStyle): string {
    const base = parseUrl(url.origin + this.base.path) ?? url;
    const written = this.nameOf(url) ?? '';
    const old = this.fileAt(url);
    // How a folder's URL is spelt does not tell how the host serves a file, nor the other way round.
    const changesKind = old !== undefined && isIndexFile(old.name) !== isIndexFile(name);
    const ownStyle = isPageName(written) || written === '' ? 'file' : written.endsWith('/') ? 'slash' : 'bare';
    const { href } = isIndexFile(written)
      ? fileUrl(name, base)
      : pageUrl(name, base, changesKind ? usualStyle : ownStyle);
    return href + (/[?#].*/.exec(url.href)?.[0] ?? '');
  }
}
