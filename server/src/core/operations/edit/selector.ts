import { UserError } from '../../../base/errors';
import { pathOf, type Uri } from '../../../base/uri';
import { quote } from '../../../base/words';
import type { Settings } from '../../settings/settings';
import { urlMatcher } from '../../site/globs';
import { urlOfEntry } from '../../site/paths';
import type { SiteCache } from '../../site/site-cache';
import type { Entry } from '../../sitemap/parsed-block';
import { parseUrl, type Url } from '../../sitemap/url';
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

export interface EntrySelector {
  testFor(file: Uri): Promise<EntryTest>;
  /** The globs and rules that matched no entry, which may be mistyped. Ask once every entry has been tested. */
  notes(): string[];
}

/** Tells which entries are to be dropped: by a glob, by a problem, or because the user picked them. */
export async function openSelector(
  uri: Uri,
  { globs, rules }: EditRequest,
  picked: PickedEntries | undefined,
  context: SiteContext,
): Promise<EntrySelector> {
  const site = globs.length > 0 ? await siteOfFile(context.cache, uri, context.settings) : undefined;
  const base = site?.address?.url ?? ANY_HOST;
  const problems = new ProblemFinder(rules, context);
  const isMatch = urlMatcher(globs, base);

  async function testFor(file: Uri): Promise<EntryTest> {
    const faulty = await problems.entriesIn(file);
    return ({ loc }, index) => {
      const pickedUrl = picked?.get(file)?.get(index);
      if (pickedUrl !== undefined && pickedUrl !== (loc?.text ?? '')) {
        throw new UserError(
          `${pathOf(file)} changed in the meantime, so it was left as it is. Choose the entries again.`,
        );
      }
      const url = loc?.url ?? urlOfEntry(loc?.text, base);
      return (url !== undefined && isMatch(url)) || pickedUrl !== undefined || faulty.has(index);
    };
  }

  const below = base.path === '/' ? '' : ` below ${base.href}`;
  const notes = (): string[] => [
    ...isMatch.unmatched().map((glob) => `No path${below} matches ${quote(glob)}.`),
    ...[...problems.unmatched].map((rule) => `The check finds ${rule} in no entry.`),
  ];
  return { testFor, notes };
}

/** Globs go by the path alone, which starts at the top of the host unless the site is known to lie deeper. */
const ANY_HOST = parseUrl('https://host.invalid/') as Url;
