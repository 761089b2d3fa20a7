import { formatNumber, quote } from '../../../base/words';
import type { Rule } from '../rule';
import { isPriority } from './priority-value';
import { uniformValue } from './uniform';

export const uniformPriority: Rule = {
  id: 'uniform-priority',
  severity: 'hint',
  about: {
    finds: 'Ten or more pages that all have the same `priority`. It is reported once.',
    why: 'A priority only compares a site’s pages with each other, so one value for all says nothing. Google ignores it anyway.',
    source: 'https://www.sitemaps.org/protocol.html#prioritydef',
  },
  examples: {
    bad: '<url><loc>https://shop.test/a</loc><priority>1.0</priority></url>\n<url><loc>https://shop.test/b</loc><priority>1.0</priority></url>\n…',
    good: '<url><loc>https://shop.test/a</loc></url>\n<url><loc>https://shop.test/b</loc></url>\n…',
  },
  file(file, report) {
    const value = uniformValue(file, 'priority', (text) => (isPriority(text) ? Number(text) : NaN));
    if (!value) return;
    const entries = formatNumber(file.facts.entryCount);
    const message = `All ${entries} pages have the priority ${quote(value.text)}, so it tells none apart. Vary it, or leave it out.`;
    report({ at: value, isSummary: true, message });
  },
};
