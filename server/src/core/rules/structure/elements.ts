/** Words, ranges and edits for elements, which the structure and extension rules share. */

import { insert, remove, replace, type Edit } from '../../../base/edits';
import type { Source, Span } from '../../../base/span';
import { gapBefore, insertAfter, insertBefore, removeWithLine } from '../../sitemap/layout';
import type { Node } from '../../sitemap/parsed-block';
import { isSpace } from '../../xml/characters';
import type { Attribute, XmlElement } from '../../xml/nodes';
import type { Fix } from '../rule';

/** `<image:loc>`, for a message. */
export function tag({ element }: Node): string {
  return `<${element.name}>`;
}

export function attributeNameSpan({ start, name }: Attribute): Span {
  return { start, end: start + name.length };
}

/** Renames both tags. */
export function rename({ name, nameStart, endNameStart }: XmlElement, newName: string): Edit[] {
  const starts = endNameStart === undefined ? [nameStart] : [nameStart, endNameStart];
  return starts.map((start) => replace({ start, end: start + name.length }, newName));
}

export function elementRemoval(source: Source, node: Node, preferred: boolean): Fix {
  return { title: `Remove ${tag(node)}`, safe: false, preferred, edits: [removeWithLine(source, node.element)] };
}

export function attributeRemoval(source: Source, { name, start, end }: Attribute): Fix {
  // In a broken tag, the space may be all that parts the name from what follows.
  const standsAlone = /[\s/>]/.test(source.slice(end, end + 1));
  while (standsAlone && isSpace(source.slice(start - 1, start).charCodeAt(0))) start--;
  return { title: `Remove the attribute ${name}`, safe: false, preferred: true, edits: [remove({ start, end })] };
}

/** Adds children at one end of an element, each on its own line where the element is laid out so. */
export function addChildren(source: Source, parent: XmlElement, markup: string[], place: 'first' | 'last'): Edit {
  const sibling = parent.children.at(place === 'first' ? 0 : -1);
  if (sibling) {
    const add = place === 'first' ? insertBefore : insertAfter;
    return add(source, sibling, markup.join(gapBefore(source, sibling.start)));
  }
  if (parent.selfClosing) {
    return replace({ start: parent.end - 2, end: parent.end }, `>${markup.join('')}</${parent.name}>`);
  }
  const outer = gapBefore(source, parent.contentEnd);
  const gap = outer && outer + (outer.endsWith('\t') ? '\t' : '  ');
  return insert(parent.contentStart, gap + markup.join(gap));
}
