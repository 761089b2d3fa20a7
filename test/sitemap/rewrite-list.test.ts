import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/edits';
import { entryEdits, GONE } from '../../server/src/core/sitemap/entry-edits';
import { textOf } from '../../server/src/core/sitemap/list-texts';
import { streamBlocks } from '../../server/src/core/sitemap/reader';
import { rewriteList } from '../../server/src/core/sitemap/rewrite-list';
import { collect } from '../../server/src/core/workspace/text-file';
import { NS, SITE } from '../support/sitemaps';

const entry = (name: string) => `<url><loc>${SITE}/${name}</loc></url>`;
/** A capital letter stands for an entry. */
const list = (body: string) => `<urlset xmlns="${NS}">${body.replace(/[A-Z]/g, entry)}</urlset>\n`;
const dropping = (names: string) => (parsed) => ({
  loc: names.includes(parsed.entry?.loc.text.at(-1)) ? GONE : undefined,
});

const rewritten = async (text: string, rewrite, name = 'sitemap.xml') =>
  (await collect(textOf(rewriteList(streamBlocks(name, [text]), rewrite)))).join('');

test.each([
  ['its line, with that line’s own ending', '\r\n A\r\n X\n B\r\n', '\r\n A\r\n B\r\n'],
  ['no line that it shares', '\n X B\n', '\n  B\n'],
  ['nothing else on one line', 'AXB', 'AB'],
  ['the comments above and beside it', '\n A\n <!-- a -->\n <!-- b --> X <!-- c -->\n B\n', '\n A\n B\n'],
  ['no comment that stands apart', '\n <!-- shop -->\n\n X\n B\n', '\n <!-- shop -->\n\n B\n'],
  ['no comment of the line above', ' <!-- made by us -->\n X\n B\n', ' <!-- made by us -->\n B\n'],
  ['no entry that is commented out', '\n <!-- A -->\n X\n B\n', '\n <!-- A -->\n B\n'],
  ['no mark of a region', '\n <!-- #region a -->\n X\n B\n', '\n <!-- #region a -->\n B\n'],
])('a dropped entry takes %s', async (_, before, after) => {
  expect(await rewritten(list(before), { changeOf: dropping('X') })).toBe(list(after));
});

test('a stream drops just what a fix does', async () => {
  const body = fc.array(fc.constantFrom('A', 'X', 'X', '\n', '\r\n', '  ', '<!-- c -->', '<a/>'), { maxLength: 14 });
  const property = fc.asyncProperty(body, async (pieces) => {
    const text = list(pieces.join(''));
    const blocks = (await collect(streamBlocks('sitemap.xml', [text]))).flat();
    const edits = blocks.flatMap((parsed) => entryEdits(text, parsed, dropping('X')(parsed)));
    expect(await rewritten(text, { changeOf: dropping('X') })).toBe(applyEdits(text, edits));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['after the last that stays', list('\n A\n X\n <!-- end -->\n'), list('\n A\n N\n <!-- end -->\n')],
  ['after a comment on that one’s line', list('\n A <!-- a -->\n'), list('\n A <!-- a -->\n N\n')],
  ['where none stays', list('\r\n\tX\r\n'), list('\r\n\tN\r\n')],
  ['into an empty root', `<urlset xmlns="${NS}"/>\n`, list(`\n  <url>\n    <loc>${SITE}/n</loc>\n  </url>\n`)],
  ['after a last line with no ending', `${SITE}/A`, `${SITE}/A\n${SITE}/N\n`, 'sitemap.txt'],
  ['after the byte order mark', `\uFEFF${SITE}/X\r\n`, `\uFEFF${SITE}/N\r\n`, 'sitemap.txt'],
])('a new entry goes %s', async (_, before, after, name?) => {
  const text = await rewritten(before, { changeOf: dropping('X'), additions: [{ loc: `${SITE}/N` }] }, name);
  expect(text).toBe(after.replace('/n<', '/N<'));
});
