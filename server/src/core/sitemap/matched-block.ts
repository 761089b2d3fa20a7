/**
 * The parsed block of an entry that a pattern has read. Most work looks only at its URL and its date, so the other values
 * and the tree of elements are built when they are first asked for.
 */
import type { Attribute, Block, Fault, Scope, XmlElement } from '../xml/nodes';
import { LOOKAHEAD_LENGTH } from './entry-regex';
import type { Entry, MarkupFacts, Node, ParsedBlock, Root, Value } from './parsed-block';
import { parseUrl, type Url } from './url';
import type { ElementSpec, ValueSpec } from './vocabulary/spec';

/** What a matched block needs of its pattern. */
interface TreeBuilder {
  readonly model: ParsedBlock;
  readonly facts: MarkupFacts;
  buildEntry(parsed: MatchedBlock): Entry;
  buildValues(parsed: MatchedBlock, values: Value[], from: number, to: number): void;
  buildNodes(parsed: MatchedBlock): Node[];
}

/** Where a value of the model stands: the indexes of its node and its attribute, and its group in the match or else 0. */
export interface ValuePlace {
  readonly like: Value;
  readonly node: number;
  readonly attribute: number;
  readonly group: number;
  /** How many slots lie before it. */
  readonly slotsBefore: number;
  readonly mayHaveReferences: boolean;
}

export class MatchedBlock implements ParsedBlock {
  private knownBlock: Block | undefined = undefined;
  private knownEntry: Entry | undefined = undefined;
  private readonly knownValues: Value[];
  private hasAllValues = false;
  private tree: Node[] | undefined = undefined;

  constructor(
    private readonly pattern: TreeBuilder,
    readonly match: RegExpExecArray,
    readonly start: number,
    readonly root: Root,
  ) {
    this.knownValues = new Array<Value>(pattern.model.values.length);
  }

  get block(): Block {
    return (this.knownBlock ??= new MatchedXml(this, this.pattern.model.block, this.start, this.match[0]));
  }

  get entry(): Entry {
    return (this.knownEntry ??= this.pattern.buildEntry(this));
  }

  valueAt(index: number): Value {
    if (!this.knownValues[index]) this.pattern.buildValues(this, this.knownValues, index, index + 1);
    return this.knownValues[index] as Value;
  }

  get markupFacts(): MarkupFacts {
    return this.pattern.facts;
  }

  get model(): ParsedBlock {
    return this.pattern.model;
  }

  get values(): readonly Value[] {
    if (!this.hasAllValues) this.pattern.buildValues(this, this.knownValues, 0, this.knownValues.length);
    this.hasAllValues = true;
    return this.knownValues;
  }

  get nodes(): readonly Node[] {
    return (this.tree ??= this.pattern.buildNodes(this));
  }

  get node(): Node | undefined {
    return this.nodes[0];
  }
}

class MatchedXml implements Block {
  readonly role = 'child';
  readonly end: number;
  readonly reach: number;
  readonly scope: Scope;
  readonly next: Scope | undefined;
  readonly faults: readonly Fault[];
  readonly hasText: boolean | undefined;
  readonly damaged: boolean | undefined;

  constructor(
    private readonly parsed: MatchedBlock,
    like: Block,
    readonly start: number,
    readonly text: string,
  ) {
    this.end = start + text.length;
    this.reach = this.end + LOOKAHEAD_LENGTH;
    this.scope = like.scope;
    this.next = like.next;
    this.faults = like.faults;
    this.hasText = like.hasText;
    this.damaged = like.damaged;
  }

  get element(): XmlElement | undefined {
    return this.parsed.node?.element;
  }
}

export class MatchedEntry implements Entry {
  constructor(
    private readonly parsed: MatchedBlock,
    readonly start: number,
    readonly end: number,
    readonly loc: Value | undefined,
    readonly lastmod: Value | undefined,
  ) {}

  get node(): Node | undefined {
    return this.parsed.node;
  }
}

export class MatchedValue implements Value {
  readonly spec: ValueSpec;
  readonly end: number;
  /** `null` until it is asked for. Work that only carries entries over never asks. */
  private knownUrl: Url | undefined | null;

  constructor(
    private readonly parsed: MatchedBlock,
    private readonly place: ValuePlace,
    readonly raw: string,
    readonly text: string,
    readonly start: number,
  ) {
    this.spec = place.like.spec;
    this.end = start + raw.length;
    this.knownUrl = this.spec.type === 'url' ? null : undefined;
  }

  get url(): Url | undefined {
    return this.knownUrl === null ? (this.knownUrl = parseUrl(this.text)) : this.knownUrl;
  }

  get syntax(): Value['syntax'] {
    return this.place.like.syntax;
  }

  get fillsElement(): boolean {
    return this.place.like.fillsElement;
  }

  get elementSpec(): ElementSpec | undefined {
    return this.place.like.elementSpec;
  }

  get node(): Node | undefined {
    return this.parsed.nodes[this.place.node];
  }

  get attribute(): Attribute | undefined {
    return this.place.attribute < 0 ? undefined : this.node?.element.attributes[this.place.attribute];
  }
}
