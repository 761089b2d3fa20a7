import { incrementalSearch } from '../../../base/memo';
import { dirname, nameUnder, pathOf } from '../../../base/uri';
import { formatNumber, quote } from '../../../base/words';
import { liveEntries, type LiveResults } from '../../site/live';
import { parseRobots, ROBOTS_NAME, type Robots } from '../../site/robots';
import { isSameSite, nameOf } from '../../site/paths';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import { CRAWLERS, type LinkedFile } from '../../sitemap/linked-files';
import { parseUrl, type Url } from '../../sitemap/url';
import { removeEntry } from '../fixes';
import { rootSpan } from '../root-span';
import type { CheckedFile, ReportFinding, Rule } from '../rule';
import { fileSearch } from './linked-files';
import { sitemapLinesOf } from './robots-lines';

const blockedEntries = incrementalSearch((entry: EntryFacts, robots: Robots) => {
  const url = parseUrl(entry.loc ?? '');
  const line = url && robots.blockingLine(url);
  if (!url || line === undefined) return undefined;
  return { entry, url, line, message: messageFor(url, line, 'robots.txt') };
});

const blockedFiles = fileSearch(({ kind, url }: LinkedFile, robots: Robots) =>
  robots.blockingLine(url, CRAWLERS[kind]),
);
const blockedFilesOnline = fileSearch(
  ({ url }: LinkedFile, live: LiveResults) => live.files?.get(url.href)?.blockingLine,
);

function messageFor(url: Url, line: number, source: string): string {
  const cause = `Line ${formatNumber(line + 1)} of ${source} keeps Googlebot from ${quote(url.href)}`;
  return `${cause}. Remove this entry, or allow the URL there.`;
}

export const blockedByRobots: Rule = {
  id: 'blocked-by-robots',
  severity: 'warning',
  about: {
    finds:
      'A page, a sitemap, an image or a video that the site’s robots.txt disallows for Google’s crawler of that kind. For the stylesheet, which no crawler needs, it is a note. A robots.txt counts only at the top of a host, and one that cannot be read is reported.',
    why: 'The sitemap invites crawlers to a page that robots.txt forbids them to fetch.',
    fixes: 'Unsafe: remove the entry.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/robots/robots_txt',
  },
  examples: {
    bad: '<!-- robots.txt has Disallow: /basket -->\n<url><loc>https://shop.test/basket</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  file(file, report) {
    const live = new Set<EntryFacts>();
    for (const [entry, { url, indexability }] of liveEntries(file)) {
      if (indexability?.kind !== 'blocked') continue;
      live.add(entry);
      const message = messageFor(url, indexability.line, 'the live robots.txt');
      const cause = `live line ${indexability.line}`;
      report({ at: locSpan(entry), message, cause, fixes: () => removeEntry(file, entry) });
    }
    const robots = file.site?.robots;
    if (robots?.readError) {
      const related = { message: 'The file that was not read', uri: robots.uri, line: 0, character: 0 };
      const reason = robots.readError.message.replace(pathOf(robots.uri), ROBOTS_NAME);
      report({ at: rootSpan(file), message: `It is not known which URLs are blocked. ${reason}`, related });
    }
    reportFiles(file, report);
    if (!robots?.rules.disallowsAny) return;
    for (const blocked of blockedEntries(file.facts, file.entries, robots.rules)) {
      if (live.has(blocked.entry) || !isSameSite(blocked.url.origin, robots.origin)) continue;
      const { entry, line, message } = blocked;
      const related = { message: 'The line that disallows it', uri: robots.uri, line, character: 0 };
      report({ at: locSpan(entry), message, cause: `line ${line}`, related, fixes: () => removeEntry(file, entry) });
    }
  },
  robots(file, report) {
    const rules = parseRobots(file.text.toString());
    for (const { start, end, value, isComputed } of rules.disallowsAny ? sitemapLinesOf(file) : []) {
      const url = isComputed ? undefined : parseUrl(value);
      // A line may name a sitemap on another host, which these rules say nothing of.
      const isOwn = url && (file.uri === `${url.origin}/${ROBOTS_NAME}` || isServedBeside(file, value, url));
      const line = isOwn ? rules.blockingLine(url) : undefined;
      if (line === undefined) continue;
      const at = { start: file.text.lineStart(line), end: file.text.lineContentEnd(line) };
      report({
        at: { start, end },
        message: `Line ${formatNumber(line + 1)} keeps Googlebot from this sitemap, so it is never fetched. Allow it.`,
        related: { message: 'The line that disallows it', at },
      });
    }
  },
};

/** The files of a page that is blocked itself add nothing to that problem. */
function reportFiles(file: CheckedFile, report: ReportFinding): void {
  const { live, site: { robots } = {} } = file;
  const online = live?.files?.size ? blockedFilesOnline(file, live) : [];
  const onDisk = robots?.rules.disallowsAnyone ? blockedFiles(file, robots.rules) : [];
  const isLive = new Set(online.map(({ start }) => start));
  const own = onDisk.filter(({ url, start }) => !isLive.has(start) && isSameSite(url.origin, robots?.origin ?? ''));
  if (online.length + own.length === 0) return;
  const blockedPages = new Set([
    ...[...liveEntries(file)].flatMap(([entry, { indexability }]) => (indexability?.kind === 'blocked' ? entry : [])),
    ...(robots ? blockedEntries(file.facts, file.entries, robots.rules).map(({ entry }) => entry) : []),
  ]);
  for (const { kind, url, start, end, entry, fault: line } of [...online, ...own]) {
    if (entry && blockedPages.has(entry)) continue;
    const source = isLive.has(start) ? 'the live robots.txt' : ROBOTS_NAME;
    const cause = `Line ${formatNumber(line + 1)} of ${source} keeps ${CRAWLERS[kind]} from the ${kind}`;
    report({
      at: { start, end },
      message: `${cause} ${quote(url.href)}. Allow it there, or stop listing it.`,
      severity: kind === 'stylesheet' ? 'info' : undefined,
      cause,
      related:
        robots && source === ROBOTS_NAME
          ? { message: 'The line that disallows it', uri: robots.uri, line, character: 0 }
          : undefined,
    });
  }
}

/** Whether the URL is that of a local file, on a host whose top this robots.txt is at. */
function isServedBeside({ site, uri }: CheckedFile, value: string, url: Url): boolean {
  const child = site?.children?.get(value);
  return child?.exists === true && nameUnder(dirname(uri), child.uri) === nameOf(url.path, '/');
}
