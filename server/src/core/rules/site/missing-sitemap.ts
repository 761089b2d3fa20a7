import { basename, nameUnder } from '../../../base/uri';
import { quote } from '../../../base/words';
import { locSpan, type EntryFacts } from '../../sitemap/facts';
import type { Url } from '../../sitemap/url';
import { change, removeEntry } from '../fixes';
import type { CheckedFile, Finding, Rule } from '../rule';
import { locOf } from '../values/origins';
import { sitemapLinesOf } from './robots-lines';

export const missingSitemap: Rule = {
  id: 'missing-sitemap',
  severity: 'warning',
  about: {
    finds:
      'A sitemap that is not on disk: one that an index lists, where others are there or `root` is set, ' +
      'or one that robots.txt names in a site that is made of files. One that matches `routes` or a rule of the host is left alone.',
    why: 'Search engines get a 404 for it, and never hear of the pages that it was to list.',
    fixes: 'Unsafe: add the base path that the pages have; remove the entry.',
    source: 'https://www.sitemaps.org/protocol.html#index',
  },
  examples: {
    bad: '<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <sitemap><loc>https://shop.test/sitemap-1.xml</loc></sitemap>\n  <sitemap><loc>https://shop.test/deleted.xml</loc></sitemap>\n</sitemapindex>',
    good: '<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n  <sitemap><loc>https://shop.test/sitemap-1.xml</loc></sitemap>\n</sitemapindex>',
  },
  file(file, report) {
    for (const entry of file.site?.children ? file.entries : []) {
      const { fault: cause, correctUrl } = file.site?.children?.get(entry.loc ?? '') ?? {};
      const message = messageFor(file, entry.loc ?? '', 'entry');
      if (correctUrl) report(lacksBasePath(file, entry, correctUrl));
      else if (message) report({ at: locSpan(entry), message, cause, fixes: () => removeEntry(file, entry) });
    }
  },
  robots(file, report) {
    for (const { start, end, value, isComputed } of sitemapLinesOf(file)) {
      const message = isComputed ? undefined : messageFor(file, value, 'line');
      if (message) report({ at: { start, end }, message });
    }
  },
};

function lacksBasePath(file: CheckedFile, entry: EntryFacts, { href }: Url): Finding {
  return {
    at: locSpan(entry),
    message: `${quote(entry.loc ?? '')} lacks the base path of the pages beside it, so the file is served at ${quote(href)}. List that URL.`,
    cause: 'the base path',
    fixes() {
      const loc = locOf(file, entry);
      return loc ? [change(loc, href, 'preferred', 'Add the base path')] : [];
    },
  };
}

function messageFor({ site }: CheckedFile, loc: string, holder: string): string | undefined {
  const child = site?.children?.get(loc);
  if (!site || !child?.fault) return undefined;
  const wayOut =
    child.fault === 'misplaced'
      ? 'The one beside this file is served at another address. Correct the URL.'
      : `Restore it, or remove the ${holder}.`;
  return `There is no file ${quote(nameUnder(site.root, child.uri) ?? basename(child.uri))} for this sitemap. ${wayOut}`;
}
