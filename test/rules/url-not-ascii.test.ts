import { expect, test } from 'vitest';
import { fixed } from '../support/check';
import { SITE } from '../support/sitemaps';
import { offers, withLoc } from '../support/values';

test.each([
  [`${SITE}/caf⟦é⟧%20x`, [`safe: ${SITE}/caf%C3%A9%20x`]],
  [`${SITE}/?a&amp;q=⟦🎄⟧`, [`safe: ${SITE}/?a&amp;q=%F0%9F%8E%84`]],
  [`${SITE}/caf⟦&#233;⟧`, [`safe: ${SITE}/caf%C3%A9`]],
  [`${SITE}/e⟦\u0301⟧`, [`safe: ${SITE}/e%CC%81`]],
  [`${SITE}/⟦می\u200Cر⟧`, [`safe: ${SITE}/%D9%85%DB%8C%E2%80%8C%D8%B1`]],
  ['https://b⟦ücher.test:8080/ä⟧', ['safe: https://xn--bcher-kva.test:8080/%C3%A4']],
  [`${SITE}/a⟦\u200B⟧b`, [`preferred: ${SITE}/ab`, `unsafe: ${SITE}/a%E2%80%8Bb`]],
  [`${SITE}/caf⟦\uFFFD⟧`, []],
])('%s', (loc, fixes) => expect(offers('url-not-ascii', withLoc, loc).fixes).toEqual(fixes));

test('names a character that cannot be seen', () => {
  expect(offers('url-not-ascii', withLoc, `${SITE}/a⟦\u00A0⟧b`).message).toContain('a no-break space (U+00A0)');
});

test('encoding is not safe where it makes the URL too long', () => {
  const { fixes } = offers('url-not-ascii', withLoc, `${SITE}/⟦${'é'.repeat(400)}⟧`);
  expect(fixes).toEqual([`unsafe: ${SITE}/${'%C3%A9'.repeat(400)}`]);
});

test.each([
  ['caf⟦Ã©⟧', 'café', 'caf%C3%83%C2%A9'],
  ['⟦РјРёСЂ⟧', 'мир', '%D0%A0%D1%98%D0%A0%D1%91%D0%A1%D0%82'],
])('%s was decoded wrongly, and is not encoded as it stands', (marked, original, encoded) => {
  expect(offers('url-not-ascii', withLoc, `${SITE}/${marked}`)).toEqual({
    message: expect.stringContaining('wrongly decoded'),
    fixes: [`preferred: ${SITE}/${original}`, `unsafe: ${SITE}/${encoded}`],
  });
});

test.each(['SÃO', 'VÝŠKA', 'größe', 'Россия', 'Ελλάδα'])('%s is a word, and is encoded safely', (word) => {
  expect(fixed(withLoc(`${SITE}/${word}`))).toBe(withLoc(`${SITE}/${encodeURI(word)}`));
});

test('no blank, control character or closing punctuation is encoded by Fix All', () => {
  const unseen = Array.from({ length: 0xff80 }, (_, code) => String.fromCharCode(0x80 + code)).filter((character) =>
    /[\p{Z}\p{Cc}\u00AD\u200B\u200E\u2060\uFFFD]/u.test(character),
  );
  const paths = [...unseen.map((character) => `é${character}a`), ...[...'”’»…。，、；'].map((mark) => `é${mark}`)];
  for (const path of paths) expect(fixed(withLoc(`${SITE}/${path}`))).toBe(withLoc(`${SITE}/${path}`));
});
