/** A sitemap or an index as a stream of text, in the pieces between which it may be cut. */

import { lineEndIn } from '../../base/strings';

export interface ListPiece {
  /**
   * - `head`: the prolog and the root's start tag, which plain text does not have
   * - `entry`: one entry, with the white space and the comments that go with it
   * - `other`: anything else, such as an unknown element or the root's end tag
   */
  readonly role: 'head' | 'entry' | 'other';
  readonly text: string;
  /** Of the head. */
  readonly rootName?: string | undefined;
  /** Of an entry. */
  readonly loc?: string | undefined;
  readonly lastmod?: string | undefined;
  readonly hasNews?: boolean;
}

/** The pieces come in batches, as an `await` for each would cost more than making it. */
export type ListStream = AsyncIterable<readonly ListPiece[]> | Iterable<readonly ListPiece[]>;

/** What ends a part that starts with this head. The end tag gets a line of its own if the first entry has one. */
export function endTagFor(head: ListPiece | undefined, firstEntry: string): string {
  if (!head?.rootName) return '';
  const lineEnd = lineEndIn(head.text + firstEntry) ?? '';
  return `${/^[ \t]*[\r\n]/.test(firstEntry) ? lineEnd : ''}</${head.rootName}>${lineEnd}`;
}
