import { test } from 'vitest';
import { image } from '../support/extensions';
import { DECLARATION, entryWith, NS, SITE, url, urlset } from '../support/sitemaps';
import { expectSilent, withLoc } from '../support/values';

const GOOD = withLoc(`${SITE}/a`);

test.each(
  Object.entries({
    'a byte order mark': `\uFEFF${GOOD}`,
    'no declaration': GOOD.replace(DECLARATION, ''),
    CRLF: GOOD.replaceAll('\n', '\r\n'),
    'one line': GOOD.replaceAll('\n', ''),
    comments: GOOD.replace(/<\/?(?:urlset|url|loc)\b/g, '<!-- <url> & -->$&'),
    CDATA: withLoc(`<![CDATA[ ${SITE}/?a&b ]]>`),
    'a stylesheet': GOOD.replace('<urlset', '<?xml-stylesheet type="text/xsl" href="/s.xsl"?><urlset'),
    'a schema location': urlset(
      url(SITE),
      ` xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="${NS} a.xsd"`,
    ),
    'any prefix': entryWith(image()).replace(/image(?=[:=])/g, 'video2'),
    'a prefix on the core': GOOD.replace(/(?<=<\/?)(?=url|loc)/g, 's:').replace('xmlns', 'xmlns:s'),
    'a default namespace on an extension': entryWith(
      `<image xmlns="http://www.google.com/schemas/sitemap-image/1.1"><loc>https://cdn.test/a.png</loc></image>`,
    ),
    'an unknown namespace': urlset(
      `<my:a/>${url(SITE, '<my:loc b="c">text<priority/></my:loc>')}`,
      ' xmlns:my="urn:my"',
    ),
    'white space around values': urlset(
      url(`\n\t${SITE}/a\n`, '<lastmod> 2024-03-05\r\n</lastmod><priority>\t.5 </priority>'),
    ),
    'an end tag over two lines': GOOD.replace('</url>', '</url\n>'),
    'an apostrophe': withLoc(`${SITE}/it's`),
  }),
)('%s', (_, text) => expectSilent(text));
