import { basename } from '../../../base/uri';
import { quote } from '../../../base/words';
import { addSitemapLine, ROBOTS_NAME } from '../../site/robots';
import type { SitemapBeside } from '../../site/snapshot';
import { rootSpan } from '../root-span';
import type { CheckedFile, Fix, Rule } from '../rule';
import { sitemapLinesOf } from './robots-lines';

export const robotsMissingSitemap: Rule = {
  id: 'robots-missing-sitemap',
  severity: 'info',
  about: {
    finds: 'A robots.txt that does not name the sitemap beside it. The parts of an index need no line of their own.',
    why: 'This line is how every search engine finds a sitemap without being told.',
    fixes: 'Unsafe: add the line.',
    source: 'https://www.sitemaps.org/protocol.html#submit_robots',
  },
  examples: {
    bad: 'User-agent: *\nDisallow:',
    good: 'User-agent: *\nDisallow:\n\nSitemap: https://shop.test/sitemap.xml',
  },
  robots(file, report) {
    const lines = sitemapLinesOf(file);
    if (lines.some(({ isComputed }) => isComputed)) return;
    for (const sitemap of file.site?.sitemapsBeside ?? []) {
      if (lines.some(({ value }) => names(file, value, sitemap))) continue;
      const { url, uri } = sitemap;
      const isBelowTop = url !== undefined && url.path.lastIndexOf('/') > 0;
      report({
        at: rootSpan(file),
        message: isBelowTop
          ? `A robots.txt counts only at the top of its host, and this one is served below it. Add "Sitemap: ${url.href}" to ${url.origin}/${ROBOTS_NAME}.`
          : `This file does not name ${quote(basename(uri))}. Add a Sitemap line, so that search engines find it.`,
        fixes: () => addLine(file, sitemap, !isBelowTop),
      });
    }
  },
};

/** Whether a `Sitemap:` line names this sitemap. A faulty address counts, as it has its own problem, but not another folder's file. */
function names({ site }: CheckedFile, value: string, { uri }: SitemapBeside): boolean {
  const name = basename(uri);
  const child = site?.children?.get(value);
  if (child?.exists) return unpacked(child.uri) === unpacked(uri);
  const segments = value.split(/[/?\s,"'<>]/).map(unpacked);
  return [name, encodeURI(name)].some((spelling) => segments.includes(unpacked(spelling)));
}

function unpacked(name: string): string {
  return name.replace(/\.gz$/i, '');
}

function addLine(file: CheckedFile, { url }: SitemapBeside, preferred: boolean): Fix[] {
  if (!url) return [];
  const { href } = url;
  const edits = [addSitemapLine(file.text.toString(), href)];
  return [{ title: `Add "Sitemap: ${href}"`, kind: 'Add a Sitemap line', safe: false, preferred, edits }];
}
