/** The entries as a list to navigate by: symbols, folds and links. */

import type { SitemapDocument } from '../check/document';
import { locSpan } from '../sitemap/facts';
import { childOf, type Entry, type Unit } from '../sitemap/unit';
import type { Span } from '../text/span';
import { count } from '../text/words';
import { piecesIn } from '../xml/content';
import type { XmlElement } from '../xml/nodes';
import { readable } from './describe';

/** Editors ask for these lists again after each edit, and VS Code itself folds no more regions. */
export const MAX_RESULTS = 5000;
const MAX_MATCHES = 200;
const MAX_NAME_LENGTH = 200;

export interface EntrySymbol extends Span {
  readonly name: string;
  readonly detail: string | undefined;
  /** What is selected on going there. */
  readonly focus: Span;
}

/** In lines, both inclusive. */
export interface Fold {
  readonly startLine: number;
  readonly endLine: number;
  readonly isComment: boolean;
}

export interface Link extends Span {
  readonly target: string;
}

function* firstUnits(document: SitemapDocument): Generator<Unit> {
  let entries = 0;
  for (const unit of document.units()) {
    if (unit.entry && ++entries > MAX_RESULTS) return;
    yield unit;
  }
}

/** One symbol an entry. Past the cap, a last one says how many are left out. */
export function outline(document: SitemapDocument): EntrySymbol[] {
  const symbols: EntrySymbol[] = [];
  for (const { entry } of firstUnits(document)) {
    if (!entry) continue;
    const { start, end, lastmod } = entry;
    const focus = entry.loc ?? computedLoc(entry) ?? entry;
    const written = entry.loc?.text ?? (focus === entry ? '' : document.text.slice(focus.start, focus.end));
    symbols.push({ start, end, focus, name: nameOf(written), detail: lastmod?.text });
  }
  const next = symbols.length === MAX_RESULTS ? document.entries[MAX_RESULTS] : undefined;
  if (!next) return symbols;
  const name = `… and ${count(document.entries.length - MAX_RESULTS, 'more entry', 'more entries')}`;
  return [...symbols, { ...locSpan(next), focus: locSpan(next), name, detail: 'Go to Symbol in Workspace finds them' }];
}

/** The entries whose URL holds the query, among all of them. */
export function findEntries(document: SitemapDocument, query: string): EntrySymbol[] {
  const wanted = query.toLowerCase();
  const found: EntrySymbol[] = [];
  for (const entry of document.entries) {
    if (!entry.loc || !readable(entry.loc).toLowerCase().includes(wanted)) continue;
    const focus = locSpan(entry);
    if (found.push({ ...focus, focus, name: nameOf(entry.loc), detail: entry.lastmod }) === MAX_MATCHES) break;
  }
  return found;
}

/** In a template, the expression stands for the URL. */
function computedLoc({ node }: Entry): Span | undefined {
  const element = childOf(node, 'core', 'loc')?.element;
  return element && { start: element.contentStart, end: element.contentEnd };
}

function nameOf(url: string): string {
  const path = url.trim().replace(/^https?:\/\/[^/?#\s{<]+\/?/i, '/');
  return readable(path.slice(0, MAX_NAME_LENGTH)).replace(/\s+/g, ' ').trim() || '(no URL)';
}

/** Each element and comment of several lines. An end tag stays in sight. */
export function folds(document: SitemapDocument): Fold[] {
  const { text, root } = document;
  const found: Fold[] = [];
  const add = ({ start, end }: Span, isComment: boolean): void => {
    const startLine = text.positionAt(start).line;
    const endLine = text.positionAt(end).line - (isComment ? 0 : 1);
    if (endLine > startLine) found.push({ startLine, endLine, isComment });
  };
  const addTree = (element: XmlElement): void => {
    add(element, false);
    element.children.forEach(addTree);
  };
  if (!root.node) return found;
  for (const { block } of firstUnits(document)) {
    if (found.length >= MAX_RESULTS) break;
    if (block.role === 'child' && block.element) addTree(block.element);
    if (block.endTag && block.role === 'tail') add({ start: root.node.element.start, end: block.endTag.end }, false);
    if (!block.text.includes('<!--')) continue;
    for (const piece of piecesIn(block, block)) if (piece.type === 'comment') add(piece, true);
  }
  return found.slice(0, MAX_RESULTS);
}

/** An editor's own link detection would open `&amp;` as it is written. */
export function links(document: SitemapDocument): Link[] {
  const found: Link[] = [];
  for (const { values } of firstUnits(document)) {
    if (found.length >= MAX_RESULTS) break;
    for (const { start, end, url } of values) if (url) found.push({ start, end, target: url.href });
  }
  return found.slice(0, MAX_RESULTS);
}
