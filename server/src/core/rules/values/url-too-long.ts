import { formatNumber, quote } from '../../../base/words';
import { MAX_URL_LENGTH } from '../../sitemap/protocol';
import type { Rule } from '../rule';
import { soleUrl } from './url-shape';

export const urlTooLong: Rule = {
  id: 'url-too-long',
  severity: 'error',
  about: {
    finds: 'A URL of 2,048 characters or more. An entity such as `&amp;` counts as one.',
    why: 'The protocol requires fewer, and search engines may drop the entry. Yandex stops at 1,024.',
    source: 'https://www.sitemaps.org/protocol.html#locdef',
  },
  examples: {
    bad: '<url><loc>https://shop.test/search?filter=…2,100 characters…</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  value: {
    url(value, { report }) {
      if (value.text.length <= MAX_URL_LENGTH || !soleUrl(value)) return;
      const { text } = value;
      const length = text.replace(/[\uDC00-\uDFFF]/g, '').length;
      if (length <= MAX_URL_LENGTH) return;
      const limit = formatNumber(MAX_URL_LENGTH);
      const message = `${quote(text)} has ${formatNumber(length)} characters, and ${limit} is the most allowed. List a shorter address.`;
      report({ at: value, cause: 'length', message });
    },
  },
};
