import type { Edit } from '../../base/edits';
import type { Span } from '../../base/span';

export interface Attribute extends Span {
  readonly name: string;
  /** Inside the quotes. */
  readonly valueSpan: Span;
  /** With references decoded. */
  value: string;
}

/** The prefixes that one element declares; `''` is the default namespace. */
export interface Namespaces {
  readonly declared: ReadonlyMap<string, string>;
  readonly outer: Namespaces | undefined;
}

export interface XmlElement {
  /** As written, with its prefix. */
  readonly name: string;
  readonly prefix: string;
  readonly localName: string;
  /** `''` for none; `undefined` when the prefix is not declared. */
  namespace: string | undefined;
  namespaces: Namespaces;
  attributes: readonly Attribute[];
  readonly children: XmlElement[];
  readonly start: number;
  readonly nameStart: number;
  /** After the start tag. */
  readonly contentStart: number;
  /** Before the end tag or, where that is missing, where it belongs. */
  contentEnd: number;
  end: number;
  /** The name in a matching end tag. */
  endNameStart: number | undefined;
  selfClosing: boolean;
  /** Whether it directly holds CDATA or text other than white space. */
  hasText: boolean;
  /** Whether a tag is half typed, missing or mismatched, so that its extent is a guess. */
  damaged: boolean;
}

export interface Repair {
  readonly title: string;
  readonly safe: boolean;
  readonly edits: readonly Edit[];
}

/** A place where the text is not well-formed. */
export interface Fault extends Span {
  readonly message: string;
  readonly repair?: Repair;
  /** The name of an entity that XML does not define. */
  readonly entity?: string;
  /** A prefix that nothing declares. */
  readonly prefix?: string;
}

/** All that the scanner carries from one block to the next: the open container. */
export interface Scope {
  /** `''` before the root. */
  readonly name: string;
  /** The name of the children at which recovery resumes. */
  readonly record: string;
  readonly namespaces: Namespaces;
  readonly outer: Scope | undefined;
  /** Whether a DOCTYPE may define entities. */
  readonly hasEntities: boolean;
  /** The root is `<a/>`, so only the epilog follows. */
  readonly isEmpty: boolean;
  /** Equal for two scopes in which any text scans alike. */
  readonly signature: string;
}

export interface Declaration extends Span {
  readonly encoding: (Span & { readonly name: string }) | undefined;
}

/**
 * - `head`: the prolog and the root's start tag
 * - `child`: one child of the container, with the comments before it and one after it on its line
 * - `open`, `close`: a tag of a container inside the root
 * - `tail`: the root's end tag and the epilog
 * - `line`: one line of a plain-text file
 * - `refused`: the text from where a stated limit was passed
 */
export type BlockRole = 'head' | 'child' | 'open' | 'close' | 'tail' | 'line' | 'refused';

/** A stretch of the document that is scanned as one. Blocks tile the text without gaps. */
export interface Block extends Span {
  readonly role: BlockRole;
  readonly text: string;
  /** How far the scanner looked: a change to the text before this offset may change the block. */
  readonly reach: number;
  readonly scope: Scope;
  /** The scope of the next block; `undefined` for the last. */
  readonly next: Scope | undefined;
  /** A child with its whole tree, or the start tag alone of a container. */
  readonly element?: XmlElement | undefined;
  readonly faults: readonly Fault[];
  /** Whether the container has text of its own in this block. */
  readonly hasText?: boolean;
  /** Whether a fault leaves the block's structure in doubt. */
  readonly damaged?: boolean;
  /** In a `tail` or `close` block, the container's end tag. */
  readonly endTag?: Span | undefined;
  readonly declaration?: Declaration | undefined;
  readonly doctype?: Span | undefined;
}

/** What the scanner may know of a format, by local names. It only guides the cuts and the recovery. */
export interface Outline {
  /** The name of the repeated children of a root or a wrapper. */
  recordOf(container: string): string | undefined;
  /** Whether `name` is a container that stands between `parent` and its records. */
  isWrapper(name: string, parent: string): boolean;
  holdsElements(name: string): boolean;
}

export function nameSpan({ nameStart, name }: XmlElement): Span {
  return { start: nameStart, end: nameStart + name.length };
}

export function attributeOf(element: XmlElement, name: string): Attribute | undefined {
  return element.attributes.find((attribute) => attribute.name === name);
}

export function localNameOf(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function qualify(prefix: string, localName: string): string {
  return prefix ? `${prefix}:${localName}` : localName;
}

/** The block's text between two document offsets. */
export function textIn(block: Block, start: number, end: number): string {
  return block.text.slice(start - block.start, end - block.start);
}
