/**
 * A large sitemap comes from a program, so its entries differ in their values alone. A stencil holds the markup
 * of one entry, and reads another like it with one pattern. It gives the same unit as the scanner, only sooner.
 */
import type { BlockReader } from '../xml/block-reader';
import { decodeReferences } from '../xml/characters';
import { textIn, type Attribute, type XmlElement } from '../xml/nodes';
import { markupFactsOf } from './facts';
import { MatchedEntry, MatchedUnit, MatchedValue, type ValuePlace } from './matched-unit';
import { MASK } from './template';
import type { Entry, MarkupFacts, Node, Unit, Value } from './unit';
import { SIMPLE_PATH } from './url';
import { usualFormOf } from './usual-forms';

/** For a part of the model, the properties beyond its markup that all entries share. */
export type SharedProperties = ReadonlyMap<object, readonly (string | symbol)[]>;

interface Match<Prepared> {
  readonly stencil: Stencil;
  readonly prepared: Prepared;
  /** The entry's block, and then the text of each slot. */
  readonly groups: RegExpExecArray;
  readonly start: number;
}

/** Cutting a stencil costs as much as some dozen entries do, so it waits until this many have been scanned. */
const ENTRIES_PER_STENCIL = 48;
/** But for the first: the sooner it is cut, the simpler is the code that V8 makes for the rules. */
const ENTRIES_BEFORE_FIRST = 6;
const MAX_MODEL_LENGTH = 8192;
const MAX_STENCILS = 24;

/** The next tag is near, and is no comment, which might belong to this entry. */
const NEXT_TAG = '(?=[ \\t\\r\\n]{0,62}<[^!])';
const NEXT_TAG_REACH = 64;

/** The stencils of one document, each with what `prepare` has worked out for entries with its markup. */
export class Stencils<Prepared> {
  private known: { readonly stencil: Stencil; readonly prepared: Prepared }[] = [];
  private entriesToWait = ENTRIES_BEFORE_FIRST;

  /** Takes note of a unit that fitted no stencil. */
  learn(unit: Unit, prepare: (stencil: Stencil) => Prepared): void {
    if (this.entriesToWait-- > 0 || !isModel(unit)) return;
    this.entriesToWait = ENTRIES_PER_STENCIL;
    // Most entries fit a narrow stencil. Where many with its markup do not, a wide one is tried after it.
    const narrow = new Stencil(unit, true);
    const place = this.known.findIndex(({ stencil }) => stencil.markup === narrow.markup) + 1;
    if (place > 0 && this.known[place]?.stencil.markup === narrow.markup) return;
    const stencil = place > 0 ? new Stencil(unit, false) : narrow;
    this.known = this.known.toSpliced(place, 0, { stencil, prepared: prepare(stencil) }).slice(0, MAX_STENCILS);
  }

  /** Takes the next entry from the reader, if it fits a stencil. */
  take(reader: BlockReader): Match<Prepared> | undefined {
    for (let index = 0, each; (each = this.known[index]); index++) {
      const { stencil, prepared } = each;
      const groups = reader.peek(stencil.pattern, stencil.model.block.scope);
      if (!groups) continue;
      const start = reader.offset;
      reader.offset += groups[0].length;
      return { stencil, prepared, groups, start };
    }
    return undefined;
  }
}

function isModel(unit: Unit): boolean {
  const { block, root, entry, nodes } = unit;
  return (
    (root.kind === 'urlset' || root.kind === 'index') &&
    !root.isTemplate &&
    entry?.end === block.end &&
    block.faults.length === 0 &&
    block.text.length <= MAX_MODEL_LENGTH &&
    nodes.every(({ children, element }) => children.length === element.children.length)
  );
}

export class Stencil {
  /** Sticky, with a group for each slot. */
  readonly pattern: RegExp;
  /** The model's text without the values that may differ. */
  readonly markup: string;
  readonly facts: MarkupFacts;
  readonly shared: SharedProperties;
  /** The model's values that may differ in another entry, in document order. */
  readonly slots: readonly Value[];
  /** For each offset in the model's block, how many slots lie before it. */
  private readonly slotsBefore: Uint16Array;
  /** For the entry being read, how far the model's text has moved after each number of slots. */
  private readonly shifts: number[] = [];
  /** For each node, the indexes of its children. */
  private readonly children: readonly (readonly number[])[];
  private readonly places: readonly ValuePlace[];
  /** Where the entry's own URL and date are among the values. */
  private readonly locIndex: number;
  private readonly lastmodIndex: number;

  /** A narrow stencil takes only usual values where the model has them, so that more checks can be left out. */
  constructor(
    readonly model: Unit,
    isNarrow: boolean,
  ) {
    const { block, nodes, values } = model;
    const slots = (this.slots = values.filter(mayVary).sort((a, b) => a.start - b.start));
    const narrowed = slots.filter(({ isUsual }) => isNarrow && isUsual);
    const pieces = [block.start, ...slots.map(({ end }) => end)].map((start, index) =>
      textIn(block, start, slots[index]?.start ?? block.end),
    );
    const groups = slots.map((slot) => (narrowed.includes(slot) ? usualPattern(slot) : anyPattern(slot)));
    this.pattern = new RegExp(
      pieces.map((piece, index) => literally(piece) + (groups[index] ?? NEXT_TAG)).join(''),
      'y',
    );
    this.markup = pieces.join('\0');
    this.facts = markupFactsOf(model);
    this.shared = sharedProperties(values, narrowed);
    this.slotsBefore = new Uint16Array(block.text.length + 1);
    slots.forEach(({ end }, index) => this.slotsBefore.fill(index + 1, end - block.start));
    this.children = nodes.map(({ children }) => children.map((child) => nodes.indexOf(child)));
    this.places = values.map((like) => ({
      like,
      node: nodes.findIndex((node) => node === like.node),
      attribute: like.node?.element.attributes.findIndex((attribute) => attribute === like.attribute) ?? -1,
      group: slots.indexOf(like) + 1,
      slotsBefore: this.slotsBefore[like.start - block.start] as number,
      isNarrow: narrowed.includes(like),
    }));
    this.locIndex = values.findIndex((value) => value === model.entry?.loc);
    this.lastmodIndex = values.findIndex((value) => value === model.entry?.lastmod);
  }

