import { quote } from '../../../base/words';
import { locSpan } from '../../sitemap/facts';
import type { Rule } from '../rule';
import { reportLinksTo } from './link-targets';
import { causesAmong, hostRuleOf, pageSearch, unindexableEntries, useOrRemove } from './page-checks';

const likelyRedirects = pageSearch(({ found }, { host }) =>
  found.kind === 'redirect' && found.assumes
    ? { to: found.target, assumes: found.assumes, host: host.name }
    : undefined,
);

export const pageRedirects: Rule = {
  id: 'page-redirects',
  severity: 'warning',
  about: {
    finds:
      'A listed page that only forwards to another: by a refresh, or by an HTTP redirect that the host’s rules or the live site show.',
    why: 'Search engines index the target and not the stub, so a sitemap should list the address where a page ends up.',
    fixes: 'Unsafe: use the target, unless it is listed already or on another site; remove the entry.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/301-redirects',
  },
  examples: {
    bad: '<!-- old.html has <meta http-equiv="refresh" content="0; url=/ferns.html"> -->\n<url><loc>https://shop.test/old.html</loc></url>',
    good: '<url><loc>https://shop.test/ferns.html</loc></url>',
  },
  file(file, report) {
    reportLinksTo('redirect', file, report);
    for (const { entry, url, to, assumes, host } of likelyRedirects(file)) {
      report({
        at: locSpan(entry),
        severity: 'info',
        message: `${host} redirects ${quote(url.href)} to ${quote(to.href)}, unless ${assumes} is turned off. List that URL.`,
        cause: assumes,
        fixes: () => useOrRemove(file, entry, to, 'Use the redirect’s target', false),
      });
    }
    const found = unindexableEntries(file, 'redirect');
    const causeOf = causesAmong(found);
    for (const each of found) {
      const { entry, subject, indexability, place } = each;
      const { target, signal } = indexability;
      const fault = `${quote(subject)} redirects (${signal.statuses?.join(', then ') ?? 'refresh'})`.replace(' ()', '');
      const related = place && { ...place, message: 'The line that redirects' };
      report({
        at: locSpan(entry),
        message: `${fault} to ${quote(target.href)}. List only the page where it ends up.`,
        cause: hostRuleOf(signal) ?? `${signal.statuses?.join() ?? ''} ${causeOf(each)}`,
        status: signal.statuses?.[0],
        target: target.href,
        related,
        fixes: () => useOrRemove(file, entry, target, 'Use the redirect’s target', signal.isPermanent),
      });
    }
  },
};
