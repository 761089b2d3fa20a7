import { replace } from '../../../base/edits';
import { basename } from '../../../base/uri';
import { quote } from '../../../base/words';
import { liveEntries } from '../../site/live';
import type { NamedSitemap } from '../../site/snapshot';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import { gapBefore } from '../../sitemap/layout';
import { removeEntry } from '../fixes';
import type { CheckedFile, Finding, Fix, Rule } from '../rule';

export const nestedIndex: Rule = {
  id: 'nested-index',
  severity: 'error',
  about: {
    finds: 'An index that lists itself, or another index.',
    why: 'An index may list only sitemaps of pages. Google does not follow an index within an index.',
    fixes: 'Unsafe: list the other index’s sitemaps in its place; remove an index’s entry for itself.',
    source: 'https://www.sitemaps.org/protocol.html#index',
  },
  examples: {
    bad: '<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <sitemap><loc>https://shop.test/journal-index.xml</loc></sitemap>\n</sitemapindex>',
    good: '<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <sitemap><loc>https://shop.test/journal-1.xml</loc></sitemap>\n</sitemapindex>',
  },
  file(file, report) {
    if (file.root.kind !== 'index') return;
    const found = new Map<EntryFacts, Omit<Finding, 'at'>>();
    for (const [entry, { isIndex, url }] of liveEntries(file))
      if (isIndex) found.set(entry, { message: describe(url.href) });
    for (const entry of file.site?.children?.size ? file.entries : []) {
      const child = file.site?.children?.get(entry.loc ?? '');
      if (child?.uri === file.uri) {
        found.set(entry, { ...selfListing(file, entry), fixes: () => removeEntry(file, entry) });
      } else if (child?.nested) {
        const related = { message: 'The other index', uri: child.uri, line: 0, character: 0 };
        found.set(entry, { message: describe(basename(child.uri)), related, fixes: () => inline(file, entry, child) });
      }
    }
    for (const [entry, finding] of found) report({ at: locSpan(entry), ...finding });
  },
};

/** With no other entry and no `baseUrl`, nothing says that the host is this file's own. */
function selfListing({ site, facts }: CheckedFile, { loc = '' }: EntryFacts): Pick<Finding, 'message' | 'severity'> {
  if (site?.base || facts.entryCount > 1)
    return { message: `This index lists itself, as ${quote(loc)}. Remove the entry.` };
  const message = `This index seems to list itself, as ${quote(loc)}. Remove the entry, or set "baseUrl" if that is another host’s file.`;
  return { message, severity: 'warning' };
}

function describe(index: string): string {
  return `${quote(index)} is an index itself, and an index may not list another. List its sitemaps here in its place.`;
}

/** Puts the other index's entries here as they are written, if each is whole and needs no namespace prefix of that file. */
function inline(file: CheckedFile, facts: EntryFacts, { nested = [] }: NamedSitemap): Fix[] {
  const { entry, block } = file.parsedBlockAt(facts.block.start);
  const element = entry?.node?.element;
  if (!element || block.damaged) return [];
  const fits = (markup: string | undefined): boolean =>
    markup !== undefined &&
    [...markup.matchAll(/<(?:([\w.-]+):)?\w/g)].every(([, prefix = '']) => prefix === element.prefix);
  if (!nested.every(({ markup }) => fits(markup))) return [];
  const fresh = nested.filter(({ key = '' }) => !file.facts.has(key));
  if (fresh.length === 0) return removeEntry(file, facts);
  const markup = fresh.map((each) => each.markup).join(gapBefore(file.text, element.start));
  const edit = replace(element, markup.replace(/\r\n?|\n/g, file.text.lineEnd));
  return [{ title: 'List its sitemaps here', safe: false, edits: [edit] }];
}
