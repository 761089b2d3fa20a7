/** What the rules about a sitemap's images, videos and stylesheet have in common. */
import { incrementalSearch } from '../../../base/memo';
import { nameUnder } from '../../../base/uri';
import { ownOrigin } from '../../site/locate/listed-urls';
import { fileUrl } from '../../site/paths';
import type { EntryFacts } from '../../sitemap/facts';
import { filesIn, stylesheetOf, type LinkedFile } from '../../sitemap/linked-files';
import { parseUrl } from '../../sitemap/url';
import type { CheckedFile } from '../rule';

export interface FaultyFile<Fault> extends LinkedFile {
  readonly fault: Fault;
  /** The stylesheet has none. */
  readonly entry: EntryFacts | undefined;
}

/** The stylesheet, whose address may be relative to the sitemap's own. */
export function stylesheetIn({
  uri,
  root,
  site,
  entries,
}: Pick<CheckedFile, 'uri' | 'root' | 'site' | 'entries'>): LinkedFile | undefined {
  if (!root.head?.text.includes('xml-stylesheet')) return undefined;
  const [base, name] = [site?.audit?.site.base ?? site?.address?.url, site && nameUnder(site.root, uri)];
  return stylesheetOf(root, parseUrl(uri) ?? (base && name ? fileUrl(name, base) : ownOrigin(entries)));
}

/**
 * A search of a sitemap's files for those that `judge` finds a fault with. An entry does not keep its files, so it is
 * read again: under the same `context`, only the entries that have changed are.
 */
export function fileSearch<Context, Fault>(
  judge: (linked: LinkedFile, context: Context) => Fault | undefined,
): (file: CheckedFile, context: Context) => FaultyFile<Fault>[] {
  const faultsIn = (
    files: readonly LinkedFile[],
    entry: EntryFacts | undefined,
    context: Context,
  ): FaultyFile<Fault>[] =>
    files.flatMap((linked) => {
      const fault = judge(linked, context);
      return fault === undefined ? [] : { ...linked, fault, entry };
    });
  const search = incrementalSearch((entry: EntryFacts, context: Context, _: number, file: CheckedFile) => {
    const faults = entry.hasFiles ? faultsIn(filesIn(file.parsedBlockAt(entry.start)), entry, context) : [];
    return faults.length > 0 ? { entry, startThen: entry.start, faults } : undefined;
  });

  return (file, context) => {
    const found = file.facts.withFilesCount > 0 ? search(file.facts, file.entries, context, file) : [];
    const stylesheet = stylesheetIn(file);
    return [
      ...faultsIn(stylesheet ? [stylesheet] : [], undefined, context),
      // An entry moves as the text above it changes.
      ...found.flatMap(({ entry, startThen, faults }) =>
        faults.map((each) => ({
          ...each,
          start: each.start + entry.start - startThen,
          end: each.end + entry.start - startThen,
        })),
      ),
    ];
  };
}
