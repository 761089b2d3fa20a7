import type { Span } from '../../base/span';
import { quote } from '../../base/words';
import { PREFIXED_NAME } from './characters';
import type { Cursor } from './cursor';
import { fault } from './faults';
import { localNameOf, nameSpan, type Attribute, type Namespaces, type XmlElement } from './nodes';

const XML = 'http://www.w3.org/XML/1998/namespace';
const XMLNS = 'http://www.w3.org/2000/xmlns/';

export const BUILT_IN_NAMESPACES: Namespaces = {
  declared: new Map([
    ['', ''],
    ['xml', XML],
  ]),
  outer: undefined,
};

function namespaceOf(namespaces: Namespaces, prefix: string): string | undefined {
  return namespaces.declared.get(prefix) ?? (namespaces.outer && namespaceOf(namespaces.outer, prefix));
}

/** The prefix that the attribute declares (`''` for the default namespace), if it is a declaration. */
export function declaredPrefix({ name }: Attribute): string | undefined {
  return name === 'xmlns' ? '' : name.startsWith('xmlns:') ? name.slice(6) : undefined;
}

/** Takes in the element's declarations and resolves its name and those of its attributes. */
export function resolveNames(cursor: Cursor, element: XmlElement): void {
  if (element.attributes.length > 0) {
    declare(cursor, element);
    resolveAttributes(cursor, element);
  }
  element.namespace =
    element.name === element.localName
      ? namespaceOf(element.namespaces, '')
      : resolvePrefixed(cursor, element.name, nameSpan(element), element.namespaces);
}

function declare(cursor: Cursor, element: XmlElement): void {
  let declared: Map<string, string> | undefined;
  for (const attribute of element.attributes) {
    const prefix = declaredPrefix(attribute);
    if (prefix === undefined) continue;
    const objection = objectionTo(prefix, attribute);
    if (objection) cursor.report(fault(attribute, objection));
    (declared ??= new Map()).set(prefix, attribute.value);
  }
  if (declared) element.namespaces = { declared, outer: element.namespaces };
}

function objectionTo(prefix: string, { name, value }: Attribute): string | undefined {
  if (name !== 'xmlns' && !PREFIXED_NAME.test(name)) return malformedName(name);
  if (prefix && !value) return `The prefix ${quote(prefix)} is declared with no namespace. Give its address.`;
  if (prefix === 'xmlns' || value === XMLNS || (prefix === 'xml') !== (value === XML)) {
    return `${name} rebinds a prefix or a namespace that XML reserves. Remove it.`;
  }
  return undefined;
}

function resolveAttributes(cursor: Cursor, { attributes, namespaces }: XmlElement): void {
  let seen: Map<string, string> | undefined;
  for (const attribute of attributes) {
    const { name, start } = attribute;
    if (!name.includes(':') || declaredPrefix(attribute) !== undefined) continue;
    const span = { start, end: start + name.length };
    const namespace = resolvePrefixed(cursor, name, span, namespaces);
    if (namespace === undefined) continue;
    const expanded = `${localNameOf(name)} ${namespace}`;
    const twin = (seen ??= new Map<string, string>()).get(expanded) ?? name;
    if (twin !== name) cursor.report(fault(span, `${name} and ${twin} are the same attribute. Keep one.`));
    seen.set(expanded, name);
  }
}

function resolvePrefixed(cursor: Cursor, name: string, span: Span, namespaces: Namespaces): string | undefined {
  if (!PREFIXED_NAME.test(name)) {
    cursor.reportDamage(fault(span, malformedName(name)));
    return undefined;
  }
  const prefix = name.slice(0, name.indexOf(':'));
  const namespace = namespaceOf(namespaces, prefix);
  if (namespace === undefined) {
    const message = `The prefix ${quote(prefix)} is not declared. Add xmlns:${prefix}="…" to the root element.`;
    cursor.report({ ...fault(span, message), prefix });
  }
  return namespace;
}

function malformedName(name: string): string {
  return `${quote(name)} is not a valid name. Write prefix:name, with one colon.`;
}
