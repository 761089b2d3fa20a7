/** The text of new lists and indexes. Import it on demand: it loads xmldom. */

import { markupOf, newLook, type EntryLook, type NewEntry } from '../../sitemap/new-entry';
import { MAX_BYTES, MAX_ENTRIES, NAMESPACES, type Extension } from '../../sitemap/protocol';
import { assertWellFormed, serialize, XML_DECLARATION } from '../../sitemap/writer';
import { byteLength } from '../../text/strings';
import { tooManyParts, wrap, type EntryText, type Wrapper } from './parts';

/** xmldom builds a tree, so it gets a bounded number of entries at a time. */
const VERIFIED_AT_ONCE = 500;

/** The declaration and the root's tags of a new file, with these extensions declared. */
export function newWrapper(
  root: 'urlset' | 'sitemapindex',
  extensions: readonly Extension[] = [],
  lineEnd = '\n',
): Wrapper {
  const prefixes = extensions.map((family) => [`xmlns:${family}`, NAMESPACES[family]] as const);
  const attributes = { xmlns: NAMESPACES.core, ...Object.fromEntries(prefixes) };
  const markup = serialize({ name: root, attributes, text: lineEnd }, { gap: '', step: '' });
  const contentStart = markup.indexOf('>') + 1;
  return {
    head: XML_DECLARATION + lineEnd + markup.slice(0, contentStart),
    tail: markup.slice(contentStart) + lineEnd,
  };
}

export function entryText(entry: NewEntry, look: EntryLook): EntryText {
  return { text: markupOf(entry, look), loc: entry.loc, lastmod: entry.lastmod };
}

export function lineOf({ loc, lastmod }: NewEntry, lineEnd: string): EntryText {
  return { text: loc + lineEnd, loc, lastmod };
}

/** Has xmldom parse entries that we made, inside their wrapper. */
export function verifyEntries(wrapper: Wrapper, entries: readonly EntryText[]): void {
  for (let start = 0; start === 0 || start < entries.length; start += VERIFIED_AT_ONCE) {
    assertWellFormed(wrap(wrapper, entries.slice(start, start + VERIFIED_AT_ONCE)));
  }
}

/** A whole, verified index. */
export function newIndex(parts: readonly NewEntry[], lineEnd = '\n'): string {
  const wrapper = newWrapper('sitemapindex', [], lineEnd);
  const entries = parts.map((part) => entryText(part, newLook('sitemap', lineEnd)));
  const text = wrap(wrapper, entries);
  refuseOversizeIndex(parts.length, byteLength(text));
  verifyEntries(wrapper, entries);
  return text;
}

export function refuseOversizeIndex(partCount: number, bytes: number): void {
  if (partCount > MAX_ENTRIES || bytes > MAX_BYTES) throw tooManyParts();
}
