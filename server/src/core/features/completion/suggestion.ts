import type { Edit } from '../../../base/edits';
import type { Span } from '../../../base/span';
import type { SitemapDocument } from '../../check/document';
import { gapBefore } from '../../sitemap/layout';

/** A place that Tab stops at, with the text that it starts with. */
export interface Field {
  readonly preset: string;
  readonly choices?: readonly string[];
}

/** Text to write. A line feed starts a line at the cursor's indentation, and a tab is one level more. */
export type Draft = readonly (string | Field)[];

export const BLANK: Field = { preset: '' };

export interface Suggestion {
  readonly label: string;
  readonly kind: 'element' | 'attribute' | 'value' | 'snippet';
  /** A few words beside the label. */
  readonly detail?: string | undefined;
  /** In Markdown. */
  readonly documentation?: string | undefined;
  /** What typing is matched against, if not the label. */
  readonly keywords?: string | undefined;
  /** What the draft replaces: on one line, and around the cursor. */
  readonly span: Span;
  readonly draft: Draft;
  readonly otherEdits?: readonly Edit[] | undefined;
  /** Whether the first field has suggestions of its own. */
  readonly opensSuggestions?: boolean;
}

/** For an editor without snippets, to be written at `offset`: indented as that line and the file's first entry are. */
export function asPlainText(draft: Draft, document: SitemapDocument, offset: number): string {
  const { text, root } = document;
  const plain = draft.map((part) => (typeof part === 'string' ? part : part.preset)).join('');
  if (!plain.includes('\n')) return plain;
  const afterRoot = root.head?.end ?? 0;
  const indent = /^\s*[\r\n]([ \t]+)/.exec(text.slice(afterRoot, afterRoot + 100))?.[1] ?? '  ';
  return plain.replaceAll('\t', indent).replaceAll('\n', gapBefore(text, offset) || text.lineEnd);
}
