/** Elements and URLs as a reader is shown them. */

import { decodeName } from '../../base/uri';
import type { Node } from '../sitemap/parsed-block';
import type { ElementSpec } from '../sitemap/vocabulary/spec';

/** In Markdown, for hovers and for completion's details. */
export function describeElement(spec: ElementSpec, parent: Node | undefined): string {
  let { readBy } = spec;
  for (let outer = parent; outer; outer = outer.parent) readBy ??= outer.spec?.readBy;
  return readBy ? `${spec.summary}\n\n**Read by:** ${readBy}` : spec.summary;
}

/** A user's text as a code span, which nothing in it can end or turn into a link. */
export function asCode(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return fence + padding + text.replace(/\s+/g, ' ') + padding + fence;
}

/** Percent-escapes as the letters they stand for. Those of delimiters and invisible characters stay. */
export function decodedUrl(url: string): string {
  return url.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURI(escapes.replaceAll('%25', '%2525')).replace(/\p{C}/gu, encodeURIComponent);
    } catch {
      return escapes;
    }
  });
}

/** A URL for a table or a terminal. Only letters and digits are decoded, so it gains no space or symbol to misread. */
export function displayUrl(url: string): string {
  if (!url.includes('%')) return url;
  return url.replace(/(?:%[89A-F][\dA-F])+/gi, (escapes) => {
    const text = decodeName(escapes);
    return /^[\p{L}\p{M}\p{N}]+$/u.test(text) ? text : escapes;
  });
}
