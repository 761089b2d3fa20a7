import { quote } from '../../../base/words';
import { locSpan } from '../../sitemap/facts';
import { removeEntry } from '../fixes';
import type { Rule } from '../rule';
import { reportLinksTo } from './link-targets';
import { hostRuleOf, unindexableEntries } from './page-checks';

export const pageNoindex: Rule = {
  id: 'page-noindex',
  severity: 'warning',
  about: {
    finds:
      'A listed page that says `noindex` or `none`, or whose `unavailable_after` has passed, in a `robots` or `googlebot` meta tag or in a header that the host sends. An `hreflang` link to such a page counts too.',
    why: 'The sitemap asks for the page to be indexed and the page refuses. One of the two is a mistake.',
    fixes: 'Unsafe: remove the entry.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/block-indexing',
  },
  examples: {
    bad: '<!-- thanks.html has <meta name="robots" content="noindex"> -->\n<url><loc>https://shop.test/thanks.html</loc></url>',
    good: '<url><loc>https://shop.test/ferns.html</loc></url>',
  },
  file(file, report) {
    reportLinksTo('noindex', file, report);
    for (const { entry, subject, indexability, place } of unindexableEntries(file, 'noindex')) {
      const { from, expiredOn } = indexability.signal;
      const directive = expiredOn ? 'unavailable_after' : 'noindex';
      const said = expiredOn ? `${directive}: ${expiredOn}` : directive;
      const fault = `${quote(subject)} says ${said} in ${from === 'header' ? 'its X-Robots-Tag header' : 'a meta tag'}`;
      const related = place && { ...place, message: 'The line that says so' };
      const message = `${fault}, so search engines will not list it. Remove this entry, or the ${directive}.`;
      const cause = hostRuleOf(indexability.signal) ?? indexability.signal.from;
      report({ at: locSpan(entry), message, cause, related, fixes: () => removeEntry(file, entry) });
    }
  },
};
