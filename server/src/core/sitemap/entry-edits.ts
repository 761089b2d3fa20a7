/** The one way to drop or rewrite an entry, for the commands and the fixes alike. All other text stays as it is. */
import { inOrder, type Edit } from '../../base/edits';
import { memoised } from '../../base/memo';
import type { Source, Span } from '../../base/span';
import { escapeText } from '../xml/characters';
import { qualify, type Block } from '../xml/nodes';
import { insertAfter, removeWithLine } from './layout';
import type { Entry, ParsedBlock, Value } from './parsed-block';
import type { Url } from './url';
import { setValue } from './value';

export const GONE = Symbol('gone');

/** A URL's new address, or that it is no more; `undefined` if it stays. */
export type NewUrl = string | typeof GONE | undefined;

export interface EntryChange {
  /** `GONE` drops the entry, and the rest is then ignored. */
  readonly loc?: NewUrl;
  /** The element is added if there is none. A date that a template computes is left alone. */
  readonly lastmod?: string | undefined;
  /** Asked of every URL in the entry but its own. An `hreflang` link to a page that is gone goes too. */
  readonly newUrlOf?: ((url: Url, link: Value) => NewUrl) | undefined;
  /** Elements to remove from the entry. */
  readonly strip?: readonly Span[] | undefined;
}

/** A comment that ends right before the next tag or on the line above. One that marks a folding region is no remark. */
const ADJOINING_COMMENT = /^<!--(?!\s*#(?:end)?region\b)[^<]*-->[ \t]*(\r\n?|\n)?[ \t]*$/;

/** In order. Nothing for a block that is no entry. */
export function entryEdits(source: Source, parsed: ParsedBlock, change: EntryChange): Edit[] {
  const { block, entry, model } = parsed;
  const { loc, lastmod, newUrlOf, strip } = change;
  if (!entry) return [];
  if (loc === GONE) return [removeWithLine(source, withOwnComments(block, entry))];

  const edits = strip?.map((element) => removeWithLine(source, element)) ?? [];
  for (const value of entry.loc && model && !hasLinks(model) ? [entry.loc] : parsed.values) {
    if (strip && isInAny(strip, value.start)) continue;
    const next = value === entry.loc ? loc : value.url && newUrlOf?.(value.url, value);
    if (typeof next === 'string') edits.push(setValue(value, next));
    else if (next === GONE && value.node?.family === 'xhtml') edits.push(removeWithLine(source, value.node.element));
  }
  if (lastmod !== undefined) edits.push(...redate(source, entry, lastmod));
  for (let index = 1; index < edits.length; index++)
    if (inOrder(edits[index - 1] as Edit, edits[index] as Edit) > 0) return edits.sort(inOrder);
  return edits;
}

/** Whether an entry has a URL beside its own. */
const hasLinks = memoised(({ entry, values }: ParsedBlock) =>
  values.some((value) => value !== entry?.loc && value.spec.type === 'url'),
);

function isInAny(spans: readonly Span[], offset: number): boolean {
  return spans.some(({ start, end }) => start <= offset && offset < end);
}

/**
 * An entry's own comments are those on its lines and right above it. One that a blank line sets apart may head a
 * section, and one that holds markup may be another entry that is commented out.
 */
function withOwnComments(block: Block, entry: Entry): Span {
  if (block.role === 'line') return entry;
  const { text } = block;
  let start = entry.start - block.start;
  for (;;) {
    const opening = start > 0 ? text.lastIndexOf('<', start - 1) : -1;
    const comment = opening < 0 ? undefined : ADJOINING_COMMENT.exec(text.slice(opening, start));
    // A comment that ends the line above belongs to the tag before it.
    if (!comment || (comment[1] && !startsLine(text, opening))) return { start: block.start + start, end: block.end };
    start = opening;
  }
}

function startsLine(text: string, offset: number): boolean {
  while (text[offset - 1] === ' ' || text[offset - 1] === '\t') offset--;
  return text[offset - 1] === '\n' || text[offset - 1] === '\r';
}

function redate(source: Source, entry: Entry, date: string): Edit[] {
  if (entry.lastmod) return [setValue(entry.lastmod, date)];
  const element = entry.loc?.node?.element;
  if (!element || entry.node?.children.some(({ spec }) => spec?.role === 'lastmod')) return [];
  const name = qualify(element.prefix, 'lastmod');
  return [insertAfter(source, element, `<${name}>${escapeText(date)}</${name}>`)];
}
