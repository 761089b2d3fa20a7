import { MINUTE } from '../../../base/calendar';
import { w3cInstant } from '../../../base/w3c-date';
import { formatNumber, quote } from '../../../base/words';
import type { Rule } from '../rule';
import { uniformValue } from './uniform';

export const uniformLastmod: Rule = {
  id: 'uniform-lastmod',
  severity: 'info',
  about: {
    finds: 'Ten or more pages that all have the same `lastmod`, to the minute. It is reported once.',
    why: 'That is most likely when the site was built. Google uses a site’s dates only for as long as they prove accurate.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap',
  },
  examples: {
    bad: '<url><loc>https://shop.test/a</loc><lastmod>2025-06-01</lastmod></url>\n<url><loc>https://shop.test/b</loc><lastmod>2025-06-01</lastmod></url>\n…',
    good: '<url><loc>https://shop.test/a</loc><lastmod>2025-06-01</lastmod></url>\n<url><loc>https://shop.test/b</loc><lastmod>2023-11-20</lastmod></url>\n…',
  },
  file(file, report) {
    // A build that reads the clock for each page gives times a moment apart. `NaN` equals nothing.
    const value = uniformValue(file, 'lastmod', (text) => Math.floor(w3cInstant(text) / MINUTE));
    if (!value) return;
    const entries = formatNumber(file.facts.entryCount);
    const nearly = file.entries.some(({ lastmod }) => lastmod !== value.text) ? 'within a minute of ' : '';
    const message = `All ${entries} pages are dated ${nearly}${quote(value.text)}, which is likely the build time. Give each the date of its last change, or none.`;
    report({ at: value, isSummary: true, message });
  },
};
