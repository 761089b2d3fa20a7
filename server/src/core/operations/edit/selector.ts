import type { Settings } from '../../settings/settings';
import { urlMatcher } from '../../site/globs';
import type { SiteCache } from '../../site/site-cache';
import type { Entry } from '../../sitemap/unit';
import { parseUrl, type Url } from '../../sitemap/url';
import { quote } from '../../text/words';
import { UserError } from '../../workspace/errors';
import { pathOf, type Uri } from '../../workspace/uri';
import type { CommandContext } from '../context';
import { siteOfFile } from '../reading';
import { ProblemFinder } from './problems';
import type { EditRequest, PickedEntries } from './request';

/** `index` is the entry's place among those of its file. */
export type EntryTest = (entry: Entry, index: number) => boolean;

interface SiteContext extends CommandContext {
  readonly cache: SiteCache;
  readonly settings: Settings;
}

type UrlTest = (url: Url) => boolean;

/** Tells which entries are to be dropped: by a glob, by a problem, or because the user picked them. */
export class EntrySelector {
  private constructor(
    private readonly base: Url,
    private readonly matches: UrlTest,
    /** The globs that no URL has matched so far. */
    private readonly idleGlobs: Map<string, UrlTest>,
    private readonly problems: ProblemFinder,
    private readonly picked: PickedEntries | undefined,
  ) {}

  static async open(
    uri: Uri,
    { globs, rules }: EditRequest,
    picked: PickedEntries | undefined,
    context: SiteContext,
  ): Promise<EntrySelector> {
    const site = globs.length > 0 ? await siteOfFile(context.cache, uri, context.settings) : undefined;
    const base = site?.address?.url ?? ANY_HOST;
    const idle = new Map<string, UrlTest>();
    for (const glob of globs) if (!glob.startsWith('!')) idle.set(glob, await urlMatcher([glob], base));
    return new EntrySelector(base, await urlMatcher(globs, base), idle, new ProblemFinder(rules, context), picked);
  }

  /** What looks like a slip, once every entry has been tested. */
  get notes(): string[] {
    const below = this.base.path === '/' ? '' : ` below ${this.base.href}`;
    return [
      ...[...this.idleGlobs.keys()].map((glob) => `No path${below} matches ${quote(glob)}.`),
      ...[...this.problems.unmatched].map((rule) => `The check finds ${rule} in no entry.`),
    ];
  }

  async testFor(file: Uri): Promise<EntryTest> {
    const faulty = await this.problems.entriesIn(file);
    const picked = this.picked?.get(file);
    return ({ loc }, index) => {
      const pickedUrl = picked?.get(index);
      if (pickedUrl !== undefined && pickedUrl !== (loc?.text ?? '')) {
        throw new UserError(
          `${pathOf(file)} changed in the meantime, so it was left as it is. Choose the entries again.`,
        );
      }
      return (loc?.url !== undefined && this.isMatch(loc.url)) || pickedUrl !== undefined || faulty.has(index);
    };
  }

  private isMatch(url: Url): boolean {
    for (const [glob, matches] of this.idleGlobs) if (matches(url)) this.idleGlobs.delete(glob);
    return this.matches(url);
  }
}

/** Globs go by the path alone, which starts at the top of the host unless the site is known to lie deeper. */
const ANY_HOST = parseUrl('https://host.invalid/') as Url;
