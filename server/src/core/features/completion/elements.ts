import { replace } from '../../../base/edits';
import { touches, type Span } from '../../../base/span';
import { prefixFor } from '../../sitemap/prefixes';
import type { Node } from '../../sitemap/parsed-block';
import type { ElementSpec } from '../../sitemap/vocabulary/spec';
import { nameSpan, qualify, type XmlElement } from '../../xml/nodes';
import { elementsToward, lacksEndTag, type Caret } from '../caret';
import { describeElement } from '../describe';
import { endNameSpan } from '../tags';
import { Drafter } from './drafts';
import type { Suggestion } from './suggestion';

const NAME_BEFORE = /(?:<\/?)?[\w:.-]*$/;
/** The rest of the name, and the `>` or the end tag that an editor has added to it. */
const REST_OF_TAG = /^[\w:.-]*(?:>(?:<\/(?<closed>[\w:.-]*)>)?)?/;

/** The tag or bare name that is being typed, and its `<` or `</`. */
export function typedTag({ offset, before, after }: Caret): { span: Span; lead: string } {
  const typed = NAME_BEFORE.exec(before)?.[0] ?? '';
  const lead = /^<?\/?/.exec(typed)?.[0] ?? '';
  const [restOfName = ''] = /^[\w:.-]*/.exec(after) ?? [];
  const { 0: restOfTag = '', groups } = REST_OF_TAG.exec(after) ?? {};
  const hasOwnEndTag = lead + (groups?.closed ?? '') === typed + restOfName && lead === '<';
  const rest = !lead ? restOfName : hasOwnEndTag ? restOfTag : restOfTag.replace(/<.*/, '');
  return { span: { start: offset - typed.length, end: offset + rest.length }, lead };
}

/** The children that the parent may still get, or other names for one that is already written. */
export function suggestChildren(caret: Caret, parent: Node, root: Node): Suggestion[] {
  const { span, lead } = typedTag(caret);
  if (caret.tag && !lead) return [];
  const own = elementsToward(caret.parsed, span.start).find(({ start }) => lead && start === span.start);
  const siblings = parent.children.filter(({ element }) => element !== own);
  const specs = (parent.spec?.children ?? []).filter(
    (spec) => !spec.retired && siblings.filter((sibling) => sibling.spec === spec).length < spec.max,
  );
  const isWritten = own !== undefined && own.end > span.end && (!lacksEndTag(own) || own.attributes.length > 0);
  if (isWritten && !touches(nameSpan(own), caret.offset)) return [];
  const drafter = new Drafter(caret, span.start);

  return specs.flatMap((spec: ElementSpec): Suggestion[] => {
    const { prefix, declaration } = prefixOf(caret, spec, parent, root.element);
    const name = qualify(prefix, spec.name);
    const otherEdits = declaration ? [declaration] : [];
    const common = {
      label: name,
      kind: 'element',
      detail: spec.required ? 'required' : undefined,
      documentation: describeElement(spec, parent),
      otherEdits,
    } as const;
    if (isWritten) {
      const endName = endNameSpan(own);
      if (endName) otherEdits.push(replace(endName, name));
      return [{ ...common, span: nameSpan(own), draft: [name] }];
    }
    const element = { ...common, span, keywords: lead + name, ...drafter.element(spec, prefix) };
    if (spec.role !== 'entry') return [element];
    const label = `${name} with all fields`;
    return [
      element,
      { ...element, kind: 'snippet', label, keywords: lead + label, ...drafter.fullEntry(spec, prefix) },
    ];
  });
}

/** A child of the parent's family takes the parent's prefix, wherever that is declared. */
function prefixOf(caret: Caret, spec: ElementSpec, parent: Node, root: XmlElement): ReturnType<typeof prefixFor> {
  const { prefix, namespace } = parent.element;
  const isInherited = spec.family === parent.family && namespace !== undefined;
  return isInherited ? { prefix } : prefixFor(caret.document.text, root, spec.family);
}

/** The open element's end tag, offered after `</`, or after `<` in a value. */
export function suggestEndTag(caret: Caret, { element }: Node): Suggestion[] {
  const { span, lead } = typedTag(caret);
  // The scanner takes a half-typed end tag for the element's own.
  const isOpen = lacksEndTag(element) || element.contentEnd === span.start;
  const isClosedRoot = element === caret.document.root.node?.element && caret.parsed.block.next !== undefined;
  if (!isOpen || !lead || isClosedRoot) return [];
  const endTag = `</${element.name}>`;
  return [{ label: endTag.slice(1, -1), kind: 'element', keywords: endTag, span, draft: [endTag] }];
}
