import { expect, test } from 'vitest';
import { fixed } from '../support/check';
import { NS, SITE, url, urlset } from '../support/sitemaps';

const GOOD = urlset(
  url(
    `${SITE}/news/item?id=12&amp;page=2`,
    '<lastmod>2005-07-04</lastmod><changefreq>daily</changefreq><priority>0.8</priority>',
  ),
);

/** What blogs, books and word processors do to a sample. */
const MANGLINGS: Record<string, (text: string) => string> = {
  'the 0.84 namespace': (text) => text.replace(NS, 'http://www.google.com/schemas/sitemap/0.84'),
  'a wrapped URL': (text) => text.replace('/item', '\n      /item'),
  'a bare ampersand': (text) => text.replace('&amp;', '&'),
  'loose values': (text) => text.replace('2005-07-04', '2005-7-4').replace('daily', 'Daily').replace('>0.8<', '>0,8<'),
  'an en dash': (text) => text.replace('UTF-8', 'UTF–8'),
  'no-break spaces': (text) => text.replace('  <url>', '\u00A0\u00A0<url>').replace(' xmlns', '\u00A0xmlns'),
  'a space after "<"': (text) => text.replaceAll('<', '< '),
  'a space in "?>"': (text) => text.replace('?>', '? >'),
  'a blank line first': (text) => `\n${text}`,
};
const QUOTES = ['"$1"', '“$1”', '”$1″', '‘$1’', '„$1“', '«$1»', '$1'];

test.each(Object.entries(MANGLINGS))('one Fix All mends %s', (_, mangle) => {
  expect(fixed(mangle(GOOD))).toBe(GOOD);
});

test.each(QUOTES)('one Fix All mends them all at once, with quotes as %s', (quotes) => {
  const mangled = Object.values(MANGLINGS).reduce((text, mangle) => mangle(text), GOOD);
  expect(fixed(mangled.replace(/"(.*?)"/g, quotes))).toBe(GOOD);
});
