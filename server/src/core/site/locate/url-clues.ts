/**
 * Finds a site by more URLs than memory should hold. As they go by, it keeps only the *clues*: those that can make a
 * difference to where the site is placed. The clues then give the same site as all the URLs would, in any order.
 */
import { keepUserError, UserError } from '../../../base/errors';
import { compacted } from '../../../base/strings';
import { decodeName, type Uri } from '../../../base/uri';
import { readSitemap } from '../../sitemap/sitemap-file';
import { parseUrl, splitAtQuery, type Url } from '../../sitemap/url';
import { sliceLazily, toArray } from '../../text/lazy-list';
import { pacer } from '../../workspace/turns';
import { basePathsOf, isUnder } from '../paths';
import { MAX_KEPT_URLS, type SiteCache } from '../site-cache';
import { keyOf, originOf, UrlOutline, type Locs } from './listed-urls';
import { stemsIn } from './mapping';
import { namesAtTopOf, rootsForPages } from './roots';

/** Objects for so few entries at once are cheap to collect. */
const BATCH_SIZE = 1000;

/** The clues in these sitemaps, which are kept until a file changes on disk: an editor asks after every pause in typing. */
export function cluesInFiles(cache: SiteCache, uris: readonly Uri[], roots: readonly Uri[]): Promise<Locs> {
  return cache.untilFilesChange(['clues', ...roots, '', ...uris], async () => {
    const clues = await UrlClues.for(cache, roots);
    for await (const entries of entriesIn(cache, uris)) await clues.add(entries);
    return clues.finish(() => entriesIn(cache, uris));
  });
}

async function* entriesIn(cache: SiteCache, uris: readonly Uri[]): AsyncGenerator<Locs> {
  const pause = pacer();
  let urlCount = 0;
  for (const uri of uris) {
    const file = await (urlCount < MAX_KEPT_URLS
      ? cache.sitemapAt(uri)
      : readSitemap(cache.workspace, uri).catch(keepUserError));
    if (file instanceof UserError) continue;
    const { lazyEntries } = file;
    urlCount += lazyEntries.length;
    for (let start = 0; start < lazyEntries.length; start += BATCH_SIZE) {
      await pause();
      yield toArray(sliceLazily(lazyEntries, start, start + BATCH_SIZE));
    }
  }
}

/**
 * A clue is a URL that changes the outline of those before it, the first one under an address that robots.txt names, one
 * that may lead to a file, or a folder at which the root would then be served.
 */
export class UrlClues {
  readonly outline = new UrlOutline();
  private readonly keys = new Set<string>();
  /** The addresses at which a root is served, if a URL is to lead to its file. Each ends in a slash. */
  private readonly bases = new Set<string>();
  /** The names, with and without `.html`, in the folders that have been read. Each key is a path below the roots. */
  private readonly onDisk = new Map<string, readonly ReadonlySet<string>[]>();

  private constructor(
    private readonly cache: SiteCache,
    private readonly roots: readonly Uri[],
    private readonly namesAtTop: RegExp | undefined,
    /** The folders that hold a sitemap which robots.txt names, and no URL so far. */
    private declared: readonly Url[],
  ) {}

  /** `roots` are the folders at which the site may begin, the nearest first. */
  static async for(cache: SiteCache, roots: readonly Uri[]): Promise<UrlClues> {
    const withPages = cache.hasPages ? await rootsForPages(cache, roots) : [];
    const declared: Url[] = [];
    for (const root of roots) {
      for (const { value } of (await cache.robotsIn(root))?.rules.sitemaps ?? []) {
        const { origin = '', path = '' } = parseUrl(value) ?? {};
        for (const folder of basePathsOf(path).slice(1)) declared.push(parseUrl(origin + folder) as Url);
      }
    }
    const namesAtTop = withPages.length > 0 ? await namesAtTopOf(cache, withPages) : undefined;
    return new UrlClues(
      cache,
      withPages.map(({ root }) => root),
      namesAtTop,
      [...new Map(declared.map((url) => [url.href, url])).values()],
    );
  }

  /** The clues so far. */
  get entries(): Locs {
    return Array.from(this.keys, (key) => ({ loc: key, key }));
  }

  async add(entries: Locs): Promise<void> {
    for (const entry of entries) {
      const key = keyOf(entry);
      if (key === undefined) continue;
      if (this.outline.add(key)) this.keys.add(compacted(key));
      if (this.declared.length > 0) this.keepIfDeclared(key);
      if (!this.namesAtTop?.test(key)) continue;
      for (let unread; (unread = this.keepIfOnDisk(key)) !== undefined;) await this.read(unread);
    }
  }

  /** A site's home page may have gone by before any URL showed that the site may begin there. It takes a second reading. */
  async finish(readAgain: () => AsyncIterable<Locs> | Iterable<Locs>): Promise<Locs> {
    const wanted = new Set([...this.bases].filter((base) => this.mayHaveGoneBy(base)));
    for await (const entries of wanted.size > 0 ? readAgain() : []) {
      for (const entry of entries) {
        const [href] = splitAtQuery(keyOf(entry) ?? '');
        if (wanted.delete(href.endsWith('/') ? href : `${href}/`)) this.keys.add(compacted(href));
      }
      if (wanted.size === 0) break;
    }
    return this.entries;
  }

  /** The outline tells whether a folder that holds every URL is listed. */
  private mayHaveGoneBy(base: string): boolean {
    const isKept = this.keys.has(base) || this.keys.has(base.slice(0, -1));
    return !isKept && !this.outline.folderOn(originOf(base))?.href.startsWith(base);
  }

  private keepIfDeclared(key: string): void {
    const url = parseUrl(key) as Url;
    if (!this.declared.some((folder) => isUnder(url, folder))) return;
    this.declared = this.declared.filter((folder) => !isUnder(url, folder));
    this.keys.add(compacted(key));
  }

  /** Gives the path of a folder that has to be read first. It never waits, as it runs for each of a million URLs. */
  private keepIfOnDisk(key: string): string | undefined {
    const [href] = splitAtQuery(key);
    for (
      let start = originOf(href).length + 1;
      start > 0 && start < href.length;
      start = href.indexOf('/', start) + 1
    ) {
      const found = this.lookUp(href, start);
      if (typeof found === 'string') return found;
      if (!found) continue;
      this.keys.add(compacted(href));
      this.bases.add(compacted(href.slice(0, start)));
    }
    return undefined;
  }

  /** Whether the URL's path from `start` on names a file or a folder. Or else the path of a folder that is still unread. */
  private lookUp(href: string, start: number): boolean | string {
    let folder = '';
    for (let from = start, to; from < href.length; from = to + 1) {
      to = href.indexOf('/', from);
      if (to < 0) to = href.length;
      const written = href.slice(from, to);
      if (!written) continue;
      const name = written.includes('%') ? decodeName(written).normalize() : written;
      const names = this.onDisk.get(folder);
      if (!names) return folder;
      if (!names.some((each) => each.has(name))) return false;
      folder += `${name}/`;
    }
    return true;
  }

  private async read(folder: string): Promise<void> {
    const found = await Promise.all(this.roots.map((root) => this.cache.tree.entriesBelow(root, folder)));
    this.onDisk.set(folder, found.map(stemsIn));
  }
}
