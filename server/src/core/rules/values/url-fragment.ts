import { quote } from '../../../base/words';
import { spanInValue } from '../../sitemap/value';
import { rewrite } from '../fixes';
import type { Rule } from '../rule';
import { checkableUrl } from './url-shape';

export const urlFragment: Rule = {
  id: 'url-fragment',
  severity: 'warning',
  about: {
    finds: 'A URL with a `#fragment`.',
    why: 'A fragment is never sent to the server, so search engines take the URL for the page without it.',
    fixes: 'Unsafe: remove the fragment; or encode the `#`, where it is part of the page’s name.',
    source: 'https://developers.google.com/search/docs/crawling-indexing/url-structure',
  },
  examples: {
    bad: '<url><loc>https://shop.test/ferns#care</loc></url>',
    good: '<url><loc>https://shop.test/ferns</loc></url>',
  },
  value: {
    url(value, { report }) {
      const { text } = value;
      const hash = text.indexOf('#');
      // `&#38;` is an ampersand that was escaped twice.
      if (hash < 0 || /^&#0*38;/.test(text.slice(hash - 1)) || !checkableUrl(value)) return;
      const [page, fragment] = [text.slice(0, hash), text.slice(hash)];
      const isRoute = /^#[!/]./.test(fragment);
      const advice = isRoute ? 'Give the page a path of its own' : 'Remove it';
      report({
        at: spanInValue(value, hash, text.length),
        cause: advice,
        message: `Search engines drop the fragment ${quote(fragment)}, and read this as ${quote(page)}. ${advice}.`,
        unsafeFixes: () => [
          rewrite(value, page, isRoute ? 'unsafe' : 'preferred', 'Remove the fragment'),
          ...(page.endsWith('/')
            ? []
            : [rewrite(value, text.replaceAll('#', '%23'), 'unsafe', 'Encode "#" as part of the name')]),
        ],
      });
    },
  },
};
