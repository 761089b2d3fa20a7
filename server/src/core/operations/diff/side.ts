/** One side of a comparison. Whatever cannot be read whole is refused, as its URLs would pass for removed. */
import { UserError } from '../../../base/errors';
import { pathOf, type Uri } from '../../../base/uri';
import { withoutPasswords } from '../../../base/words';
import type { ListedUrl } from '../../features/compare/model';
import type { TypedAddress } from '../../http/address';
import { toW3c } from '../../sitemap/dates/forms';
import type { ParsedBlock } from '../../sitemap/parsed-block';
import type { Url } from '../../sitemap/url';
import { readText } from '../../workspace/text-file';
import type { CommandContext } from '../context';
import { readPageBlocks } from '../reading';
import { strayUrlIn, strayUrlError, type StrayUrl } from '../restructure/stray-urls';

export interface Side {
  /** The files that list pages: the sitemap itself, or the parts of an index. */
  readonly lists: readonly SideFile[];
  /** The sitemap or the index, if it is a file in the workspace: the folder around it may be the site's build. */
  readonly file?: Uri | undefined;
  readonly address?: TypedAddress;
  /** A table's count is complete once it has been read. */
  readonly table?: { skippedCount: number };
  /** What to tell the user of this side. It is complete once the lists have been read. */
  readonly notes?: readonly string[] | undefined;
}

/** Finds the site's address, for a table that turns out to hold paths. */
export type AskAddress = () => Promise<Url | undefined>;

export interface SideFile {
  readonly uri: Uri;
  /** The entries in batches. Their strings may be slices of the file's text, and keep all of it in memory. */
  entries(askAddress?: AskAddress): AsyncIterable<readonly ListedUrl[]> | Iterable<readonly ListedUrl[]>;
  /** The text that the entries' offsets refer to. A table has none. */
  text?(): AsyncIterable<string>;
}

export function sitemapList(uri: Uri, { workspace, task }: Pick<CommandContext, 'workspace' | 'task'>): SideFile {
  return {
    uri,
    text: () => readText(workspace, uri),
    async *entries() {
      let isEmpty = true;
      let isText = false;
      for await (const blocks of readPageBlocks(workspace, uri, task)) {
        const entries: ListedUrl[] = [];
        for (const parsed of blocks) {
          const { root, entry } = parsed;
          const lost = strayUrlIn(parsed) ?? entryWithoutUrl(parsed);
          if (lost) throw await strayUrlError(uri, lost, workspace);
          isText = root.kind === 'text';
          if (!entry?.loc) continue;
          isEmpty &&= !entry.loc.url;
          const loc = withoutPasswords(entry.loc.text);
          entries.push({
            loc,
            key: loc === entry.loc.text ? entry.loc.url?.key : undefined,
            lastmod: lastmodOf(parsed, workspace.now()),
            offset: entry.loc.start,
          });
        }
        yield entries;
      }
      if (isText && isEmpty) throw new UserError(`${pathOf(uri)} is not a sitemap: no line is a full URL.`);
    },
  };
}

function entryWithoutUrl({ root, entry }: ParsedBlock): StrayUrl | undefined {
  const isLacking = root.kind === 'urlset' && entry && !entry.loc?.text;
  return isLacking ? { start: entry.start, fault: 'This entry has no address' } : undefined;
}

function lastmodOf({ root, entry }: ParsedBlock, now: number): string | undefined {
  const text = entry?.lastmod?.text;
  if (root.kind === 'feed') return text && toW3c(text, now);
  return root.kind === 'text' ? undefined : (text ?? '');
}
