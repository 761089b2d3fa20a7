/** The `hreflang` links of an entry: reading them, and adding one. */

import type { Edit } from '../../../base/edits';
import type { Source } from '../../../base/span';
import { linksOf, type EntryFacts } from '../../sitemap/facts';
import { insertAfter } from '../../sitemap/layout';
import { prefixFor } from '../../sitemap/prefixes';
import type { ParsedBlock, Value } from '../../sitemap/parsed-block';
import { ALTERNATE } from '../../sitemap/vocabulary/extensions';
import { escapeAttribute } from '../../xml/characters';
import { qualify } from '../../xml/nodes';

export interface HreflangLink {
  readonly code: Value;
  readonly href: Value | undefined;
}

const NONE: readonly never[] = [];

export function hreflangLinksIn(parsed: ParsedBlock): readonly HreflangLink[] {
  const { values } = parsed;
  const links = linksOf(parsed);
  return links.length === 0
    ? NONE
    : links.map(({ code, href }) => ({
        code: values[code] as Value,
        href: href === undefined ? undefined : values[href],
      }));
}

/** The code under which these entries list a page; a language is preferred to `x-default`. */
export function codeFor(key: string, entries: Iterable<EntryFacts>): string | undefined {
  let fallback: string | undefined;
  for (const { alternates } of entries) {
    for (const alternate of alternates?.all() ?? []) {
      if (alternate.key !== key) continue;
      if (alternate.code.toLowerCase() !== 'x-default') return alternate.code;
      fallback = alternate.code;
    }
  }
  return fallback;
}

/** Adds a link after the entry's last one, and declares the prefix if need be. */
export function addLink(source: Source, { node, root }: ParsedBlock, code: string, href: string): Edit[] {
  const lastLink = node?.children.findLast(({ spec }) => spec === ALTERNATE)?.element;
  const sibling = lastLink ?? node?.element.children.at(-1);
  if (!sibling || !root.node) return [];
  const canFollowSuit = lastLink !== undefined && lastLink.namespaces === node?.element.namespaces;
  const { prefix, declaration } = canFollowSuit
    ? { prefix: lastLink.prefix, declaration: undefined }
    : prefixFor(source, root.node.element, 'xhtml');
  const attributes = `rel="alternate" hreflang="${escapeAttribute(code)}" href="${escapeAttribute(href)}"`;
  const link = insertAfter(source, sibling, `<${qualify(prefix, 'link')} ${attributes}/>`);
  return declaration ? [declaration, link] : [link];
}
