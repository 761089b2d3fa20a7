import { incrementalSearch, memoised } from '../../../base/memo';
import { count, formatNumber, list, quote } from '../../../base/words';
import type { Page } from '../../pages/page';
import { resolvedEntries, type ResolvedEntry } from '../../site/audit';
import { identityOf } from '../../site/site';
import type { PageAudit } from '../../site/snapshot';
import { MAX_ENTRIES } from '../../sitemap/protocol';
import type { Url } from '../../sitemap/url';
import { ignoresUrl } from '../ignored-urls';
import { rootSpan } from '../root-span';
import type { CheckedFile, Fix, Rule } from '../rule';
import { missingEntries } from './missing-page';
import { entriesLeadingElsewhere, pageAuditOf } from './page-checks';

const MAX_NAMED = 3;

const unlistedIdentities = memoised(({ unlisted }: PageAudit) => new Set(unlisted.map(identityOf)));

const listedSince = incrementalSearch(({ identity }: ResolvedEntry, audit: PageAudit) =>
  identity !== undefined && unlistedIdentities(audit).has(identity) ? identity : undefined,
);

export const unlistedPage: Rule = {
  id: 'unlisted-page',
  severity: 'info',
  about: {
    finds:
      'Pages, among the site’s files or found by a crawl, that could be indexed and that no sitemap of the site lists. Pages that match `exclude`, say noindex, ' +
      'redirect, have another canonical URL or are blocked by robots.txt do not count.',
    why: 'Search engines find them only by following links, which takes longer, or not at all.',
    fixes: 'Unsafe: add them after the last entry, in the style of the other URLs, with the dates that they state.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/overview',
  },
  examples: {
    bad: '<!-- The site also has ferns.html -->\n<url><loc>https://shop.test/</loc></url>',
    good: '<url><loc>https://shop.test/</loc></url>\n<url><loc>https://shop.test/ferns.html</loc></url>',
  },
  file(file, report) {
    const audit = pageAuditOf(file);
    const crawled = file.live?.unlisted;
    const files = audit?.takesNewPages && audit.unlisted.length > 0 ? stillUnlisted(file, audit) : [];
    const found = crawled?.uri === file.uri ? withLinked(files, crawled.urls, file) : files;
    const pages = found.filter(({ url }) => !ignoresUrl(file, 'unlisted-page', url));
    if (pages.length === 0) return;
    const names = pages.slice(0, MAX_NAMED).map((page) => quote(page.file ?? page.url.href));
    if (pages.length > MAX_NAMED) names.push(`${formatNumber(pages.length - MAX_NAMED)} more`);
    const [verb, them] = pages.length === 1 ? ['is', 'it'] : ['are', 'them'];
    report({
      at: rootSpan(file),
      urls: pages.map(({ url }) => url.href),
      message: `${count(pages.length, 'page')} ${verb} in no sitemap: ${list(names, 'and')}. Add ${them}, or name ${them} in "exclude".`,
      fixes: () => addPages(file, crawled?.writer ?? audit?.writer, pages),
    });
  },
};

/** The snapshot's unlisted pages, less those typed in since, and those that a faulty entry's own fix would list. */
function stillUnlisted(file: CheckedFile, audit: PageAudit): Page[] {
  const taken = new Set<string | undefined>(listedSince(file.facts, resolvedEntries(file, audit.site), audit));
  for (const { twin } of missingEntries(file)) taken.add(twin?.name);
  for (const { indexability } of entriesLeadingElsewhere(file)) taken.add(audit.site.identityAt(indexability.target));
  return audit.unlisted.filter((page) => !taken.has(identityOf(page)));
}

/** Adds the pages that a crawl found, but not those that are listed, or that a faulty entry's own fix would list. */
function withLinked(files: readonly Page[], urls: readonly Url[], file: CheckedFile): Page[] {
  const moving = entriesLeadingElsewhere(file).filter(
    ({ indexability }) => indexability.kind === 'canonical' || indexability.signal.isPermanent,
  );
  const taken = new Set([
    ...files.map(({ url }) => url.key),
    ...moving.map(({ indexability }) => indexability.target.key),
  ]);
  const linked = urls.filter(({ key }) => !taken.has(key) && !file.facts.has(key));
  return [...files, ...linked.map((url) => ({ url, signals: {} }))];
}

function addPages(file: CheckedFile, writer: PageAudit['writer'], pages: readonly Page[]): Fix[] {
  const last = file.parsedBlockAt(file.entries.at(-1)?.block.start ?? 0);
  if (!last.entry || !writer || last.block.damaged || file.entries.length + pages.length > MAX_ENTRIES) return [];
  const entries = pages.map((page) => pageAuditOf(file)?.entryFor(page) ?? { loc: page.url.href });
  return [
    {
      title: `Add ${count(pages.length, 'page')}`,
      kind: 'Add the unlisted pages',
      safe: false,
      preferred: true,
      edits: writer.appendEntries(file.text, last, entries, file.text.lineEnd),
    },
  ];
}
