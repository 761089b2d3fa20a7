import { list } from '../../../base/words';
import type { Node } from '../../sitemap/parsed-block';
import type { ElementSpec } from '../../sitemap/vocabulary/spec';
import { nameSpan, qualify, type Block } from '../../xml/nodes';
import type { Finding, Rule } from '../rule';
import { SCHEMA } from '../standards';
import { addChildren, tag } from './elements';
import { intendedSpec } from './intended-element';
import { holdsBareUrl } from './unexpected-text';

export const missingElement: Rule = {
  id: 'missing-element',
  severity: 'error',
  about: {
    finds: 'An entry, image, video or news item without a child that it needs.',
    why: 'Search engines drop it.',
    fixes: 'Unsafe: insert the element, for you to fill in.',
    source: SCHEMA,
  },
  examples: {
    bad: '<url><lastmod>2025-03-05</lastmod></url>',
    good: '<url><loc>https://shop.test/</loc><lastmod>2025-03-05</lastmod></url>',
  },

  markup({ containers }, { parsed, report }) {
    for (const node of containers) {
      let missing: ElementSpec[] | undefined;
      for (const spec of node.spec?.children ?? []) {
        if (!spec.required || holds(node, spec)) continue;
        if (!isReportedOtherwise(parsed.block, node, spec)) (missing ??= []).push(spec);
      }
      if (missing) report(lacking(node, missing));
    }
  },
};

function holds({ children }: Node, spec: ElementSpec): boolean {
  for (const child of children) if (child.spec === spec) return true;
  return false;
}

/** The child is there, but under a wrong name or without its tags. */
function isReportedOtherwise(block: Block, node: Node, spec: ElementSpec): boolean {
  if (spec.name === 'loc' && holdsBareUrl(block, node)) return true;
  return node.children.some((child) => child.family && !child.spec && intendedSpec(child) === spec);
}

function lacking(node: Node, missing: readonly ElementSpec[]): Finding {
  const { element } = node;
  const tags = missing.map(({ name }) => `<${qualify(element.prefix, name)}>`);
  const markup = missing.map((spec) => emptyMarkup(spec, element.prefix));
  return {
    at: nameSpan(element),
    message: `This ${tag(node)} has no ${list(tags, 'or')}, which it needs. Add ${missing.length > 1 ? 'them' : 'one'}.`,
    unsafeFixes: ({ text }) => [
      {
        title: `Insert ${list(tags, 'and')}`,
        safe: false,
        edits: [addChildren(text, element, markup, missing[0] === node.spec?.children?.[0] ? 'first' : 'last')],
      },
    ],
  };
}

function emptyMarkup(spec: ElementSpec, prefix: string): string {
  const name = qualify(prefix, spec.name);
  const children = (spec.children ?? []).filter(({ required }) => required);
  return `<${name}>${children.map((child) => emptyMarkup(child, prefix)).join('')}</${name}>`;
}
