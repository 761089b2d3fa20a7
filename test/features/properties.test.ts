import { DOMParser } from '@xmldom/xmldom';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/edits';
import { complete } from '../../server/src/core/features/completion';
import { folds } from '../../server/src/core/features/folds';
import { format } from '../../server/src/core/features/format';
import { hover } from '../../server/src/core/features/hover';
import { findEntries, links, outline } from '../../server/src/core/features/outline';
import { REMOVE_DUPLICATES, SORT_ENTRIES } from '../../server/src/core/features/source-actions';
import { missingEndTag, tagPairAt } from '../../server/src/core/features/tags';
import { SEED } from '../fuzz/mutations';
import { documentOf } from '../support/check';
import { EXTENSIONS, NS, SITE } from '../support/sitemaps';

/** A run here asks for every feature at many cursors, so it counts for twenty of the scanner's. */
const RUNS = { seed: SEED, numRuns: Math.ceil(Number(process.env.FUZZ_RUNS ?? 4000) / 20) };

const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((texts) => texts.join(''));
const many = (part, maxLength) => fc.array(part, { maxLength }).map((texts) => texts.join(''));

const space = fc.constantFrom('', '', ' ', '\n', '\n  ', '\r\n\t', '\n\n\n ', '\r');
const comment = fc.oneof(
  fc.nat(99).map((number) => `<!-- ${number} -->`),
  fc.constantFrom('<!-- <url>\n </url> -->', '<?note a?>'),
);
const gap = joined(space, many(joined(comment, space), 2));
const loc = fc
  .constantFrom('/a', '/b', '/b/', '/b/index.html', '/%C3%A9?x=1&amp;y=2', '/é😀')
  .map((path) => SITE + path);
const child = fc.constantFrom(
  '<lastmod>2024-03-05T09:30:00+01:00</lastmod>',
  '<changefreq> weekly\n</changefreq>',
  '<priority><![CDATA[0.5]]></priority>',
  '<priority/>',
  `<image:image> <image:loc>${SITE}/a.png</image:loc></image:image>`,
  '<video:video><video:title><b>a</b> <i>b</i></video:title><video:platform relationship="deny">tv</video:platform></video:video>',
  `<xhtml:link rel="alternate"\n hreflang='de-AT' href="${SITE}/de>"/>`,
  '<x:a xmlns:x="urn:x">mixed <x:b/><x:c> </x:c></x:a>',
);
const entry = joined('<url>', gap, '<loc>', space, loc, '</loc>', many(joined(gap, child), 3), gap, '</url>');
const prolog = fc.constantFrom('', '<?xml version="1.0"?>', '<?xml version="1.0"?><!DOCTYPE urlset [<!-- d -->]>');
const root = `<urlset xmlns="${NS}"${EXTENSIONS}>`;
const sitemap = joined(prolog, gap, root, many(joined(gap, entry), 4), gap, '</urlset>', gap);

