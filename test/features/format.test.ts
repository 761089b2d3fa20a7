import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/edits';
import { format } from '../../server/src/core/features/format';
import { documentOf, unmarked } from '../support/check';

/** ⟦ and ⟧ mark a selection. */
function formatted(marked: string) {
  const text = unmarked(marked);
  const range = marked.includes('⟦') ? { start: marked.indexOf('⟦'), end: marked.indexOf('⟧') - 1 } : undefined;
  return applyEdits(text, [...format(documentOf(text), '  ', range)].flat());
}

test.each([
  [
    'one line',
    '<?xml version="1.0"?><?style?><urlset><!--a--><url><loc> a </loc><x><y/></x></url></urlset>',
    '<?xml version="1.0"?>\n<?style?>\n<urlset>\n  <!--a-->\n  <url>\n    <loc> a </loc>\n    <x>\n      <y/>\n    </x>\n  </url>\n</urlset>\n',
  ],
  [
    'a comment that ends a line, and blank lines',
    '<urlset>\n<url><loc/> <!--a-->\n</url> <!--b-->\n\n\n<url/></urlset>\n\n',
    '<urlset>\n  <url>\n    <loc/> <!--a-->\n  </url> <!--b-->\n\n  <url/>\n</urlset>\n',
  ],
  [
    'a byte order mark and CRLF',
    '\uFEFF<urlset>\r\n<url><loc><![CDATA[ a&b\r\n]]></loc></url></urlset>',
    '\uFEFF<urlset>\r\n  <url>\r\n    <loc><![CDATA[ a&b\r\n]]></loc>\r\n  </url>\r\n</urlset>\r\n',
  ],
  [
    'text in which space counts',
    '<urlset><url><p>a<b/><b/></p><q xml:space="preserve"><b/></q></url></urlset>',
    '<urlset>\n  <url>\n    <p>a<b/><b/></p>\n    <q xml:space="preserve"><b/></q>\n  </url>\n</urlset>\n',
  ],
  [
    'a feed and its prose',
    '<rss><channel><item><description><b>a</b><i>b</i></description></item></channel></rss>',
    '<rss>\n  <channel>\n    <item>\n      <description><b>a</b><i>b</i></description>\n    </item>\n  </channel>\n</rss>\n',
  ],
  [
    'a fault in a value, and a broken tag',
    '<urlset><url><loc>a & b</loc></url>\n<url><loc>a</url><url><loc/></url></urlset>',
    '<urlset>\n  <url>\n    <loc>a & b</loc>\n  </url>\n<url><loc>a</url>\n  <url>\n    <loc/>\n  </url>\n</urlset>\n',
  ],
  ['a file that is cut short', '<urlset><url><loc/></url><url><lo', '<urlset>\n  <url>\n    <loc/>\n  </url><url><lo'],
  [
    'a selection',
    '<urlset>\n<url><loc/></url>\n⟦<url><loc/></url>\n⟧<url><loc/></url>\n</urlset>',
    '<urlset>\n<url><loc/></url>\n  <url>\n    <loc/>\n  </url>\n<url><loc/></url>\n</urlset>',
  ],
])('%s', (_, before, after) => expect(formatted(before)).toBe(after));

test.each([
  '<urlset>{% for p in pages %}<url><loc>{{ p.url }}</loc></url>{% endfor %}</urlset>',
  '<project><name>a</name></project>',
])('%s is left alone', (text) => expect(formatted(text)).toBe(text));

test('thousands of entries, some formatted already, come out as they do one by one', () => {
  const entry = (index: number) =>
    index % 700 < 20 ? `\n  <url>\n    <loc>/${index}</loc>\n  </url>` : `\n<url><loc>/${index}</loc></url>`;
  const text = `<urlset>${Array.from({ length: 12_000 }, (_, index) => entry(index)).join('')}\n</urlset>\n`;
  // A selection is formatted entry by entry.
  expect(formatted(text)).toBe(formatted(`⟦${text}⟧`));
});
