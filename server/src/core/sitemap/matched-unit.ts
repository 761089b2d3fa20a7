/**
 * The unit of an entry that a stencil has read. Most checks look only at values, so its tree of elements is built
 * when one first asks for it.
 */
import type { Attribute, Block, Fault, Scope, XmlElement } from '../xml/nodes';
import { NEXT_TAG_REACH } from './stencil-pattern';
import type { Entry, MarkupFacts, Node, Root, Unit, Value } from './unit';
import { parseUrl, simpleUrl, type Url } from './url';
import { hasUsualForm } from './usual-forms';
import type { ValueSpec } from './vocabulary/spec';

/** What a matched unit needs of its stencil. */
export interface TreeBuilder {
  readonly model: Unit;
  readonly facts: MarkupFacts;
  /** In the order of the model's nodes. */
  buildNodes(unit: MatchedUnit): Node[];
}

/** Where a value of the model stands: the indexes of its node and its attribute, and its group in the pattern or else 0. */
export interface ValuePlace {
  readonly like: Value;
  readonly node: number;
  readonly attribute: number;
  readonly group: number;
  /** How many slots lie before it. */
  readonly slotsBefore: number;
  /** Whether the pattern takes only a usual value here and, of URLs, only one with the model's origin. */
  readonly isNarrow: boolean;
}

export class MatchedUnit implements Unit {
  readonly root: Root;
  readonly block: Block;
  entry: Entry | undefined = undefined;
  private tree: Node[] | undefined = undefined;

  constructor(
    private readonly stencil: TreeBuilder,
    readonly match: RegExpExecArray,
    readonly values: readonly Value[],
    start: number,
  ) {
    this.root = stencil.model.root;
    this.block = new MatchedBlock(this, stencil.model.block, start);
  }

  get markupFacts(): MarkupFacts {
    return this.stencil.facts;
  }

  get nodes(): readonly Node[] {
    return (this.tree ??= this.stencil.buildNodes(this));
  }

  get node(): Node | undefined {
    return this.nodes[0];
  }
}

class MatchedBlock implements Block {
  readonly role = 'child';
  readonly text: string;
  readonly end: number;
  readonly reach: number;
  readonly scope: Scope;
  readonly next: Scope | undefined;
  readonly faults: readonly Fault[];
  readonly hasText: boolean | undefined;
  readonly damaged: boolean | undefined;

  constructor(
    private readonly unit: MatchedUnit,
    like: Block,
    readonly start: number,
  ) {
    this.text = unit.match[0];
    this.end = start + this.text.length;
    this.reach = this.end + NEXT_TAG_REACH;
    this.scope = like.scope;
    this.next = like.next;
    this.faults = like.faults;
    this.hasText = like.hasText;
    this.damaged = like.damaged;
  }

  get element(): XmlElement | undefined {
    return this.unit.node?.element;
  }
}

export class MatchedEntry implements Entry {
  constructor(
    private readonly unit: MatchedUnit,
    readonly start: number,
    readonly end: number,
    readonly loc: Value | undefined,
    readonly lastmod: Value | undefined,
  ) {}

  get node(): Node | undefined {
    return this.unit.node;
  }
}

export class MatchedValue implements Value {
  readonly spec: ValueSpec;
  readonly end: number;
  readonly url: Url | undefined;

  constructor(
    private readonly unit: MatchedUnit,
    private readonly place: ValuePlace,
    readonly raw: string,
    readonly text: string,
    readonly start: number,
  ) {
    const { spec, url } = place.like;
    this.spec = spec;
    this.end = start + raw.length;
    this.url = url && place.isNarrow ? simpleUrl(text, url.origin) : spec.type === 'url' ? parseUrl(text) : undefined;
  }

  get syntax(): Value['syntax'] {
    return this.place.like.syntax;
  }

  get fillsElement(): boolean {
    return this.place.like.fillsElement;
  }

  get isUsual(): boolean {
    return this.place.isNarrow || hasUsualForm(this.spec, this.text, this.url);
  }

  get node(): Node | undefined {
    return this.unit.nodes[this.place.node];
  }

  get attribute(): Attribute | undefined {
    return this.place.attribute < 0 ? undefined : this.node?.element.attributes[this.place.attribute];
  }
}
