import { withoutByteOrderMark } from '../../../base/strings';
import { NAMESPACES } from '../../sitemap/protocol';
import { SITEMAP_ENTRY, SITEMAP_INDEX, URL_ENTRY, URLSET } from '../../sitemap/vocabulary/core';
import type { ElementSpec } from '../../sitemap/vocabulary/spec';
import type { Caret } from '../caret';
import { describeElement } from '../describe';
import { typedTag } from './elements';
import type { Suggestion } from './suggestion';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const MAX_PROLOG_LENGTH = 4096;
const PROLOG_PARTS = /<\?.*?\?>|<!--.*?-->/gs;

/** A whole sitemap or index, for a file that has nothing yet but its prolog. */
export function suggestSkeletons(caret: Caret): Suggestion[] {
  const { text } = caret.document;
  const { span, lead } = typedTag(caret);
  if (text.length > MAX_PROLOG_LENGTH) return [];
  if ((text.slice(0, span.start).replace(PROLOG_PARTS, '') + text.slice(span.end, text.length)).trim()) return [];

  const prolog = withoutByteOrderMark(text.slice(0, span.start));
  // A declaration must start the file, and the root its line.
  const opening = prolog === '' ? DECLARATION : prolog.endsWith('>') ? '\n' : '';
  const skeleton = (root: ElementSpec, entry: ElementSpec, detail: string, example: string): Suggestion => ({
    label: root.name,
    kind: 'snippet',
    detail,
    documentation: describeElement(root, undefined),
    keywords: lead + root.name,
    span,
    draft: [
      `${opening}<${root.name} xmlns="${NAMESPACES.core}">\n\t<${entry.name}>\n\t\t<loc>`,
      { preset: example },
      `</loc>\n\t</${entry.name}>\n</${root.name}>\n`,
    ],
  });
  return [
    skeleton(URLSET, URL_ENTRY, 'A new sitemap', 'https://www.example.com/'),
    skeleton(SITEMAP_INDEX, SITEMAP_ENTRY, 'A new sitemap index', 'https://www.example.com/sitemap-1.xml'),
  ];
}
