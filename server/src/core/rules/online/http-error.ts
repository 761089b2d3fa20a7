import { quote } from '../../../base/words';
import { isGone } from '../../http/visit';
import { liveEntries, type LiveResult } from '../../site/live';
import { sitemapLines } from '../../site/robots';
import { locSpan } from '../../sitemap/facts';
import { parseUrl } from '../../sitemap/url';
import { removeEntry } from '../fixes';
import type { Fix, Rule } from '../rule';

export const httpError: Rule = {
  id: 'http-error',
  severity: 'warning',
  about: {
    finds:
      'A URL that answers with a 4xx or 5xx status, times out, or redirects to no page. ' +
      'Reported only by Check URLs Online and Open from URL.',
    why: 'A search engine cannot index the page, and spends its visits to the site on errors.',
    fixes: 'Removes the entry. That is never part of Fix All, as the failure may pass.',
    source: 'https://www.rfc-editor.org/rfc/rfc9110#name-status-codes',
  },
  examples: {
    bad: '<url><loc>https://shop.test/sold-out</loc></url> <!-- answers 404 -->',
    good: '<url><loc>https://shop.test/ferns</loc></url> <!-- answers 200 -->',
  },
  file(file, report) {
    for (const [entry, result] of liveEntries(file)) {
      const message = messageFor(result);
      const fixes = (): Fix[] => removeEntry(file, entry);
      if (message) report({ at: locSpan(entry), message, status: result.failure?.status, fixes });
    }
  },
  robots({ live, text }, report) {
    if (!live) return;
    const messages = new Map(live.pages.map((result) => [result.url.href, messageFor(result)]));
    for (const line of sitemapLines(text.toString())) {
      const message = messages.get(parseUrl(line.value)?.href ?? '');
      if (message) report({ at: line, message });
    }
  },
};

function messageFor({ url, failure }: LiveResult): string | undefined {
  if (!failure) return undefined;
  const advice = isGone(failure.status) ? 'Restore it, or stop listing it.' : 'Check the server, and then try again.';
  return `${quote(url.href)} ${failure.reason}. ${advice}`;
}
