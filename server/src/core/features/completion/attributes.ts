import type { Span } from '../../../base/span';
import { prefixFor } from '../../sitemap/prefixes';
import { EXTENSIONS, NAMESPACES } from '../../sitemap/protocol';
import type { Node } from '../../sitemap/parsed-block';
import { elementsToward, nodeOf, type Caret } from '../caret';
import { fixedValueOf } from './drafts';
import { optionsFor } from './options';
import { BLANK, type Suggestion } from './suggestion';
import { suggestValues } from './values';

const WHOLE_ATTRIBUTES = /\s[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*')/g;
const OPEN_VALUE = /\s([\w:.-]+)\s*=\s*["'](.*)$/;

/** After the name in a start tag: an attribute, or its value. */
export function suggestInTag(caret: Caret, tag: Span & { text: string }): Suggestion[] {
  const { parsed, offset, before, after, document } = caret;
  const element = elementsToward(parsed, tag.start).find(({ start }) => start === tag.start);
  const node = element && nodeOf(parsed, element);
  if (!node?.spec) return [];

  const unfinished = tag.text.replace(WHOLE_ATTRIBUTES, '');
  const [, name, typed] = OPEN_VALUE.exec(unfinished) ?? [];
  if (typed !== undefined) {
    const spec = node.spec.attributes?.find((each) => each.name === name)?.value;
    return spec ? suggestValues(caret, spec, typed, /^[^\s"'<>/]*/.exec(after)?.[0] ?? '') : [];
  }

  const typedName = /(?<=^|\s)[\w:.-]*$/.exec(before)?.[0];
  const [restOfName = ''] = /^[\w:.-]*/.exec(after) ?? [];
  if (typedName === undefined || /["'=]/.test(unfinished) || after.startsWith('=', restOfName.length)) return [];
  const span = { start: offset - typedName.length, end: offset + restOfName.length };
  if (!node.parent) return suggestNamespaces(caret, node, span);

  // The scanner stops at the half-typed name, so the attributes after it are read here.
  const written = (tag.text + after.replace(/[<>].*/, '')).match(/[\w:.-]+(?=\s*=\s*["'])/g) ?? ([] as string[]);
  const present = new Set([...written, ...node.element.attributes.map((each) => each.name)]);
  return (node.spec.attributes ?? [])
    .filter((attribute) => !attribute.retired && !present.has(attribute.name))
    .map((attribute) => ({
      label: attribute.name,
      kind: 'attribute',
      detail: attribute.required ? 'required' : undefined,
      documentation: attribute.summary,
      span,
      draft: [`${attribute.name}="`, fixedValueOf(attribute) ?? BLANK, '"'],
      opensSuggestions: attribute.value && optionsFor(attribute.value, document.checker.now()).length > 0,
    }));
}

function suggestNamespaces({ document }: Caret, { element }: Node, span: Span): Suggestion[] {
  const { kind } = document.root;
  const missing = EXTENSIONS.filter((family) => prefixFor(document.text, element, family).declaration)
    .filter(() => kind === 'urlset')
    .map((family) => ({ name: `xmlns:${family}`, namespace: NAMESPACES[family] }));
  if (kind !== 'feed' && element.namespace === '') missing.unshift({ name: 'xmlns', namespace: NAMESPACES.core });
  return missing.map(({ name, namespace }) => ({
    label: name,
    kind: 'attribute',
    span,
    draft: [`${name}="${namespace}"`],
  }));
}
