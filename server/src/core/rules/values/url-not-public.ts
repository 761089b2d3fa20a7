import { quote } from '../../../base/words';
import { spanInValue } from '../../sitemap/value';
import type { Rule } from '../rule';
import { isPrivate, likelySite, moveTo, originLength } from './origins';

/** Neighbours mostly share an origin, which then needs no second look. */
let lastPublicOrigin = '';

export const urlNotPublic: Rule = {
  id: 'url-not-public',
  severity: 'warning',
  about: {
    finds:
      'URLs on `localhost`, a local name such as `site.local`, a host with no dot, or a loopback or private address. Each origin is reported once.',
    why: 'No search engine can reach them. The sitemap was most likely written by a development server.',
    fixes: 'Unsafe: move all of them to `baseUrl` or, without one, to the origin of the file’s other URLs.',
    source: 'https://www.sitemaps.org/protocol.html#location',
  },
  examples: {
    bad: '<url><loc>http://localhost:4000/ferns</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  value: {
    url(value, { report }) {
      const origin = value.url?.origin;
      if (origin === undefined || origin === lastPublicOrigin) return;
      if (!isPrivate(origin)) {
        lastPublicOrigin = origin;
        return;
      }
      report({
        at: spanInValue(value, 0, originLength(value.text)),
        once: origin,
        message: `Search engines cannot reach ${quote(origin)}. Build the sitemap with the site’s public address.`,
        unsafeFixes: (file) => moveTo(likelySite(file), value),
      });
    },
  },
};
