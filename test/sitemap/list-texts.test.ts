import { expect, test } from 'vitest';
import { ListTexts } from '../../server/src/core/sitemap/list-texts';
import { newList } from '../../server/src/core/sitemap/new-entry';
import { cutIntoParts } from '../../server/src/core/sitemap/parts';
import { collect } from '../../server/src/core/workspace/text-file';
import { locsIn, SITE } from '../support/sitemaps';

const locs = Array.from({ length: 6000 }, (_, index) => `${SITE}/é${index}`);

test.each([
  ['kept', 0, [0, 1, 2, 3, 4, 5], 1],
  ['made again, in order', 1e6, [0, 1, 2, 3, 4, 5], 2],
  ['made again, backwards', 1e6, [5, 4, 3, 2, 1, 0], 4],
])('parts whose text is %s are whole, and cost few readings', async (_, heldPages, order, expectedReadings) => {
  let readings = 0;
  const pieces = () => (
    readings++,
    newList(
      'urlset',
      locs.map((loc) => ({ loc })),
    )
  );
  const texts = new ListTexts(new AbortController().signal, heldPages);
  const parts = await cutIntoParts({ pieces }, { maxUrls: 1000, maxBytes: Infinity }, texts);
  for (const place of order) {
    const text = (await collect(parts[place].content())).join('');
    expect(locsIn(text)).toEqual(locs.slice(1000 * place, 1000 * (place + 1)));
    expect(Buffer.byteLength(text)).toBe(parts[place].bytes);
  }
  expect(readings).toBe(expectedReadings);
});

test('a long text that is kept comes in pieces that cut no character in two', async () => {
  for (const start of ['', 'a']) {
    const whole = start + '🌿'.repeat(200_000);
    const source = { pieces: () => [[{ role: 'other', text: whole } as const]] };
    const text = await new ListTexts(new AbortController().signal).read(source, () => undefined);
    const pieces = await collect(text.slice());
    expect(pieces.length).toBeGreaterThan(1);
    expect(Buffer.concat(pieces.map((piece) => Buffer.from(piece))).toString()).toBe(whole);
  }
});
