/** The one way to write new entries, into a list that exists or a new one. Import it on demand: it loads xmldom. */

import { DOMImplementation, XMLSerializer, type Element } from '@xmldom/xmldom';
import { insert, remove, type Edit } from '../../base/edits';
import type { Source } from '../../base/span';
import { itemsOf, type LazyList } from '../text/lazy-list';
import { escapeAttribute, escapeText } from '../xml/characters';
import { qualify, type XmlElement } from '../xml/nodes';
import { gapBefore } from './layout';
import type { ListPiece } from './list-piece';
import type { ParsedBlock } from './parsed-block';
import { prefixFor } from './prefixes';
import { NAMESPACES, type ChangeFrequency, type Extension, type Family } from './protocol';

export interface NewEntry {
  readonly loc: string;
  readonly changefreq?: ChangeFrequency | undefined;
  readonly priority?: number | undefined;
  readonly lastmod?: string | undefined;
  readonly alternates?: readonly { readonly hreflang: string; readonly href: string }[] | undefined;
  readonly images?: readonly string[] | undefined;
}

/** An entry whose values may be as the user typed them, for the rules to judge. */
type TypedEntry = Omit<NewEntry, 'changefreq' | 'priority'> & {
  readonly changefreq?: string | undefined;
  readonly priority?: number | string | undefined;
};

/** Entries that are made when they are asked for. */
export interface NewEntries extends LazyList<NewEntry> {
  /** True where it is known that none has links or images, which saves making each of them to find out. */
  readonly needsNoExtension?: boolean;
}

export type ListKind = 'urlset' | 'index' | 'text';

/** How the entries of one file are written. */
export interface EntryLook {
  readonly name: string;
  /** Before each entry. */
  readonly gap: string;
  readonly inside: Indentation;
  /** An extension that is not here has its usual prefix. */
  readonly prefixes: Readonly<Partial<Record<Family, string>>>;
}

/** `gap` is the line break and indentation before an element, and `step` one more level; both are empty in a one-line file. */
interface Indentation {
  readonly gap: string;
  readonly step: string;
}

interface NewElement {
  /** With its prefix. */
  readonly name: string;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly text?: string;
  readonly children?: readonly NewElement[];
}

/** Gives an entry's text, with the white space that sets it apart. */
export type EntryWriter = (entry: TypedEntry) => string;

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
/** Stands for a value in markup that is built once and filled in for many entries. */
const BLANK = '{}';
const BATCH_SIZE = 256;

const document = new DOMImplementation().createDocument(null, '');
const serializer = new XMLSerializer();

/** A whole new list. */
export function* newList(kind: ListKind, entries: NewEntries, lineEnd = '\n'): Generator<ListPiece[]> {
  const { head, write, tail } = blankList(kind, lineEnd, kind === 'urlset' ? extensionsIn(entries) : []);
  yield [head];
  yield* entryPieces(entries, write);
  yield [tail];
}

/** The parts of a new list, for entries that are not all known at once. */
export function blankList(
  kind: ListKind,
  lineEnd: string,
  extensions: readonly Extension[] = [],
): { readonly head: ListPiece; readonly write: EntryWriter; readonly tail: ListPiece } {
  const other = (text: string): ListPiece => ({ role: 'other', text });
  if (kind === 'text') return { head: other(''), write: lineWriter(lineEnd), tail: other('') };
  const rootName = kind === 'index' ? 'sitemapindex' : 'urlset';
  const prefixes = extensions.map((family) => [`xmlns:${family}`, NAMESPACES[family]] as const);
  const attributes = { xmlns: NAMESPACES.core, ...Object.fromEntries(prefixes) };
  const [startTag = '', endTag = ''] = formOf({ name: rootName, attributes, text: BLANK }, { gap: '', step: '' });
  return {
    head: { role: 'head', text: XML_DECLARATION + lineEnd + startTag, rootName },
    write: entryWriter(newLook(kind === 'index' ? 'sitemap' : 'url', lineEnd)),
    tail: other(lineEnd + endTag + lineEnd),
  };
}

export function* entryPieces(entries: NewEntries, write: EntryWriter): Generator<ListPiece[]> {
  for (let start = 0; start < entries.length; start += BATCH_SIZE) {
    const batch: ListPiece[] = [];
    for (let index = start; index < Math.min(start + BATCH_SIZE, entries.length); index++) {
      const entry = entries.at(index) as NewEntry;
      batch.push({ role: 'entry', text: write(entry), loc: entry.loc, lastmod: entry.lastmod });
    }
    yield batch;
  }
}

/** The edits that add entries after the given one, which they look like, and declare the namespaces that they need. */
export function appendEntries(
  source: Source,
  after: ParsedBlock,
  entries: readonly NewEntry[],
  lineEnd: string,
): Edit[] {
  const { block, root } = after;
  const { edits, prefixes } = prepareRoot(source, root.node?.element, entries);
  const added = entries.map(writerLike(source, after, prefixes, lineEnd)).join('');
  return [...edits, insert(block.end, (lacksLineEnd(after) ? lineEnd : '') + added)];
}

