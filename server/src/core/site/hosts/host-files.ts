/** The interface that each host's module implements, and the way in which it finds and reads the host's config files. */
import { ignoringUserError } from '../../../base/errors';
import { remember } from '../../../base/memo';
import { withoutByteOrderMark } from '../../../base/strings';
import { ancestorsOf, basename, dirname, isWithin, join, resolvePath, type Uri } from '../../../base/uri';
import { megabytes } from '../../../base/words';
import type { Settings } from '../../settings/settings';
import { encodeName } from '../../sitemap/encode-url';
import type { Url } from '../../sitemap/url';
import { loadText } from '../../workspace/text-file';
import { walk } from '../../workspace/walk';
import type { SiteFiles } from '../page-store';
import type { Host, Project } from '../resolution';
import type { SiteCache } from '../site-cache';
import type { HostRule } from './rules';

/**
 * What may show that a site is on a host, the surest first: the host's config file, a rule in a form that only it takes,
 * a file that other hosts read too, and a file that is often left behind after a move.
 */
export const DETECTED_BY = ['config', 'syntax', 'shared file', 'leftover'] as const;

export interface HostReader {
  /** Its value of the `hosting` setting, which has to be among the `HOSTS` in settings/settings.ts. */
  readonly id: Settings['hosting'];
  /** The domains below which it gives sites their addresses. */
  readonly domains?: readonly string[];
  /** The host as these files set it up, even if there are none. */
  read(files: HostFiles): Promise<HostCandidate>;
}

export interface HostCandidate extends Omit<Host, 'functions'> {
  /** What shows that the site is on this host, if anything does. Of several hosts, the one with the surest is taken. */
  readonly detectedBy: (typeof DETECTED_BY)[number] | undefined;
  /** The URLs at which the host runs the site's own code. */
  readonly functions?: readonly HostRule[];
}

/** What a host is asked to serve. */
export interface Deployment {
  readonly root: Uri;
  /** The root's address, with a final slash. */
  readonly base: Url;
  readonly files: SiteFiles;
  /** The folder at the top of the host, if the root lies below it on this disk too. */
  readonly top: Uri | undefined;
  /** The project whose build is deployed, if the root is only its public folder. */
  readonly project: Project | undefined;
}

export interface HostFile {
  readonly uri: Uri;
  readonly text: string;
}

/** A file that cannot be opened or parsed, with the reason. */
export type UnreadableFile = NonNullable<Host['unreadable']>;

/** Far above what any host takes. */
const MAX_BYTES = 16 * 2 ** 20;
/** A build may lie a few folders deep in its project, as `docs/.vitepress/dist` does. */
const MAX_LEVELS_UP = 3;

export class HostFiles {
  /** All that was read. While it stays the same, so does the host. */
  readonly contents: string[] = [];
  private readonly known = new Map<Uri, Promise<HostFile | UnreadableFile>>();

  /** The folder that is deployed. */
  private readonly folder: Uri;

  constructor(
    private readonly cache: SiteCache,
    readonly deployment: Deployment,
    /** How far up a config file is looked for. */
    private readonly reach: 'package' | 'repository' = 'package',
  ) {
    this.folder = deployment.top ?? deployment.root;
  }

  /** A file in the deployed folder, such as `_redirects`. */
  async deployed(name: string, folder = this.folder): Promise<HostFile | UnreadableFile | undefined> {
    const { root, project } = this.deployment;
    const copied = folder === root ? project?.otherAssets?.get(name) : undefined;
    const [parent, ownName] = copied ? [dirname(copied), basename(copied)] : [folder, name];
    if (!(await this.cache.tree.hasFile(parent, ownName))) return undefined;
    return remember(this.known, join(parent, ownName), async (uri) => {
      const file = await this.load(uri);
      this.contents.push(uri, isUnreadable(file) ? file.reason : file.text);
      return file;
    });
  }

