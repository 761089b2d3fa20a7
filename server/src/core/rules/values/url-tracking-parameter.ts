import { list, quote } from '../../../base/words';
import { trackingParametersIn, withoutTrackingParameters } from '../../sitemap/tracking-parameters';
import { parseUrl } from '../../sitemap/url';
import { spanInValue } from '../../sitemap/value';
import { removeEntry, rewrite } from '../fixes';
import type { CheckedFile, Fix, Rule } from '../rule';
import { checkableUrl, namesPage, type UrlValue } from './url-shape';

const MAX_NAMED = 3;

export const urlTrackingParameter: Rule = {
  id: 'url-tracking-parameter',
  severity: 'warning',
  about: {
    finds:
      'A page’s URL with a tracking parameter, such as `utm_source` or `gclid`, or with a session id, such as ' +
      '`PHPSESSID`. Names that may choose the page, such as `ref` and `source`, are left alone.',
    why:
      'It is a second address for the page. Visits from search are then counted as a campaign’s, or share one ' +
      'visitor’s session.',
    fixes: 'Unsafe: remove the parameters; or remove the entry, where the page is also listed without them.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/url-structure',
  },
  examples: {
    bad: '<url><loc>https://shop.test/ferns?utm_source=newsletter</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  value: {
    url(value, { report }) {
      const { text } = value;
      const found = trackingParametersIn(text);
      if (found.length === 0) return;
      const [first, last] = [found[0], found.at(-1)];
      if (!first || !last || !namesPage(value) || !checkableUrl(value)) return;
      const names = list([...new Set(found.map(({ name }) => name))].slice(0, MAX_NAMED), 'and');
      const what = found.some(({ purpose }) => purpose === 'session') ? 'a visitor’s session' : 'a visit’s source';
      const clean = withoutTrackingParameters(text);
      report({
        at: spanInValue(value, first.start, last.end),
        cause: names,
        message: `This URL records ${what} in ${names}, which makes it a second address for the page. List ${quote(clean)}.`,
        unsafeFixes: (file) => fixesFor(file, value, clean),
      });
    },
  },
};

function fixesFor(file: CheckedFile, value: UrlValue, clean: string): Fix[] {
  const parsed = file.parsedBlockAt(value.start);
  const isListed = parsed.entry?.loc?.start === value.start && file.facts.has(parseUrl(clean)?.key ?? '');
  return isListed ? removeEntry(file, parsed) : [rewrite(value, clean, 'preferred', 'Remove the tracking parameters')];
}
