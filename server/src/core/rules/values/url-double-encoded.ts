import { quote } from '../../../base/words';
import { spanInValue } from '../../sitemap/value';
import { rewrite } from '../fixes';
import type { Rule } from '../rule';
import { checkableUrl } from './url-shape';

/** A space, or a whole UTF-8 sequence. `%2550` alone may well be "%50" in a page's name. */
const TWICE_ENCODED = /(?:%25(?:20|[CD][\dA-F]%25[89AB][\dA-F]|[EF][\dA-F](?:%25[89AB][\dA-F]){2,3}))+/i;
/** Seen in the decoded text, so the file has `&amp;amp;`, or `&amp;` where nothing is escaped. */
const ESCAPED_AMPERSAND = /&(?:amp|#0*38);/g;
const BEFORE_QUERY = /^[^?#]*/;

export const urlDoubleEncoded: Rule = {
  id: 'url-double-encoded',
  severity: 'warning',
  about: {
    finds:
      'A path that was percent-encoded twice (`%2520`, `%25C3%25A9`), or an `&` that was escaped twice (`&amp;amp;`).',
    why: 'The crawler decodes once, and asks for a page that does not exist. A query is left alone, as it may carry another URL.',
    fixes: 'Unsafe: decode once.',
    source: 'https://www.rfc-editor.org/rfc/rfc3986#section-2.4',
  },
  examples: {
    bad: '<url><loc>https://shop.test/caf%25C3%25A9</loc></url>',
    good: '<url><loc>https://shop.test/caf%C3%A9</loc></url>',
  },
  value: {
    url(value, { report }) {
      const { text, syntax } = value;
      if (!(text.includes(';') || text.includes('%25')) || !checkableUrl(value)) return;

      const escapes = TWICE_ENCODED.exec(BEFORE_QUERY.exec(text)?.[0] ?? '');
      if (escapes) {
        const [found] = escapes;
        report({
          at: spanInValue(value, escapes.index, escapes.index + found.length),
          cause: 'percent-encoded twice',
          message: `${quote(found)} is percent-encoded twice, and so names another page. Write ${quote(decodeOnce(found))}.`,
          unsafeFixes: () => [
            rewrite(value, text.replace(BEFORE_QUERY, decodeOnce), 'preferred', 'Decode the path once'),
          ],
        });
      }

      const [ampersand] = text.matchAll(ESCAPED_AMPERSAND);
      if (!ampersand) return;
      const [found] = ampersand;
      const message =
        syntax === 'line' || syntax === 'cdata'
          ? `${quote(found)} stays as it is in ${syntax === 'line' ? 'a text sitemap' : 'CDATA'}, and changes the URL. Write "&".`
          : `"&amp;${found.slice(1)}" is escaped twice, which leaves ${quote(found)} in the URL. Write "&amp;".`;
      report({
        at: spanInValue(value, ampersand.index, ampersand.index + found.length),
        message,
        unsafeFixes: () => [
          rewrite(value, text.replace(ESCAPED_AMPERSAND, '&'), 'preferred', 'Unescape the ampersands once'),
        ],
      });
    },
  },
};

function decodeOnce(text: string): string {
  return text.replace(/%25(?=[\dA-F]{2})/gi, '%');
}
