/** The check of each sitemap before it is written. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../server/src/base/task';
import { toUri } from '../../server/src/base/uri';
import { applyPlan } from '../../server/src/core/operations/plan';
import { previewPlan } from '../../server/src/core/operations/preview';
import { memoryWorkspace } from '../../server/src/core/workspace/memory';
import { collect, readWhole } from '../../server/src/core/workspace/text-file';
import { editFor, mutatedSitemap, mutation, RUNS, SEED } from '../fuzz/mutations';
import { check } from '../support/check';
import { EXTENSIONS, numbered, SITE, url, urlset } from '../support/sitemaps';

const [FIRST, SECOND] = [toUri('memory:/a.xml'), toUri('memory:/b.xml.gz')];
const planOf = (...files: [string[], number][]) => ({
  writes: files.map(([pieces, entryCount], i) => ({ uri: [FIRST, SECOND][i], content: () => pieces, entryCount })),
  removals: [],
  seen: new Map(),
});

test.each([
  ['a damaged tag', numbered(100).replace('/p70</loc>', '/p70/loc>'), 'would not be well-formed'],
  ['a doubled bracket', numbered(100).replace(`<url><loc>${SITE}/p9<`, '<$&'), 'would not be well-formed'],
  ['a reference to no character', numbered(100).replace('/p70<', '/p70&#1;<'), 'would not be well-formed'],
  ['an end that is cut off', numbered(100).slice(0, -10), 'would not be well-formed'],
  ['a lost entry', numbered(99), 'would have 99 entries in place of 100 entries'],
  ['a lost line', `${SITE}/a\n`.repeat(99), 'would have 99 entries in place of 100 entries'],
  ['no text', '', 'would have 0 entries'],
])('a plan with %s in one file is neither previewed nor written', async (_, text, cause) => {
  const workspace = memoryWorkspace();
  workspace.set(FIRST, 'old');
  const plan = planOf([[numbered(1)], 1], [[text], 100]);
  await expect(collect(previewPlan(plan, { workspace, task: UNWATCHED }))).rejects.toThrow(cause);
  await expect(applyPlan(plan, workspace, UNWATCHED)).rejects.toThrow(cause);
  expect([await readWhole(workspace, FIRST), await workspace.stat(SECOND)]).toEqual(['old', undefined]);
});

test('an entry with millions of references is written', async () => {
  const text = numbered(40).replace('</urlset>', () => `${url(SITE, `<x>${'&lt;'.repeat(4e6)}</x>`)}</urlset>`);
  expect(await applyPlan(planOf([[text], 41]), memoryWorkspace(), UNWATCHED)).toEqual([FIRST]);
});

const RICH = [
  '<lastmod>2025-01-01</lastmod><!-- a-b -->',
  '<image:image><image:loc><![CDATA[https://shop.test/a.png?a&b]]></image:loc></image:image>',
  '<xhtml:link rel="alternate" hreflang="de" href="https://shop.test/?a&amp;b"/>',
].join('');
const LONG = urlset(url(`${SITE}/é`, RICH).repeat(110), EXTENSIONS);
const MIXED = urlset(
  Array.from({ length: 110 }, (_, i) => url(`${SITE}/&#233;`, RICH.repeat(1 + (i % 3)))).join(''),
  EXTENSIONS,
);
const slipIn = (text: string) =>
  mutation.map((slip) => {
    const edit = editFor(text, slip);
    return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  });

test('it agrees with a full check, in pieces of any size', { timeout: 0 }, async () => {
  const twice = fc.constantFrom(' rel="a"', ' xmlns:xhtml=""').map((more) => LONG.replace(/(.*)\/>/s, `$1${more}/>`));
  const texts = fc.oneof(mutatedSitemap, slipIn(LONG), slipIn(MIXED), twice);
  const property = fc.asyncProperty(texts, fc.integer({ min: 50, max: 20_000 }), async (text, size) => {
    const { document, problems } = check(text);
    const has = (id: string) => problems.some(({ rule }) => rule.id === id);
    fc.pre(['urlset', 'index', 'feed'].includes(document.kind) && !has('wrong-encoding') && !has('wrong-root'));
    const pieces = Array.from({ length: text.length / size + 1 }, (_, i) => text.slice(i * size, (i + 1) * size));
    const applying = applyPlan(planOf([pieces, document.entries.length]), memoryWorkspace(), UNWATCHED);
    await (has('xml-syntax') ? expect(applying).rejects.toThrow('Nothing was written') : applying);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS / 5 });
});
