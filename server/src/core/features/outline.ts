/** The entries as a list to navigate by, and their URLs as links. */

import type { Span } from '../../base/span';
import { count } from '../../base/words';
import type { SitemapDocument } from '../check/document';
import { locSpan } from '../sitemap/facts';
import { childOf, type Entry, type ParsedBlock } from '../sitemap/parsed-block';
import { decodedUrl } from './describe';
import { atMost, type Steps } from './steps';

/** The most symbols, folds or links of a file. Editors ask for them after each edit, and VS Code folds no more. */
export const MAX_RESULTS = 5000;
const MAX_MATCHES = 200;
const MAX_NAME_LENGTH = 200;

export interface EntrySymbol extends Span {
  readonly name: string;
  readonly detail: string | undefined;
  /** What the editor selects when the user goes to the entry. */
  readonly focus: Span;
}

/** The document's blocks, as far as the last entry within `MAX_RESULTS`. */
export function* firstBlocks(document: SitemapDocument): Generator<ParsedBlock> {
  let entries = 0;
  for (const parsed of document.parsedBlocks()) {
    if (parsed.entry && ++entries > MAX_RESULTS) return;
    yield parsed;
  }
}

/** One symbol an entry. Past `MAX_RESULTS`, a last one says how many are left out. */
export function* outline(document: SitemapDocument): Steps<EntrySymbol> {
  for (const { entry } of firstBlocks(document)) yield entry ? [symbolOf(document, entry)] : [];
  const next = document.entries[MAX_RESULTS];
  if (!next) return;
  const name = `… and ${count(document.entries.length - MAX_RESULTS, 'more entry', 'more entries')}`;
  yield [{ ...locSpan(next), focus: locSpan(next), name, detail: 'Go to Symbol in Workspace finds them' }];
}

/** The entries whose URL holds the query, as written or decoded, among all of them. */
export function findEntries(document: SitemapDocument, query: string): Steps<EntrySymbol> {
  return atMost(MAX_MATCHES, matches(document, query.trim().toLowerCase()));
}

function* matches(document: SitemapDocument, query: string): Steps<EntrySymbol> {
  const holdsQuery = (url: string): boolean => url.toLowerCase().includes(query);
  for (const entry of document.entries) {
    const { loc, lastmod } = entry;
    const isMatch = loc && (holdsQuery(loc) || (loc.includes('%') && holdsQuery(decodedUrl(loc))));
    // An editor drops a symbol whose name lacks the query, as the path alone lacks a whole URL.
    const name = isMatch && [nameOf(loc), decodedUrl(loc), loc].find(holdsQuery);
    yield name ? [{ ...locSpan(entry), focus: locSpan(entry), name, detail: lastmod }] : [];
  }
}

function symbolOf({ text }: SitemapDocument, entry: Entry): EntrySymbol {
  const { start, end, loc, lastmod } = entry;
  const focus = loc ?? computedLoc(entry);
  const written = loc?.text ?? (focus ? text.slice(focus.start, focus.end) : '');
  return { start, end, focus: focus ?? entry, name: nameOf(written), detail: lastmod?.text };
}

/** In a template, the expression stands for the URL. */
function computedLoc({ node }: Entry): Span | undefined {
  const element = childOf(node, 'core', 'loc')?.element;
  return element && { start: element.contentStart, end: element.contentEnd };
}

function nameOf(url: string): string {
  const path = url.trim().replace(/^https?:\/\/[^/?#\s{<]+\/?/i, '/');
  return decodedUrl(path.slice(0, MAX_NAME_LENGTH)).replace(/\s+/g, ' ').trim() || '(no URL)';
}

export interface LinkedSpan extends Span {
  readonly target: string;
}

/** Each URL as a link. An editor's own link detection would open `&amp;` as it is written. */
export function links(document: SitemapDocument): Steps<LinkedSpan> {
  return atMost(MAX_RESULTS, linksByBlock(document));
}

function* linksByBlock(document: SitemapDocument): Steps<LinkedSpan> {
  for (const { values } of firstBlocks(document)) {
    yield values.flatMap(({ start, end, url }) => (url ? { start, end, target: url.href } : []));
  }
}
