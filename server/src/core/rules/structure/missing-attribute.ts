import { insert, replace } from '../../../base/edits';
import { list, nearest } from '../../../base/words';
import type { Node } from '../../sitemap/parsed-block';
import type { AttributeSpec } from '../../sitemap/vocabulary/spec';
import { attributeOf, nameSpan, type Attribute } from '../../xml/nodes';
import type { Finding, Rule } from '../rule';
import { HREFLANG_GUIDE } from '../standards';
import { attributeNameSpan, tag } from './elements';

export const missingAttribute: Rule = {
  id: 'missing-attribute',
  severity: 'error',
  about: {
    finds:
      'An `xhtml:link` without `rel`, `hreflang` or `href`, or a video’s `restriction` or `platform` without `relationship`.',
    why: 'Without it, the element cannot be understood.',
    fixes: 'Unsafe: insert the attribute, or correct a misspelt one.',
    source: HREFLANG_GUIDE,
  },
  examples: {
    bad: '<url>\n  <loc>https://shop.test/</loc>\n  <xhtml:link hreflang="en" href="https://shop.test/"/>\n</url>',
    good: '<url>\n  <loc>https://shop.test/</loc>\n  <xhtml:link rel="alternate" hreflang="en" href="https://shop.test/"/>\n</url>',
  },

  markup({ elements }, { report }) {
    for (const node of elements) {
      const { spec, element } = node;
      if (!spec?.attributes) continue;
      for (const wanted of spec.attributes) {
        if (!wanted.required || attributeOf(element, wanted.name)) continue;
        if (wanted.unless && attributeOf(element, wanted.unless)) continue;
        const slip = element.attributes.find(({ name }) => isSlipFor(name, wanted.name));
        report(slip ? misspelt(node, slip, wanted) : absent(node, wanted));
      }
    }
  },
};

function isSlipFor(typed: string, name: string): boolean {
  return nearest(typed, [name]) !== undefined || (typed === 'lang' && name === 'hreflang');
}

function misspelt(node: Node, slip: Attribute, { name }: AttributeSpec): Finding {
  const at = attributeNameSpan(slip);
  return {
    at,
    message: `${tag(node)} needs the attribute ${name}, but has ${slip.name}. Write ${name}.`,
    unsafeFixes: () => [{ title: `Change to ${name}`, safe: false, preferred: true, edits: [replace(at, name)] }],
  };
}

function absent(node: Node, { name, value }: AttributeSpec): Finding {
  const { element } = node;
  const choices = value?.type === 'choice' ? value.choices : undefined;
  const written = (choices ?? ['']).map((choice) => `${name}="${choice}"`);
  const { end } = element.attributes.at(-1) ?? nameSpan(element);
  return {
    at: nameSpan(element),
    message: `${tag(node)} has no ${name} attribute, which it needs. Add ${choices ? list(written, 'or') : 'one'}.`,
    unsafeFixes: () =>
      written.map((attribute) => ({
        title: `Insert ${attribute}`,
        safe: false,
        preferred: choices?.length === 1,
        edits: [insert(end, ` ${attribute}`)],
      })),
  };
}
