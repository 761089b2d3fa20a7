import { replace, type Edit } from '../../../base/edits';
import type { Source } from '../../../base/span';
import { LEGACY_NAMESPACE, NAMESPACES } from '../../sitemap/protocol';
import { declaredPrefix } from '../../xml/namespaces';
import { localNameOf, type XmlElement } from '../../xml/nodes';
import type { Rule } from '../rule';
import { PROTOCOL } from '../standards';

const LEGACY_ADDRESS = /https?:\/\/www\.google\.com\/schemas\/sitemap\/0\.84/g;

export const legacyNamespace: Rule = {
  id: 'legacy-namespace',
  severity: 'warning',
  about: {
    finds: 'Google’s 0.84 namespace, from before the protocol was shared.',
    why: 'Search engines document only 0.9, which has the same elements. Whether any still reads 0.84 is unknown.',
    fixes: 'Safe: move to 0.9, in `xsi:schemaLocation` too.',
    source: PROTOCOL,
  },
  examples: {
    bad: `<urlset xmlns="${LEGACY_NAMESPACE}">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>`,
    good: `<urlset xmlns="${NAMESPACES.core}">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>`,
  },

  checksTemplates: true,
  file({ root: { kind, node }, text }, report) {
    if (kind === 'feed' || node?.element.namespace !== LEGACY_NAMESPACE) return;
    const root = node.element;
    const declaration = root.attributes.find((attribute) => declaredPrefix(attribute) === root.prefix);
    if (!declaration) return;
    report({
      at: declaration.valueSpan,
      message: `This is Google’s old 0.84 namespace, which search engines no longer document. Write ${NAMESPACES.core}.`,
      fixes: () => [
        {
          title: 'Move to the 0.9 namespace',
          safe: true,
          edits: [replace(declaration.valueSpan, NAMESPACES.core), ...movedSchemaLocation(text, root)],
        },
      ],
    });
  },
};

function movedSchemaLocation(source: Source, root: XmlElement): Edit[] {
  const span = root.attributes.find(({ name }) => localNameOf(name) === 'schemaLocation')?.valueSpan;
  return span ? [replace(span, source.slice(span.start, span.end).replace(LEGACY_ADDRESS, NAMESPACES.core))] : [];
}
