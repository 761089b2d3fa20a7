import { replace } from '../../../base/edits';
import { quote } from '../../../base/words';
import { wrongNamespaceOf } from '../../sitemap/facts';
import { declareNamespace } from '../../sitemap/prefixes';
import { LEGACY_NAMESPACE, NAMESPACES, type Family } from '../../sitemap/protocol';
import { isComputed } from '../../sitemap/template';
import type { WrongNamespace, Node } from '../../sitemap/parsed-block';
import { declaredPrefix } from '../../xml/namespaces';
import { nameSpan, textIn, type Attribute, type XmlElement } from '../../xml/nodes';
import type { CheckedFile, Finding, Rule } from '../rule';
import { PROTOCOL } from '../standards';
import { attributeNameSpan } from './elements';

export const wrongNamespace: Rule = {
  id: 'wrong-namespace',
  severity: 'error',
  about: {
    finds: 'A namespace that is missing, mistyped or written with `https`: the root’s, or that of an extension in use.',
    why: 'A namespace is a name and not a link, so it must match to the letter. Under any other, the elements mean nothing.',
    fixes: 'Safe: correct it.',
    source: PROTOCOL,
  },
  examples: {
    bad: '<urlset xmlns="https://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>',
    good: '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>',
  },

  checksTemplates: true,
  file(file, report) {
    const { kind, head, node } = file.root;
    if (kind === 'feed' || !head || !node || node.element.damaged) return;
    const root = node.element;
    const inUse = wrongNamespacesIn(file);
    for (const attribute of root.attributes) {
      const prefix = declaredPrefix(attribute);
      if (prefix === undefined || isComputed(attribute.value)) continue;
      const isOwn = prefix === root.prefix;
      const family = isOwn ? 'core' : inUse.get(attribute.value);
      if (family && attribute.value !== NAMESPACES[family] && !(isOwn && attribute.value === LEGACY_NAMESPACE)) {
        report(misdeclared(attribute, family));
      }
    }
    const needsDefault = !root.prefix || inUse.has('');
    const mayHaveDefault = root.namespaces.declared.get('') || root.attributes.some(({ name }) => name === 'xmlns');
    if (needsDefault && !mayHaveDefault && !isComputed(textIn(head, root.start, head.end))) report(undeclared(root));
  },

  /** A declaration below the root, such as the `xmlns=""` that XML libraries give to children made without one. */
  markup({ elements }, { parsed, report }) {
    for (const node of elements) {
      const { element } = node;
      if (element.namespaces === node.parent?.element.namespaces) continue;
      for (const attribute of element.attributes) {
        const prefix = declaredPrefix(attribute);
        const wrongNamespace = prefix === undefined ? undefined : wrongNamespaceBelow(node, prefix, parsed.root.node);
        if (wrongNamespace?.namespace !== attribute.value) continue;
        report({ ...misdeclared(attribute, wrongNamespace.family), once: `${attribute.name} ${attribute.value}` });
      }
    }
  },
};

/** The family that each wrong namespace in use stands for. */
function wrongNamespacesIn(file: CheckedFile): Map<string, Family> {
  const families = new Map<string, Family>();
  if (file.facts.wrongNamespaceCount === 0) return families;
  for (const { wrongNamespaces } of file.entries) {
    if (wrongNamespaces) for (const { namespace, family } of wrongNamespaces) families.set(namespace, family);
  }
  return families;
}

function wrongNamespaceBelow(node: Node, prefix: string, root: Node | undefined): WrongNamespace | undefined {
  let found = node.element.prefix === prefix ? wrongNamespaceOf(node, root) : undefined;
  for (const child of node.children) found ??= wrongNamespaceBelow(child, prefix, root);
  return found;
}

function misdeclared(attribute: Attribute, family: Family): Finding {
  const { value, valueSpan } = attribute;
  const right = NAMESPACES[family];
  const owner = family === 'core' ? 'sitemap' : family === 'xhtml' ? 'XHTML' : family;
  const cause = value.replace('https:', 'http:') === right ? ', which has http even on an https site' : '';
  return {
    at: value ? valueSpan : attribute,
    message: value
      ? `${quote(value)} is not the ${owner} namespace${cause}. Write ${right}.`
      : `${attribute.name}="" takes the element out of the ${owner} namespace. Write ${right}.`,
    fixes: () => [{ title: 'Correct the namespace', safe: true, edits: [replace(valueSpan, right)] }],
  };
}

function undeclared(root: XmlElement): Finding {
  const slip = root.attributes.find(({ name, value }) => value && !name.includes(':') && isSlipForXmlns(name));
  const fault = root.prefix ? 'The elements without a prefix have' : `<${root.name}> has`;
  return {
    at: slip ? attributeNameSpan(slip) : nameSpan(root),
    message: `${fault} no namespace. ${slip ? `In place of ${slip.name}, write` : 'Add'} xmlns="${NAMESPACES.core}".`,
    fixes: ({ text }) => {
      const edit = slip
        ? replace(slip, `xmlns="${NAMESPACES.core}"`)
        : declareNamespace(text, root, '', NAMESPACES.core);
      return [{ title: 'Add the sitemap namespace', safe: true, edits: [edit] }];
    },
  };
}

function isSlipForXmlns(name: string): boolean {
  return /^x[mlns]{3,5}$/i.test(name);
}
