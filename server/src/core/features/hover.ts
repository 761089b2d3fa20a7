import { touches, type Span } from '../../base/span';
import type { SitemapDocument } from '../check/document';
import type { Node, ParsedBlock } from '../sitemap/parsed-block';
import { RSS_CHANNEL } from '../sitemap/vocabulary/feeds';
import { nameSpan } from '../xml/nodes';
import { describeElement } from './describe';
import { describeValue } from './describe-value';
import { endNameSpan } from './tags';

export interface Hover extends Span {
  readonly markdown: string;
}

/** What the element, attribute or value at `offset` means. */
export function hover(document: SitemapDocument, offset: number): Hover | undefined {
  const parsed = document.parsedBlockAt(offset);
  const value = parsed.values.find((each) => each.text && touches(each, offset));
  if (value) return over(value, describeValue(value, document.checker.now()));

  for (const node of parsed.nodes.length > 0 ? parsed.nodes : containerIn(parsed)) {
    const { element, spec, parent } = node;
    if (!spec) continue;
    const names = parsed.block.endTag ? [parsed.block.endTag] : [nameSpan(element), endNameSpan(element)];
    const name = names.find((span) => span && touches(span, offset));
    if (name) return over(name, describeElement(spec, parent));
    const attribute = element.attributes.find((each) => touches(each, offset));
    if (attribute) return over(attribute, spec.attributes?.find((each) => each.name === attribute.name)?.summary);
  }
  return undefined;
}

/** The container whose start or end tag is in the block. */
function containerIn({ block, root }: ParsedBlock): Node[] {
  if (!root.node) return [];
  const isChannel = block.role === 'open' || block.role === 'close';
  return [isChannel ? { ...root.node, element: block.element ?? root.node.element, spec: RSS_CHANNEL } : root.node];
}

function over({ start, end }: Span, markdown: string | undefined): Hover | undefined {
  return markdown ? { start, end, markdown } : undefined;
}
