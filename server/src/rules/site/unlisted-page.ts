import type { EntryLocation } from '../../site/audit/site-pages';
import type { PageAudit, UnlistedPage } from '../../site/snapshot';
import { gapBefore } from '../../sitemap/layout';
import { insert } from '../../text/edits';
import { count, formatNumber, list, quote } from '../../text/words';
import { qualify } from '../../xml/nodes';
import { MAX_ENTRIES } from '../../sitemap/protocol';
import type { CheckedFile, Fix, Rule } from '../rule';
import { auditedLocations } from './page-checks';
import { rootSpan } from './root-span';

const MAX_NAMED = 3;

export const unlistedPage: Rule = {
  id: 'unlisted-page',
  severity: 'info',
  about: {
    finds:
      'Pages that could be indexed and that no sitemap of the site lists. Pages that match `exclude`, say noindex, ' +
      'redirect, have another canonical URL or are blocked by robots.txt do not count.',
    why: 'Search engines find them only by following links, which takes longer, or not at all.',
    fixes: 'Unsafe: add them after the last entry, in the style of the other URLs.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/overview',
  },
  examples: {
    bad: '<!-- The site also has ferns.html -->\n<url><loc>https://shop.test/</loc></url>',
    good: '<url><loc>https://shop.test/</loc></url>\n<url><loc>https://shop.test/ferns.html</loc></url>',
  },
  file(file, report) {
    const audit = file.site?.audit;
    const locations = audit?.reportsUnlisted && audit.unlisted.length > 0 && auditedLocations(file);
    const pages = locations ? stillUnlisted(audit, locations) : [];
    if (!audit || pages.length === 0) return;
    const names = pages.slice(0, MAX_NAMED).map((page) => quote(page.file.name));
    if (pages.length > MAX_NAMED) names.push(`${formatNumber(pages.length - MAX_NAMED)} more`);
    const [verb, them] = pages.length === 1 ? ['is', 'it'] : ['are', 'them'];
    report({
      at: rootSpan(file),
      message: `${count(pages.length, 'page')} ${verb} in no sitemap: ${list(names, 'and')}. Add ${them}, or name ${them} in "exclude".`,
      fixes: () => addPages(file, audit, pages),
    });
  },
};

/** The snapshot's unlisted pages, less those that have been typed in since. */
export function stillUnlisted(
  { unlisted }: PageAudit,
  locations: readonly (EntryLocation | undefined)[],
): UnlistedPage[] {
  const rest = new Map(unlisted.map((page) => [page.file, page]));
  for (const location of locations) if (location?.file) rest.delete(location.file);
  return [...rest.values()];
}

function addPages(file: CheckedFile, { serialize }: PageAudit, pages: readonly UnlistedPage[]): Fix[] {
  const { entry, block } = file.unitAt(file.entries.at(-1)?.block.start ?? 0);
  if (!entry || !serialize || block.damaged || file.entries.length + pages.length > MAX_ENTRIES) return [];
  const { text } = file;
  const { node } = entry;
  const gap = node ? gapBefore(text, entry.start) : text.lineEnd;
  const innerGap = gapBefore(text, node?.children[0]?.element.start ?? 0);
  const indentation =
    gap && innerGap.startsWith(gap) ? { gap, step: innerGap.slice(gap.length) } : { gap: '', step: '' };
  const markup = (href: string): string => {
    if (!node) return href;
    const loc = { name: qualify(node.element.prefix, 'loc'), text: href };
    return serialize({ name: qualify(node.element.prefix, 'url'), children: [loc] }, indentation);
  };
  // A comment on the last entry's line belongs to that entry.
  const comment = /^[ \t]*<!--.*?-->/.exec(text.slice(entry.end, entry.end + 1000))?.[0] ?? '';
  const edit = insert(entry.end + comment.length, pages.map(({ href }) => gap + markup(href)).join(''));
  return [
    {
      title: `Add ${count(pages.length, 'page')}`,
      kind: 'Add the unlisted pages',
      safe: false,
      preferred: true,
      edits: [edit],
    },
  ];
}
