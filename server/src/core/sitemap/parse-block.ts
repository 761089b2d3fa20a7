/** Gives blocks their meaning by the vocabulary. XML, feeds and text come out as the same entries. */

import { BYTE_ORDER_MARK } from '../../base/strings';
import { attributeOf, type Block, type XmlElement } from '../xml/nodes';
import { familyOf } from './families';
import type { Family } from './protocol';
import type { Entry, Node, Root, ParsedBlock, Value } from './parsed-block';
import { readElementValue, readValue } from './value';
import { ROOTS } from './vocabulary';
import { SITEMAP_INDEX, URLSET } from './vocabulary/core';
import { RSS_CHANNEL } from './vocabulary/feeds';
import { URL_VALUE, type ElementSpec } from './vocabulary/spec';

export function parseRoot(head: Block, isTemplate: boolean): Root {
  const { element } = head;
  const spec = ROOTS.find(({ name }) => name === element?.localName);
  const kind = spec === URLSET ? 'urlset' : spec === SITEMAP_INDEX ? 'index' : spec ? 'feed' : 'unknown';
  const node = element && newNode(element, undefined, 'core', spec);
  return { kind, isTemplate, head, node };
}

export function parseBlock(block: Block, root: Root): ParsedBlock {
  if (block.role === 'line') return parseLine(block, root);
  const nodes: Node[] = [];
  const values: Value[] = [];
  if (block.role !== 'child' || !block.element || !root.node) {
    return { block, root, node: block.role === 'head' ? root.node : undefined, nodes, values, entry: undefined };
  }
  const container = block.scope.outer?.outer ? { ...root.node, spec: RSS_CHANNEL } : root.node;
  const node = parseElement(block, block.element, container, root.node.element, nodes, values);
  return { block, root, node, nodes, values, entry: node.spec?.role === 'entry' ? entryOf(node, values) : undefined };
}

function parseLine(block: Block, root: Root): ParsedBlock {
  const start = block.start === 0 && block.text.startsWith(BYTE_ORDER_MARK) ? 1 : block.start;
  const loc = root.kind === 'text' ? readValue(block, { start, end: block.end }, 'line', URL_VALUE) : undefined;
  const entry = loc?.text ? { start: loc.start, end: loc.end, node: undefined, loc, lastmod: undefined } : undefined;
  return { block, root, node: undefined, nodes: [], values: entry ? [entry.loc] : [], entry };
}

function newNode(element: XmlElement, parent: Node | undefined, family?: Family, spec?: ElementSpec): Node {
  return { element, parent, family, spec, children: [], value: undefined };
}

function parseElement(
  block: Block,
  element: XmlElement,
  parent: Node,
  root: XmlElement,
  nodes: Node[],
  values: Value[],
): Node {
  const family = familyOf(element, root);
  const spec = specOf(element, family, parent.spec);
  const node = newNode(element, parent, family, spec);
  nodes.push(node);
  if (!spec || spec.retired) return node;

  if (spec.attributes) readAttributeValues(block, node, values);
  if (spec.value && (node.value = readElementValue(block, node, spec.value))) values.push(node.value);
  for (const child of element.children) node.children.push(parseElement(block, child, node, root, nodes, values));
  return node;
}

function specOf(element: XmlElement, family?: Family, parent?: ElementSpec): ElementSpec | undefined {
  if (!family || !parent?.children) return undefined;
  for (const spec of parent.children) {
    if (spec.name === element.localName && spec.family === family) return isSideLink(element, spec) ? undefined : spec;
  }
  const name = element.localName.toLowerCase();
  return parent.children.find((spec) => spec.name === name && spec.family === family);
}

/** An Atom entry also links to its comments, enclosures and the like. */
function isSideLink(element: XmlElement, spec: ElementSpec): boolean {
  if (spec.role !== 'loc' || !spec.attributes) return false;
  return (attributeOf(element, 'rel')?.value ?? 'alternate') !== 'alternate';
}

function readAttributeValues(block: Block, node: Node, values: Value[]): void {
  if (node.element.damaged) return;
  for (const { name, value: spec } of node.spec?.attributes ?? []) {
    const attribute = attributeOf(node.element, name);
    const value = attribute && spec && readValue(block, attribute.valueSpan, 'attribute', spec, node, attribute);
    if (value) values.push(value);
  }
}

function entryOf(node: Node, values: readonly Value[]): Entry {
  let loc: Value | undefined;
  let lastmod: Value | undefined;
  for (const value of values) {
    const role = value.node?.spec?.role;
    if (role === 'loc') loc ??= value;
    else if (role === 'lastmod') lastmod ??= value;
  }
  return { start: node.element.start, end: node.element.end, node, loc, lastmod };
}
