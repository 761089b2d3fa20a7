/** Sound sitemaps of our own, and the slips that turn them into broken ones. */

import fc from 'fast-check';
import { DECLARATION, EXTENSIONS, NS, SITE, sitemapIndex, url, urlset } from '../support/sitemaps';

const alternates = ['en', 'de']
  .map((code) => `<xhtml:link rel="alternate" hreflang='${code}' href="${SITE}/${code}/"/>`)
  .join('');
const video =
  `<video:video><video:thumbnail_loc>${SITE}/t.jpg</video:thumbnail_loc><video:title><![CDATA[Tea & <cake>]]></video:title>` +
  `<video:description>Caf&#233; &lt;3</video:description><video:player_loc>${SITE}/v</video:player_loc>` +
  '<video:duration>2:05</video:duration><video:platform relationship="allow">web tv</video:platform></video:video>';

const FIXTURES = [
  urlset(
    `  <!-- the front page -->\n  <url>\n    <loc>${SITE}/</loc>\n    <lastmod>2024-03-05</lastmod>\n` +
      '    <changefreq>daily</changefreq>\n    <priority>0.8</priority>\n  </url> <!-- busy -->\n' +
      url(`${SITE}/a?x=1&amp;y=2`, '<priority>0,5</priority><lastmod>2024-3-5</lastmod>') +
      url(`${SITE}/café au lait`, '<changefreq>Weekly</changefreq>') +
      url(`${SITE}/`),
  ),
  urlset(url(`${SITE}/en/`, alternates) + url(`${SITE}/de/`, alternates + video), EXTENSIONS)
    .replace('<urlset', '<?xml-stylesheet type="text/xsl" href="map.xsl"?>\n<urlset')
    .replaceAll('\n', '\r\n'),
  `<s:urlset xmlns:s="${NS}"><s:url><s:loc><![CDATA[${SITE}/🎄]]></s:loc><x:note xmlns:x="urn:x" x:by="me"/></s:url><s:url/></s:urlset><!-- end -->`,
  `\uFEFF${sitemapIndex(`${SITE}/a.xml`, `${SITE}/b.xml.gz`)}`,
  `${DECLARATION}<rss version="2.0"><channel><title>t</title><item><link>${SITE}/a</link><pubDate>Tue, 05 Mar 2024 09:30:00 GMT</pubDate></item></channel></rss>`,
];

const SNIPPETS = [
  ...'<>&;"\'/!?-=:[]# \n\r\tax1é“\u0008\u00A0',
  ...['<!--', '-->', '--', '<![CDATA[', ']]>', '<?', '?>', '<?a b?>', '/>', '</', '<a>', '</a>', '<a/>', '<p:a/>'],
  ...['<url>', '</url>', '<loc>', '</loc>', '<urlset>', '</urlset>', '<lastmod>', '</lastmod>', '<<<<<<< HEAD\n'],
  ...[
    '&amp;',
    '&nbsp;',
    '&#0;',
    '&#x41;',
    '&#xD800;',
    ' a="b"',
    ' xmlns=""',
    ' xmlns:p=""',
    ' xmlns:p="urn:p"',
    ' xml:lang="en"',
  ],
  url(`${SITE}/new`),
];

/** Positions are taken modulo the text's length, so that one mutation fits any text. */
export const mutation = fc.record({
  at: fc.noBias(fc.nat(100_000)),
  removed: fc.constantFrom(0, 0, 0, 1, 1, 2, 5, 9, 40),
  inserted: fc.oneof(
    { weight: 4, arbitrary: fc.noBias(fc.constantFrom(...SNIPPETS)) },
    { weight: 2, arbitrary: fc.constant('') },
  ),
  /** Half of the slips are made at a tag's edge, where they matter most. */
  snaps: fc.boolean(),
});

type Mutation = typeof mutation extends fc.Arbitrary<infer T> ? T : never;

export function editFor(text: string, { at, removed, inserted, snaps }: Mutation) {
  const anywhere = at % (text.length + 1);
  const whole = (offset: number) => (/[\udc00-\udfff]/.test(text.charAt(offset)) ? offset + 1 : offset);
  const start = whole(snaps ? Math.max(text.indexOf('<', anywhere), 0) : anywhere);
  return { start, end: whole(Math.min(start + removed, text.length)), text: inserted };
}

function mutate(text: string, slip: Mutation) {
  const edit = editFor(text, slip);
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

export const fixture = fc.noBias(fc.constantFrom(...FIXTURES));

export const mutatedSitemap = fc
  .tuple(fixture, fc.array(mutation, { minLength: 1, maxLength: 3 }))
  .map(([text, slips]) => slips.reduce(mutate, text));

/** `npm run fuzz` sets these; the test suite's own runs are short and always the same. */
export const RUNS = Number(process.env.FUZZ_RUNS ?? 1500);
export const SEED = Number(process.env.FUZZ_SEED ?? 1);
