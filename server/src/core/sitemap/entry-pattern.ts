/**
 * A large sitemap comes from a program, so its entries differ in their values alone. A pattern holds the markup of one
 * entry, its model, and reads another like it with one regular expression. It gives what the scanner would, only sooner.
 */
import { decodeReferences } from '../xml/characters';
import type { Attribute, XmlElement } from '../xml/nodes';
import { entryRegex, slotsIn, type Slot } from './entry-regex';
import { markupFactsOf } from './facts';
import { MatchedBlock, MatchedEntry, MatchedValue, type ValuePlace } from './matched-block';
import type { Entry, MarkupFacts, Node, ParsedBlock, Root, Value } from './parsed-block';

export class EntryPattern {
  /** Sticky, with a group for each slot. */
  readonly regex: RegExp;
  readonly facts: MarkupFacts;
  readonly slots: readonly Slot[];
  private readonly slotLengths: readonly number[];
  /** For each offset in the model's block, how many slots lie before it. */
  private readonly slotsBefore: Uint16Array;
  /** For the entry being read, how far the model's text has moved after each number of slots. */
  private readonly shifts: number[] = [];
  private measured: RegExpExecArray | undefined;
  private readonly places: readonly ValuePlace[];
  /** Where the entry's own URL and date are among the values. */
  private readonly locIndex: number;
  private readonly lastmodIndex: number;

  constructor(readonly model: ParsedBlock) {
    const { block, nodes, values, entry } = model;
    const slots = (this.slots = slotsIn(model));
    this.regex = entryRegex(model, slots);
    this.facts = markupFactsOf(model);
    this.slotLengths = slots.map(({ start, end }) => end - start);
    this.slotsBefore = new Uint16Array(block.text.length + 1);
    slots.forEach(({ end }, index) => this.slotsBefore.fill(index + 1, end - block.start));
    this.places = values.map((like) => {
      const group = this.groupOf(like);
      return {
        like,
        node: nodes.findIndex((node) => node === like.node),
        attribute: like.node?.element.attributes.findIndex((attribute) => attribute === like.attribute) ?? -1,
        group,
        slotsBefore: this.slotsBefore[like.start - block.start] as number,
        mayHaveReferences: slots[group - 1]?.mayHaveReferences ?? false,
      };
    });
    this.locIndex = values.findIndex((value) => value === entry?.loc);
    this.lastmodIndex = values.findIndex((value) => value === entry?.lastmod);
  }

  /** The parsed block of the entry that the regular expression has matched at `start`. */
  parse(match: RegExpExecArray, start: number, root: Root): ParsedBlock {
    return new MatchedBlock(this, match, start, root);
  }

  buildEntry(parsed: MatchedBlock): Entry {
    const { locIndex, lastmodIndex } = this;
    const loc = locIndex < 0 ? undefined : parsed.valueAt(locIndex);
    const lastmod = lastmodIndex < 0 ? undefined : parsed.valueAt(lastmodIndex);
    const { start, end } = this.model.entry as Entry;
    this.measure(parsed.match, parsed.start);
    return new MatchedEntry(parsed, this.moved(start), this.moved(end), loc, lastmod);
  }

  /** Fills the gaps in that stretch of `values`. */
  buildValues(parsed: MatchedBlock, values: Value[], from: number, to: number): void {
    const { places, shifts } = this;
    const { match } = parsed;
    this.measure(match, parsed.start);
    for (let index = from; index < to; index++) {
      if (values[index]) continue;
      const place = places[index] as ValuePlace;
      const { like, group } = place;
      const raw = group > 0 ? (match[group] as string) : like.raw;
      const text = place.mayHaveReferences ? decodeReferences(raw) : group > 0 ? raw : like.text;
      values[index] = new MatchedValue(parsed, place, raw, text, like.start + (shifts[place.slotsBefore] as number));
    }
  }

  /** The group that has the text of one of the model's values; 0 for none. */
  groupOf(value: Value | undefined): number {
    return this.slots.findIndex(({ start }) => start === value?.start) + 1;
  }

  /** Where the text of a group starts in its match. Group 0 is the whole. */
  offsetOf(match: RegExpExecArray, group: number): number {
    if (group === 0) return 0;
    let offset = (this.slots[group - 1] as Slot).start - this.model.block.start;
    for (let each = 1; each < group; each++)
      offset += (match[each] as string).length - (this.slotLengths[each - 1] as number);
    return offset;
  }

  /** In the order of the model's nodes. */
  buildNodes({ match, block, values, root }: MatchedBlock): Node[] {
    const nodes: Node[] = [];
    const model = this.model.node as Node;
    this.measure(match, block.start);
    copyNode(model, this.copyElement(model.element), root.node, nodes);
    this.places.forEach((place, index) => {
      const [node, value] = [nodes[place.node] as Node, values[index] as Value];
      if (place.attribute < 0) node.value = value;
      else if (place.group > 0) (node.element.attributes[place.attribute] as Attribute).value = value.text;
    });
    return nodes;
  }

  private measure(match: RegExpExecArray, start: number): void {
    const { slotLengths, shifts } = this;
    let shift = start - this.model.block.start;
    if (match === this.measured && shift === shifts[0]) return;
    this.measured = match;
    shifts[0] = shift;
    for (let group = 1; group <= slotLengths.length; group++) {
      shifts[group] = shift += (match[group] as string).length - (slotLengths[group - 1] as number);
    }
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
      children: children.length > 0 ? children.map((each) => this.copyElement(each)) : children,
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

/** Adds the copy, and those of the nodes below it, to `nodes`. */
function copyNode(
  { family, spec, children }: Node,
  element: XmlElement,
  parent: Node | undefined,
  nodes: Node[],
): Node {
  const node: Node = { element, parent, family, spec, children: [], value: undefined };
  nodes.push(node);
  for (let index = 0; index < children.length; index++) {
    node.children.push(copyNode(children[index] as Node, element.children[index] as XmlElement, node, nodes));
  }
  return node;
}
