import { formatNumber, megabytes } from '../../../base/words';
import { MAX_BYTES } from '../../sitemap/protocol';
import { rootSpan } from '../root-span';
import type { Rule } from '../rule';
import { PROTOCOL } from '../standards';
import { isSplittable, overLimit } from './splitting';

export const fileTooLarge: Rule = {
  id: 'file-too-large',
  severity: 'error',
  about: {
    finds: 'More than 50 MB (52,428,800 bytes) before compression. More than a lowered `maxBytes` is a warning.',
    why: 'Search engines refuse a larger file. Compressing it does not help.',
    fixes: 'Run Split into Index.',
    source: PROTOCOL,
  },
  examples: {
    bad: '<urlset …>\n  … 60 MB of entries …\n</urlset>',
    good: '<sitemapindex …>\n  <sitemap><loc>https://shop.test/sitemap-1.xml</loc></sitemap>\n  <sitemap><loc>https://shop.test/sitemap-2.xml</loc></sitemap>\n</sitemapindex>',
  },

  file(file, report) {
    // No character takes over three bytes for its length, so most files need no counting.
    if (3 * file.text.length <= Math.min(MAX_BYTES, file.settings.maxBytes)) return;
    const { bytes } = file.text;
    const isRefused = bytes > MAX_BYTES;
    if (!isRefused && !(bytes > file.settings.maxBytes && isSplittable(file))) return;
    const limit = isRefused
      ? `the protocol allows ${size(MAX_BYTES)}`
      : `the setting maxBytes allows ${size(file.settings.maxBytes)}`;
    report({
      at: rootSpan(file),
      severity: isRefused ? undefined : 'warning',
      ...overLimit(file, `This file has ${size(bytes)} before compression, and ${limit}.`),
    });
  },
};

/** In bytes too, as a file just over the limit rounds to the limit. */
function size(bytes: number): string {
  const exact = `${formatNumber(bytes)} bytes`;
  return bytes < 2 ** 20 ? exact : `${megabytes(bytes)} MB (${exact})`;
}
