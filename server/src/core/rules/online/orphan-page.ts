import { quote } from '../../../base/words';
import { liveEntries } from '../../site/live';
import { locSpan } from '../../sitemap/facts';
import type { Rule } from '../rule';

export const orphanPage: Rule = {
  id: 'orphan-page',
  severity: 'info',
  about: {
    finds: 'A listed page that no chain of links from the home page leads to. Reported only by a complete crawl.',
    why: 'Visitors cannot find it, and search engines give little weight to a page that its own site does not link to.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/links-crawlable',
  },
  examples: {
    bad: '<url><loc>https://shop.test/spring-sale</loc></url> <!-- no page links to it -->',
    good: '<url><loc>https://shop.test/ferns</loc></url> <!-- the menu links to it -->',
  },
  file(file, report) {
    for (const [entry, { url, isOrphan }] of liveEntries(file)) {
      if (!isOrphan) continue;
      const message = `No link that a crawler may follow leads to ${quote(url.href)}. Link to it, or stop listing it.`;
      report({ at: locSpan(entry), message });
    }
  },
};
