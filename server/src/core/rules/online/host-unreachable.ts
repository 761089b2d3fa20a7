import type { Span } from '../../../base/span';
import { count, quote } from '../../../base/words';
import type { UnreachableHost } from '../../site/live';
import { sitemapLines } from '../../site/robots';
import { locSpan } from '../../sitemap/facts';
import { parseUrl } from '../../sitemap/url';
import type { ReportFinding, Rule } from '../rule';

export const hostUnreachable: Rule = {
  id: 'host-unreachable',
  severity: 'warning',
  about: {
    finds:
      'A host that cannot be reached or has stopped answering, once, on the URL that showed it. ' +
      'Reported only by Check URLs Online and Open from URL.',
    why: 'Its URLs were left unchecked. If a crawler cannot reach the host either, none of them is indexed.',
    source: 'https://www.sitemaps.org/protocol.html',
  },
  examples: {
    bad: '<url><loc>https://shpo.test/ferns</loc></url> <!-- no such host -->',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  file(file, report) {
    const { live } = file;
    if (!live?.unreachable.size) return;
    const listed = file.entries.map((entry) => ({ at: locSpan(entry), value: entry.loc ?? '' }));
    for (const host of live.unreachable.values()) reportHost(host, listed, report);
  },
  robots({ live, text }, report) {
    if (!live?.unreachable.size) return;
    const listed = sitemapLines(text.toString()).map((line) => ({ at: line, value: line.value }));
    for (const host of live.unreachable.values()) reportHost(host, listed, report);
  },
};

function reportHost(
  { url, cause, skipped }: UnreachableHost,
  listed: readonly { at: Span; value: string }[],
  report: ReportFinding,
): void {
  const own = listed.filter(({ value }) => skipped.has(value) || skipped.has(parseUrl(value)?.href ?? ''));
  const place = own.find(({ value }) => value === url.href) ?? own[0];
  if (!place) return;
  const outcome = `${count(own.length, 'URL')} here ${own.length === 1 ? 'was' : 'were'} not checked`;
  report({
    at: place.at,
    message: `${quote(url.origin)} cannot be reached: ${cause}. ${outcome}. Check the address and the server.`,
  });
}
