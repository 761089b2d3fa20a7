import { quote } from '../../../base/words';
import { nonPageAt } from '../../pages/not-a-page';
import { removeEntry } from '../fixes';
import type { Rule } from '../rule';

/** What a URL alone gives away. Only a page's content could tell whether `/500.html` is an error page. */
export const MAY_BE_NO_PAGE = /\/(?:404|google|yandex_|baidu_)|\.xml/i;

export const notAPage: Rule = {
  id: 'not-a-page',
  severity: 'warning',
  about: {
    finds: 'A list of pages that includes the error page, an ownership-verification file or a sitemap.',
    why: 'A sitemap should list what you want found in a search. Other sitemaps are followed only from an index.',
    fixes: 'Unsafe: remove the entry.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap',
  },
  examples: {
    bad: '<url><loc>https://shop.test/404.html</loc></url>',
    good: '<url><loc>https://shop.test/rooms/404/</loc></url>',
  },
  entry({ loc }, { parsed, report }) {
    if (!loc?.url || parsed.root.kind === 'index') return;
    const fault = faultOf(loc.url.path);
    if (fault)
      report({
        at: loc,
        cause: fault,
        message: `${quote(loc.text)} is ${fault}.`,
        unsafeFixes: (file) => removeEntry(file, parsed),
      });
  },
};

function faultOf(path: string): string | undefined {
  if (!MAY_BE_NO_PAGE.test(path)) return undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (/\.xml(?:\.gz)?$/i.test(name) && /sitemap/i.test(name)) {
    return 'a sitemap, which is not followed from here. List it in a sitemap index or in robots.txt';
  }
  // A bare `/404` is left alone: on many sites it is the item with that number.
  const kind = nonPageAt(name ? path : `${path}index.html`);
  return kind && `${kind}, which nobody should find in a search. Remove the entry`;
}
