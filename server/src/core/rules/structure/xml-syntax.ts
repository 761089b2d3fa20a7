import { replace } from '../../../base/edits';
import { declareNamespace } from '../../sitemap/prefixes';
import { EXTENSIONS, NAMESPACES } from '../../sitemap/protocol';
import { isComputed } from '../../sitemap/template';
import type { Root, ParsedBlock } from '../../sitemap/parsed-block';
import { escapeAttribute } from '../../xml/characters';
import { textIn, type Fault } from '../../xml/nodes';
import type { CheckedFile, Finding, Rule } from '../rule';
import { XML_STANDARD } from '../standards';

const USUAL_NAMESPACES = new Map<string, string>([
  ...EXTENSIONS.map((family) => [family, NAMESPACES[family]] as const),
  ['xsi', 'http://www.w3.org/2001/XMLSchema-instance'],
  ['mobile', 'http://www.google.com/schemas/sitemap-mobile/1.0'],
]);

export const xmlSyntax: Rule = {
  id: 'xml-syntax',
  severity: 'error',
  about: {
    finds:
      'Text that is not well-formed XML, such as a bare `&`, an HTML entity, typographic quotes, an unclosed tag, ' +
      'an undeclared prefix, a merge conflict or a file that is cut short.',
    why: 'An XML parser stops at the first such fault, so one character can cost the whole sitemap.',
    fixes:
      'Safe: escape `&`, mend quotes and stray spaces, replace an HTML entity, declare a well-known prefix. ' +
      'Unsafe: close or rename a tag, remove text outside the root.',
    source: XML_STANDARD,
  },
  examples: {
    bad: '<url><loc>https://shop.test/find?q=fern&page=2</loc></url>',
    good: '<url><loc>https://shop.test/find?q=fern&amp;page=2</loc></url>',
  },

  markup({ block }, { parsed, report }) {
    for (const fault of block.faults) {
      if (mayComeFromTemplate(fault, parsed)) continue;
      report(htmlEntity(fault) ?? undeclaredPrefix(fault, parsed.root) ?? asWorded(fault));
    }
  },
};

/** A fault that hides the root, such as an unclosed comment, says more than "there is no root". */
export function faultThatHidesRoot({ root: { head, node, isTemplate } }: CheckedFile): Finding | undefined {
  if (!head || node || isTemplate || !(head.damaged || head.role === 'refused')) return undefined;
  const cause = head.faults.at(-1);
  return cause && asWorded(cause);
}

/** A template's branches may balance the tags, and its root may be given any attribute. */
function mayComeFromTemplate(fault: Fault, parsed: ParsedBlock): boolean {
  const { block, root } = parsed;
  if (!root.isTemplate || isLiteralAmpersand(fault, parsed)) return false;
  const { head, node } = root;
  const hasComputedRoot = head && node && isComputed(textIn(head, node.element.start, head.end));
  return isComputed(block.text) || (fault.prefix !== undefined && hasComputedRoot === true);
}

/** An `&` in a value is printed as it stands, whatever is computed beside it. */
function isLiteralAmpersand({ start }: Fault, { block, nodes }: ParsedBlock): boolean {
  const reference = /^&[^\s;=<]*/.exec(textIn(block, start, Math.min(start + 16, block.end)))?.[0];
  if (reference === undefined || isComputed(reference)) return false;
  return nodes.some(({ spec, element }) => spec?.value && element.contentStart <= start && start < element.contentEnd);
}

function asWorded(fault: Fault): Finding {
  const { message, repair } = fault;
  return { at: fault, message, fixes: repair && [repair] };
}

function htmlEntity(fault: Fault): Finding | undefined {
  if (fault.entity === undefined) return undefined;
  const written = `&${fault.entity};`;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- its table is slow to load, and seldom needed
  const { decodeHTMLStrict } = require('entities/decode') as typeof import('entities/decode');
  const meant = decodeHTMLStrict(written);
  if (meant === written) return undefined;
  // By number, an invisible character stays visible, and the file's encoding does not matter.
  const reference = escapeAttribute(meant).replace(/[^!-~]/gu, (character) => `&#${character.codePointAt(0) ?? 0};`);
  const edits = [replace(fault, reference)];
  return {
    at: fault,
    message: `"${written}" is an HTML entity, which XML does not know. Write ${reference} instead.`,
    fixes: [{ title: `Change to ${reference}`, kind: 'Replace the HTML entity', safe: true, edits }],
  };
}

function undeclaredPrefix(fault: Fault, { node, kind }: Root): Finding | undefined {
  const { prefix } = fault;
  if (prefix === undefined || !node) return undefined;
  const root = node.element;
  const namespace = prefix === root.prefix && kind !== 'feed' ? NAMESPACES.core : USUAL_NAMESPACES.get(prefix);
  if (!namespace || root.damaged) return { ...asWorded(fault), once: prefix };
  return {
    at: fault,
    once: prefix,
    message: `The prefix "${prefix}" is not declared. Add xmlns:${prefix}="${namespace}" to <${root.name}>.`,
    fixes: ({ text }) => [
      { title: `Declare the prefix ${prefix}`, safe: true, edits: [declareNamespace(text, root, prefix, namespace)] },
    ],
  };
}
