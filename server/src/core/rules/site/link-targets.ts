/** The `hreflang` links to pages of this site that have no entry here, and are missing or cannot be indexed. */
import type { Edit } from '../../../base/edits';
import { quote } from '../../../base/words';
import { indexabilityOf, reasonOf, type NotIndexable } from '../../pages/indexability';
import { entryEdits, GONE } from '../../sitemap/entry-edits';
import { alternateSpan } from '../../sitemap/facts';
import { parseUrl } from '../../sitemap/url';
import type { CheckedFile, ReportFinding } from '../rule';
import { pageSearch } from './page-checks';

type LinkFault = 'missing' | NotIndexable['kind'];

const faultyLinks = pageSearch(({ entry }, site) => {
  const faults = (entry.alternates?.all() ?? []).flatMap((link) => {
    const url = parseUrl(link.key);
    if (!url) return [];
    const found = site.resolve(url);
    if (found.kind === 'missing') return { link, url, kind: found.kind as LinkFault, reason: found.evidence.reason };
    const page = site.pageAt(url, found);
    if (!page) return [];
    const indexability = indexabilityOf(page);
    // The default is often a page that only picks a language, and a link may spell out `index.html`.
    const isMeantSo =
      link.code.toLowerCase() === 'x-default' || ('target' in indexability && indexability.target.key === link.key);
    return indexability.kind === 'indexable' || isMeantSo
      ? []
      : { link, url, kind: indexability.kind, reason: reasonOf(indexability) };
  });
  return faults.length > 0 ? { faults } : undefined;
});

export function reportLinksTo(kind: LinkFault, file: CheckedFile, report: ReportFinding): void {
  if (file.facts.alternateCount === 0) return;
  for (const { entry, faults } of faultyLinks(file)) {
    for (const { link, url, reason } of faults.filter((fault) => fault.kind === kind)) {
      const isListed = file.facts.has(link.key) || file.site?.compared?.firstByKey.has(link.key);
      if (isListed) continue;
      const removal = (): Edit[] =>
        entryEdits(file.text, file.parsedBlockAt(entry.block.start), {
          newUrlOf: ({ key }) => (key === link.key ? GONE : undefined),
        });
      report({
        at: alternateSpan(entry, link),
        message: `${quote(url.href)} ${reason}, so search engines ignore this hreflang link. Correct the link, or remove it.`,
        cause: 'an hreflang link',
        fixes: () => [{ title: 'Remove the link', safe: false, edits: removal() }],
      });
    }
  }
}
