import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { applyEdits } from '../../server/src/base/edits';
import type { Span } from '../../server/src/base/span';
import { messageOf } from '../../server/src/core/check/problem';
import { factsOf, type EntryFacts } from '../../server/src/core/sitemap/facts';
import type { SitemapDocument } from '../../server/src/core/check/document';
import { MatchedBlock } from '../../server/src/core/sitemap/matched-block';
import { streamBlocks } from '../../server/src/core/sitemap/reader';
import { EntryPattern } from '../../server/src/core/sitemap/entry-pattern';
import { MAX_TEMPLATE_LENGTH } from '../../server/src/core/sitemap/template';
import { format } from '../../server/src/core/features/format';
import type { ParsedBlock, Value } from '../../server/src/core/sitemap/parsed-block';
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
  (loc: string) =>
    `<!-- ${loc} -->\n<url><loc>${loc}</loc><image:image><image:loc>${loc}.jpg</image:loc>` +
    `<image:title>Tea &#8211; ${loc}</image:title><image:caption><![CDATA[A <b>${loc}</b>]]></image:caption></image:image>` +
    `<a xmlns="urn:a"><b>${loc}</b></a></url> <!--${loc}-->\n`,
  (loc: string) => `<!--${loc}--><url><priority>0.5</priority><loc>${loc}</loc></url>`,
];
const PAGE = `${SITE}/last`;
const VALUES = [
  PAGE,
  `${PAGE} `,
  `${SITE}/404.html`,
  `${SITE}/index.html`,
  `${SITE}/undefined`,
  `${SITE}/${'a'.repeat(2100)}`,
  `${SITE}/a/../b`,
  `${SITE}/%C3%A9%2520`,
  `${SITE}.test/a`,
  `${SITE}/a?utm_source=b`,
  `${SITE}/a?b&amp;PHPSESSID=1`,
  `${SITE}/a?b=1&amp;c=/d`,
  `${SITE}/a?b&amp;amp;c`,
  `${SITE}/en/en/`,
  `${SITE}//a`,
  `${SITE}/Sitemap.XML`,
  `${SITE}/%7Ea`,
  '2024-03-05T09:30Z',
  '2023-02-29',
  '2024-04-31T09:30:00Z',
  '2999-01-01',
  '1970-01-01',
  '0.35',
  '1.1',
  'https://youtu.be/a',
  'https://xn--a.test/a',
  '/a',
  'daily ',
  ' daily',
  '2024',
  '7',
  'a]',
  'a]]>b',
  'a--b',
  'a-',
  'a\nb',
  '&#32;a',
  'a&#xD800;',
  'a&#x1F600;&lt;',
  'android-app://a/b',
  '',
];

/** Enough entries of one shape for a pattern, and then some with a slip or another value. */
const entries = fc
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
      const values = [...text.matchAll(/(?<=\w>|CDATA\[|href='|hreflang="|<!-- ?)\w(?:(?!-->)[^<\]'"])*/g)];
      const { 0: old, index } = values[slip[0] % values.length];
      return text.slice(0, index) + slip[1] + text.slice(index + old.length);
    });
    return [...clean, ...changed].join('');
  });
const sitemap = entries.map((text) => urlset(text, EXTENSIONS));

test('a pattern reads an entry as the scanner does', { timeout: 0 }, () => {
  const fill = vi.spyOn(EntryPattern.prototype, 'parse');

  const property = fc.property(sitemap, (text) => {
    fill.mockClear();
    const document = documentOf(text);
    expectAsInFullCheck(document);
    const filled = fill.mock.results.map(({ value }) => value);
    if (document.kind !== 'template') expect(filled.length).toBeGreaterThan(0);
    const scanned = new Map([...document.parsedBlocks()].map((parsed) => [parsed.block.start, parsed]));
    for (const parsed of filled) expect(plainBlock(parsed)).toEqual(plainBlock(scanned.get(parsed.block.start)));
  });
  fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 10) });
  fill.mockRestore();
});

