import { quote } from '../../../base/words';
import { locSpan } from '../../sitemap/facts';
import type { Rule } from '../rule';
import { reportLinksTo } from './link-targets';
import { causesAmong, unindexableEntries, useOrRemove } from './page-checks';

export const pageNotCanonical: Rule = {
  id: 'page-not-canonical',
  severity: 'warning',
  about: {
    finds:
      'A listed page whose `<link rel="canonical">` names another URL. A relative link is resolved first, ' +
      'and percent-encoding makes no difference.',
    why: 'Listing a URL declares it canonical. Where the page disagrees, search engines choose for themselves.',
    fixes: 'Unsafe: use the canonical URL, unless it is listed already or on another site; remove the entry.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/consolidate-duplicate-urls',
  },
  examples: {
    bad: '<!-- ferns.html has <link rel="canonical" href="/ferns"> -->\n<url><loc>https://shop.test/ferns.html</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  file(file, report) {
    reportLinksTo('canonical', file, report);
    const found = unindexableEntries(file, 'canonical');
    const causeOf = causesAmong(found);
    for (const each of found) {
      const { entry, subject, indexability, place } = each;
      const { target } = indexability;
      const related = place && { ...place, message: 'The canonical link' };
      report({
        at: locSpan(entry),
        message: `${quote(subject)} gives ${quote(target.href)} as its canonical URL. List only that one, or correct the page.`,
        cause: causeOf(each),
        target: target.href,
        related,
        fixes: () => useOrRemove(file, entry, target, 'Use the canonical URL'),
      });
    }
  },
};