/** The edits that let a root hold these entries, and the prefixes to write them with. A root `<a/>` still needs its end tag. */
export function prepareRoot(
  source: Source,
  root: XmlElement | undefined,
  entries: NewEntries,
): { readonly edits: Edit[]; readonly prefixes: EntryLook['prefixes'] } {
  const edits: Edit[] = [];
  const prefixes: Partial<Record<Family, string>> = {};
  if (!root) return { edits, prefixes };
  for (const family of ['core' as const, ...extensionsIn(entries)]) {
    const { prefix, declaration } = prefixFor(source, root, family);
    prefixes[family] = prefix;
    if (declaration) edits.push(declaration);
  }
  if (root.selfClosing) edits.push(remove({ start: root.contentStart - 2, end: root.contentStart - 1 }));
  return { edits, prefixes };
}

/** Writes entries like the one in this block or, if it is no entry, in the usual way for its kind of list. */
export function writerLike(
  source: Source,
  { root, entry }: ParsedBlock,
  prefixes: EntryLook['prefixes'],
  lineEnd: string,
): EntryWriter {
  if (!root.node) return lineWriter(lineEnd);
  const element = entry?.node?.element;
  const look = element ? lookOf(source, element) : newLook(root.kind === 'index' ? 'sitemap' : 'url', lineEnd);
  return entryWriter({ ...look, prefixes });
}

/** Whether this is the last line of a text sitemap, with nothing to set it apart from a line that is added. */
export function lacksLineEnd({ block }: ParsedBlock): boolean {
  return block.role === 'line' && !/(?:[\r\n]|^\uFEFF?)$/.test(block.text);
}

/** How the entries of a new file are written. */
export function newLook(name: string, lineEnd = '\n'): EntryLook {
  const gap = `${lineEnd}  `;
  return { name, gap, inside: { gap, step: '  ' }, prefixes: {} };
}

/** Like an entry that is there. */
export function lookOf(source: Source, entry: XmlElement): EntryLook {
  const gap = gapBefore(source, entry.start);
  const childGap = gapBefore(source, entry.children[0]?.start ?? entry.contentStart);
  const inside = gap && childGap ? { gap, step: childGap.slice(gap.length) } : { gap: '', step: '' };
  return { name: entry.localName, gap, inside, prefixes: { core: entry.prefix } };
}

/** Building each entry with xmldom would take longer than all the rest, so it builds each kind of element once. */
export function entryWriter({ name, gap, inside, prefixes }: EntryLook): EntryWriter {
  const { core = '', xhtml = 'xhtml', image = 'image' } = prefixes;
  const childGap = inside.gap && inside.gap + inside.step;
  const childForm = (element: NewElement): ((first: string, second?: string) => string) => {
    const [start = '', middle = '', end = ''] = formOf(element, { ...inside, gap: childGap });
    const opening = childGap + start;
    return (first, second) => opening + first + (second === undefined ? middle : middle + second + end);
  };
  const leaf = (prefix: string, localName: string): NewElement => ({ name: qualify(prefix, localName), text: BLANK });
  const [startTag = '', endTag = ''] = formOf(leaf(core, name), inside);
  const [opening, closing] = [gap + startTag, inside.gap + endTag];
  const forms = {
    loc: childForm(leaf(core, 'loc')),
    lastmod: childForm(leaf(core, 'lastmod')),
    changefreq: childForm(leaf(core, 'changefreq')),
    priority: childForm(leaf(core, 'priority')),
    link: childForm({ name: qualify(xhtml, 'link'), attributes: { rel: 'alternate', hreflang: BLANK, href: BLANK } }),
    image: childForm({ name: qualify(image, 'image'), children: [leaf(image, 'loc')] }),
  };
  return ({ loc, lastmod, changefreq, priority, alternates, images }) => {
    let text = opening + forms.loc(escapeText(loc));
    if (lastmod !== undefined) text += forms.lastmod(escapeText(lastmod));
    if (changefreq !== undefined) text += forms.changefreq(escapeText(changefreq));
    if (priority !== undefined)
      text += forms.priority(typeof priority === 'number' ? decimal(priority) : escapeText(priority));
    alternates?.forEach((link) => (text += forms.link(escapeAttribute(link.hreflang), escapeAttribute(link.href))));
    images?.forEach((href) => (text += forms.image(escapeText(href))));
    return text + closing;
  };
}

function lineWriter(lineEnd: string): EntryWriter {
  return ({ loc }) => loc + lineEnd;
}

function extensionsIn(entries: NewEntries): Extension[] {
  const used = new Set<Extension>();
  for (const { alternates, images } of entries.needsNoExtension ? [] : itemsOf(entries)) {
    if (alternates?.length) used.add('xhtml');
    if (images?.length) used.add('image');
  }
  return (['xhtml', 'image'] as const).filter((extension) => used.has(extension));
}

/** `1.0` and `0.25`, and never an exponent. */
function decimal(priority: number): string {
  return priority.toFixed(6).replace(/0{1,5}$/, '');
}

/** The element's markup around its blanks. Its prefixes are left for the root to declare. */
function formOf(element: NewElement, indentation: Indentation): string[] {
  return serializer.serializeToString(build(element, indentation)).split(BLANK);
}

function build({ name, attributes = {}, text, children = [] }: NewElement, { gap, step }: Indentation): Element {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (text !== undefined) element.appendChild(document.createTextNode(text));
  for (const child of children) {
    if (gap) element.appendChild(document.createTextNode(gap + step));
    element.appendChild(build(child, { gap: gap && gap + step, step }));
  }
  if (gap && children.length > 0) element.appendChild(document.createTextNode(gap));
  return element;
}