  /** The files of this name in the deployed folder and below it, outermost first, each with the URL path of its folder. */
  async inEveryFolder(name: string): Promise<{ file: HostFile | UnreadableFile; path: string }[]> {
    const { root, base, files, top } = this.deployment;
    // Hidden files, such as `.htaccess`, are not among the site's files, but among the places that were skipped.
    const inner = files.skipped.flatMap((each) =>
      each.name.endsWith(`/${name}`) ? each.name.slice(0, -name.length) : [],
    );
    const folders = new Map<Uri, string>(top ? [[top, '/']] : []).set(root, base.path);
    for (const each of inner) folders.set(join(root, each.slice(0, -1)), base.path + encodeName(each));
    const found = [];
    for (const [folder, path] of folders) {
      const file = await this.deployed(name, folder);
      if (file) found.push({ file, path });
    }
    return found;
  }

  /** The nearest config file in or above the deployed folder. There is none if it deploys another folder. */
  async config<Config extends { readonly outputFolder: string | undefined }>(
    name: string,
    parse: (file: HostFile) => Promise<Config | UnreadableFile>,
  ): Promise<Config | UnreadableFile | undefined> {
    const folder = await this.folderWith(name);
    const file = folder && (await this.deployed(name, folder));
    if (!file) return undefined;
    const config = isUnreadable(file) ? file : await parse(file);
    const output = ifReadable(config)?.outputFolder;
    return output && !this.isDeployedAs(file, output) ? undefined : config;
  }

  /** Whether a path in a config file names the deployed folder, or one that the project may build. */
  isDeployedAs(config: HostFile | UnreadableFile, path: string): boolean {
    // To a host, a path that starts with a slash starts in the project too.
    const output = resolvePath(dirname(config.uri), `./${path}`);
    const { project } = this.deployment;
    return output === this.folder || (project !== undefined && isWithin(project.folder, output));
  }

  /** The scripts at any depth of the nearest folder with this path, such as `netlify/functions`, by their paths in it. */
  async scriptsIn(path: string): Promise<Map<string, HostFile>> {
    const scripts = new Map<string, HostFile>();
    const parent = await this.folderWith(path.replace(/^\.\/|(?<=\w)\/.*/g, ''));
    const folder = parent && resolvePath(parent, path);
    const found = folder && (await ignoringUserError(() => walk(this.cache.workspace, folder)));
    for (const name of found ? found.names.filter((each) => /\.[cm]?[jt]sx?$/.test(each)) : []) {
      const script = ifReadable(await this.deployed(name, folder));
      if (script) scripts.set(name, script);
    }
    return scripts;
  }

  /** The nearest of the `folders` that holds this name. */
  async folderWith(name: string): Promise<Uri | undefined> {
    for (const folder of await this.folders()) {
      if (!(await this.cache.tree.entriesOf(folder)).has(name)) continue;
      this.contents.push(join(folder, name));
      return folder;
    }
    return undefined;
  }

  /** From the deployed folder up to the top of its package, or of its repository. */
  async folders(): Promise<Uri[]> {
    const folders = ancestorsOf(this.folder).slice(0, MAX_LEVELS_UP + 1);
    for (const [index, folder] of folders.entries()) {
      const entries = await this.cache.tree.entriesOf(folder);
      const isTop = entries.has('.git') || (this.reach === 'package' && entries.has('package.json'));
      if (isTop) return folders.slice(0, index + 1);
    }
    return folders;
  }

  /** A stray byte, as in a comment, leaves the other lines readable. */
  private async load(uri: Uri): Promise<HostFile | UnreadableFile> {
    const loaded = await ignoringUserError(() => loadText(this.cache.workspace, uri, MAX_BYTES));
    if (!loaded) return { uri, line: 0, reason: `cannot be opened, or is over ${megabytes(MAX_BYTES)} MB` };
    if (loaded.encodingFault && loaded.encodingFault.line === undefined)
      return { uri, line: 0, reason: 'is not UTF-8' };
    return { uri, text: withoutByteOrderMark(loaded.pieces.join('')) };
  }
}

export function isUnreadable(file: object | undefined): file is UnreadableFile {
  return file !== undefined && 'reason' in file;
}

export function ifReadable<Content extends object>(file: Content | UnreadableFile | undefined): Content | undefined {
  return isUnreadable(file) ? undefined : file;
}
