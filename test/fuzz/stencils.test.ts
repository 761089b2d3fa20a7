import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { summarise } from '../../server/src/check/checked-block';
import { documentOf, NOW } from '../support/check';
import { EXTENSIONS, SITE, url, urlset } from '../support/sitemaps';
import { editFor, mutation, RUNS, SEED } from './mutations';

const link = (code: string, href: string) => `<xhtml:link href='${href}' rel="alternate" hreflang="${code}"/>`;
const SHAPES = [
  (loc: string) =>
    `  <url>\r\n    <loc>${loc}</loc>\r\n    <lastmod>2024-03-05</lastmod>\r\n    <changefreq>daily</changefreq>\r\n` +
    '    <priority>0.8</priority>\r\n  </url>\r\n',
  (loc: string) =>
    `<url><!-- a --><loc><![CDATA[${loc}]]></loc><lastmod> 2024-03-05T09:30:00Z <!-- b --></lastmod>` +
    '<changefreq><![CDATA[daily]]></changefreq></url>',
  (loc: string) =>
    url(`${loc}?a&amp;b`, link('en', `${loc}?a&amp;b`) + link('de', `${loc}/de`) + link('de', `${loc}/de`)),
  (loc: string) =>
    url(
      loc,
      `<video:video><video:thumbnail_loc>${loc}.jpg</video:thumbnail_loc><video:title>It's tea</video:title>` +
        `<video:description>Tea &amp; cake</video:description><video:content_loc>${loc}.mp4</video:content_loc>` +
        '<video:duration>125</video:duration></video:video>',
    ),
];
const PAGE = `${SITE}/last`;
const VALUES = [
  PAGE,
  `${PAGE} `,
  `${SITE}/404.html`,
  'https://youtu.be/a',
  '/a',
  'daily ',
  ' daily',
  '2024',
  '7',
  'a]',
  '',
];

/** Enough entries of one shape for a stencil, and then some with a slip or another value. */
const sitemap = fc
  .tuple(
    fc.noBias(fc.constantFrom(...SHAPES)),
    fc.array(fc.oneof(mutation, fc.tuple(fc.noBias(fc.nat(20)), fc.constantFrom(...VALUES))), { maxLength: 6 }),
  )
  .map(([shape, slips]) => {
    const clean = Array.from({ length: 52 }, (_, index) => shape(`${SITE}/${index}`));
    const changed = slips.map((slip) => {
      const text = shape(PAGE);
      if (!Array.isArray(slip)) {
        const edit = editFor(text, slip);
        return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
      }
      const values = [...text.matchAll(/(?<=\w>|CDATA\[|href=')\w[^<\]']*/g)];
      const { 0: old, index } = values[slip[0] % values.length];
      return text.slice(0, index) + slip[1] + text.slice(index + old.length);
    });
    return urlset([...clean, ...changed].join(''), EXTENSIONS);
  });

test('an entry that passes by a stencil gives what the full check gives', { timeout: 0 }, () => {
  const comparable = ({ start, end, isSound, findings, entry }: ReturnType<typeof summarise>) =>
    JSON.stringify([start, end, isSound, findings.map(({ message }) => message), { ...entry, block: undefined }]);
  const property = fc.property(sitemap, (text) => {
    const document = documentOf(text);
    const { runner } = document.checker;
    const stencilChecks = vi.spyOn(runner, 'passesValues');
    const full = [...document.units()].map((unit) => summarise(unit, runner.checkUnit(unit, NOW)));
    expect(document.blocks.map(comparable)).toEqual(full.map(comparable));
    if (document.kind !== 'template') expect(stencilChecks).toHaveReturnedWith(true);
    vi.clearAllMocks();
  });
  fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 5) });
});
