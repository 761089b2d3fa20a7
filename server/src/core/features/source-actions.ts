/** Rearrangements of the whole list, which the user asks for by name. */

import type { Edit } from '../../base/edits';
import type { SitemapDocument } from '../check/document';
import { entryEdits } from '../sitemap/entry-edits';
import { EntryEditor } from './edit/entry-editor';
import { isSorted, sortableEntriesIn, sortingEdits } from './edit/sort';

export interface SourceAction {
  readonly kind: string;
  readonly title: string;
  /** Why it cannot be done now, if so. */
  whyDisabled(document: SitemapDocument): string | undefined;
  edits(document: SitemapDocument): Edit[];
}

/** Where an entry's extent is a guess, moving or removing it could take a part of its neighbour along. */
function whyUnsafe(document: SitemapDocument): string | undefined {
  if (document.root.isTemplate) return 'A template’s entries are not rearranged.';
  if (document.kind === 'feed') return 'A feed’s items are not rearranged.';
  return document.isSound ? undefined : 'Fix the errors in the file’s structure first.';
}

export const SORT_ENTRIES: SourceAction = {
  kind: 'source.sortEntries.sitemap',
  title: 'Sort entries by URL',
  whyDisabled: (document) =>
    whyUnsafe(document) ?? (isSorted(document.entries) ? 'The entries are already sorted.' : undefined),
  edits: (document) => sortingEdits(document.text, sortableEntriesIn(document.parsedBlocks())),
};

export const REMOVE_DUPLICATES: SourceAction = {
  kind: 'source.removeDuplicates.sitemap',
  title: 'Remove duplicate entries, keeping the first',
  whyDisabled: (document) =>
    whyUnsafe(document) ?? (document.facts.duplicatedKeys.size === 0 ? 'No URL is listed twice.' : undefined),
  edits(document) {
    const editor = new EntryEditor({ dropDuplicates: true });
    const drops = new Set<number>();
    const choose = editor.dropChooser(drops);
    for (const parsed of document.parsedBlocks()) choose(parsed);
    return [...document.parsedBlocks()].flatMap((parsed) =>
      entryEdits(document.text, parsed, editor.changeOf(parsed, drops)),
    );
  },
};
