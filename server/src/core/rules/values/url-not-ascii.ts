import type { Span } from '../../../base/span';
import { quote } from '../../../base/words';
import { encodeForbidden, encodeNonAscii, NOT_ASCII } from '../../sitemap/encode-url';
import { MAX_URL_LENGTH } from '../../sitemap/protocol';
import { lacksOnlyEscapes, parseUrl } from '../../sitemap/url';
import { spanInValue } from '../../sitemap/value';
import { change, rewrite } from '../fixes';
import type { Finding, Fix, Rule } from '../rule';
import { nameOfCharacter } from './character-names';
import { originLength } from './origins';
import { trailingTextIn } from './trailing-text';
import { checkableUrl, type UrlValue } from './url-shape';
import { originalOf } from './wrongly-decoded';

/** What is left of a character that was decoded wrongly. Encoding it would only hide the damage. */
const LOST = /[\uFFFD\p{Cs}]/u;
/** Left by editors, and not by writers. Joiners are not among them: Persian words and emoji need those. */
const DEBRIS = /[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]/g;
/** The end of the sentence or the quotation that the URL was copied from. */
const PUNCTUATION = /[”’»…。，、；]+$/;
/** Blanks and control characters, which are seldom meant as part of a name. */
const UNSEEN = /[^\P{Z} ]|\p{Cc}/u;
/** A character outside the blocks of common letters. Most URLs have none, and so can match none of the four patterns above. */
const ODD = /[^ -~\u00C0-\u167F\u1681-\u1FFF\u3003-\uD7FF]/;

export const urlNotAscii: Rule = {
  id: 'url-not-ascii',
  severity: 'warning',
  about: {
    finds: 'A URL with characters outside ASCII.',
    why: 'The protocol asks for encoded URLs. Most crawlers encode these themselves, but nothing obliges them to.',
    fixes:
      'Safe: percent-encode the characters as UTF-8, and write the host in Punycode. Unsafe: restore text that was ' +
      'decoded wrongly, as `cafÃ©` to `café`; remove invisible characters, or what follows the URL.',
    source: 'https://www.sitemaps.org/protocol.html#escaping',
  },
  examples: {
    bad: '<url><loc>https://shop.test/café</loc></url>',
    good: '<url><loc>https://shop.test/caf%C3%A9</loc></url>',
  },
  value: {
    url(value, { report }) {
      const { text } = value;
      if (value.url?.href === text) return;
      const from = text.search(NOT_ASCII);
      if (from < 0 || !checkableUrl(value)) return;
      let to = text.length;
      while (text.charCodeAt(to - 1) < 0x80) to--;
      const at = spanInValue(value, from, to);
      const hasOddCharacter = ODD.test(text);
      report(damage(value, at, hasOddCharacter) ?? unencoded(value, at, from, hasOddCharacter));
    },
  },
};

/** Encoding the URL would only hide these faults. */
function damage(value: UrlValue, at: Span, hasOddCharacter: boolean): Finding | undefined {
  const { text } = value;
  if (hasOddCharacter && LOST.test(text)) {
    return { at, cause: 'lost', message: `${quote(text)} has lost a character to a wrong encoding. Type it again.` };
  }
  const original = originalOf(text);
  if (original !== undefined && parseUrl(original)) {
    return {
      at,
      cause: 'wrongly decoded',
      message: `${quote(text)} looks wrongly decoded. Did you mean ${quote(original)}?`,
      unsafeFixes: () => [change(value, original, 'preferred', 'Restore the wrongly decoded text'), encoding(value)],
    };
  }
  const debris = hasOddCharacter ? text.search(DEBRIS) : -1;
  if (debris < 0) return undefined;
  return {
    at,
    cause: 'invisible',
    message: `${quote(text)} holds ${nameOfCharacter(text.slice(debris))}, which is not ASCII. Remove it.`,
    unsafeFixes: () => [
      rewrite(value, text.replace(DEBRIS, ''), 'preferred', 'Remove the invisible characters'),
      encoding(value),
    ],
  };
}

function unencoded(value: UrlValue, at: Span, from: number, hasOddCharacter: boolean): Finding {
  const { text } = value;
  const end = trailingTextIn(text)?.from ?? (hasOddCharacter ? text.search(PUNCTUATION) : -1);
  const isSafe = end < 0 && !(hasOddCharacter && UNSEEN.test(text)) && !wouldBeTooLong(value);
  const cut = (): Fix[] =>
    end < 0 ? [] : [rewrite(value, text.slice(0, end), 'unsafe', 'Remove the text after the URL')];
  return {
    at,
    cause: 'unencoded',
    message: () =>
      `${quote(text)} holds ${nameOfCharacter(text.slice(from))}, which is not ASCII. ${from < originLength(text) ? 'Write the host in Punycode' : 'Percent-encode it'}.`,
    safeFix: isSafe ? () => encoding(value, 'safe') : undefined,
    unsafeFixes: isSafe ? undefined : () => [...cut(), encoding(value)],
  };
}

/** Fix All must not turn this warning into an error. No character takes over nine to encode. */
function wouldBeTooLong(value: UrlValue): boolean {
  return 9 * value.text.length > MAX_URL_LENGTH && encodeForbidden(inAscii(value)).length > MAX_URL_LENGTH;
}

function encoding(value: UrlValue, safety: 'safe' | 'unsafe' = 'unsafe'): Fix {
  return rewrite(value, inAscii(value), safety, 'Encode the URL as ASCII');
}

/** Mostly the parser has encoded the URL already. Spaces are left to `url-invalid-character`. */
function inAscii({ text, url }: UrlValue): string {
  return url && !text.includes(' ') && lacksOnlyEscapes(text) ? url.href : encodeNonAscii(text);
}
