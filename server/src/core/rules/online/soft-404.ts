import { quote } from '../../../base/words';
import { liveEntries } from '../../site/live';
import { locSpan } from '../../sitemap/facts';
import { removeEntry } from '../fixes';
import type { Rule } from '../rule';

export const soft404: Rule = {
  id: 'soft-404',
  severity: 'warning',
  about: {
    finds:
      'A URL that gets the same page, or the same redirect, as a made-up URL beside it: a not-found page that answers 200, ' +
      'a login, a maintenance page or a challenge. Also one that redirects to a login of its own. Reported only by Check URLs Online.',
    why: 'Either the page is gone or a crawler cannot get to it, so it is not indexed.',
    fixes: 'Removes the entry. That is never part of Fix All, as the page may only be hidden for now.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/http-network-errors#soft-404-errors',
  },
  examples: {
    bad: '<url><loc>https://shop.test/sold-out</loc></url> <!-- answers 200 with "Sorry, not found" -->',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  file(file, report) {
    for (const [entry, { url, catchAll }] of liveEntries(file)) {
      if (catchAll === undefined) continue;
      const message = `${quote(url.href)} ${catchAll}. If its page is gone, stop listing it. If not, let crawlers reach it.`;
      report({ at: locSpan(entry), message, cause: catchAll, fixes: () => removeEntry(file, entry) });
    }
  },
};
