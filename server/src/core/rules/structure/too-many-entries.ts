import { formatNumber } from '../../../base/words';
import { MAX_ENTRIES } from '../../sitemap/protocol';
import { rootSpan } from '../root-span';
import type { Rule } from '../rule';
import { PROTOCOL } from '../standards';
import { isSplittable, overLimit } from './splitting';

export const tooManyEntries: Rule = {
  id: 'too-many-entries',
  severity: 'error',
  about: {
    finds: 'More than 50,000 entries. More pages than a lowered `maxUrls` is a warning.',
    why: 'Search engines refuse a longer file, or read only a part of it.',
    fixes: 'Run Split into Index.',
    source: PROTOCOL,
  },
  examples: {
    bad: '<urlset …>\n  … 50,001 entries …\n</urlset>',
    good: '<sitemapindex …>\n  <sitemap><loc>https://shop.test/sitemap-1.xml</loc></sitemap>\n  <sitemap><loc>https://shop.test/sitemap-2.xml</loc></sitemap>\n</sitemapindex>',
  },

  file(file, report) {
    const { entryCount } = file.facts;
    const isRefused = entryCount > MAX_ENTRIES;
    if (!isRefused && !(entryCount > file.settings.maxUrls && isSplittable(file))) return;
    const limit = isRefused
      ? `the protocol allows ${formatNumber(MAX_ENTRIES)}`
      : `the setting maxUrls allows ${formatNumber(file.settings.maxUrls)}`;
    const entries = `${formatNumber(entryCount)} ${file.root.kind === 'index' ? 'sitemaps' : 'URLs'}`;
    report({
      at: rootSpan(file),
      severity: isRefused ? undefined : 'warning',
      ...overLimit(file, `This file lists ${entries}, and ${limit}.`),
    });
  },
};
