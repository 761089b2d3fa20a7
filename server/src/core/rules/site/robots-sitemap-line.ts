import { standardUrl } from '../../../base/address';
import { replace } from '../../../base/edits';
import { quote } from '../../../base/words';
import type { SitemapLine } from '../../site/robots';
import { parseUrl } from '../../sitemap/url';
import type { CheckedFile, Fix, Rule } from '../rule';
import { baseUrlOf } from '../values/origins';
import { sitemapLinesOf } from './robots-lines';

/** `shop.test/sitemap.xml`, or with a mangled scheme or `//` before it. */
const HOST_AND_PATH = /^(?:(https?):?\/*|\/\/)?((?:[\w-]+\.)+[a-z]{2,}(?::\d+)?\/.*)/i;

export const robotsSitemapLine: Rule = {
  id: 'robots-sitemap-line',
  severity: 'error',
  about: {
    finds: 'In robots.txt, a `Sitemap:` line whose value is not one absolute URL.',
    why: 'Unlike `Allow` and `Disallow`, this line takes a full address. Search engines pass over anything else.',
    fixes: 'Safe: resolve a path against `baseUrl`. Unsafe: against the host of the sitemap beside it; add the scheme.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/robots/robots_txt#sitemap',
  },
  examples: { bad: 'Sitemap: /sitemap.xml', good: 'Sitemap: https://shop.test/sitemap.xml' },
  robots(file, report) {
    for (const line of sitemapLinesOf(file)) {
      const { value, keyStart, start, end } = line;
      if (line.isComputed) continue;
      if (!value) {
        const message = 'This Sitemap line is empty. Give the sitemap’s full address, or remove the line.';
        report({ at: { start: keyStart, end }, message });
      } else if (!parseUrl(value)) {
        const message = `${quote(value)} is not an absolute URL, so search engines pass over it. Write the full address, with https:// and the host.`;
        report({ at: { start, end }, message, fixes: () => resolve(file, line) });
      } else if (/[\s,]https?:\/\//i.test(value) && !value.includes('?')) {
        report({
          at: { start, end },
          message: `${quote(value)} holds several URLs. Give each a Sitemap line of its own.`,
        });
      }
    }
  },
};

function resolve(file: CheckedFile, line: SitemapLine): Fix[] {
  const write = (href: string, safe: boolean): Fix[] => [
    {
      title: `Change to ${quote(href)}`,
      kind: 'Write the full address',
      safe,
      preferred: !safe,
      edits: [replace(line, href)],
    },
  ];
  const value = line.value.replace(/^["'<]|["'>]$/g, '');
  if (parseUrl(value)) return write(value, false);
  const [, scheme = 'https', rest] = HOST_AND_PATH.exec(value) ?? [];
  if (rest) return write(`${scheme.toLowerCase()}://${rest}`, false);

  const configured = baseUrlOf(file)?.href;
  const base = configured ?? file.site?.sitemapsBeside?.find(({ url }) => url)?.url?.href;
  const isPath = /^(?!\/\/)[^\s:]+$/.test(value);
  const url = base !== undefined && isPath && standardUrl(value, base);
  return url ? write(url.href, configured !== undefined && value.startsWith('/')) : [];
}
