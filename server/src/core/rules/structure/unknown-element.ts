import { remove } from '../../../base/edits';
import { list } from '../../../base/words';
import { prefixFor } from '../../sitemap/prefixes';
import type { Node } from '../../sitemap/parsed-block';
import { ROOTS } from '../../sitemap/vocabulary';
import type { ElementSpec } from '../../sitemap/vocabulary/spec';
import { nameSpan, qualify } from '../../xml/nodes';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';
import { SCHEMA } from '../standards';
import { elementRemoval, rename, tag } from './elements';
import { intendedSpec, rightfulParents } from './intended-element';

export const unknownElement: Rule = {
  id: 'unknown-element',
  severity: 'error',
  about: {
    finds:
      'An element that the protocol or its extension does not have, or one in the wrong parent. ' +
      'Elements of your own namespace are fine.',
    why: 'Search engines report it as an invalid tag, and what it says is lost.',
    fixes: 'Safe: correct the letter case. Unsafe: take the nearest name, or remove the element.',
    source: SCHEMA,
  },
  examples: {
    bad: '<url><loc>https://shop.test/</loc><lastMod>2025-03-05</lastMod></url>',
    good: '<url><loc>https://shop.test/</loc><lastmod>2025-03-05</lastmod></url>',
  },

  markup({ elements }, { report }) {
    for (const node of elements) {
      const { spec, family, parent, element } = node;
      if (!family || !parent) continue;
      if (!spec)
        report(
          parent.spec?.value ? markupInValue(node, parent) : (foreignEntry(node, parent) ?? unknownChild(node, parent)),
        );
      else if (spec.name !== element.localName && !spec.retired) report(wrongCase(node, spec));
    }
  },
};

function wrongCase(node: Node, spec: ElementSpec): Finding {
  const { element } = node;
  const name = qualify(element.prefix, spec.name);
  return {
    at: nameSpan(element),
    message: `${tag(node)} is in the wrong letter case, which matters in XML. Write <${name}>.`,
    fixes: [
      { title: `Change to <${name}>`, kind: 'Correct the letter case', safe: true, edits: rename(element, name) },
    ],
  };
}

function markupInValue(node: Node, parent: Node): Finding {
  const { start, contentStart, contentEnd, end } = node.element;
  const tags = node.element.selfClosing
    ? [{ start, end }]
    : [
        { start, end: contentStart },
        { start: contentEnd, end },
      ];
  return {
    at: nameSpan(node.element),
    message: `${tag(node)} stands in ${tag(parent)}, which holds only text. Remove the tags, or move the element out.`,
    unsafeFixes: () => [{ title: 'Remove the tags and keep the text', safe: false, edits: tags.map(remove) }],
  };
}

/** A `<url>` in an index, or a `<sitemap>` in a list of pages. The root is as likely to be wrong as the entry. */
function foreignEntry(node: Node, root: Node): Finding | undefined {
  const [home] = rightfulParents(node);
  const own = root.spec?.children?.[0];
  if (own?.role !== 'entry' || !home || !ROOTS.includes(home)) return undefined;
  const [homeName, ownName] = [usualName(home, node), usualName(own, node)];
  return {
    at: nameSpan(node.element),
    message: `${tag(node)} belongs in <${homeName}>, not in ${tag(root)}. Write <${ownName}>, or move it to a file with that root.`,
    unsafeFixes: (file) => [{ ...renaming(file, node, own), preferred: false }, elementRemoval(file.text, node, false)],
  };
}

function unknownChild(node: Node, parent: Node): Finding {
  const meant = intendedSpec(node);
  const homes = rightfulParents(node).map((spec) => `<${usualName(spec, node)}>`);
  const fault = homes.length > 0 ? `belongs in ${list(homes, 'or')}, not in` : 'is not an element of';
  const wayOut = meant
    ? `Write <${usualName(meant, node)}>.`
    : homes.length > 0
      ? 'Move or remove it.'
      : 'Remove it, or give it a namespace of your own.';
  // Whatever holds an address may be an entry, which only the user may remove.
  const isDispensable = !meant && parent.parent !== undefined && node.element.children.length === 0;
  return {
    at: nameSpan(node.element),
    message: `${tag(node)} ${fault} ${tag(parent)}. ${wayOut}`,
    unsafeFixes: (file) => {
      const hasUrl = file.text.slice(node.element.start, node.element.end).includes('://');
      const removal = elementRemoval(file.text, node, isDispensable && !hasUrl);
      return meant ? [renaming(file, node, meant), removal] : [removal];
    },
  };
}

function usualName({ family, name }: ElementSpec, beside: Node): string {
  return qualify(family === beside.family ? beside.element.prefix : family === 'core' ? '' : family, name);
}

function renaming({ text, root }: CheckedFile, node: Node, meant: ElementSpec): Fix {
  const namesake = [node, node.parent].find((each) => each?.family === meant.family)?.element;
  const { prefix, declaration } = namesake
    ? { prefix: namesake.prefix, declaration: undefined }
    : prefixFor(text, root.node?.element ?? node.element, meant.family);
  const name = qualify(prefix, meant.name);
  const edits = [...(declaration ? [declaration] : []), ...rename(node.element, name)];
  return { title: `Change to <${name}>`, safe: false, preferred: true, edits };
}
