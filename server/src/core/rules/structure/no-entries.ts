import { NAMESPACES } from '../../sitemap/protocol';
import { rootSpan } from '../root-span';
import type { CheckedFile, Rule } from '../rule';
import { SCHEMA } from '../standards';

const MESSAGES: Readonly<Record<string, string | undefined>> = {
  urlset: 'This sitemap lists no pages. Add a <url> for each, or stop publishing the file.',
  index: 'This index lists no sitemaps. Add a <sitemap> for each, or stop publishing the file.',
  text: 'This sitemap lists no pages. Add one URL a line, or stop publishing the file.',
};

export const noEntries: Rule = {
  id: 'no-entries',
  severity: 'warning',
  about: {
    finds: 'A sitemap or an index with no entry. A news sitemap may be empty.',
    why: 'The schema asks for at least one, and an empty list often means that a generator found no pages.',
    source: SCHEMA,
  },
  examples: {
    bad: '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n</urlset>',
    good: '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <url><loc>https://shop.test/</loc></url>\n</urlset>',
  },

  file(file, report) {
    const message = MESSAGES[file.root.kind];
    if (message && file.facts.entryCount === 0 && file.isSound && !isForNews(file)) {
      report({ at: rootSpan(file), message });
    }
  },
};

/** Some generators declare every extension in every file, so then the name has to say so too. */
function isForNews({ root, uri }: CheckedFile): boolean {
  const declared = new Set(root.node?.element.namespaces.declared.values());
  return declared.has(NAMESPACES.news) && (!declared.has(NAMESPACES.video) || /news[^/\\]*$/i.test(uri));
}
