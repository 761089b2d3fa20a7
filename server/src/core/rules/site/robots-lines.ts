import { memoised } from '../../../base/memo';
import { sitemapLines, type SitemapLine } from '../../site/robots';
import { isComputed, maskTemplate } from '../../sitemap/template';
import type { CheckedFile } from '../rule';

/** A robots.txt's `Sitemap:` lines, each with whether a template or a build step fills in part of it. */
export const sitemapLinesOf = memoised((file: CheckedFile): (SitemapLine & { readonly isComputed: boolean })[] => {
  const text = file.text.toString();
  const masked = maskTemplate(text) ?? text;
  return sitemapLines(text).map((line) => ({
    ...line,
    isComputed: isComputed(masked.slice(line.keyStart, line.end)) || /\{[{%]|<[%?]|\$\{/.test(line.value),
  }));
});