const feed = joined('<rss><channel>', gap, '<item><link>', loc, '</link>', gap, '</item></channel>', gap, '</rss>');
const splinter = fc.oneof(
  fc.constantFrom(...'< > </ /> <> " = & <!-- <![CDATA[ {{ }} {%a%} <url> <changefreq> \uFEFF \n % `'.split(' ')),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const anyText = fc
  .tuple(
    fc.oneof({ weight: 6, arbitrary: sitemap }, feed, many(joined(loc, space), 4), fc.constant('')),
    fc.array(fc.tuple(fc.nat(), fc.nat(30), splinter), { maxLength: 3 }),
  )
  .map(([text, cuts]) =>
    cuts.reduce((cut, [seed, length, added]) => {
      const at = seed % (cut.length + 1);
      return cut.slice(0, at) + added + cut.slice(at + length);
    }, text),
  );
const anyName = fc.constantFrom('/sitemap.xml', '/sitemap.xml', '/sitemap.xml', '/sitemap.txt');

const all = (steps) => [...steps].flat();
const formatted = (text) => applyEdits(text, all(format(documentOf(text), '  ')));
const commentsIn = (text) => text.match(/<!--.*?-->|<\?note.*?\?>/gs) ?? [];

/** The tree as another parser reads it, less the white space that only stands between elements. */
function meaningOf(text) {
  const read = (node) => {
    const children = [...(node.childNodes ?? [])];
    const isBlank = ({ nodeType, data }) => nodeType === 3 && !data.trim();
    const holdsText = children.some((each) => [3, 4].includes(each.nodeType) && !isBlank(each));
    const isLayout = !holdsText && node.nodeName !== 'video:title' && children.some((each) => each.nodeType === 1);
    const kept = isLayout || node.nodeName === 'urlset' ? children.filter((each) => !isBlank(each)) : children;
    return [node.nodeName, node.data, [...(node.attributes ?? [])].map(({ value }) => value), kept.map(read)];
  };
  return read(new DOMParser().parseFromString(text, 'text/xml'));
}

test('for any text and cursor, no feature throws and every range lies inside the document', () => {
  const property = fc.property(anyText, anyName, fc.array(fc.nat(), { minLength: 12 }), (text, name, seeds) => {
    const document = documentOf(text, name);
    const symbols = [...all(outline(document)), ...all(findEntries(document, '/'))];
    const spans = [
      ...symbols,
      ...symbols.map(({ focus }) => focus),
      ...all(links(document)),
      ...all(format(document, '\t')),
    ];
    for (const action of [SORT_ENTRIES, REMOVE_DUPLICATES]) {
      if (!action.whyDisabled(document)) spans.push(...action.edits(document));
    }
    expect(symbols.filter(({ start, end, focus, name }) => !name || focus.start < start || focus.end > end)).toEqual(
      [],
    );
    const lastLine = document.text.positionAt(text.length).line;
    expect(all(folds(document)).filter(({ startLine, endLine }) => startLine < 0 || endLine > lastLine)).toEqual([]);

    for (const offset of [0, text.length, ...seeds.map((seed) => seed % (text.length + 1))]) {
      missingEndTag(document, offset);
      const suggestions = complete(document, offset);
      const isAtCursor = ({ start, end }) => start <= offset && offset <= end && !/[\r\n]/.test(text.slice(start, end));
      expect(suggestions.filter(({ span }) => !isAtCursor(span))).toEqual([]);
      spans.push(...suggestions.flatMap(({ span, otherEdits = [] }) => [span, ...otherEdits]));
      spans.push(hover(document, offset), ...(tagPairAt(document, offset) ?? []));
      spans.push(...all(format(document, '  ', { start: offset >> 1, end: offset })));
    }
    expect(
      spans.filter((span) => span && !(0 <= span.start && span.start <= span.end && span.end <= text.length)),
    ).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test('formatting changes no value and no comment, and is idempotent', () => {
  const property = fc.property(fc.oneof(sitemap, feed), (text) => {
    const once = formatted(text);
    expect(once).toMatch(/[\r\n]<\/(urlset|rss)>/);
    expect(meaningOf(once)).toEqual(meaningOf(text));
    expect(formatted(once)).toBe(once);
  });
  fc.assert(property, RUNS);
});

test('formatting any text, broken too, changes white space between markup alone', () => {
  const valuesIn = (text) =>
    [...documentOf(text).parsedBlocks()].flatMap(({ values }) => values.map((value) => value.text));
  const property = fc.property(anyText, (text) => {
    const once = formatted(text);
    expect(once.replace(/[ \t\r\n]/g, '')).toBe(text.replace(/[ \t\r\n]/g, ''));
    expect(valuesIn(once)).toEqual(valuesIn(text));
    expect(formatted(once)).toBe(once);
  });
  fc.assert(property, RUNS);
});

test('sorting loses no entry and no comment', () => {
  const entriesIn = (text) =>
    [...documentOf(text).parsedBlocks()].flatMap(({ entry }) => (entry ? text.slice(entry.start, entry.end) : []));
  const property = fc.property(sitemap, (text) => {
    const sorted = applyEdits(text, SORT_ENTRIES.edits(documentOf(text)));
    const locs = documentOf(sorted).entries.map(({ loc }) => loc);
    expect(locs).toEqual(locs.toSorted());
    expect(entriesIn(sorted).sort()).toEqual(entriesIn(text).sort());
    expect(commentsIn(sorted).sort()).toEqual(commentsIn(text).sort());
  });
  fc.assert(property, RUNS);
});

test('removing duplicates leaves each page once', () => {
  const keysIn = (text) => documentOf(text).entries.map(({ key }) => key);
  const property = fc.property(sitemap, (text) => {
    expect(keysIn(applyEdits(text, REMOVE_DUPLICATES.edits(documentOf(text))))).toEqual([...new Set(keysIn(text))]);
  });
  fc.assert(property, RUNS);
});