  /** The unit of the entry that the pattern has matched at `start`. */
  fill(match: RegExpExecArray, start: number): Unit {
    const { places, shifts, locIndex, lastmodIndex } = this;
    const values = new Array<Value>(places.length);
    const unit = new MatchedUnit(this, match, values, start, NEXT_TAG_REACH);
    this.measure(unit);
    for (let index = 0; index < places.length; index++) {
      const place = places[index] as ValuePlace;
      const { like, group } = place;
      const raw = group > 0 ? (match[group] as string) : like.raw;
      const text = group === 0 ? like.text : place.isNarrow || like.syntax === 'cdata' ? raw : decodeReferences(raw);
      values[index] = new MatchedValue(unit, place, raw, text, like.start + (shifts[place.slotsBefore] as number));
    }
    const loc = locIndex < 0 ? undefined : values[locIndex];
    const lastmod = lastmodIndex < 0 ? undefined : values[lastmodIndex];
    unit.entry = new MatchedEntry(unit, this.moved((this.model.entry as Entry).start), unit.block.end, loc, lastmod);
    return unit;
  }

  buildNodes(unit: MatchedUnit): Node[] {
    const nodes = this.model.nodes.slice();
    this.measure(unit);
    this.copyNode(0, this.model.node?.parent, nodes);
    for (let index = 0, place; (place = this.places[index]); index++) {
      const [node, value] = [nodes[place.node] as Node, unit.values[index] as Value];
      if (place.attribute < 0) node.value = value;
      else if (place.group > 0) (node.element.attributes[place.attribute] as Attribute).value = value.text;
    }
    return nodes;
  }

  private measure({ match, block }: MatchedUnit): void {
    const { model, slots, shifts } = this;
    let shift = (shifts[0] = block.start - model.block.start);
    for (let group = 1; group <= slots.length; group++) {
      shifts[group] = shift += (match[group] as string).length - (slots[group - 1] as Value).raw.length;
    }
  }

  /** Puts a copy in place of the model's node at that index, and of those below it. */
  private copyNode(index: number, parent: Node | undefined, nodes: Node[]): Node {
    const { element, family, spec, children } = nodes[index] as Node;
    const node: Node = {
      element: this.copyElement(element),
      parent,
      family,
      spec,
      children: children.length > 0 ? children.slice() : children,
      value: undefined,
    };
    const indexes = this.children[index] as number[];
    for (let place = 0; place < indexes.length; place++) {
      const child = (node.children[place] = this.copyNode(indexes[place] as number, node, nodes));
      node.element.children[place] = child.element;
    }
    return (nodes[index] = node);
  }

  private copyElement(like: XmlElement): XmlElement {
    const { attributes, children, endNameStart } = like;
    return {
      name: like.name,
      prefix: like.prefix,
      localName: like.localName,
      namespace: like.namespace,
      namespaces: like.namespaces,
      attributes: attributes.length > 0 ? attributes.map((each) => this.copyAttribute(each)) : attributes,
      children: children.length > 0 ? children.slice() : children,
      start: this.moved(like.start),
      nameStart: this.moved(like.nameStart),
      contentStart: this.moved(like.contentStart),
      contentEnd: this.moved(like.contentEnd),
      end: this.moved(like.end),
      endNameStart: endNameStart && this.moved(endNameStart),
      selfClosing: like.selfClosing,
      hasText: like.hasText,
      damaged: like.damaged,
    };
  }

  private copyAttribute({ start, end, name, valueSpan, value }: Attribute): Attribute {
    const span = { start: this.moved(valueSpan.start), end: this.moved(valueSpan.end) };
    return { start: this.moved(start), end: this.moved(end), name, valueSpan: span, value };
  }

  private moved(offset: number): number {
    return offset + (this.shifts[this.slotsBefore[offset - this.model.block.start] as number] as number);
  }
}

/** An attribute that is no URL, such as `rel`, counts as markup. */
function mayVary({ syntax, spec, raw, text, attribute }: Value): boolean {
  return raw !== '' && (attribute ? spec.type === 'url' && attribute.value === text : syntax !== 'mixed');
}

/** What the pattern settles: all of a value that counts as markup, and the form of a narrowed one. */
function sharedProperties(values: readonly Value[], narrowed: readonly Value[]): SharedProperties {
  const shared = new Map<object, string[]>();
  for (const value of values) if (!mayVary(value)) shared.set(value, ['text', 'raw', 'isUsual']);
  for (const value of narrowed) {
    shared.set(value, ['isUsual', 'url']);
    if (value.url) shared.set(value.url, ['isPlain', 'origin']);
  }
  return shared;
}

function usualPattern({ spec, url }: Value): string {
  return `(${url ? literally(url.origin) + SIMPLE_PATH : usualFormOf(spec)})`;
}

/** Text that is well-formed as it stands, with no space at either end. */
function anyPattern({ attribute }: Value): string {
  const quotes = attribute ? `"'` : '';
  const run = `[^<>&${quotes}\\0-\\x1f\\ufffe\\uffff${MASK}]*`;
  return `((?=[^\\s<\\]${quotes}])${run}(?:&amp;${run}){0,64})(?<! )`;
}

function literally(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
