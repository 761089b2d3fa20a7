import { replace, type Edit } from '../../../base/edits';
import type { Span } from '../../../base/span';
import type { Node } from '../../sitemap/parsed-block';
import { nameSpan, textIn, type Block } from '../../xml/nodes';
import type { Rule } from '../rule';
import { SCHEMA } from '../standards';
import { tag } from './elements';
import { hasRepeat } from './repeated-element';

const COMMENT_TO_LINE_END = /^[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*[\r\n])/;

export const elementOrder: Rule = {
  id: 'element-order',
  severity: 'warning',
  about: {
    finds: 'Children out of the order `loc`, `lastmod`, `changefreq`, `priority`. Extensions may stand anywhere.',
    why: 'The schema demands this order, so validators refuse the file. Google’s own examples do not keep to it.',
    fixes: 'Safe: reorder them. Comments move with their elements.',
    source: SCHEMA,
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc><priority>0.8</priority><lastmod>2025-03-05</lastmod></url>',
    good: '<url><loc>https://shop.test/</loc><lastmod>2025-03-05</lastmod><priority>0.8</priority></url>',
  },

  markup({ containers }, { parsed, report }) {
    for (const node of containers) {
      if (node.family !== 'core') continue;
      const late = firstLate(node);
      // With several `loc`, sorting would part each from its own date.
      if (!late || hasRepeat(node)) continue;
      const next = node.children.find((child) => rankOf(child) > rankOf(late)) ?? node;
      report({
        at: nameSpan(late.element),
        message: `${tag(late)} comes after ${tag(next)}, but the schema wants it before. Move it up.`,
        fixes: [{ title: 'Put the elements in schema order', safe: true, edits: reorder(parsed.block, node) }],
      });
    }
  },
};

/** The place of a core child in the schema, and -1 for any other. */
function rankOf({ spec, parent }: Node): number {
  return spec?.family === 'core' ? (parent?.spec?.children?.indexOf(spec) ?? -1) : -1;
}

function firstLate({ children }: Node): Node | undefined {
  let highest = 0;
  for (const child of children) {
    const rank = rankOf(child);
    if (rank >= highest) highest = rank;
    else if (rank >= 0) return child;
  }
  return undefined;
}

/** The core children trade places, and the white space between them stays. */
function reorder(block: Block, { element, children }: Node): Edit[] {
  const slots: (Span & { rank: number })[] = [];
  let end = element.contentStart + commentLength(block, element.contentStart, children[0]?.element.start);
  children.forEach((child, index) => {
    const start = child.element.start - textIn(block, end, child.element.start).trimStart().length;
    const limit = children[index + 1]?.element.start ?? element.contentEnd;
    end = child.element.end + commentLength(block, child.element.end, limit);
    if (rankOf(child) >= 0) slots.push({ start, end, rank: rankOf(child) });
  });
  const sorted = slots.toSorted((a, b) => a.rank - b.rank);
  return slots.flatMap((slot, index) => {
    const moved = sorted[index] ?? slot;
    return moved === slot ? [] : [replace(slot, textIn(block, moved.start, moved.end))];
  });
}

/** A comment that ends a line is about what stands before it. */
function commentLength(block: Block, start: number, limit = start): number {
  return COMMENT_TO_LINE_END.exec(textIn(block, start, limit))?.[0].length ?? 0;
}