test('a stream gives the parsed blocks of the scanner, whatever the size of its pieces', { timeout: 0 }, async () => {
  // A file's beginning is read as one piece, so the entries come after it.
  const padding = `<!--${' '.repeat(MAX_TEMPLATE_LENGTH)}-->\n`;
  const sizes = fc.array(fc.noBias(fc.constantFrom(1, 2, 7, 61, 150, 400, 3000)), { minLength: 1, maxLength: 5 });
  // A comment after an entry belongs to it, even if it comes with the next piece.
  const comments = fc.noBias(fc.constantFrom('<!-- c -->', `${' '.repeat(70)}<!-- c -->`));
  let matchedCount = 0;

  const property = fc.asyncProperty(entries, comments, sizes, async (body, comment, sizes) => {
    let count = 0;
    const commented = body.replace(/<\/url>/g, (tag) => (++count % 5 === 0 ? tag + comment : tag));
    const text = urlset(`${padding}<url/>\n${commented}`, EXTENSIONS);
    async function* pieces() {
      for (let start = 0, end = padding.length, turn = 0; start < text.length; start = end) {
        yield text.slice(start, (end += sizes[turn++ % sizes.length]));
      }
    }
    const streamed: ParsedBlock[] = [];
    for await (const blocks of streamBlocks('sitemap.xml', pieces())) streamed.push(...blocks);
    const scanned = [...documentOf(text).parsedBlocks()];

    expect(streamed.map(({ block }) => block.end)).toEqual(scanned.map(({ block }) => block.end));
    const matched = [...streamed.keys()].filter((index) => streamed[index] instanceof MatchedBlock);
    matchedCount += matched.length;
    for (const index of matched) expect(plainBlock(streamed[index])).toEqual(plainBlock(scanned[index]));
  });
  await fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 30) });
  expect(matchedCount).toBeGreaterThan(0);
});

/** All that a rule can read of a parsed block, but for the reach: a pattern looks further ahead than the scanner has to. */
function plainBlock({ root, block, node, nodes, values, entry }: ParsedBlock) {
  const { role, start, end, text, scope, next, element, faults, hasText, damaged } = block;
  const plainValue = (value?: Value) => {
    if (!value) return undefined;
    const { spec, text, raw, start, end, syntax, fillsElement, elementSpec, attribute, url } = value;
    return {
      spec,
      text,
      raw,
      start,
      end,
      syntax,
      fillsElement,
      elementSpec,
      attribute,
      url,
      node: nodes.indexOf(value.node),
    };
  };
  return {
    root,
    block: { role, start, end, text, scope, next, element, faults, hasText, damaged },
    node: nodes.indexOf(node),
    nodes: nodes.map((each) => ({
      ...each,
      value: plainValue(each.value),
      parent: nodes.indexOf(each.parent),
      children: each.children.map((child) => nodes.indexOf(child)),
    })),
    values: values.map(plainValue),
    entry: [entry.start, entry.end, nodes.indexOf(entry.node), plainValue(entry.loc), plainValue(entry.lastmod)],
  };
}

function expectAsInFullCheck(document: SitemapDocument) {
  const { runner } = document.checker;
  const full = [...document.parsedBlocks()].map((parsed) => [
    parsed.block.start,
    parsed.block.end,
    runner
      .checkBlock(parsed, NOW)
      .map(({ finding }) => `${finding.at.start} ${messageOf(finding)}`)
      .sort(),
    plainFacts(factsOf(parsed)),
  ]);
  const kept = document.blocks.map(({ start, end, problems, entry }) => [
    start,
    end,
    problems.map((problem) => `${problem.start} ${problem.message}`).sort(),
    plainFacts(entry),
  ]);
  expect(kept.map((each) => JSON.stringify(each))).toEqual(full.map((each) => JSON.stringify(each)));
}

function plainFacts(facts?: EntryFacts) {
  const names = [
    'loc',
    'locFrom',
    'locTo',
    'key',
    'origin',
    'lastmod',
    'priority',
    'alternates',
    'hasNews',
    'wrongNamespaces',
  ];
  return facts && names.map((name) => facts[name]);
}

test('formatting by patterns gives what formatting each entry gives', { timeout: 0 }, () => {
  const property = fc.property(sitemap, (text) => {
    const document = documentOf(text);
    const formatted = (range?: Span) => applyEdits(text, [...format(document, '\t', range)].flat());
    // A selection is formatted without patterns.
    expect(formatted()).toBe(formatted({ start: 0, end: text.length }));
  });
  fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 5) });
});

test('edits to a file of matched entries give what the full check gives', { timeout: 0 }, () => {
  const text = urlset(Array.from({ length: 1000 }, (_, index) => SHAPES[0](`${SITE}/${index}`)).join(''));
  const property = fc.property(fc.array(mutation, { maxLength: 6 }), (slips) => {
    const document = documentOf(text);
    for (const slip of slips) {
      document.advance();
      document.edit([editFor(document.text.toString(), slip)]);
    }
    expectAsInFullCheck(document);
  });
  fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 100) });
});

test('an edit that makes the root a stranger leaves only the head, in the full check too', () => {
  const document = documentOf(urlset(SHAPES[0](PAGE)));
  document.advance();
  document.edit([{ start: 0, end: 0, text: '<project>' }]);
  expect(document.blocks).toHaveLength(1);
  expectAsInFullCheck(document);
});
