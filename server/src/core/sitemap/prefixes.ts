import { insert, type Edit } from '../../base/edits';
import type { Source } from '../../base/span';
import { nameSpan, type XmlElement } from '../xml/nodes';
import { gapBefore } from './layout';
import { NAMESPACES, type Family } from './protocol';

/** Declares a namespace on the root, on a line of its own where the last attribute has one. */
export function declareNamespace(source: Source, root: XmlElement, prefix: string, namespace: string): Edit {
  const last = root.attributes.at(-1);
  const gap = (last && gapBefore(source, last.start)) || ' ';
  return insert((last ?? nameSpan(root)).end, `${gap}${prefix ? `xmlns:${prefix}` : 'xmlns'}="${namespace}"`);
}

/** The prefix to write for a family's elements, with the edit that declares it if the root does not. */
export function prefixFor(source: Source, root: XmlElement, family: Family): { prefix: string; declaration?: Edit } {
  if (family === 'core') return { prefix: root.prefix };
  const { declared } = root.namespaces;
  for (const [prefix, namespace] of declared) if (namespace === NAMESPACES[family]) return { prefix };
  // Under a mistyped namespace, the usual prefix is still the right one: `wrong-namespace` mends the rest.
  if (declared.has(family)) return { prefix: family };
  return { prefix: family, declaration: declareNamespace(source, root, family, NAMESPACES[family]) };
}
