import { count, quote } from '../../../base/words';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import type { Url } from '../../sitemap/url';
import type { CheckedFile, ReportFinding, Rule } from '../rule';
import { baseUrlOf, urlsOn, usualOrigin } from '../values/origins';
import { moveUrls, pageAuditOf } from './page-checks';

export const outsideScope: Rule = {
  id: 'outside-scope',
  severity: 'warning',
  about: {
    finds:
      'A URL that is not under `baseUrl` or on the domain that `CNAME` or robots.txt gives the sitemap, or that is above the sitemap’s own folder while no index or robots.txt names the sitemap.',
    why: 'A sitemap speaks only for its own folder and what is below. Search engines drop its other URLs.',
    source: 'https://www.sitemaps.org/protocol.html#location',
  },
  examples: {
    bad: '<!-- In journal/sitemap.xml -->\n<url><loc>https://shop.test/ferns</loc></url>',
    good: '<url><loc>https://shop.test/journal/ferns</loc></url>',
  },
  file(file, report) {
    const base = baseUrlOf(file);
    const scope = file.site?.scope;
    if (base) reportOtherOrigin(file, base, report);
    reportOtherDomain(file, report);
    if (!base && !pageAuditOf(file)?.site.host.domain) reportOtherThanRobots(file, report);
    if ((base?.path ?? '/') === '/' && scope === undefined) return;
    const origin = base?.origin ?? usualOrigin(file);
    for (const entry of file.entries) {
      if (origin === undefined || entry.origin !== origin) continue;
      if (base && !isInFolder(entry, base.path)) {
        const message = `${quote(entry.loc ?? '')} is not under the site’s address, ${quote(base.href)}. Correct the URL, or "baseUrl".`;
        report({ at: locSpan(entry), message, cause: 'the address' });
      } else if (scope !== undefined && !isInFolder(entry, scope)) {
        const message = `${quote(entry.loc ?? '')} is outside this sitemap’s folder, ${quote(scope)}. Move the sitemap up, or name it in robots.txt or an index.`;
        report({ at: locSpan(entry), message, cause: 'the folder' });
      }
    }
  },
};

/** One problem for a file on another origin than `baseUrl`. `mixed-origin` reports a stray one, and `url-not-public` a private one. */
function reportOtherOrigin(file: CheckedFile, base: Url, report: ReportFinding): void {
  const origin = usualOrigin(file);
  const first = origin !== undefined && origin !== base.origin && file.entries.find((entry) => entry.origin === origin);
  if (!first) return;
  const amount = count(file.facts.origins.count(origin), 'URL');
  const cause = `${quote(origin)}, the origin of ${amount} here, is not the site’s address, ${quote(base.href)}`;
  report({
    at: locSpan(first),
    isSummary: true,
    urls: urlsOn(file, [origin]),
    message: `${cause}. Correct the URLs, or "baseUrl".`,
  });
}

/** GitHub Pages serves a site only at the domain in its `CNAME`, and redirects from any other. */
function reportOtherDomain(file: CheckedFile, report: ReportFinding): void {
  const domain = pageAuditOf(file)?.site.host.domain;
  const origin = usualOrigin(file);
  const first =
    domain &&
    origin &&
    new URL(origin).hostname !== domain.name &&
    file.entries.find((entry) => entry.origin === origin);
  if (!first) return;

  // A project's folder on github.io is the top of its own domain.
  const keepsPath = file.site?.audit?.site.base.path === '/';
  report({
    at: locSpan(first),
    isSummary: true,
    urls: urlsOn(file, [origin]),
    message: `CNAME has this site served at ${quote(domain.name)}, not at ${quote(origin)}. Correct the URLs, or set "hosting" if it has left GitHub Pages.`,
    related: { message: 'The custom domain', uri: domain.uri, line: 0, character: 0 },
    fixes: () =>
      keepsPath
        ? [
            {
              title: `Use ${domain.name} in every URL`,
              safe: false,
              edits: moveUrls(file, `${origin}/`, `https://${domain.name}/`),
            },
          ]
        : [],
  });
}

/** One of the two is mostly left from before a move. `baseUrl` or `CNAME` would say which. */
function reportOtherThanRobots(file: CheckedFile, report: ReportFinding): void {
  const [named, origin] = [file.site?.namedElsewhere, usualOrigin(file)];
  const first = named && origin && file.entries.find((entry) => entry.origin === origin);
  if (!first) return;
  const cause = `robots.txt has this sitemap served at ${quote(named.href)}, but its URLs are on ${quote(origin)}`;
  report({ at: locSpan(first), isSummary: true, message: `${cause}. Correct the URLs, or the line in robots.txt.` });
}

/** `/docs` counts as `/docs/`. */
function isInFolder({ key = '', origin = '' }: EntryFacts, folder: string): boolean {
  const pathStart = key.indexOf('/', origin.length);
  return key.startsWith(folder, pathStart) || `${key.slice(pathStart).replace(/[?#].*/, '')}/` === folder;
}
