import { replace } from '../../../base/edits';
import type { Source } from '../../../base/span';
import { gapBefore } from '../../sitemap/layout';
import type { Node } from '../../sitemap/parsed-block';
import type { ElementSpec } from '../../sitemap/vocabulary/spec';
import { nameSpan } from '../../xml/nodes';
import type { Finding, Fix, Rule } from '../rule';
import { SCHEMA } from '../standards';
import { elementRemoval, tag } from './elements';

export const repeatedElement: Rule = {
  id: 'repeated-element',
  severity: 'error',
  about: {
    finds: 'A second `loc`, `lastmod` or other child that may appear only once.',
    why: 'Search engines report "too many tags". With several `loc` in one `url`, all pages but one are lost at best.',
    fixes: 'Unsafe: start a new entry at each `loc`, or remove the repeat.',
    source: SCHEMA,
  },
  examples: {
    bad: '<url>\n  <loc>https://shop.test/ferns</loc>\n  <loc>https://shop.test/moss</loc>\n</url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>\n<url><loc>https://shop.test/moss</loc></url>',
  },

  markup({ containers }, { report }) {
    for (const node of containers) {
      if (!hasRepeat(node)) continue;
      const firsts = new Map<ElementSpec, Node>();
      for (const child of node.children) {
        if (child.spec?.max !== 1) continue;
        const first = firsts.get(child.spec);
        if (first) report(repeated(node, child, first));
        // What follows another address belongs to that one, and is no repeat.
        if (first && startsAnother(child, first)) firsts.clear();
        if (!firsts.has(child.spec)) firsts.set(child.spec, child);
      }
    }
  },
};

/** With one bit for each kind of child, a clean entry allocates nothing. */
export function hasRepeat({ spec, children }: Node): boolean {
  let seen = 0;
  for (const child of children) {
    if (child.spec?.max !== 1) continue;
    const bit = 1 << (spec?.children?.indexOf(child.spec) ?? 0);
    if (seen & bit) return true;
    seen |= bit;
  }
  return false;
}

function isCopy(repeat: Node, first: Node): boolean {
  return repeat.value !== undefined && repeat.value.text === first.value?.text;
}

function startsAnother(repeat: Node, first: Node): boolean {
  return repeat.spec?.name === 'loc' && !isCopy(repeat, first);
}

function repeated(parent: Node, repeat: Node, first: Node): Finding {
  const isAnother = startsAnother(repeat, first);
  const wayOut = isAnother ? `Start a new ${tag(parent)} here.` : 'Remove one of them.';
  return {
    at: nameSpan(repeat.element),
    message: `This ${tag(parent)} already has ${tag(first)}, and may have only one. ${wayOut}`,
    related: { message: `The earlier ${tag(first)}`, at: nameSpan(first.element) },
    unsafeFixes: ({ text }) => [
      ...(isAnother ? [newParent(text, parent, repeat)] : []),
      elementRemoval(text, repeat, isCopy(repeat, first)),
    ],
  };
}

function newParent(source: Source, parent: Node, { element: { start } }: Node): Fix {
  const { element } = parent;
  const inner = gapBefore(source, start);
  const outer = gapBefore(source, element.start);
  const startTag = source.slice(element.start, element.contentStart);
  const isSpread = gapBefore(source, element.children[0]?.start ?? start) !== '';
  const tags = isSpread
    ? `${outer}</${element.name}>${outer}${startTag}${inner}`
    : `</${element.name}>${outer}${startTag}`;
  const edits = [replace({ start: start - inner.length, end: start }, tags)];
  return { title: `Start a new ${tag(parent)} here`, safe: false, preferred: true, edits };
}
