import type { Span } from '../../base/span';
import type { Attribute, Block, XmlElement } from '../xml/nodes';
import type { Family } from './protocol';
import type { Url } from './url';
import type { ElementSpec, ValueSpec } from './vocabulary/spec';

export type Kind = 'urlset' | 'index' | 'text' | 'feed' | 'robots' | 'template' | 'unknown';

/** An element with its meaning. */
export interface Node {
  readonly element: XmlElement;
  readonly parent: Node | undefined;
  /** `undefined` for a namespace that we do not know. A near miss counts as the namespace it was meant for. */
  readonly family: Family | undefined;
  /** `undefined` for an element that its parent may not hold. Letter case is ignored. */
  readonly spec: ElementSpec | undefined;
  /** Left empty below unknown and retired elements. */
  readonly children: Node[];
  /** Absent where the element is damaged or a template computes it. */
  value: Value | undefined;
}

/** How a value is written, which decides how a new one is escaped. `mixed` has comments or several sections. */
export type ValueSyntax = 'text' | 'cdata' | 'mixed' | 'attribute' | 'line';

/** The value of an element, an attribute or a line. Its span leaves out the white space around it. */
export interface Value<Spec extends ValueSpec = ValueSpec> extends Span {
  readonly spec: Spec;
  /** Decoded and trimmed. */
  readonly text: string;
  /** As written in the span. */
  readonly raw: string;
  readonly syntax: ValueSyntax;
  /** Whether its element holds nothing else: no white space, comment or CDATA marks. */
  readonly fillsElement: boolean;
  /** What the vocabulary says of the element that holds it. */
  readonly elementSpec: ElementSpec | undefined;
  /** The element that holds it; a line has none. */
  readonly node: Node | undefined;
  readonly attribute: Attribute | undefined;
  /** For a value that should be a URL, and is one. */
  readonly url: Url | undefined;
}

/** What the head of a document settles for all the rest. */
export interface Root {
  /** Never `template`: a template is also a list of some kind. */
  readonly kind: Exclude<Kind, 'template'>;
  readonly isTemplate: boolean;
  /** Plain text has none. */
  readonly head: Block | undefined;
  readonly node: Node | undefined;
}

/** A `<url>`, a `<sitemap>`, a feed's item or a line of text. The span is the element's, or the URL's. */
export interface Entry {
  readonly start: number;
  readonly end: number;
  readonly node: Node | undefined;
  readonly loc: Value | undefined;
  readonly lastmod: Value | undefined;
}

/** One block with its meaning: what a rule or a feature works on. */
export interface ParsedBlock {
  readonly block: Block;
  readonly root: Root;
  /** The block's element. */
  readonly node: Node | undefined;
  /** That element and all known elements' children below it, in document order. */
  readonly nodes: readonly Node[];
  readonly values: readonly Value[];
  readonly entry: Entry | undefined;
  /** One of `values`, where that is quicker than making them all. */
  valueAt?(index: number): Value;
  /** Where they are known already; see `markupFactsOf`. */
  readonly markupFacts?: MarkupFacts;
  /** An earlier entry with the same markup, if one is known. Its `nodes` are at hand, where these have to be built. */
  readonly model?: ParsedBlock;
}

/** What entries with the same markup have in common. */
export interface MarkupFacts {
  readonly hasNews: boolean;
  /** It points to an image, a video or a thumbnail. */
  readonly hasFiles: boolean;
  readonly wrongNamespaces: readonly WrongNamespace[] | undefined;
  /** Indexes among the values: of the priority, and of the code and the target of each `hreflang` link. */
  readonly priorityIndex: number;
  readonly links: readonly { readonly code: number; readonly href: number | undefined }[];
}

/** A family whose elements are in use under a namespace that is not theirs. */
export interface WrongNamespace {
  readonly family: Family;
  readonly namespace: string;
}

export function childOf(node: Node | undefined, family: Family, name: string): Node | undefined {
  return node?.children.find(({ spec }) => spec?.name === name && spec.family === family);
}
